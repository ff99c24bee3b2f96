"""The post that ends a game: the places, the fallen, the turning point and what comes next."""

from collections.abc import Sequence

from bot.service.games.session import Session
from renderers.reports import EventAtStep
from rules.core.model.base import PUBLIC, SeatId
from rules.core.state.events import GameEnded, RoundBegan
from rules.core.state.importance import Importance
from rules.core.state.pieces import LEFT, MONSTERS, Ref


def ending_lines(session: Session, closing: Sequence[EventAtStep], whole_game: Sequence[EventAtStep]) -> list[str]:
    """`closing` begins with the game's ending, and goes on to its rewards and sittings."""
    result, *others = (line.text for line in session.lines(closing))
    ended = closing[0].event
    winners = ended.outcome.winners if isinstance(ended, GameEnded) else ()
    players = [seat for seat in session.record.seats if session.record.people(seat)]
    lines = [result, session.say("the_fallen", _fallen(session))]
    if turning := _turning_point(whole_game, winners):
        number, events = turning
        lines += [session.say("turning_point", number), *session.story(events, Importance.FALL)]
    return [line for line in (*lines, session.say("what_next", players, session.in_campaign), *others) if line]


def _fallen(session: Session) -> list[Ref]:
    """The players' figures that are out of action. One that fell under a rival's spell is still its owner's loss."""
    figures = [piece for piece in session.view(PUBLIC).pieces() if piece.owner and piece.team and piece.group is None]
    fallen = [piece for piece in figures if piece.out not in (None, LEFT) or piece.counters.get("health") == 0]
    return [piece.ref.model_copy(update={"side": piece.owner}) for piece in fallen]


def _turning_point(events: Sequence[EventAtStep], winners: Sequence[SeatId]) -> tuple[int, list[EventAtStep]] | None:
    """The round whose objectives and falls did most for the winners or, with none, had most of them."""
    rounds: dict[int, list[EventAtStep]] = {}
    number = 0
    for each in events:
        number = each.event.round if isinstance(each.event, RoundBegan) else number
        if number and (each.event.importance >= Importance.FALL or each.event.causes):
            rounds.setdefault(number, []).append(each)

    def swing(each: EventAtStep) -> int:
        if each.event.importance < Importance.FALL:
            return 0
        if not winners:
            return 1
        if fallen := each.event.fallen:
            return -1 if fallen.side in winners else 1
        sides = {ref.side for ref in each.event.refs()} - {"", MONSTERS}
        return 0 if not sides else 1 if sides & {*winners} else -1

    best = max(rounds.items(), key=lambda pair: sum(map(swing, pair[1])), default=None)
    return best if best and number > 1 and any(map(swing, best[1])) else None

"""Acting for a seat: as the automatic player would, or by doing nothing where the rules allow it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from rules.core.engine.referee import Referee
from rules.core.game.skills import choose_with
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import actors_of
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE
from rules.core.offers.source import Actor
from rules.core.orders.queue import Fallback, Queue, Turn
from rules.core.state.game_state import RivalOptions, Skill
from rules.core.state.questions import standing_key


def sensible_intent(referee: Referee[Any], seat: SeatId, among: Sequence[Actor] | None = None) -> Intent:
    """The automatic player's choice for a seat.

    It sees only the seat's view, and its whims come from a counter, never from the game's seed.
    """
    view = referee.view(seat)
    wanted = None if among is None else {actor and actor.id for actor in among}
    actors = [
        actor for actor in actors_of(referee.game, view, seat) if wanted is None or (actor and actor.id) in wanted
    ]
    whims = Random(referee.own_state.prompts.get(seat, 0))
    intent = choose_with(skill_of(referee, seat), referee.game, view, seat, actors, whims)
    return _under_standing_orders(intent, referee.own_state.standing.get(seat, {}))


def _under_standing_orders(intent: Intent, orders: Mapping[str, str]) -> Intent:
    """Without the advance answers that would overrule what the seat's player has laid down."""
    figures = (None, (intent.actor or "").removeprefix("#"))
    free = [topic for topic in intent.answers if all(standing_key(topic, each) not in orders for each in figures)]
    return intent.model_copy(update={"answers": {topic: intent.answers[topic] for topic in free}})


def skill_of(referee: Referee[Any], seat: SeatId) -> Skill:
    """The bot plays its best for a person or beside one, and against one as well as the lobby asked."""
    options = referee.state.options
    is_rival = seat in referee.own_state.automatic and not referee.game.cooperative_in(referee.content, options)
    usual = options.opponent if is_rival and isinstance(options, RivalOptions) else Skill.HARD
    return referee.own_state.skills.get(seat, usual)


def play_sensibly(referee: Referee[Any], seat: SeatId, actors: Sequence[Actor]) -> None:
    if seat in referee.state.awaited and seat not in referee.own_state.automatic:
        _leave_to_the_bot(referee.own_state.queue(seat), referee.state.round)
    try:
        referee.act(seat, sensible_intent(referee, seat, actors), live=False)
    except Refusal:
        # A poor choice must not cost somebody else their post.
        if not try_to_pass(referee, seat, actors):
            raise


def _leave_to_the_bot(queue: Queue, round_number: int) -> None:
    """By post, playing for a seat means ordering its figures to act automatically."""
    if not queue.turns or round_number < queue.not_before:
        queue.turns.insert(0, Turn(round=round_number))
    queue.turns[0].rest, queue.not_before, queue.paused = queue.turns[0].rest or Fallback.AUTO, 0, False


def hold(referee: Referee[Any], seat: SeatId, actors: Sequence[Actor]) -> None:
    """Pass with one of the actors. Where the rules demand an action, take the sensible one."""
    if not try_to_pass(referee, seat, actors):
        play_sensibly(referee, seat, actors)


def try_to_pass(referee: Referee[Any], seat: SeatId, actors: Sequence[Actor]) -> bool:
    for actor in actors:
        with suppress(Refusal):
            referee.act(seat, intend(DONE, actor), live=False)
            return True
    return False

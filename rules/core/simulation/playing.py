"""Whole games played by the bot: to win, to measure balance and skill, or at random, to find crashes and dead ends."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any

from rules.core.content.entries import Content
from rules.core.engine.flow import advance_once
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.stand_in import play_sensibly, sensible_intent
from rules.core.engine.steps import Step
from rules.core.game.actions import Act
from rules.core.game.definition import Game
from rules.core.game.options import read_options, read_options_in
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.listing import completions, open_offers, sample
from rules.core.rosters.roster import Entrant
from rules.core.state.game_state import Options, Skill
from rules.core.state.questions import ASK

ENDLESS = 20_000
"""Steps after which a game is taken never to end."""
_WILD_TRIES = 12


class Policy(StrEnum):
    SENSIBLE = "sensible"
    RANDOM = "random"
    EASY = "easy"
    EXPERT = "expert"


_SKILLS = {Policy.EASY: Skill.EASY, Policy.EXPERT: Skill.HARD}


class Stuck(Exception):
    """A dead end, or a game that never ends."""


@dataclass
class Played:
    referee: Referee[Any]
    handoffs: int = 0
    actions: Counter[str] = field(default_factory=Counter)
    statistics: Counter[str] = field(default_factory=Counter)


def seat_ids(count: int) -> list[SeatId]:
    return [f"p{number}" for number in range(1, count + 1)]


def play_game(
    game: Game[Any],
    content: Content,
    rng: Random,
    policy: Policy,
    options: Mapping[str, object],
    players: int | None = None,
    watch: Callable[[Referee[Any], Step[Any]], None] | None = None,
    *,
    against: Policy | None = None,
    side: SeatId = "p1",
) -> Played:
    """One game to its end. `policy` plays `side`, and the other seats too unless they play `against` it."""
    wild = policy is Policy.RANDOM and against is None
    chosen = _wild_options(game, content, rng, options) if wild else read_options_in(game, content, options)
    fewest, most = game.seating_in(content, chosen)
    seats = seat_ids(players or (rng.randint(fewest, most) if wild else fewest))
    # By post, a seat that acts at random would only ever hold.
    chosen = chosen if Policy.RANDOM in (policy, against) else chosen.paced_for(len(seats))
    policies = {seat: policy if seat == side else against or policy for seat in seats}
    skills = {seat: _SKILLS.get(each, Skill.NORMAL) for seat, each in policies.items()}
    referee_state = RefereeState(seed=rng.randbytes(32).hex(), skills=skills)
    if wild:
        referee_state.standing = {seat: {topic.name: ASK for topic in game.topics} for seat in seats}
    played = Played(
        Referee.begin(game, content, referee_state, chosen, _entrants(game, content, rng, seats, wild=wild))
    )
    referee = played.referee
    last: SeatId | None = None
    for _ in range(ENDLESS):
        _record(played, watch)
        if referee.state.outcome:
            return played
        if advance_once(referee):
            continue
        waiting = referee.waiting_on()
        if not waiting:
            raise Stuck(f"nobody can act in round {referee.state.round}, {referee.state.phase}")
        seat = last if last and last in waiting else waiting[0]
        played.handoffs += last not in (None, seat)
        last = seat
        seat = rng.choice(waiting) if wild else seat
        _decide(referee, seat, rng if policies[seat] is Policy.RANDOM else None)
    raise Stuck(f"no ending after {ENDLESS} steps")


def _wild_options(game: Game[Any], content: Content, rng: Random, options: Mapping[str, object]) -> Options:
    fixed = read_options_in(game, content, options, read_options(game, {"round_limit": game.random_round_limit}))
    with suppress(Refusal):
        return read_options(game, {**game.random_options(rng), **fixed.model_dump(exclude_unset=True)})
    return fixed


def _entrants(game: Game[Any], content: Content, rng: Random, seats: list[SeatId], *, wild: bool) -> list[Entrant]:
    rules = game.rosters
    if rules is None:
        return [Entrant(seat=seat) for seat in seats]
    ready = list(rules.ready(content))
    rng.shuffle(ready)
    rosters = [rules.random(content, rng) if wild else ready[index % len(ready)] for index in range(len(seats))]
    return [Entrant(seat=seat, roster=each.model_dump(mode="json")) for seat, each in zip(seats, rosters, strict=True)]


def _record(played: Played, watch: Callable[[Referee[Any], Step[Any]], None] | None) -> None:
    steps, played.referee.steps = played.referee.steps, []
    for step in steps:
        if isinstance(step.action, Act) and step.origin == step.number:
            played.actions[step.action.intent.verb] += 1
        played.statistics.update(filter(None, (told.event.statistic for told in step.told)))
        if watch:
            watch(played.referee, step)


def _decide(referee: Referee[Any], seat: SeatId, wild: Random | None) -> None:
    if question := referee.questions.get(seat):
        referee.answer(seat, wild.choice(list(question.choices)) if wild else question.sensible)
    elif wild:
        act_at_random(referee, seat, wild)
    elif referee.state.awaited:
        play_sensibly(referee, seat, [None])
    else:
        referee.act(seat, sensible_intent(referee, seat), live=False)


def act_at_random(referee: Referee[Any], seat: SeatId, rng: Random) -> None:
    """Take a random legal action for a seat.

    Tries wild arguments first. An action that passed its checks must then go through.
    """
    view = referee.view(seat)
    actors = list(referee.game.actors(view, seat))
    rng.shuffle(actors)
    for actor in actors:
        offers = list(open_offers(referee.game, view, seat, [actor]))
        for offer in rng.choices(offers, [each.fuzz_weight for each in offers], k=_WILD_TRIES) if offers else ():
            try:
                intent = sample(offer, rng)
            except Refusal:
                continue
            referee.act(seat, intent)
            return
        if legal := next((bound for offer in offers for bound in completions(offer, paths=True)), None):
            referee.act(seat, legal.intent)
            return
    raise Stuck(f"{seat} has no legal action in round {referee.state.round}, {referee.state.phase}")

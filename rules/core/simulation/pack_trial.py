"""Short games that put a content pack's entries into play, so that a fault shows before anybody's real game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from rules.core.content.entries import Content, Entry
from rules.core.content.scenario_entries import SCENARIO, choice_of
from rules.core.context.context import Context
from rules.core.engine.flow import advance_once
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.stand_in import play_sensibly
from rules.core.game.actions import Conclude, Edit
from rules.core.game.definition import CALLED, Game
from rules.core.game.options import read_options_in
from rules.core.game.pack_check import words_in
from rules.core.geometry.space import Position
from rules.core.model.base import SeatId
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.rosters.roster import Entrant, Roster
from rules.core.simulation.playing import Stuck, act_at_random, seat_ids
from rules.core.state.game_state import Options

_RANDOM_ROSTERS = 40
_MOST_GAMES = 3
_STEPS = 120
_MOST_SCENARIOS = 20
_OPENING_STEPS = 3
_SITTING_STEPS = 25
_MOST_SPAWNED = 8
_SENSIBLE_SHARE = 0.7


class TrialFailed(Exception):
    """A pack's trial game has failed.

    `suspects` are the pack's entries that were in use. The fault itself is the `__cause__`.
    """

    def __init__(self, suspects: Sequence[Entry]) -> None:
        super().__init__()
        self.suspects = suspects


class TrialSpawn(Edit, tag="core.trial_spawn"):
    entry: str

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        board = context.state.board
        rng = context.generator("trial")
        spot = board and Position(x=round(rng.uniform(2, board.width - 2)), y=round(rng.uniform(2, board.depth - 2)))
        context.add(game.spawn(context, context.content[self.entry], spot, None))


def try_out(game: Game[Any], content: Content, options: Options, entries: Sequence[Entry]) -> None:
    """Play short games with a pack's entries. The same pack always gets the same trial."""
    rng = Random(0)
    with _blaming(entries):
        candidates = _rosters(game, content, rng)
    untried = {entry.id: entry for entry in entries}
    spawnable = [entry for entry in entries if entry.kind in game.spawnable]
    for entry in [entry for entry in entries if entry.kind == SCENARIO][:_MOST_SCENARIOS]:
        with _blaming([entry]):
            _open(game, content, read_options_in(game, content, {SCENARIO: choice_of(entry)}, options), Random(0))
    for number in range(_MOST_GAMES):
        # Each game takes the roster that uses most of what has not been tried yet.
        roster = max(candidates, key=lambda each: len(_uses(each) & untried.keys()), default=None)
        used = [untried.pop(entry_id) for entry_id in sorted(_uses(roster) & untried.keys())]
        spawned = spawnable[number * _MOST_SPAWNED :][:_MOST_SPAWNED]
        if number and not (used or spawned):
            return
        with _blaming([*used, *spawned] or entries):
            _battle(game, content, options, roster, spawned, rng)


def _uses(roster: Roster | None) -> set[str]:
    return words_in(roster.model_dump(mode="json")) if roster else set()


@contextmanager
def _blaming(suspects: Sequence[Entry]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise TrialFailed(suspects) from error


def _rosters(game: Game[Any], content: Content, rng: Random) -> list[Roster]:
    rules = game.rosters
    if rules is None:
        return []
    made = [*rules.ready(content), *(rules.random(content, rng) for _ in range(_RANDOM_ROSTERS))]
    for roster in made:
        rules.write(roster, content)
    return [roster for roster in made if not rules.problems(roster, content)] or made


def _open(game: Game[Any], content: Content, options: Options, rng: Random) -> None:
    """Set a scenario up, and take its first few steps."""
    entrants = [Entrant(seat=seat) for seat in seat_ids(game.seating_in(content, options).fewest)]
    _play(Referee.begin(game, content, _referee_state(rng), options, entrants), _OPENING_STEPS, rng)


def _battle(
    game: Game[Any], content: Content, options: Options, roster: Roster | None, spawned: Sequence[Entry], rng: Random
) -> None:
    document = roster.model_dump(mode="json") if roster else None
    entrants = [
        Entrant(seat=seat, roster=document, kept=True) for seat in seat_ids(game.seating_in(content, options).fewest)
    ]
    referee = Referee.begin(game, content, _referee_state(rng), options, entrants)
    for entry in spawned:
        with suppress(OverLimit):
            referee.edit(TrialSpawn(entry=entry.id))
    survivors = _play(referee, _STEPS, rng).get(entrants[0].seat)
    if workshop := game.workshop:
        for brought in (survivors, None):
            entrant = Entrant(seat=entrants[0].seat, roster=brought, kept=True)
            _play(
                Referee.begin(workshop, content, _referee_state(rng), workshop.options_type(), [entrant]),
                _SITTING_STEPS,
                rng,
            )


def _referee_state(rng: Random) -> RefereeState:
    return RefereeState(seed=rng.randbytes(32).hex())


def _play(referee: Referee[Any], steps: int, rng: Random) -> dict[str, Any]:
    """Play some steps, mostly sensibly, so that figures meet. Returns the rosters as they leave."""
    for _ in range(steps):
        referee.steps.clear()
        if referee.state.outcome or advance_once(referee):
            continue
        if not (waiting := referee.waiting_on()):
            raise Stuck("nobody can act")
        seat = waiting[0]
        if question := referee.questions.get(seat):
            referee.answer(seat, question.sensible)
        elif not (rng.random() < _SENSIBLE_SHARE and _played_sensibly(referee, seat)):
            act_at_random(referee, seat, rng)
    referee.settle()
    if referee.state.outcome is None:
        referee.edit(Conclude(ending=CALLED))
    return dict(referee.state.outcome.rosters)


def _played_sensibly(referee: Referee[Any], seat: SeatId) -> bool:
    """Play the automatic player's choice, and return whether it was legal.

    A poor choice by the automatic player is no fault of the pack's, so long as something else is legal.
    """
    try:
        play_sensibly(referee, seat, referee.game.actors(referee.world, seat))
    except Refusal:
        return False
    return True

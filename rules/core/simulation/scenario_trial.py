"""Loading a scenario into a game that nobody keeps, to draw it and to find its faults before the players do."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from rules.core.content.entries import Content, Entry
from rules.core.content.scenario_entries import SCENARIO, choice_of
from rules.core.content.script import tables_in
from rules.core.context.context import Context
from rules.core.edits.pieces import check_arrival
from rules.core.edits.placing import named_place
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.game.actions import Proceed
from rules.core.game.definition import Game
from rules.core.game.options import read_options_in, split_options
from rules.core.game.scratch import scratch, scratch_dice
from rules.core.model.base import GM, PieceId, Syntax
from rules.core.model.names import fold
from rules.core.model.refusals import OverLimit, UnknownName
from rules.core.model.text_keys import text_key
from rules.core.rosters.roster import Entrant
from rules.core.scenarios.cues import is_called
from rules.core.scenarios.fields import blaming
from rules.core.scenarios.loading import LoadScenario
from rules.core.scenarios.name_checks import Amendment, check_names
from rules.core.scenarios.openings import opening
from rules.core.scenarios.progress import answers_to
from rules.core.scenarios.rule_checks import check_rules
from rules.core.scenarios.scenario import MAX_TABLE_ROWS, Placement, Scenario
from rules.core.scenarios.spawning import place
from rules.core.simulation.playing import seat_ids
from rules.core.state.pieces import Piece
from rules.core.tables.checks import check_links, check_table

_SEED = "00"
_MOST_SET_UP_STEPS = 50
_LISTED = 12


class ScenarioTrial(NamedTuple):
    """A game with a scenario loaded for trial. `scenario` is as it was checked."""

    referee: Referee[Any]
    scenario: Scenario
    amendments: Sequence[Amendment]


def load(referee: Referee[Any], scenario: Scenario, unseen: tuple[PieceId, ...] = ()) -> None:
    _finish_set_up(referee)
    referee.edit(LoadScenario(scenario=scenario, unseen=unseen))


def _finish_set_up(referee: Referee[Any]) -> None:
    """Run the steps in which a game may lay its board after the set-up."""
    for _ in range(_MOST_SET_UP_STEPS):
        referee.settle()
        if referee.state.board or referee.state.round or not referee.game.next_task(referee.world):
            break
        referee.run(Proceed(), by=None)


def try_scenario(game: Game[Any], content: Content, scenario: Scenario) -> ScenarioTrial:
    """Load a scenario for trial, with ready rosters and the same dice every time.

    A fault is refused with the field that it lies in.
    """
    changes = split_options([scenario.options])
    if scenario.setup is not None:
        content, choice = _with_setup(game, content, scenario.model_dump_json(include={"name", "game", "setup"}))
        changes[SCENARIO] = choice
    with blaming("options"):
        options = read_options_in(game, content, changes)
    fewest, most = game.seating_in(content, options)
    players = max([fewest, *(each.player for each in scenario.deploy), *(each.player or 0 for each in scenario.piece)])
    _check_tables(scenario)
    set_up = _set_up(game, content, options.model_dump_json(), min(players, most))
    referee = Referee(game, content, set_up.snapshot, set_up.own_state.model_copy(deep=True))
    scenario, amendments = check_names(game, referee.world, scenario)
    load(
        referee,
        scenario.model_copy(
            update={
                "rule": (),
                "setup": None,
                "keep": scenario.kept,
            }
        ),
    )
    for number, creature in enumerate(scenario.creature, 1):
        with blaming(f"creature {number}"):
            sample_creature(referee, scenario, creature.name)
    entries = check_rules(game, referee.view(GM), scenario, in_trial=True)
    later = _brought_on(entries)
    for number, entry in enumerate(entries, 1):
        _check_in_play(referee, scenario, f"rule {number}", entry, later)
    return ScenarioTrial(referee, scenario, amendments)


@lru_cache(maxsize=4)
def _with_setup(game: Game[Any], content: Content, scenario: str) -> tuple[Content, str]:
    entry, _ = opening(game, content, Scenario.model_validate_json(scenario))
    return content.plus([entry]), choice_of(entry)


@lru_cache(maxsize=4)
def _set_up(game: Game[Any], content: Content, options: str, players: int) -> Referee[Any]:
    """The game before any scenario is loaded. It is kept, since an author's every change is tried on the same board."""
    ready = [roster.model_dump(mode="json") for roster in game.rosters.ready(content)] if game.rosters else [None]
    entrants = [Entrant(seat=seat, roster=ready[index % len(ready)]) for index, seat in enumerate(seat_ids(players))]
    chosen = game.options_type.model_validate_json(options)
    referee = Referee.begin(game, content, RefereeState(seed=_SEED), chosen, entrants)
    _finish_set_up(referee)
    return referee


def sample_creature(referee: Referee[Any], scenario: Scenario, what: str) -> tuple[Context[Any], Piece]:
    """One creature as it would arrive."""
    context = scratch(referee.game, referee.content, referee.state, scratch_dice(Random(0)))
    for piece in context.on_board():
        context.delete(piece)
    (piece,) = place(referee.game, context, scenario, Placement(what=what, at="A1"))
    return context, piece


def _check_tables(scenario: Scenario) -> None:
    with blaming("table"):
        if sum(len(table.rows) for table in scenario.table) > MAX_TABLE_ROWS:
            raise OverLimit(text_key("core.table-rows-in-a-scenario"), MAX_TABLE_ROWS)
    for number, table in enumerate(scenario.table, 1):
        with blaming(f"table {number}"):
            if table.game is None:
                check_table(table)
                check_links(table, lambda _, name: scenario.own_table(name))


def _check_in_play(referee: Referee[Any], scenario: Scenario, field: Syntax, entry: Entry, later: list[str]) -> None:
    """What only the board can tell of a rule. `later` names what rules will bring on."""
    view = referee.view(GM)
    for table in tables_in(entry.model_dump()):
        with blaming(f"{field}, reveal"):
            hidden = [piece for piece in view.in_play() if piece.seen_by]
            if isinstance(name := table.get("reveal"), str) and not any(is_called(each, "", name) for each in later):
                _require_called(hidden, name)
        with blaming(f"{field}, spawn"):
            if isinstance(what := table.get("spawn"), str):
                _, piece = sample_creature(referee, scenario, what)
                check_arrival(piece, None, table.get("reach", 0))
        with blaming(f"{field}, at"):
            if isinstance(square := table.get("square"), str) and not any(fold(each) in fold(square) for each in later):
                named_place(view, square)


def _brought_on(entries: Sequence[Entry]) -> list[str]:
    steps = tables_in([entry.model_dump() for entry in entries])
    placing = (
        step for step in steps if "place-terrain" in step or ("spawn" in step and step.keys() & {"name", "hidden"})
    )
    return [str(step.get("name") or step.get("spawn") or step["place-terrain"]) for step in placing]


def _require_called(pieces: list[Piece], name: str) -> None:
    if not any(answers_to({}, piece, name) for piece in pieces):
        raise UnknownName(name, tuple(piece.name for piece in reversed(pieces))[:_LISTED])

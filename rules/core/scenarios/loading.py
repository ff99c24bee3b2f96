"""Laying a scenario over a game's own set-up."""

from contextlib import suppress
from typing import Any

from rules.core.content.scenario_entries import SCENARIO, find_scenario
from rules.core.context.context import Context
from rules.core.edits.gm_view import gm_view
from rules.core.edits.notices import Narrated, UnreadableSize
from rules.core.edits.pieces import shift
from rules.core.edits.placing import named_place
from rules.core.edits.terrain import new_terrain, read_size
from rules.core.effects.moments import RoundStart
from rules.core.game.actions import Edit
from rules.core.game.definition import Game
from rules.core.geometry.board import BASE, MAX_SQUARES, Board
from rules.core.geometry.space import Point
from rules.core.maps.laying import add_walls, change_board, floor_point, gridded, make_room
from rules.core.maps.notices import WallsNeedGrid
from rules.core.maps.plan import Plan
from rules.core.maps.scale import LEAST_SIDE_BASES, board_size
from rules.core.model.refusals import Refusal
from rules.core.scenarios.arming import arm, rules_in
from rules.core.scenarios.fields import blaming
from rules.core.scenarios.name_checks import check_names
from rules.core.scenarios.notices import ScenarioForOtherGame, ScenarioLoaded, ScenarioRuleShown, ScenarioSetsUp
from rules.core.scenarios.openings import extras_of
from rules.core.scenarios.progress import ScenarioProgress
from rules.core.scenarios.rule_checks import check_rules
from rules.core.scenarios.scenario import Scenario
from rules.core.scenarios.spawning import place
from rules.core.scenarios.tracking import exempt_namesakes

_LEAST_SQUARES = 3


class LoadScenario(Edit, tag="core.load_scenario"):
    """Loads a scenario.

    It replaces the rules of any earlier scenario, but whatever was earned there is still paid.
    """

    scenario: Scenario

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        scenario = self.scenario
        if scenario.game != game.id:
            raise ScenarioForOtherGame(scenario.name, scenario.game)
        if scenario.setup is not None:
            raise ScenarioSetsUp(scenario.name)
        scenario = check_names(game, context, scenario).scenario
        check_rules(game, context, scenario)
        context.emit(ScenarioLoaded(name=scenario.name))
        if scenario.briefing:
            context.emit(Narrated(text=scenario.briefing))
        if scenario.keep in ("terrain", "nothing"):
            for piece in [piece for piece in context.on_board() if piece.owner is None]:
                context.delete(piece)
        if context.state.board or scenario.plan:
            self._lay_map(game, context)
        self._deploy(game, context)
        brought = [piece for piece in context.in_play() if piece.owner]
        for number, placement in enumerate(scenario.piece, 1):
            with blaming(f"piece {number}"):
                place(game, context, scenario, placement)
        earlier = ScenarioProgress.of(context.state)
        progress = ScenarioProgress(earned=earlier.earned, noted=earlier.noted)
        exempt_namesakes(progress, scenario, brought, (each.name or each.what for each in scenario.piece))
        progress.begin(context.state, scenario)
        self._arm(context, scenario)

    def _lay_map(self, game: Game[Any], context: Context[Any]) -> None:
        scenario, plan, old = self.scenario, self.scenario.plan, context.board
        with blaming("size"):
            board = _resized(old, scenario.size, plan) if scenario.size or plan else old
        kept = [piece for piece in old.terrain if all(map(board.contains, piece.outline)) or board is old]
        change_board(context, board.with_terrain(kept if scenario.keep in ("terrain", "both") else ()))
        context.state.backdrop = scenario.picture or context.state.backdrop
        with blaming("wall"):
            if plan:
                add_walls(context, plan, spare=len(scenario.terrain))
            elif scenario.wall:
                raise WallsNeedGrid
        for number, form in enumerate(scenario.terrain, 1):
            with blaming(f"terrain {number}"):
                context.add_terrain(new_terrain(game, gm_view(game, context), form))
        make_room(context, self._floor(game, context) if scenario.wall else None)

    def _floor(self, game: Game[Any], context: Context[Any]) -> Point | None:
        """Where the game's own pieces must be able to walk to. Its set-up knew nothing of the walls."""
        for deployment in self.scenario.deploy:
            # Deploying reports a fault in it.
            with suppress(Refusal):
                return named_place(gm_view(game, context), deployment.at).point
        return floor_point(context.board)

    def _deploy(self, game: Game[Any], context: Context[Any]) -> None:
        seats = dict(enumerate(context.state.seats, 1))
        for number, deployment in enumerate(self.scenario.deploy, 1):
            with blaming(f"deploy {number}"):
                centre = named_place(gm_view(game, context), deployment.at)
                if deployment.player in seats:
                    own = [piece for piece in context.on_board() if piece.owner == seats[deployment.player]]
                    shift(context, own, centre)

    def _arm(self, context: Context[Any], scenario: Scenario) -> None:
        for held in rules_in(context):
            context.end_effect(held, quiet=True)
        if context.aftermath:
            context.aftermath.begin_afresh()
        armed = arm(context, scenario)
        for rule, held in zip(scenario.rule, armed, strict=True):
            if held.effect.seen_by is None:
                verb = rule.offer.verb.lower() if rule.offer else ""
                context.emit(ScenarioRuleShown(name=rule.name, text=rule.text, verb=verb))
        if context.state.round:
            # The round in which it is loaded has already begun.
            context.announce(RoundStart(), only=armed)


def load_extras(game: Game[Any], context: Context[Any]) -> None:
    """Load the rest of the scenario that a game has just been set up for."""
    options = context.state.options
    if (chosen := game.chosen_scenario(context.content, options)) and chosen.extras:
        entry = find_scenario(context.content, getattr(options, SCENARIO))
        if entry and (extras := extras_of(game, entry.name, chosen)):
            LoadScenario(scenario=extras).run(game, context)


def _resized(board: Board, size: str, plan: Plan | None) -> Board:
    sides = read_size(size, board) if size or not plan else board_size(plan, board.unit)
    if plan:
        if min(sides) < LEAST_SIDE_BASES * BASE[board.unit]:
            raise UnreadableSize(size)
        return gridded(board, plan, sides[0], sides[-1])
    if not all(_LEAST_SQUARES <= side / board.square <= MAX_SQUARES for side in sides):
        raise UnreadableSize(size)
    return Board(width=sides[0], depth=sides[-1], unit=board.unit, square=board.square, flank_sight=board.flank_sight)

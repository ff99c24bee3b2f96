"""Ghost Legions, as the engine sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType

from rules.core.content.entries import Entry
from rules.core.effects.vocabulary import Adjustable, Vocabulary
from rules.core.game.definition import Game, Reach, Seating, Task
from rules.core.geometry.board import Board
from rules.core.geometry.path import Path
from rules.core.geometry.sight import Sight
from rules.core.geometry.space import Body, Position
from rules.core.model.base import SeatId
from rules.core.model.ranges import ValueRange
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE
from rules.core.offers.sending_orders import senders
from rules.core.offers.source import Actor
from rules.core.rosters.roster import Entrant
from rules.core.scenarios.vocabulary import SHARED
from rules.core.state.game_state import Options, Outcome
from rules.core.state.pieces import Piece
from rules.ghost_legions.actions import setting_up, unit_orders
from rules.ghost_legions.actions.unit_orders import Offered
from rules.ghost_legions.battle import repair, rounds
from rules.ghost_legions.battle.budget import BEST_ROLL, Budget
from rules.ghost_legions.battle.casualties import BUY_OFF, CASUALTIES
from rules.ghost_legions.battle.cover import counted_sight
from rules.ghost_legions.battle.movement import mover_for
from rules.ghost_legions.battle.pieces import commanding_piece
from rules.ghost_legions.battle.scoring import outcome_of
from rules.ghost_legions.battle.terrain import TERRAIN_TAGS
from rules.ghost_legions.figures import commander, longest_range, yet_to_act
from rules.ghost_legions.phrasebook import LegionsPhrasebook
from rules.ghost_legions.player import expert, sensible
from rules.ghost_legions.profiles import PROFILES, UNIT
from rules.ghost_legions.quick import QUICK_ROLLS
from rules.ghost_legions.rosters.army import kits_of
from rules.ghost_legions.rosters.rules import ARMY_RULES
from rules.ghost_legions.rosters.text import ready_unit
from rules.ghost_legions.setup.deployment import make_objective, open_duty, set_up
from rules.ghost_legions.state import (
    ACTIVATED,
    AP,
    BATTLE,
    DAMAGE,
    FIGURE,
    FP,
    HITS,
    MP,
    POINTS,
    SAVE,
    STRENGTH,
    Battle,
    Battlefield,
    LegionsOptions,
    LegionsState,
)
from rules.ghost_legions.workshop.game import WORKSHOP


class GhostLegions(Game[LegionsState]):
    id = "ghost-legions"
    title = text_key("ghost-legions.title")
    unit = "cm"
    state_type = LegionsState
    options_type = LegionsOptions
    vocabulary = Vocabulary(
        (AP, FP, MP, SAVE),
        parent=SHARED,
        ranges={
            SAVE: ValueRange(1, 7),
            POINTS: ValueRange(0, 9999),
            STRENGTH: ValueRange(1, 99, strict=True),
            DAMAGE: ValueRange(1, 99, strict=True),
            **dict.fromkeys((MP, FP), ValueRange(0, 200, strict=True)),
            AP: ValueRange(0, 20, strict=True),
        },
        counters={HITS: ValueRange(0, 200, strict=True)},
        adjustable={UNIT: Adjustable((AP, FP, MP, SAVE), (ACTIVATED,), (HITS,), commanded=True)},
    )
    offered = Offered
    verbs = (
        unit_orders.Activate,
        unit_orders.Hit,
        unit_orders.Charge,
        unit_orders.Move,
        unit_orders.Run,
        unit_orders.Done,
        unit_orders.Halt,
        setting_up.Accept,
        setting_up.Deploy,
        setting_up.PlaceObjective,
        setting_up.ChooseEdge,
    )
    topics = (BUY_OFF, CASUALTIES)
    phrasebook = LegionsPhrasebook()
    profiles = MappingProxyType(PROFILES)
    added_fields = ("bayonet", "takes_bayonet")
    player_options = ("pace", "opponent", "points", "map", "deploy_in_turn")
    presets = MappingProxyType({"tutorial": {"points": 250, "winning_score": 3, "objectives": 1, "map": "crossroads"}})
    rosters = ARMY_RULES
    quick_rolls = MappingProxyType(QUICK_ROLLS)
    workshop = WORKSHOP
    spawnable = (UNIT,)
    tokens = MappingProxyType({text_key("ghost-legions.objective"): make_objective})
    terrain_tags = TERRAIN_TAGS
    random_round_limit = 6
    preview_faces = (BEST_ROLL,)

    def seating(self, options: Options) -> Seating:
        return Seating(2, 2)

    def setup(self, context: Battle, entrants: Sequence[Entrant]) -> None:
        set_up(context, entrants)

    def actors(self, world: Battlefield, seat: SeatId) -> Sequence[Actor]:
        state = world.state
        if state.phase != BATTLE:
            return [None] if open_duty(world, seat) else ()
        if state.awaited:
            return senders(state, seat)
        if state.turn != seat:
            return ()
        return [world.active] if world.active else yet_to_act(world, seat)

    def next_task(self, world: Battlefield) -> Task[LegionsState] | None:
        if world.state.phase != BATTLE:
            return None if world.state.duties else Task(rounds.begin_round)
        return None if world.state.awaited or world.state.turn else Task(rounds.end_round)

    def choose(self, world: Battlefield, seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        if None in actors:
            return intend(DONE)
        return sensible.next_order(world, [actor for actor in actors if actor])

    def choose_expertly(self, world: Battlefield, seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        if None in actors:
            return intend(DONE)
        return expert.next_order(world, [actor for actor in actors if actor])

    def likely(self, world: Battlefield, seat: SeatId) -> Sequence[Intent]:
        if world.state.phase != BATTLE:
            return [intend(DONE)]
        units = [actor for actor in self.actors(world, seat) if actor]
        return sensible.likely_orders(world, units) if units else []

    def add_points(self, context: Battle, seat: SeatId, points: int) -> int:
        context.state.award_points(seat, points)
        return context.state.scores[seat]

    def outcome(self, world: Battlefield, ending: str) -> Outcome:
        return outcome_of(world, ending)

    def next_activation(self, world: Battlefield, piece: Piece) -> int | None:
        return max(1, world.state.round + (ACTIVATED in piece.statuses)) if piece.kind == UNIT else None

    def yields(self, world: Battlefield, seat: SeatId) -> bool:
        return world.state.phase != BATTLE or super().yields(world, seat)

    def reconcile(self, context: Battle) -> None:
        repair.reconcile(context)

    def prepare_preview(self, context: Battle, seat: SeatId, actor: Piece) -> None:
        super().prepare_preview(context, seat, actor)
        state = context.state
        state.phase, state.turn, state.duties = BATTLE, seat, []
        state.active = state.activation = None
        actor.set_status(ACTIVATED, on=False)

    def spawn(self, context: Battle, entry: Entry, position: Position | None, owner: SeatId | None) -> Piece:
        leader = commanding_piece(context.content, ready_unit(context.content, entry.id), owner)
        leader.position, leader.profile = position, entry.id
        return leader

    def pieces_in(self, world: Battlefield, entry: Entry) -> int:
        return len(kits_of(world.content, ready_unit(world.content, entry.id)))

    def reach(self, world: Battlefield, piece: Piece) -> Reach:
        """How far the piece can charge, on the best roll of the AP die, and shoot."""
        unit = commander(world, piece)
        if piece.kind not in (UNIT, FIGURE) or unit.kind != UNIT:
            return Reach()
        return Reach(Budget.fresh(world, unit).to_charge or None, longest_range(world, [piece]))

    def charge(self, world: Battlefield, piece: Piece, target: Piece, distance: float) -> Path:
        """One figure's charge. Whether the rest of its unit could keep up is left out, which errs toward a warning."""
        unit, foe = commander(world, piece), commander(world, target)
        return mover_for(world, unit, piece, distance, foe).charge(target.body)

    def sight(self, board: Board, looker: Body, target: Body) -> Sight:
        return counted_sight(board, looker, target)

    def random_options(self, rng: Random) -> Mapping[str, object]:
        switches = [name for name, field in LegionsOptions.model_fields.items() if field.annotation is bool]
        return {name: rng.random() < 0.3 for name in switches}


GAME = GhostLegions()

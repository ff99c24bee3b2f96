"""Ghost Front, as the engine sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType

from rules.core.content.entries import Entry
from rules.core.game.definition import Game, Reach, Seating, Task
from rules.core.game.options import option_values
from rules.core.geometry.board import Board
from rules.core.geometry.path import Path
from rules.core.geometry.places import Route
from rules.core.geometry.sight import Sight
from rules.core.geometry.space import Body, Position
from rules.core.model.base import SeatId, Syntax
from rules.core.model.text_keys import text_key
from rules.core.offers.binding import Bound
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE
from rules.core.offers.sending_orders import senders
from rules.core.offers.source import Actor
from rules.core.rosters.roster import Entrant
from rules.core.state.game_state import Options, Outcome
from rules.core.state.pieces import Piece
from rules.ghost_front import effects, profiles  # noqa: F401
from rules.ghost_front.actions import VERBS
from rules.ghost_front.actions.specials import Offered
from rules.ghost_front.battle import activation, phases, repair, scoring
from rules.ghost_front.battle.entity_activation import TABLES
from rules.ghost_front.battle.movement import allowance, limited_by_harpoon, mover, plan_move
from rules.ghost_front.battle.sight import overlook
from rules.ghost_front.figures import ASSET, CONTACT, ENTITY, HUNTER
from rules.ghost_front.moments import VOCABULARY
from rules.ghost_front.phrasebook import FrontPhrasebook
from rules.ghost_front.player import expert, sensible
from rules.ghost_front.player.buttons import buttons
from rules.ghost_front.profiles import Kind
from rules.ghost_front.quick import QUICK_ROLLS
from rules.ghost_front.rosters.rules import SQUADS
from rules.ghost_front.rosters.squad import SQUAD_SIZE
from rules.ghost_front.setup import sequence
from rules.ghost_front.state import FrontOptions, FrontState, Mission, Phase, Play
from rules.ghost_front.topics import TOPICS
from rules.ghost_front.upgraders import OLD_RULES
from rules.ghost_front.workshop.game import WORKSHOP


class GhostFront(Game[FrontState]):
    id = "ghost-front"
    title = text_key("ghost-front.title")
    state_type = FrontState
    options_type = FrontOptions
    old_rules = OLD_RULES
    vocabulary = VOCABULARY
    offered = Offered
    verbs = VERBS
    topics = TOPICS
    phrasebook = FrontPhrasebook()
    rosters = SQUADS
    workshop = WORKSHOP
    quick_rolls = MappingProxyType(QUICK_ROLLS)
    spawnable = repair.SPAWNABLE
    tokens = MappingProxyType({text_key("ghost-front.asset"): sequence.make_asset})
    takeable = (ASSET, CONTACT)
    dangerous_ground = True
    battlefield_kinds = (Kind.WEATHER, Kind.BONUS, Kind.OBJECTIVE)
    fetch_verb = "scan"
    added_fields = ("verbs",)
    player_options = ("pace", "opponent", "mode", "map")
    presets = MappingProxyType(
        {
            "tutorial": {"captures": 1, "training": True, "weather": "none", "bonus": "none", "map": "village"},
            "skirmish": {"mode": "skirmish"},
        }
    )
    profiles = MappingProxyType(
        {
            Kind.ARCHETYPE: profiles.ArchetypeProfile,
            Kind.HUNTER_CLASS: profiles.HunterClassProfile,
            Kind.FACTION: profiles.FactionProfile,
            Kind.WEAPON: profiles.WeaponProfile,
            Kind.TOOL: profiles.ToolProfile,
            Kind.ENTITY_CLASS: profiles.EntityClassProfile,
            Kind.OBJECTIVE: profiles.ObjectiveProfile,
            Kind.TERRAIN: profiles.TerrainProfile,
            Kind.MAP: profiles.MapProfile,
            Kind.SQUAD: profiles.SquadProfile,
            Kind.PURCHASE: profiles.PriceProfile,
            Kind.FACILITY: profiles.PriceProfile,
            **dict.fromkeys(TABLES, profiles.BehaviourProfile),
        }
    )

    def seating(self, options: Options) -> Seating:
        return Seating(2 if isinstance(options, FrontOptions) and options.skirmish else 1, SQUAD_SIZE)

    def setup(self, context: Play, entrants: Sequence[Entrant]) -> None:
        sequence.set_up(context, entrants)

    def actors(self, world: Mission, seat: SeatId) -> Sequence[Actor]:
        return senders(world.state, seat) if world.state.awaited else activation.ready(world, seat)

    def next_task(self, world: Mission) -> Task[FrontState] | None:
        return phases.next_task(world)

    def choose(self, world: Mission, seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        if world.state.awaited:
            return intend(DONE)
        return sensible.choose(self, world, seat, [actor for actor in actors if actor])

    def choose_expertly(self, world: Mission, seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        if world.state.awaited:
            return intend(DONE)
        return expert.choose(self, world, seat, [actor for actor in actors if actor])

    def likely(self, world: Mission, seat: SeatId) -> Sequence[Intent | Bound[FrontState]]:
        ready = [actor for actor in self.actors(world, seat) if actor]
        return list(buttons(self, world, seat, ready)) if ready else []

    def outcome(self, world: Mission, ending: str) -> Outcome:
        return scoring.outcome(world, ending)

    def awarded(self, world: Mission, ending: str, winners: tuple[SeatId, ...]) -> Outcome:
        return scoring.outcome(world, ending, winners)

    def cooperative(self, options: Options) -> bool:
        return not (isinstance(options, FrontOptions) and options.skirmish)

    def shares_roster(self, options: Options) -> bool:
        return self.cooperative(options)

    def view(self, state: FrontState, viewer: SeatId) -> FrontState:
        view = super().view(state, viewer)
        if view is not state:
            view.forget_absent_pieces()
        return view

    def reconcile(self, context: Play) -> None:
        repair.reconcile(context)

    def prepare_preview(self, context: Play, seat: SeatId, actor: Piece) -> None:
        super().prepare_preview(context, seat, actor)
        state = context.state
        state.phase, state.initiative = Phase.HUNTERS, [actor.team or ""]
        state.turns = {key: turn for key, turn in state.turns.items() if key == actor.id and not turn.done}

    def spawn(self, context: Play, entry: Entry, position: Position | None, owner: SeatId | None) -> Piece:
        return repair.spawn(context, entry, position, owner)

    def sight(self, board: Board, looker: Body, target: Body) -> Sight:
        return overlook(board, looker, target)

    def reach(self, world: Mission, piece: Piece) -> Reach:
        if piece.kind not in (HUNTER, ENTITY):
            return Reach()
        return Reach(
            charge=allowance(world, piece), shot=world.tally("sight-range", piece, world.board.width * 2).total
        )

    def charge(self, world: Mission, piece: Piece, target: Piece, distance: float) -> Path:
        if piece.kind == HUNTER:
            return plan_move(world, piece, lambda walker: Route(path=walker.charge(target.body), arrived=False)).path
        return limited_by_harpoon(world, piece, mover(world, piece, distance).charge(target.body))

    def random_options(self, rng: Random) -> Mapping[Syntax, object]:
        fixed = {field: values for field in FrontOptions.model_fields if (values := option_values(self, field))}
        chosen: dict[str, object] = {field: rng.choice(values) for field, values in fixed.items() if rng.random() < 0.6}
        return chosen | {"map": rng.choice(("random", "village", "salient", "rail yard"))}


GAME = GhostFront()

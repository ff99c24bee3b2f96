"""Ghost Star on the engine: one seat, no board, and a room to a round."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random
from types import MappingProxyType

from rules.core.effects.vocabulary import Adjustable, Vocabulary
from rules.core.game.definition import Game, Seating, Task
from rules.core.model.base import SeatId
from rules.core.model.ranges import ValueRange
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Intent
from rules.core.offers.source import Actor
from rules.core.rosters.roster import Entrant
from rules.core.scenarios.vocabulary import SHARED
from rules.core.state.game_state import Options, Outcome
from rules.ghost_star import profiles
from rules.ghost_star.actions import exploring, fighting
from rules.ghost_star.actions.base import FATAL
from rules.ghost_star.actions.exploring import Offered
from rules.ghost_star.battle import combat, mind, missions, rooms
from rules.ghost_star.battle.decks import check_decks, deal, redeal
from rules.ghost_star.battle.enemies import AMBUSHING, ENGAGED, FIRST_STRIKE, POISED, STRIKES, SUMMONED, enemies
from rules.ghost_star.battle.repair import repair
from rules.ghost_star.phrasebook import StarPhrasebook
from rules.ghost_star.player import sensible
from rules.ghost_star.player.buttons import buttons
from rules.ghost_star.setup.allocation import allocate
from rules.ghost_star.state import AT_THE_GATE, CAPTAIN, ENTITY, GATEKEEPER, Run, StarOptions, StarState, Station

_SWITCHES = ("as_printed", "rotate_rooms", "one_exit_rooms", "endless_torch", "late_first_attack")


class GhostStar(Game[StarState]):
    id = "ghost-star"
    title = text_key("ghost-star.title")
    state_type = StarState
    options_type = StarOptions
    vocabulary = Vocabulary(
        [*profiles.Trait, STRIKES, FIRST_STRIKE],
        parent=SHARED,
        names={
            "flag": (
                *("shield", "eternal-flame", "avoid-encounter", "ignore-icons", "make-sector-door"),
                *("trade-weapon-scale", "trade-weapon-defence", "trade-defence-scale"),
            )
        },
        ranges={
            **dict.fromkeys(profiles.Trait, ValueRange(0, 20, strict=True)),
            profiles.Trait.MEMORY: ValueRange(1, 99, strict=True),
            STRIKES: ValueRange(1, 99),
            FIRST_STRIKE: ValueRange(0, 20),
        },
        adjustable={
            CAPTAIN: Adjustable(tuple(profiles.Trait), commanded=True),
            **dict.fromkeys((ENTITY, GATEKEEPER), Adjustable((FIRST_STRIKE,), (ENGAGED, POISED, AMBUSHING, SUMMONED))),
        },
    )
    activations = False
    offered = Offered
    verbs = (
        exploring.Go,
        fighting.Strike,
        fighting.TakeOption,
        fighting.MakeTrades,
        fighting.PlayCard,
        exploring.Unlock,
        exploring.Breach,
        exploring.SetTrait,
        fighting.Endure,
        exploring.GiveUp,
        fighting.FinishOption,
    )
    topics = (FATAL, rooms.AVOID, rooms.ROTATE, missions.CLAIM)
    phrasebook = StarPhrasebook()
    profiles = MappingProxyType(
        {
            "trait": profiles.TraitCard,
            "difficulty": profiles.Difficulty,
            "room": profiles.RoomCard,
            ENTITY: profiles.EntityCard,
            GATEKEEPER: profiles.GatekeeperCard,
            "gatekeeper-bonus": profiles.BonusCard,
            "colonel-card": profiles.ColonelCard,
            "mission": profiles.MissionCard,
            "torch": profiles.LightCard,
            "flare": profiles.FlareCard,
        }
    )
    added_fields = ("number",)
    player_options = ("difficulty",)
    presets = MappingProxyType(
        {
            "tutorial": {"difficulty": "normal", "rooms_per_sector": 4},
            "hard": {"difficulty": "hard"},
            "supernova": {"difficulty": "supernova"},
        }
    )
    random_round_limit = 60

    def seating(self, options: Options) -> Seating:
        return Seating(1, 1)

    def setup(self, context: Run, entrants: Sequence[Entrant]) -> None:
        check_decks(context)
        allocate(context)
        deal(context)

    def actors(self, world: Station, seat: SeatId) -> Sequence[Actor]:
        return [None] if seat in world.state.seats else []

    def next_task(self, world: Station) -> Task[StarState] | None:
        rule = None if world.state.outcome else _rule_due(world)
        return Task(lambda context: _until_the_end(rule, context)) if rule else None

    def choose(self, world: Station, seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        return sensible.choose(world)

    def likely(self, world: Station, seat: SeatId) -> Sequence[Intent]:
        return buttons(world)

    def outcome(self, world: Station, ending: str) -> Outcome:
        return mind.outcome(world, ending)

    def reconcile(self, context: Run) -> None:
        _until_the_end(repair, context)

    def restock(self, context: Run) -> None:
        redeal(context)

    def random_options(self, rng: Random) -> Mapping[str, object]:
        return {
            "difficulty": rng.choice(("normal", "hard", "supernova")),
            "memory_cap": rng.choice((None, None, 8, 40)),
            "rooms_per_sector": rng.choice((None, 1, 3, 15)),
            **{switch: rng.random() < 0.25 for switch in _SWITCHES},
        }


def _rule_due(world: Station) -> Callable[[Run], None] | None:
    """The next rule of the turn that is due, if any. Each rule changes the state so that it is no longer due."""
    state, room = world.state, world.state.room
    if missions.mission_due(world):
        return missions.settle_mission
    if state.option:
        return None
    if state.sector == profiles.GATE and state.phase != AT_THE_GATE:
        return rooms.face_the_gatekeeper
    if present := enemies(world):
        if ENGAGED not in present[0].statuses:
            return combat.engage
        return combat.enemy_strikes if POISED in present[0].statuses else None
    if room is None:
        return rooms.gate_is_won if state.sector == profiles.GATE else None
    if not room.searched:
        return rooms.meet_encounters if room.encounters else rooms.search
    return (lambda context: mind.end_run(context, mind.DEAD_ENDED)) if rooms.is_dead_end(world) else None


def _until_the_end(rule: Callable[[Run], None], context: Run) -> None:
    with suppress(mind.RunEnded):
        rule(context)


GAME = GhostStar()

"""Frostgrave, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from random import Random
from types import MappingProxyType

from rules.core.content.entries import Content, Entry
from rules.core.game.definition import Game, Reach, Seating, Task
from rules.core.geometry.board import Board
from rules.core.geometry.path import Path
from rules.core.geometry.sight import Sight
from rules.core.geometry.space import Body, Position
from rules.core.model.base import SeatId
from rules.core.model.text_keys import text_key
from rules.core.offers.binding import Bound
from rules.core.offers.intent import Intent
from rules.core.offers.source import Actor
from rules.core.rosters.roster import Entrant
from rules.core.state.game_state import Options, Outcome
from rules.core.state.pieces import Piece
from rules.frostgrave import profiles
from rules.frostgrave.actions import attacks, items, loot, moves, renaming, setting_up, spells, turns
from rules.frostgrave.actions.base import Offered
from rules.frostgrave.actions.gm import SpringTrap
from rules.frostgrave.battle import repair, turn
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.cover import counted_sight
from rules.frostgrave.battle.ending import conclude, ending_due, outcome, score, wind_up
from rules.frostgrave.battle.movement import mover_for
from rules.frostgrave.battle.scenario import scenario
from rules.frostgrave.battle.treasure import extra_token
from rules.frostgrave.effects.vocabulary import teach
from rules.frostgrave.figures import FIGURES, PACK, SCROLL, SPELL, TREASURE, WILD, make_figure, profile_names, weapons
from rules.frostgrave.home.roster_rules import WarbandRules
from rules.frostgrave.moments import VOCABULARY
from rules.frostgrave.mutations.edits import Mutate, Unmutate
from rules.frostgrave.mutations.onset import apply_new_mutations
from rules.frostgrave.phrasebook import FrostgravePhrasebook
from rules.frostgrave.player import sensible
from rules.frostgrave.player.expert import choosing as expert
from rules.frostgrave.player.options import Options as PlayerOptions
from rules.frostgrave.postgame import pack_rows
from rules.frostgrave.quick import rolls
from rules.frostgrave.scenario_setup import BattleScenario, BattleSetup
from rules.frostgrave.setup import preparing_steps
from rules.frostgrave.setup.sequence import PARTY, set_up
from rules.frostgrave.state import BattleOptions, BattleState, Phase, Play, Slot, View
from rules.frostgrave.topics import TOPICS
from rules.frostgrave.upgraders import battles
from rules.frostgrave.upgraders.effects import with_marks
from rules.frostgrave.upgraders.reactions import OLD_RULES
from rules.frostgrave.workshop.game import WORKSHOP

teach(VOCABULARY)
VOCABULARY.learn(preparing_steps)

_FUZZED_SCENARIOS = (
    *("standard", "high-vaults", "whiteout", "restless-crypt", "reliquary", "three-seals", "last-beacon", "tutorial"),
)


class Frostgrave(Game[BattleState]):
    id = "frostgrave"
    title = text_key("frostgrave.title")
    state_type = BattleState
    state_upgraders = MappingProxyType({3: battles.upgraded, 5: battles.with_awaited_seats, 6: with_marks})
    old_rules = OLD_RULES
    options_type = BattleOptions
    vocabulary = VOCABULARY
    offered = Offered
    verbs = (
        attacks.Hit,
        loot.Take,
        spells.Cast,
        moves.Move,
        attacks.Reload,
        items.Use,
        items.Give,
        turns.Done,
        turns.Finish,
        turns.Group,
        moves.Run,
        moves.Jump,
        loot.Drop,
        spells.Cancel,
        setting_up.Deploy,
        setting_up.Prepare,
        renaming.Rename,
    )
    topics = TOPICS
    phrasebook = FrostgravePhrasebook()
    added_fields = profiles.ADDED_FIELDS
    profiles = MappingProxyType(
        {
            "spellcaster": profiles.FigureProfile,
            "soldier": profiles.FigureProfile,
            "creature": profiles.FigureProfile,
            "captain": profiles.FigureProfile,
            "injury": profiles.InjuryProfile,
            "base": profiles.BaseProfile,
            "base-resource": profiles.BaseProfile,
            "gear": profiles.GearProfile,
            "island-creature": profiles.FigureProfile,
            "crew": profiles.FigureProfile,
            "warden-spell": profiles.WardenSpellProfile,
            "casting-critical": profiles.CriticalProfile,
            "encounters": profiles.EncountersProfile,
            "table": pack_rows.TableProfile,
            "school": profiles.SchoolProfile,
            "spell": profiles.SpellProfile,
            "potion": profiles.ItemProfile,
            "item": profiles.ItemProfile,
            "mutation": profiles.ItemProfile,
            **dict.fromkeys(("trait", "trick", "condition", "mystic-brand"), profiles.AbilityProfile),
            **dict.fromkeys(("minor-demonic-attribute", "major-demonic-attribute"), profiles.AbilityProfile),
            "scenario": BattleScenario,
        }
    )
    player_options = ("scenario", "pace", "opponent", "table", "place_treasure")
    presets = MappingProxyType({"tutorial": {"scenario": "tutorial"}, "solo": {"scenario": "reliquary"}})
    rosters = WarbandRules()
    gm_verbs = MappingProxyType(
        {
            "trap": lambda target: SpringTrap(target=target),
            "mutate": lambda target, mutation="": Mutate(target=target, mutation=mutation),
            "unmutate": lambda target, mutation="": Unmutate(target=target, mutation=mutation),
        }
    )
    workshop = WORKSHOP
    quick_rolls = MappingProxyType(rolls.QUICK_ROLLS)
    spawnable = ("creature", "soldier")
    tokens = MappingProxyType(
        {
            text_key("frostgrave.treasure"): extra_token,
            text_key("frostgrave.central-treasure"): partial(extra_token, central=True),
        }
    )
    takeable = (TREASURE,)
    battlefield_kinds = ("scenario",)
    counted_kinds = MappingProxyType({SPELL: "spell", SCROLL: "spell", PACK: "potion"})
    fetch_verb = "take"
    random_round_limit = 6

    def settled(self, entry: Entry, base: Content, content: Content) -> Entry:
        return pack_rows.settled(entry, base, content)

    def names_in(self, content: Content, what: str) -> Iterable[str]:
        return profile_names(content, what)

    def seating(self, options: Options) -> Seating:
        return Seating(*BattleSetup().seats)

    def setup(self, context: Play, entrants: Sequence[Entrant]) -> None:
        set_up(context, entrants)

    def actors(self, world: View, seat: SeatId) -> Sequence[Actor]:
        return turn.actors(world, seat)

    def next_task(self, world: View) -> Task[BattleState] | None:
        if due := ending_due(world):
            return Task(partial(conclude, ending=due))
        return turn.next_task(world)

    def yields(self, world: View, seat: SeatId) -> bool:
        return not turn.is_busy(world, seat) and not any(turn.is_due(world, piece) for piece in turn.ready(world, seat))

    def will_resume(self, world: View, piece: Piece) -> bool:
        return piece.id in world.state.activations

    def choose(self, world: View, seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        return sensible.choose(PlayerOptions(self, world, seat), actors)

    def choose_expertly(self, world: View, seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        return expert.choose(PlayerOptions(self, world, seat), actors)

    def likely(self, world: View, seat: SeatId) -> Sequence[Bound[BattleState]]:
        options = PlayerOptions(self, world, seat)
        return list(filter(None, map(options.bound, sensible.likely(options, self.actors(world, seat)))))

    def outcome(self, world: View, ending: str) -> Outcome:
        return outcome(world, ending)

    def scores(self, world: View) -> Mapping[SeatId, int]:
        return {seat: score(world, seat) for seat in world.state.seats}

    def wind_up(self, context: Play) -> None:
        wind_up(context)

    def awarded(self, world: View, ending: str, winners: tuple[SeatId, ...]) -> Outcome:
        return outcome(world, ending, winners)

    def reconcile(self, context: Play) -> None:
        apply_new_mutations(context)
        repair.reconcile(context)

    def prepare_preview(self, context: Play, seat: SeatId, actor: Piece) -> None:
        super().prepare_preview(context, seat, actor)
        state = context.state
        if all(piece.id != actor.id for piece in turn.ready(context, seat)):
            state.phase, state.slots, state.activations = Phase.SOLDIER, {seat: Slot()}, {}
            state.activated, state.moved, state.interruption = [], [], None
            if actor.kind in turn.LED:
                state.phase = actor.kind
                state.slots = {seat: turn.slot_for(context, seat)}

    def spawn(self, context: Play, entry: Entry, position: Position | None, owner: SeatId | None) -> Piece:
        piece = make_figure(
            context.content, entry, owner, (PARTY if scenario(context).solo else owner) if owner else WILD
        )
        piece.position = position
        return piece

    def sight(self, board: Board, looker: Body, target: Body) -> Sight:
        return counted_sight(board, looker, target)

    def melee(self, world: View, piece: Piece) -> Sequence[Piece]:
        return opponents(world, piece) if piece.kind in FIGURES and piece.position else ()

    def reach(self, world: View, piece: Piece) -> Reach:
        if piece.kind not in FIGURES:
            return Reach()
        ranges = [weapon.range or 0 for weapon in weapons(world, piece, ranged=True).values()]
        return Reach(charge=world.stat(piece, "move"), shot=max(ranges, default=None))

    def charge(self, world: View, piece: Piece, target: Piece, distance: float) -> Path:
        return mover_for(world, piece, distance).charge(target.body)

    def random_options(self, rng: Random) -> Mapping[str, object]:
        switches = ("criticals", "wounded", "resist_floor", "traps", "place_treasure")
        return {switch: rng.random() < 0.5 for switch in switches} | {
            "scenario": rng.choice(_FUZZED_SCENARIOS),
            "table": rng.choice((24, 24, 30, 36, 48)),
            "deployment": rng.choice((3, 6, 8)),
        }


GAME = Frostgrave()

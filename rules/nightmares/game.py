"""When Nightmares Come, as the engine sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from types import MappingProxyType

import rules.nightmares.effects  # noqa: F401
from rules.core.content.entries import Entry
from rules.core.game.actions import checked_act
from rules.core.game.definition import Game, Reach, Seating, Task
from rules.core.geometry.path import Path
from rules.core.geometry.space import Position
from rules.core.model.base import SeatId
from rules.core.model.text_keys import text_key
from rules.core.offers.binding import bind
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE
from rules.core.offers.sending_orders import senders
from rules.core.offers.source import Actor
from rules.core.rosters.roster import Entrant, Roster
from rules.core.state.game_state import Options, Outcome
from rules.core.state.pieces import Piece
from rules.nightmares.actions.catalogue import VERBS
from rules.nightmares.actions.idling import is_idle, next_idler, pass_idly
from rules.nightmares.actions.interacting import Offered
from rules.nightmares.battle import turn
from rules.nightmares.battle.action_dice import deal, full_pool
from rules.nightmares.battle.case import outcome_of
from rules.nightmares.battle.damage import fell
from rules.nightmares.battle.mission import make_point, make_portal
from rules.nightmares.battle.movement import mover_for
from rules.nightmares.battle.pieces import charge_relic, hunter_piece, monster_piece, task_piece
from rules.nightmares.battle.weapons import mount_loose_weapons, weapons_of
from rules.nightmares.figures import adjacent_foes, is_up
from rules.nightmares.moments import VOCABULARY
from rules.nightmares.phrasebook import NightmaresPhrasebook
from rules.nightmares.player import sensible
from rules.nightmares.profiles import PROFILES
from rules.nightmares.quick import QUICK_ROLLS
from rules.nightmares.rosters.rules import CREWS
from rules.nightmares.setup.sequence import open_incident
from rules.nightmares.state import (
    ACTED,
    ACTING,
    CLOSED,
    CREW_SIZE,
    DOWN,
    FINALE,
    HEALTH,
    HUNTER,
    MONSTER,
    NEXUS,
    POINT,
    TASK,
    Crew,
    Hunter,
    IncidentOptions,
    IncidentState,
    Phase,
    Play,
    View,
)
from rules.nightmares.topics import TOPICS
from rules.nightmares.workshop.game import WORKSHOP


class Nightmares(Game[IncidentState]):
    id = "nightmares"
    title = text_key("nightmares.title")
    state_type = IncidentState
    options_type = IncidentOptions
    vocabulary = VOCABULARY
    offered = Offered
    verbs = VERBS
    topics = TOPICS
    phrasebook = NightmaresPhrasebook()
    profiles = MappingProxyType(PROFILES)
    added_fields = ("quiet",)
    player_options = (
        "pace",
        "map",
    )
    presets = MappingProxyType(
        {"tutorial": {"incident": 1, "map": "Parking Lot", "family": "The Restless", "alphas": False}}
    )
    rosters = CREWS
    workshop = WORKSHOP
    quick_rolls = MappingProxyType(QUICK_ROLLS)
    spawnable = ("creature", "caste", "hunter", "task")
    tokens = MappingProxyType({text_key("nightmares.point"): make_point, text_key("nightmares.portal"): make_portal})
    takeable = (POINT, TASK)
    battlefield_kinds = ("light",)
    fetch_verb = "scan"

    def seating(self, options: Options) -> Seating:
        return Seating(1, options.hunters if isinstance(options, IncidentOptions) else CREW_SIZE)

    def setup(self, context: Play, entrants: Sequence[Entrant]) -> None:
        open_incident(context, entrants)

    def actors(self, world: View, seat: SeatId) -> Sequence[Actor]:
        if world.state.awaited:
            return senders(world.state, seat)
        if world.state.phase == Phase.HUNTERS:
            ready = turn.ready_hunters(world, seat)
            return [] if all(is_idle(world, hunter) for hunter in ready) else ready
        return [None] if world.state.phase in (Phase.SCENE, Phase.DEPLOY) and seat in world.state.seats else []

    def next_task(self, world: View) -> Task[IncidentState] | None:
        if world.state.phase == Phase.HUNTERS and not world.state.awaited and (idler := next_idler(world)):
            return Task(turn.with_piece(pass_idly, idler.id))
        return turn.next_task(world)

    def next_activation(self, world: View, piece: Piece) -> int:
        due = world.state.phase == Phase.HUNTERS and any(each.id == piece.id for each in turn.unspent(world))
        return world.state.round + (not due)

    def choose(self, world: View, seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        if world.state.awaited:
            return intend(DONE)
        return sensible.choose(world, actors, partial(checked_act, self, world, seat))

    def likely(self, world: View, seat: SeatId) -> Sequence[Intent]:
        if world.state.awaited:
            return []
        return sensible.likely(world, self.actors(world, seat), partial(bind, self, world, seat))

    def outcome(self, world: View, ending: str) -> Outcome:
        return outcome_of(world, ending)

    def awarded(self, world: View, ending: str, winners: tuple[SeatId, ...]) -> Outcome:
        return outcome_of(world, ending, won=bool(winners))

    def cooperative(self, options: Options) -> bool:
        return True

    def shares_roster(self, options: Options) -> bool:
        return True

    def carries_over(self, options: Options, roster: Roster) -> bool:
        wanted = options.incident if isinstance(options, IncidentOptions) else None
        return not wanted or (isinstance(roster, Crew) and roster.case.incident == wanted)

    def reconcile(self, context: Play) -> None:
        """Repair the Incident after a GM's edit.

        Health decides who is up, and a Nexus that the GM closes or removes counts as shut.
        """
        state = context.state
        for piece in context.in_play(HUNTER, MONSTER):
            mount_loose_weapons(context.content, piece)
            if piece.counters.setdefault(HEALTH, 1) > 0:
                piece.set_status(DOWN, on=False)
            elif is_up(piece):
                fell(context, piece, None)
        turn.clear_the_dead(context)
        state.nexus_shut = state.nexus_opened and all(CLOSED in each.statuses for each in context.on_board(NEXUS))
        if not (context.active and ACTING in context.active.statuses):
            state.active = None

    def prepare_preview(self, context: Play, seat: SeatId, actor: Piece) -> None:
        super().prepare_preview(context, seat, actor)
        if context.state.phase != Phase.HUNTERS or ACTED in actor.statuses:
            deal(context, actor)
        context.state.phase = Phase.HUNTERS
        actor.set_status(ACTED, on=False)
        for other in context.in_play(HUNTER):
            other.set_status(ACTING, on=other.id == actor.id and ACTING in other.statuses)

    def spawn(self, context: Play, entry: Entry, position: Position | None, owner: SeatId | None) -> Piece:
        if entry.kind == HUNTER:
            sheet = Hunter.model_validate({"name": entry.name, **entry.profile})
            piece = hunter_piece(context.content, sheet, owner or context.state.seats[0])
            charge_relic(context, piece)
            deal(context, piece)
        else:
            piece = task_piece(context.content, entry) if entry.kind == "task" else monster_piece(context, entry)
        piece.position = position
        return piece

    def melee(self, world: View, piece: Piece) -> Sequence[Piece]:
        return adjacent_foes(world, piece) if piece.kind in (HUNTER, MONSTER) and is_up(piece) else ()

    def reach(self, world: View, piece: Piece) -> Reach:
        if piece.kind not in (HUNTER, MONSTER) or not (is_up(piece) and (dice := len(full_pool(world, piece)))):
            return Reach()
        stride, longest = world.stat(piece, "move"), max(arm.weapon.range for arm in weapons_of(world, piece))
        return Reach(charge=stride * dice, shot=stride + longest if longest else None)

    def charge(self, world: View, piece: Piece, target: Piece, distance: float) -> Path:
        return replace(mover_for(world, piece), allowance=distance).charge(target.body)

    def random_options(self, rng: Random) -> Mapping[str, object]:
        switches = [name for name, field in IncidentOptions.model_fields.items() if field.annotation is bool]
        return {name: rng.random() < 0.4 for name in switches} | {
            "incident": rng.randint(1, FINALE),
            "hunters": rng.choice((CREW_SIZE, rng.randint(1, CREW_SIZE))),
            "atrocity_wounds": rng.choice((3, 4)),
        }


GAME = Nightmares()

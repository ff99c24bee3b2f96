"""A turn: enter a room, suffer the drain, track its icons, meet its encounters and take what it holds."""

from collections.abc import Mapping
from typing import NoReturn, TypeVar

from rules.core.model.text_keys import text_key
from rules.core.state.effect import Effect
from rules.core.state.questions import ASK, Question, Topic
from rules.ghost_star.battle.card_effects import Cause, carry_out, collect
from rules.ghost_star.battle.decks import COLONEL, USED_ROOMS, cards_of, discard, draw
from rules.ghost_star.battle.doors import exits, is_sector_door
from rules.ghost_star.battle.enemies import draw_entity, enemy_piece
from rules.ghost_star.battle.hand import legal_plays
from rules.ghost_star.battle.mind import DEAD_ENDED, ROUND_LIMIT, VICTORY, RunEnded, captain, change, drain, end_run
from rules.ghost_star.battle.missions import draw_mission
from rules.ghost_star.battle.track import add_icons, bonuses
from rules.ghost_star.events import (
    EmergencyCardsRolled,
    EncounterAvoided,
    EnemyAppeared,
    PassedUnseen,
    RoomEntered,
    SectorClosing,
    SectorReached,
)
from rules.ghost_star.profiles import GATE, BonusCard, Corner, Deed, RoomCard, SubRoom, Trait, Wall
from rules.ghost_star.state import AT_THE_GATE, EXPLORING, GATEKEEPER, Room, Run, Station

Side = TypeVar("Side", Wall, Corner)

AVOID = Topic("avoid", policies=("yes", "no"), default=ASK, of_a_figure=False)
ROTATE = Topic("rotate", default=ASK, of_a_figure=False)
MAKE_DOOR = "make-sector-door"
_QUARTER_TURNS = range(4)


def leave_by(context: Run, wall: Wall) -> None:
    state = context.state
    onward = is_sector_door(context, wall)
    if state.room:
        discard(context, USED_ROOMS, state.room.card)
        context.end_round()
    if state.options.round_limit and state.round >= state.options.round_limit:
        end_run(context, ROUND_LIMIT)
    state.option, state.phase = None, EXPLORING
    if not context.goes_on():
        raise RunEnded
    context.begin_round()
    state.record(Deed.ROOMS)
    if onward:
        state.sector, state.rooms_in_sector = state.sector + 1, 0
        context.emit(SectorReached(sector=state.sector))
    if state.sector < GATE:
        _enter(context, draw(context, wall, refill_from=USED_ROOMS) or end_run(context, DEAD_ENDED))


def meet_encounters(context: Run) -> None:
    state, room = context.state, _room(context)
    count, room.encounters = room.encounters, 0
    if state.sector not in state.avoided and context.has(captain(context), "avoid-encounter"):
        question = Question(
            topic=AVOID.name,
            choices={"yes": text_key("ghost-star.slip-past"), "no": text_key("ghost-star.face-it")},
            sensible="yes",
        )
        if context.ask(state.seats[0], question) == "yes":
            state.avoided.append(state.sector)
            context.emit(EncounterAvoided())
            count -= 1
    for _ in range(count):
        draw_entity(context, state.sector)


def search(context: Run) -> None:
    """Take what the room holds. Everything that is free is worth having, so nothing is asked."""
    room = _room(context)
    room.searched = True
    collect(context, context.content.profile(room.card, RoomCard).finds)
    for corner in room.corners:
        draw_mission(context, corner)


def locked_sub_room(world: Station) -> SubRoom | None:
    room = world.state.room
    return world.content.profile(room.card, RoomCard).sub_room if room and room.locked else None


def open_sub_room(context: Run, cost: Mapping[Trait, int]) -> None:
    if sub_room := locked_sub_room(context):
        _room(context).locked = False
        context.state.record(Deed.POINTS_PAID, sum(cost.values()))
        change(context, {trait: -amount for trait, amount in cost.items()}, "sub-room")
        collect(context, sub_room.finds)


def is_dead_end(world: Station) -> bool:
    """Whether there is no exit, and nothing in hand or behind a purple door that might make one."""
    if exits(world) or locked_sub_room(world) or world.has(captain(world), MAKE_DOOR):
        return False
    return not any(does.unblock or does.door or does.finds for does in (p.use.does for p in legal_plays(world)))


def face_the_gatekeeper(context: Run) -> None:
    state = context.state
    state.room, state.phase = None, AT_THE_GATE
    known = state.gatekeeper is not None
    state.gatekeeper = state.gatekeeper or context.pick("gatekeeper", cards_of(context, GATEKEEPER)).id
    entry = context.content[state.gatekeeper]
    keeper = context.add(enemy_piece(context, entry))
    context.emit(EnemyAppeared(name=keeper.name, text=entry.text))
    _pay_drain(context)
    if not known:
        die = context.roll("emergency-colonel-cards")
        context.emit(EmergencyCardsRolled(die=die))
        collect(context, [COLONEL] * die)
    for bonus in bonuses(context):
        context.add_effect(Effect(definition=bonus.id), keeper, quiet=True)
        carry_out(context, context.content.profile(bonus.id, BonusCard).at_once, Cause("bonus", bonus.name))


def gate_is_won(context: Run) -> NoReturn:
    """Win the run because nobody keeps the Gate, which only a GM's edit can bring about."""
    end_run(context, VICTORY)


def _enter(context: Run, card_id: str) -> None:
    state, entry = context.state, context.content[card_id]
    card = context.content.profile(card_id, RoomCard)
    state.rooms_in_sector += 1
    context.emit(RoomEntered(number=state.round, name=entry.name, text=entry.text))
    state.room = _laid(context, card_id, 0)
    room = state.room = _laid(context, card_id, _rotation(context, card_id))
    if state.options.rooms_per_sector and state.rooms_in_sector >= state.options.rooms_per_sector:
        room.doors = dict.fromkeys(room.doors, "red")
        context.emit(SectorClosing())
    unseen = _pay_drain(context)
    if unseen:
        room.encounters = 0
        context.emit(PassedUnseen(rooms_left=state.unseen))
    add_icons(context, card.icons, unseen=unseen)


def _pay_drain(context: Run) -> bool:
    """Pay the Memory that empty traits drain on entering a room. Returns whether the captain came in undetected."""
    if toll := drain(context):
        change(context, {Trait.MEMORY: -toll}, "drain")
    unseen = context.state.unseen > 0
    context.state.unseen -= unseen
    return unseen


def _rotation(context: Run, card_id: str) -> int:
    if not context.state.options.rotate_rooms:
        return context.pick("rotation", _QUARTER_TURNS)
    choices = {
        str(90 * turns): text_key("ghost-star.turned", degrees=90 * turns)
        if turns
        else text_key("ghost-star.as-it-lies")
        for turns in _QUARTER_TURNS
    }
    # The last wall to be blocked is the safest for a Sector door.
    safest = max(_QUARTER_TURNS, key=lambda turns: _laid(context, card_id, turns).doors.get(Wall.EAST) == "red")
    question = Question(topic=ROTATE.name, choices=choices, sensible=str(90 * safest))
    return int(context.ask(context.state.seats[0], question)) // 90


def _laid(world: Station, card_id: str, turns: int) -> Room:
    card, options = world.content.profile(card_id, RoomCard), world.state.options
    room = Room(
        card=card_id,
        corners=[_turned(corner, turns) for corner in card.yellow],
        encounters=card.encounters,
        locked=card.sub_room is not None,
        respite="free" if card.is_empty else None,
    )
    room.doors |= dict.fromkeys((_turned(wall, turns) for wall in card.blue), "blue")
    room.doors |= dict.fromkeys((_turned(wall, turns) for wall in card.red), "red")
    if len(room.doors) == 1 and not (options.one_exit_rooms or options.as_printed):
        room.doors[_turned(next(iter(room.doors)), 2)] = "blue"
    return room


def _turned(side: Side, turns: int) -> Side:
    sides = list(type(side))
    return sides[(sides.index(side) + turns) % len(sides)]


def _room(context: Run) -> Room:
    if context.state.room is None:
        raise LookupError("no room is in play")
    return context.state.room

"""The exits of the room in play: blocking them, opening them and making new ones."""

from typing import Literal

from rules.ghost_star.events import ExitBlocked, ExitOpened
from rules.ghost_star.profiles import GATE, Wall
from rules.ghost_star.state import Run, Station


def exits(world: Station) -> list[Wall]:
    """The ways on, in blocking order. From the docking bay every pile is one."""
    room = world.state.room
    if room is None:
        return [] if world.state.sector == GATE else list(Wall)
    return [wall for wall in Wall if wall in room.doors and wall not in room.blocked]


def is_sector_door(world: Station, wall: Wall) -> bool:
    room = world.state.room
    return room is not None and room.doors.get(wall) == "red"


def blocked(world: Station) -> list[Wall]:
    """The blocked exits, Sector doors first, since those are the ones worth opening."""
    room = world.state.room
    return sorted(room.blocked, key=lambda wall: not is_sector_door(world, wall)) if room else []


def wall_for_door(world: Station, colour: str) -> Wall | None:
    """Where a card puts a new door: a bare wall, else a blocked one. Only a red door may replace an open blue one."""
    room = world.state.room
    if room is None:
        return None
    bare = [wall for wall in Wall if wall not in room.doors]
    replaceable = [wall for wall in exits(world) if colour == "red" and not is_sector_door(world, wall)]
    return next(iter([*bare, *reversed(blocked(world)), *replaceable]), None)


def block(context: Run, count: int, source: str) -> None:
    if room := context.state.room:
        for wall in exits(context)[:count]:
            room.blocked.append(wall)
            context.emit(ExitBlocked(source=source, wall=wall))


def unblock(context: Run, count: int) -> None:
    if room := context.state.room:
        for wall in blocked(context)[:count]:
            make_door(context, wall, room.doors[wall])


def make_door(context: Run, wall: Wall | None, colour: Literal["blue", "red"]) -> None:
    if wall and (room := context.state.room):
        room.doors[wall] = colour
        room.blocked = [other for other in room.blocked if other is not wall]
        context.emit(ExitOpened(wall=wall, colour=colour))

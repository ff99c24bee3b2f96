"""What some events leave on a board: trails of moves, lines of shots and crosses for the fallen."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from renderers.pictures.scene import Link, LinkStyle, Token, Trail
from renderers.sides import hue_of
from rules.core.context.world import World
from rules.core.geometry.space import Point, at
from rules.core.state.events import Attack, Event, Moved, RoundBegan
from rules.core.state.pieces import Ref

MOST_MISSES = 4
"""Any more would bury the hits, so then none is drawn."""
_HAND_TO_HAND_INCHES = 1


def trails(world: World[Any], events: Sequence[Event]) -> list[Trail]:
    """The moves in `events`. With no events, each figure's latest move, if it was this round or last."""
    found: dict[str, list[Trail]] = {}
    for event in events:
        if isinstance(event, Moved) and not _follows(world, event.piece):
            own, points = found.setdefault(event.piece.id, []), event.path.points
            if own and own[-1].points[-1] == points[0]:
                points = own.pop().points + points[1:]
            own.append(Trail(points, hue_of(_side(world, event.piece)), mover=event.piece.id))
    named = {ref.id for event in events for ref in event.refs()}
    new_round = any(isinstance(event, RoundBegan) for event in events)
    for piece in world.on_board():
        # A token that drifts between rounds, or is scattered, has no event with a path.
        drifted = (new_round or piece.id in named) and not piece.team and piece.id not in found
        move = piece.last_move
        if move and piece.group is None and move.round >= max(1, world.state.round - 1) and (drifted or not events):
            found[piece.id] = [Trail(move.points, hue_of(piece.shown_side), mover=piece.id)]
    return [trail for own in found.values() for trail in own]


def attacks(world: World[Any], events: Sequence[Event]) -> list[Link]:
    links = dict.fromkeys(link for event in events if isinstance(event, Attack) and (link := _attack(world, event)))
    crowded = sum(link.style is LinkStyle.MISS for link in links) > MOST_MISSES
    return [link for link in links if not (crowded and link.style is LinkStyle.MISS)]


def fallen(world: World[Any], events: Sequence[Event]) -> Iterator[Token]:
    """A cross for each figure that `events` put out of action, and that has not come back."""
    last_seen: dict[str, Point] = {}
    lost: dict[str, tuple[Ref, Point]] = {}
    for event in events:
        last_seen |= {ref.id: ref.point for ref in event.refs() if ref.point}
        if (ref := event.fallen) and ref.id in last_seen:
            lost[ref.id] = ref, last_seen[ref.id]
    for ref, point in lost.values():
        piece = world.state.pieces.get(ref.id)
        if piece is None or piece.position is None:
            yield Token(ref.label, ref.name, at(*point), 0, hue=hue_of(_side(world, ref)), fallen=True, id=ref.id)


def _attack(world: World[Any], event: Attack) -> Link | None:
    start, end = event.attacker.point, event.target.point
    if not start or not end:
        return None
    bases = sum(piece.radius for ref in (event.attacker, event.target) if (piece := world.state.pieces.get(ref.id)))
    if math.dist(start, end) < bases + _HAND_TO_HAND_INCHES * world.board.inch:
        style = LinkStyle.BLOW
    else:
        style = LinkStyle.SHOT if event.hit else LinkStyle.MISS
    return Link(start, end, style, hue_of(_side(world, event.attacker)))


def _side(world: World[Any], ref: Ref) -> str:
    """Events that release 0.1.0 stored do not give a side."""
    piece = world.state.pieces.get(ref.id)
    return ref.side or (piece.shown_side if piece else "")


def _follows(world: World[Any], ref: Ref) -> bool:
    piece = world.state.pieces.get(ref.id)
    return piece is not None and piece.group is not None

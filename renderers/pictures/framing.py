"""Choosing the part of a board to show."""

from collections.abc import Iterator
from enum import StrEnum

from renderers.pictures.scene import Scene
from renderers.pictures.viewport import Viewport, around, whole
from rules.core.geometry.space import Point

ACTION_ZOOM = 2.0
"""Terrain that is enlarged more than this looks blurred."""
_LEAST_ZOOM = 1.1
"""Less is not worth the time that enlarging takes."""
_CLOSE_ZOOM = 2.8


class Framing(StrEnum):
    ACTION = "action"
    """The figures and objectives, and whatever is drawn of their doings."""
    WHOLE = "whole"
    CLOSE = "close"
    """The scene's focus and its spots."""


def view_of(scene: Scene, framing: Framing) -> Viewport:
    if framing is Framing.WHOLE:
        return whole(scene.board)
    if framing is Framing.CLOSE:
        return around(scene.board, [*scene.focus, *(spot.point for spot in scene.spots)], _CLOSE_ZOOM)
    view = around(scene.board, list(action_in(scene)), ACTION_ZOOM)
    return view if view.scale > _LEAST_ZOOM * whole(scene.board).scale else whole(scene.board)


def action_in(scene: Scene) -> Iterator[Point]:
    for token in scene.tokens:
        x, y = token.position.point
        yield from ((x - token.radius, y - token.radius), (x + token.radius, y + token.radius))
    yield from (spot.point for spot in scene.spots)
    yield from (point for trail in scene.trails for point in trail.points)
    yield from (point for link in scene.links for point in (link.start, link.end))
    yield from (point for zone in scene.zones for point in zone.outline)

"""The frames of one beat: figures move, then shots fly, then the fallen fade."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise

from PIL import Image

from renderers.pictures import sprites
from renderers.pictures.colours import WHITE, shade
from renderers.pictures.overlays import Overlays, flash
from renderers.pictures.replay.stage import Stage
from renderers.pictures.scene import Link, LinkStyle, Scene
from renderers.pictures.strokes import stroke
from renderers.pictures.theme import Theme
from renderers.pictures.token_layout import Placed
from renderers.pictures.tokens import draw_token
from rules.core.geometry.plane import between
from rules.core.geometry.space import Point
from rules.core.model.lazy import lazy


class Phase(Enum):
    MOVE = auto()
    STRIKE = auto()
    FADE = auto()


_FRAMES = {Phase.MOVE: 6, Phase.STRIKE: 3, Phase.FADE: 3}
_ATTACKS = (LinkStyle.SHOT, LinkStyle.MISS, LinkStyle.BLOW)
_TRACER = 0.3


def phases(before: Scene, after: Scene) -> list[tuple[Phase, float]]:
    """Each frame that could come between two scenes: its phase, and how far through that it is."""
    was, now = ({t.id: t.position.point for t in scene.tokens if not t.fallen} for scene in (before, after))
    happens = {
        Phase.MOVE: bool(after.trails) or any(was.get(key, point) != point for key, point in now.items()),
        Phase.STRIKE: any(link.style in _ATTACKS for link in after.links),
        Phase.FADE: was.keys() != now.keys(),
    }
    return [
        (phase, (at + 1) / (count + 1)) for phase, count in _FRAMES.items() if happens[phase] for at in range(count)
    ]


class Motion:
    """Draws the map at any instant between two layouts."""

    def __init__(self, stage: Stage, theme: Theme, before: Sequence[Placed], scene: Scene) -> None:
        self._stage, self._theme, self._scene = stage, theme, scene
        self.placed = stage.place(scene, before)
        self._was = {one.token.id: one for one in before if not one.token.fallen}
        self._crosses = [one for one in before if one.token.fallen and one.token in scene.tokens]
        self._now = {one.token.id: one for one in self.placed}
        self._ground = stage.ground(scene)
        self._routes = {key: self._route(one) for key, one in self._was.items()}
        self._changing = [key for key, route in self._routes.items() if len(set(route)) > 1 or self._goes(key)]

    def ending(self) -> Image.Image:
        image = self._ground.copy()
        Overlays(image, self._stage.view, self._theme, self.placed).draw((), self._scene.trails, self._scene.links)
        for one in self.placed:
            draw_token(image, one.token, one.centre, one.radius, self._theme)
        return image

    def frame(self, phase: Phase, share: float) -> Image.Image:
        image = self._still.copy()
        for key in self._changing:
            centre = _along(self._routes[key], share if phase is Phase.MOVE else 1)
            going = phase is Phase.FADE and self._goes(key)
            self._draw(image, self._was[key], centre, 1 - share if going else 1)
        if phase is Phase.STRIKE:
            for link in self._scene.links:
                self._strike(image, link, share)
        if phase is Phase.FADE:
            for key, one in self._now.items():
                if key not in self._was and not one.token.fallen:
                    self._draw(image, one, one.centre, share)
        return image

    @lazy
    def _still(self) -> Image.Image:
        """The map with whatever keeps still, which is drawn once for all the frames."""
        image = self._ground.copy()
        for one in (*self._crosses, *(one for key, one in self._was.items() if key not in self._changing)):
            draw_token(image, one.token, one.centre, one.radius, self._theme)
        return image

    def _goes(self, key: str) -> bool:
        return key not in self._now or self._now[key].token.fallen

    def _route(self, one: Placed) -> list[Point]:
        """The way that a token goes, from where it was drawn to where it will be."""
        trails = [trail for trail in self._scene.trails if trail.mover == one.token.id]
        points = [self._stage.view.pixel(point) for trail in trails for point in trail.points]
        if (now := self._now.get(one.token.id)) is None or (now.token.fallen and not points):
            return [one.centre, *points[1:]]
        return [one.centre, *points[1:-1], now.centre]

    def _draw(self, image: Image.Image, one: Placed, centre: Point, opacity: float) -> None:
        if opacity == 1:
            draw_token(image, one.token, centre, one.radius, self._theme)
            return
        left, top, right, bottom = map(round, replace(one, x=centre[0], y=centre[1]).box)
        box = left - 16, top - 16, right + 16, bottom + 16
        under = image.crop(box)
        draw_token(image, one.token, centre, one.radius, self._theme)
        image.paste(Image.blend(under, image.crop(box), opacity), box)

    def _strike(self, image: Image.Image, link: Link, share: float) -> None:
        start, end = self._stage.view.pixel(link.start), self._stage.view.pixel(link.end)
        fineness = self._stage.view.fineness
        if link.style is LinkStyle.BLOW:
            flash(image, between(start, end, 0.5), (16 + 34 * share) * fineness)
        elif link.style in _ATTACKS and start != end:
            paint, head = self._theme.paint(link.hue), between(start, end, min(1, share * 1.25))
            tracer = [between(start, end, max(0, share * 1.25 - _TRACER)), head]
            stroke(image, tracer, shade(paint, -0.6), 10 * fineness)
            stroke(image, tracer, shade(paint, 0.3), 6 * fineness)
            sprites.stamp(image, sprites.dot(8 * fineness, WHITE), head)


def _along(route: Sequence[Point], share: float) -> Point:
    left = share * sum(math.dist(*leg) for leg in pairwise(route))
    for start, end in pairwise(route):
        length = math.dist(start, end)
        if left < length:
            return between(start, end, left / length)
        left -= length
    return route[-1]

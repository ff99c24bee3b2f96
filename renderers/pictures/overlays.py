"""What is happening on the map: zones, the last moves, locks and shots."""

import math
from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw

from renderers.pictures import sprites
from renderers.pictures.colours import RGB, SOOT, WHITE, faded, rgb, shade
from renderers.pictures.outlines import Pose, along, heading, radial
from renderers.pictures.scene import Hue, Link, LinkStyle, Trail, Zone
from renderers.pictures.sprites import stamp
from renderers.pictures.strokes import patch, stroke, visible_runs
from renderers.pictures.theme import Theme
from renderers.pictures.token_layout import Placed
from renderers.pictures.viewport import Viewport
from rules.core.geometry.space import TOLERANCE, Point


class Overlays:
    """Draws zones, trails and links over the map.

    Lines that end on a token follow it to where it is drawn, and stop at its rim.
    """

    def __init__(self, image: Image.Image, view: Viewport, theme: Theme, placed: Sequence[Placed]) -> None:
        self._image = image
        self._view = view
        self._theme = theme
        self._standing = {_spot(one.token.position.point): one for one in placed}

    def draw(self, zones: Iterable[Zone], trails: Iterable[Trail], links: Iterable[Link]) -> None:
        for zone in zones:
            self.zone(zone)
        for trail in trails:
            self.trail(trail)
        for link in links:
            self.link(link)

    def zone(self, zone: Zone) -> None:
        outline, paint = [self._view.pixel(point) for point in zone.outline], self._theme.paint(zone.hue)
        if len(outline) > 2:
            ImageDraw.Draw(self._image, "RGBA").polygon(outline, faded(paint, 0 if zone.hue is Hue.SPELL else 0.2))
            for run in visible_runs(self._image, [*outline, outline[0]]):
                if zone.hue is Hue.SPELL:
                    stroke(self._image, run, shade(paint, -0.7), 8 * self._view.fineness)
                stroke(self._image, run, paint, 4 * self._view.fineness)

    def trail(self, trail: Trail) -> None:
        """Draws footsteps from a ring for a move made; dashes to an arrowhead for one that is planned.

        Footsteps that end at no token, as when a figure has left the board, get an arrowhead too.
        """
        if len(set(trail.points)) < 2:
            return
        paint = shade(self._theme.paint(trail.hue), 0.1 if self._theme.pale else 0.3)
        points, fineness = [self._view.pixel(point) for point in trail.points], self._view.fineness
        points[-1], standing = self._anchor(trail.points[-1])
        for run in visible_runs(self._image, points):
            if trail.planned:
                self._dashes(run, paint, 5)
            else:
                footstep = sprites.dot(4 * fineness, paint)
                for pose in along(run, 16 * fineness):
                    stamp(self._image, footstep, pose.point)
        if trail.planned or not standing:
            self._arrowhead(Pose(*points[-1], heading(points[-2], points[-1])), paint)
        if not trail.planned:
            stamp(self._image, sprites.dot(8 * fineness, paint), points[0])
            stamp(self._image, sprites.dot(2 * fineness, SOOT), points[0])

    def link(self, link: Link) -> None:
        if link.style is LinkStyle.BLOW:
            return
        (start, start_radius), (end, end_radius) = self._anchor(link.start), self._anchor(link.end)
        paint = rgb(self._theme.paint(link.hue))
        tip = Pose(*end, heading(start, end)).moved(-end_radius)
        for run in visible_runs(self._image, [start, end]):
            self._shaft(run, link.style, paint)
        if math.dist(start, end) < start_radius + end_radius + 12:
            return
        if link.style is LinkStyle.SHOT:
            self._arrowhead(tip.moved(-6), shade(paint, 0.2))
            flash(self._image, tip.point, 19 * self._view.fineness)
        elif link.style is LinkStyle.MEASURE:
            tail = Pose(*start, tip.angle).moved(start_radius + 2, 0, math.pi / 2)
            self._bars([tail, tip.moved(-2, 0, math.pi / 2)], WHITE)

    def _shaft(self, run: list[Point], style: LinkStyle, paint: RGB) -> None:
        if style is LinkStyle.MISS:
            for pose in along(run, 22):
                patch(self._image, pose.box(12, 2.5), shade(paint, 0 if self._theme.pale else 0.45))
        elif style is LinkStyle.CHAIN:
            stroke(self._image, run, SOOT, 7)
            stroke(self._image, run, shade(paint, 0.5), 3.5)
            for pose in along(run, 24):
                for length, width, colour in ((20, 15, SOOT), (17, 12, shade(paint, 0.2)), (10, 4.5, SOOT)):
                    patch(self._image, pose.box(length, width, width * 0.3), colour)
        else:
            layers = {
                LinkStyle.BEAM: ((shade(paint, -0.55), 13), (paint, 9), (shade(paint, 0.85), 3.5)),
                LinkStyle.SHOT: ((SOOT, 8), (shade(paint, 0.2), 4.5)),
                LinkStyle.MEASURE: ((SOOT, 6), (WHITE, 3)),
            }
            for colour, width in layers[style]:
                stroke(self._image, run, colour, width)

    def _dashes(self, run: list[Point], paint: RGB, width: float) -> None:
        for pose in along(run, 26):
            patch(self._image, pose.box(18, width + 3), SOOT)
            patch(self._image, pose.box(15, width), paint)

    def _bars(self, poses: list[Pose], paint: RGB) -> None:
        for length, width, colour in ((26, 8, SOOT), (23, 4.5, paint)):
            for pose in poses:
                patch(self._image, pose.box(length, width), colour)

    def _arrowhead(self, tip: Pose, paint: RGB) -> None:
        patch(self._image, [tip.at(4), tip.at(-27, -15), tip.at(-21), tip.at(-27, 15)], SOOT)
        patch(self._image, [tip.at(0), tip.at(-23, -11), tip.at(-18.5), tip.at(-23, 11)], paint)

    def _anchor(self, point: Point) -> tuple[Point, int]:
        one = self._standing.get(_spot(point))
        return (one.centre, one.radius) if one else (self._view.pixel(point), 0)


def flash(image: Image.Image, centre: Point, radius: float) -> None:
    """Draws the burst of a hit."""
    patch(image, radial(centre, [radius, radius * 0.42] * 7), SOOT)
    patch(image, radial(centre, [radius * 0.8, radius * 0.32] * 7), "#ffe27a")


def _spot(point: Point) -> tuple[int, int]:
    return round(point[0] / TOLERANCE), round(point[1] / TOLERANCE)

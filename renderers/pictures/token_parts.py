"""The parts of a drawn token, and where each lies from its centre: body, label, health bar and badges."""

import math
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from renderers.pictures import sprites
from renderers.pictures.fonts import Face, showable
from renderers.pictures.lettering import Line, fit
from renderers.pictures.scene import Mark, Token, Tone
from rules.core.geometry.space import Point

Bounds: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""

ACTED = Mark("has acted", "check_bold")
RAISED = 0.5
"""From this height up, a token is badged with it."""

_BADGE_BEARINGS = (-48, -135, 10, 172)
"""Clockwise from east, in the order that they fill."""
_LARGEST_DETAIL = 40
"""Labels and badges stop growing with a token at this radius."""


class Parts(NamedTuple):
    label: Line | None
    label_box: Bounds | None
    health_box: Bounds | None
    badges: tuple[tuple[Mark, Point, int], ...]
    """Each with its centre and radius."""


def badges_of(token: Token) -> list[Mark]:
    """A token's badges. If there are too many, the last counts the rest."""
    if not token.label:
        return []
    height = round(token.position.z)
    raised = [Mark("height", text=f"↑{max(1, height)}")] if token.position.z >= RAISED and not token.fallen else []
    badges = [*sorted(token.marks, key=lambda mark: list(Tone).index(mark.tone)), *[ACTED] * token.spent, *raised]
    if (extra := len(badges) - len(_BADGE_BEARINGS)) > 0:
        badges[-extra - 1 :] = [Mark("more", text=f"+{extra + 1}")]
    return badges


@lru_cache(maxsize=512)
def _parts(label: str, badges: tuple[Mark, ...], radius: int, *, with_health: bool) -> Parts:
    detail = min(radius, _LARGEST_DETAIL)
    line = label_box = health_box = None
    bottom = radius * 0.7
    if label:
        line = fit(showable(label, "?"), detail * 1.9, round(detail * 0.84), Face.BOLD, smallest=6)
        width, height = max(round(line.width + detail * 0.36), round(detail * 1.3)), round(detail * 0.86)
        label_box = -width / 2, bottom, width / 2, bottom + height
        bottom += height
    if with_health:
        width = round(detail * 1.8)
        health_box = -width / 2, bottom, width / 2, bottom + max(7, round(detail * 0.34))
    places: list[tuple[Mark, Point, int]] = []
    for mark, way in zip(badges, map(math.radians, _BADGE_BEARINGS), strict=False):
        size = round(detail * (0.62 if mark.tone is Tone.PRIZE and not places else 0.5))
        reach = radius + size * 0.42
        places.append((mark, (reach * math.cos(way), reach * math.sin(way)), size))
    return Parts(line, label_box, health_box, tuple(places))


def parts_of(token: Token, radius: int) -> Parts:
    health = token.health
    with_health = health is not None and (bool(token.label) or health.value < health.maximum)
    return _parts(token.label, tuple(badges_of(token)), radius, with_health=with_health)


def bounds_of(token: Token, radius: int) -> Bounds:
    """The box that holds all of a token's parts, with a pixel to spare for rounding."""
    parts, reach = parts_of(token, radius), radius * (1 if token.fallen else sprites.reach_of(token.shape))
    boxes = [(-reach, -reach, reach, reach), *filter(None, (parts.label_box, parts.health_box))]
    boxes += [(x - size, y - size, x + size, y + size) for _, (x, y), size in parts.badges]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts) - 1, min(tops) - 1, max(rights) + 1, max(bottoms) + 1

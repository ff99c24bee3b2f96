"""A quick estimate of range, sight and cover between many units at once.

It traces three lines between two units, not one from each figure. Any volley that is ordered is aimed by the rules.
"""

from typing import NamedTuple

import numpy as np
import shapely

from rules.core.geometry.arrays import Flags, Numbers, Points
from rules.core.geometry.board import Tag
from rules.core.geometry.terrain_index import terrain_index
from rules.ghost_legions.battle.cover import HARD_COVER, OPEN, SOFT_COVER, THROUGH_FRIENDS
from rules.ghost_legions.battle.odds import chance_of
from rules.ghost_legions.battle.pieces import FIGURE_HEIGHT
from rules.ghost_legions.player.forces import Forces
from rules.ghost_legions.profiles import Cover
from rules.ghost_legions.state import Battlefield

_FILES = np.array([-1j, 0, 1j])[:, None, None]
"""The left flank, the centre and the right flank, as turns from the way that a unit looks."""
_ENOUGH_LINES = 2
"""Each figure needs to see only one enemy, so this many clear lines let the whole unit fire."""


class FieldOfFire(NamedTuple):
    """Each array has a row for each attacker and a column for each target."""

    gaps: Numbers
    """From each of the attacker's posts, on a third axis, to the target's nearest figure."""
    seen: Numbers
    """The share of the attacker's figures that have a line of sight."""
    to_hit: Numbers
    """The chance that one die hits."""


class Landscape:
    """The terrain that bears on a volley."""

    def __init__(self, world: Battlefield) -> None:
        def to_hit(cover: str) -> float:
            return chance_of(world.content.profile(cover, Cover).needs)

        prisms = [each for each in terrain_index(world.board).prisms if each.obscures or Tag.COVER in each.tags]
        covers = [
            OPEN if Tag.COVER not in p.tags else HARD_COVER if Tag.HEAVY in p.tags else SOFT_COVER for p in prisms
        ]
        self._shapes = np.array([shapely.Polygon(prism.outline) for prism in prisms], dtype=object)
        self._blocks = np.array([prism.obscures and prism.top >= FIGURE_HEIGHT for prism in prisms], dtype=np.bool_)
        self._opaque = np.array([prism.opaque for prism in prisms], dtype=np.bool_)
        self._raised = np.array([not prism.flat for prism in prisms], dtype=np.bool_)
        self._to_hit = np.array([to_hit(cover) for cover in covers])
        self._in_the_open, self._through_friends = to_hit(OPEN), to_hit(THROUGH_FRIENDS)

    def between(self, ours: Forces, theirs: Forces, our_side: Forces) -> tuple[FieldOfFire, FieldOfFire]:
        """Our fire at them, and theirs at us. `our_side` is where our units stand now, and so get in the way."""
        apart = np.abs(ours.points[:, None, :, None] - theirs.points[:, None])
        apart -= (ours.radius[:, None] + theirs.radius)[..., None, None]
        seen, at_them, at_us = self._trace(ours, theirs)
        at_them = np.where(_masked(ours, theirs, our_side), np.minimum(at_them, self._through_friends), at_them)
        at_us = np.where(_masked(theirs, ours, theirs), np.minimum(at_us.T, self._through_friends), at_us.T)
        return FieldOfFire(apart.min(axis=3), seen, at_them), FieldOfFire(
            apart.min(axis=2).swapaxes(0, 1), seen.T, at_us
        )

    def _trace(self, ours: Forces, theirs: Forces) -> tuple[Numbers, Numbers, Numbers]:
        """The share that sees, the chance to hit them and the chance to hit us, each with a row for each of ours."""
        aside = _FILES * heading(ours.centre[:, None], theirs.centre)
        ends = np.stack(
            [ours.centre[:, None] + aside * ours.spread[:, None], theirs.centre + aside * theirs.spread], -1
        )
        lines = np.asarray(shapely.linestrings(ends.view(np.float64).reshape(-1, 2, 2)))
        piece, line = shapely.STRtree(lines).query(self._shapes, predicate="intersects")
        cell = _, row, column = np.unravel_index(line, aside.shape)
        we_touch, we_are_in = (flags[row, piece] for flags in self._footing(ours))
        they_touch, they_are_in = (flags[column, piece] for flags in self._footing(theirs))
        clear = np.ones(aside.shape, dtype=np.bool_)
        clear.flat[line[self._blocks[piece] & (self._opaque[piece] | ~(we_touch | they_touch))]] = False

        def to_hit(target_is_in: Flags, shooter_touches: Flags) -> Numbers:
            shelters = target_is_in | (self._raised[piece] & ~shooter_touches)
            chances = np.full(aside.shape, self._in_the_open)
            np.minimum.at(chances, cell, np.where(shelters, self._to_hit[piece], self._in_the_open))
            # Cover counts if half of a unit has it.
            middle: Numbers = np.sort(chances, axis=0)[1]
            return middle

        seen = np.minimum(clear.sum(axis=0) / _ENOUGH_LINES, 1)
        return seen, to_hit(they_are_in, we_touch), to_hit(we_are_in, they_touch)

    def _footing(self, forces: Forces) -> tuple[Flags, Flags]:
        """For each unit and piece: whether its front rank touches the piece, and whether most of it is inside."""
        centres = np.asarray(shapely.points(forces.centre.real, forces.centre.imag))
        away = shapely.distance(centres[:, None], self._shapes)
        return away <= (forces.radius + forces.spread / 2)[:, None], away == 0


def heading(start: Points, end: Points) -> Points:
    """A step of length 1 from each start toward its end."""
    step: Points = np.exp(1j * np.angle(end - start))
    return step


def _masked(shooters: Forces, targets: Forces, friends: Forces) -> Flags:
    """Whether another of the shooter's units stands across its line to each target."""
    start = shooters.centre[:, None, None]
    line = targets.centre[:, None] - start
    # The real part is how far along the line a friend stands, and the imaginary part how far aside.
    local = (friends.centre - start) / heading(np.array(0j), line)
    across = (local.real > 0) & (local.real < np.abs(line)) & (np.abs(local.imag) < friends.spread + friends.radius)
    masked: Flags = (across & (shooters.number[:, None, None] != friends.number)).any(axis=2)
    return masked

"""Sight, light, terrain between two figures, and who lies under a template."""

import math
from typing import NamedTuple

from rules.core.geometry.board import Tag
from rules.core.geometry.shapes import gap_to, teardrop
from rules.core.geometry.sight import sight, sight_blocker
from rules.core.geometry.space import Body, Point, at_least, bearing, gap, offset, within
from rules.core.model.refusals import NoSight, OutOfRange
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.nightmares.battle.weapons import TEARDROP_LENGTH, TEARDROP_WIDTH
from rules.nightmares.figures import figures
from rules.nightmares.refusals import Unsuitable
from rules.nightmares.state import View

UNLIMITED = 1000
_HUGGING = 1
"""A piece gives its Cover or Concealment to a figure this near. Further off it is only an Obstruction."""
_ELEVATED = 1


class Screening(NamedTuple):
    obstructions: int = 0
    concealment: bool = False
    cover: bool = False

    def from_above(self) -> "Screening":
        """The screening for a shot from above, where everything drops one step."""
        dropped = int(self.concealment and not self.cover)
        return Screening(max(0, self.obstructions - 1) + dropped, concealment=self.cover)

    def on_attack(self, tally: Tally) -> Tally:
        tally = tally.plus(text_key("nightmares.obstruction"), -self.obstructions)
        return (
            tally.plus(text_key("nightmares.cover"), -2)
            if self.cover
            else tally.plus(text_key("nightmares.concealment"), -2 * self.concealment)
        )

    def on_defence(self, tally: Tally) -> Tally:
        return tally.plus(text_key("nightmares.cover"), 2 * self.cover)


def screening(world: View, looker: Body, target: Body) -> Screening:
    view = sight(world.board, looker, target)
    between = [piece for piece in view.crossed if piece.id in view.by_target or piece.id not in view.by_looker]
    hugged = [piece for piece in between if Tag.COVER in piece.tags and within(gap_to(piece.outline, target), _HUGGING)]
    found = Screening(len(between) - len(hugged), bool(hugged), any(Tag.HEAVY in piece.tags for piece in hugged))
    return found.from_above() if at_least(looker.position.z - target.position.z, _ELEVATED) else found


def sees(world: View, looker: Piece, target: Body) -> bool:
    near_enough = within(gap(looker.body, target), world.value("sight", looker, UNLIMITED))
    return near_enough and not sight_blocker(world.board, looker.body, target)


def require_sight(world: View, looker: Piece, target: Body, name: str, reach: float) -> None:
    if not within(away := gap(looker.body, target), reach):
        raise OutOfRange(name, away, reach)
    if not within(away, world.value("sight", looker, UNLIMITED)):
        raise Unsuitable(name, "too-dark")
    if blocker := sight_blocker(world.board, looker.body, target):
        raise NoSight(name, blocker.name)


def require_light(world: View, attacker: Piece, away: float, name: str) -> None:
    """Refuse an attack that is too far for the light.

    Poor light limits every Ranged Attack, even a lob at a spot that is out of sight.
    """
    if not all(within(away, world.value(value, attacker, UNLIMITED)) for value in ("sight", "range")):
        raise Unsuitable(name, "too-dark")


def under_blast(world: View, centre: Point, diameter: float) -> list[Piece]:
    return [
        piece
        for piece in figures(world)
        if within(math.dist(centre, piece.body.position.point) - piece.radius, diameter / 2)
    ]


def under_teardrop(world: View, source: Piece, target: Piece) -> list[Piece]:
    """The figures under a teardrop template.

    The template starts at the source's base, and does not go through walls.
    """
    if source.position is None or target.position is None:
        return [target]
    degrees = bearing(source.position.point, target.position.point)
    outline = teardrop(offset(source.position.point, degrees, source.radius), degrees, TEARDROP_LENGTH, TEARDROP_WIDTH)
    covered = [piece for piece in figures(world) if piece.id != source.id and within(gap_to(outline, piece.body), 0)]
    return [piece for piece in covered if not sight_blocker(world.board, source.body, piece.body)]

"""Steps that raise terrain and bring it down. What is raised goes when the effect that holds it ends."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Annotated, NamedTuple

import shapely
from pydantic import Field

from rules.core.content.script import Named, Some
from rules.core.effects.nodes import APlace, Foreseen, Inches, Step, Steps, foresee, perform, report
from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.plane import Outline, between
from rules.core.geometry.shapes import circle, gap_to, rectangle
from rules.core.geometry.space import Body, bearing
from rules.core.language.lasting import THIS, Clauses, effect_of
from rules.core.scenarios.steps import terrain as shared
from rules.core.scenarios.steps.terrain import LONGEST_STEM
from rules.core.state.effect import Effect
from rules.frostgrave.battle.collapses import make_room, with_falls
from rules.frostgrave.battle.contact import CONTACT, near
from rules.frostgrave.effects.scopes import Playing, Seeing, invocation_of
from rules.frostgrave.effects.selections import THE_PLACE
from rules.frostgrave.events import Noted
from rules.frostgrave.magic.breaches import cut_doorway, cut_out
from rules.frostgrave.magic.castings import castings
from rules.frostgrave.magic.wall_placement import barrier_ends, bridge_ends
from rules.frostgrave.moments import Invocation

Size = Annotated[float, Field(ge=0.1, le=24)]
Height = Annotated[float, Field(ge=0, le=24)]

_PLANK = 0.1
_TREAD = 0.6
"""The least depth of one step of a ramp, on which a base still has room."""


class _Slab(NamedTuple):
    outline: Outline
    height: float
    base: float = 0


class Raising(shared.Raising):
    name: str | None = Field(default=None, min_length=1, max_length=LONGEST_STEM)
    """Usually it is called after the entry, as in Magic wall 1."""
    give: Annotated[str, Named("entry", also=(THIS,))] = THIS
    """The entry whose effect holds it, on the battlefield."""
    lasting: Clauses | None = None
    """Clauses to hold it instead."""

    def holder(self, scope: Playing) -> Effect:
        return self.lasting.effect(scope) if self.lasting else effect_of(scope, self.give)

    def lay_out(self, scope: Playing, look: Look, tags: Sequence[Tag], *slabs: _Slab) -> Effect | None:
        play = scope.world
        if not play.admits_terrain(self.name or scope.name, len(slabs)):
            return None
        report(scope)
        taken, pieces = {piece.name for piece in play.board.terrain}, []
        stem = next(each for each in self._names(scope) if each not in taken)
        for index, slab in enumerate(slabs):
            terrain_id = play.state.next_id(f"magic-{scope.held.entry.id}")
            part = play.content.word("frostgrave.terrain-step", name=stem, number=len(slabs) - index) if index else stem
            pieces.append(Terrain(id=terrain_id, name=part, look=look, tags=tuple(tags), **slab._asdict()))
        effect = self.put_up(scope, pieces)
        make_room(play)
        return effect

    def _names(self, scope: Playing) -> Iterator[str]:
        for number in count(1):
            if self.name is None:
                stem = scope.name.lower()[:LONGEST_STEM]
                yield scope.world.content.word("frostgrave.magic-terrain", name=stem, number=number)
            else:
                yield self.name if number == 1 else f"{self.name} {number}"


class Patch(Raising, word="patch"):
    """Raise a round piece of terrain, such as mud, smoke or a column of fire."""

    look: Look = Field(alias="patch")
    radius: Size
    height: Height = 0
    tags: Some[Tag] = ()
    at: APlace = THE_PLACE
    by_touch: bool = False
    """The effect's clauses reach only those who touch it."""

    def run(self, scope: Playing) -> bool:
        if (body := self.at.locate(scope)) is None:
            return False
        centre = body.position if self.height else scope.world.board.beneath(body.position)
        effect = self.lay_out(
            scope, self.look, self.tags, _Slab(circle(centre.point, self.radius), self.height, centre.z)
        )
        if effect and self.by_touch:
            effect.area = circle(centre.point, self.radius + CONTACT)
        return effect is not None


class Barrier(Raising, word="barrier"):
    """Raise a wall or a bank of fog where it was aimed."""

    moments = (Invocation,)
    look: Look = Field(alias="barrier")
    length: Size
    thickness: Size
    height: Height
    tags: Some[Tag] = ()
    by_touch: bool = False
    """The effect's clauses reach only those who touch it."""

    def run(self, scope: Playing) -> bool:
        if not ((aim := invocation_of(scope)) and aim.user.position and aim.place):
            return False
        one, other = barrier_ends(aim.user, aim.place, aim.second_place, self.length)
        outline = rectangle(between(one, other, 0.5), self.thickness, self.length, bearing(one, other))
        slab = _Slab(outline, self.height, scope.world.board.beneath(aim.place).z)
        if (effect := self.lay_out(scope, self.look, self.tags, slab)) and self.by_touch:
            margin = 2 * CONTACT
            effect.area = rectangle(
                between(one, other, 0.5), self.thickness + margin, self.length + margin, bearing(one, other)
            )
        return effect is not None


class Bridge(Raising, word="bridge"):
    """Raise a bridge from the chosen place toward the second, or else the caster. Between two heights it is a ramp."""

    moments = (Invocation,)
    length: Size = Field(alias="bridge")
    width: Size = 2

    def run(self, scope: Playing) -> bool:
        if not ((aim := invocation_of(scope)) and aim.user.position and aim.place):
            return False
        high, low = bridge_ends(scope.world.board, aim.user, aim.place, aim.second_place, self.length)
        way, run, rise = bearing(high.point, low.point), math.dist(high.point, low.point), high.z - low.z
        treads = min(math.ceil(rise) + 2, int(run / _TREAD)) if rise else 1
        slabs = []
        for index in range(treads):
            top = round(high.z - rise * index / max(1, treads - 1), 2)
            outline = rectangle(between(high.point, low.point, (index + 0.5) / treads), self.width, run / treads, way)
            slabs.append(_Slab(outline, min(top, _PLANK), top - min(top, _PLANK)))
        return self.lay_out(scope, Look.BRIDGE, (Tag.WALKABLE, Tag.RAMP), *slabs) is not None


class Breach(Step, word="breach"):
    """Make a doorway in the wall that was aimed at. A wall that a spell raised goes altogether."""

    cost = 200
    moments = (Invocation,)

    def run(self, scope: Playing) -> bool:
        play, aim = scope.world, invocation_of(scope)
        wall = next((each for each in play.board.terrain if aim and each.id == aim.choice), None)
        if not (wall and aim and aim.user.position):
            return False
        for eye in castings(play, "wizard-eye"):
            if eye.bearer and gap_to(wall.outline, eye.bearer.body) <= 1:
                play.end_effect(eye)
        if conjured := [each for each in play.effects() if wall.id in each.effect.terrain]:
            play.end_effect(conjured[0])
        else:
            with with_falls(play):
                cut_doorway(play, wall, aim.user)
        return True


class Raze(Step, word="raze"):
    """Cut a circle out of all solid terrain. Whoever stood on it falls."""

    cost = 200
    radius: Size = Field(alias="raze")
    at: APlace = THE_PLACE
    do: Steps = ()
    """Steps, afterwards, for each figure that was `near` its edge."""
    near: Inches = 0

    def run(self, scope: Playing) -> bool:
        if (body := self.at.locate(scope)) is None:
            return False
        play, centre = scope.world, body.position
        victims = near(play, Body(centre, self.radius), self.near)
        patch = shapely.Polygon(circle(centre.point, self.radius))
        solid = [each for each in play.board.terrain if Tag.SOLID in each.tags]
        hit = [each for each in solid if patch.intersects(shapely.Polygon(each.outline))]
        play.emit(Noted(what="razed", detail=play.board.square_name(centre.point)))
        for held in [each for each in play.effects() if any(terrain.id in each.effect.terrain for terrain in hit)]:
            play.end_effect(held)
        with with_falls(play):
            for terrain in [each for each in hit if each in play.board.terrain]:
                cut_out(play, terrain, patch, centre.point)
        for piece in victims:
            perform(self.do, scope.about(piece))
        return True

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        yield Foreseen(self, scope, chance)
        if body := self.at.locate(scope):
            for piece in near(scope.world, Body(body.position, self.radius), self.near):
                yield from foresee(self.do, scope.about(piece), chance)

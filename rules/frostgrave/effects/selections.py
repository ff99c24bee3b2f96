"""Frostgrave's selections and places."""

from collections.abc import Iterable
from typing import Annotated

import shapely
from pydantic import Field
from shapely.ops import nearest_points

from rules.core.content.script import Named, Some
from rules.core.effects.nodes import APlace, ASelection, Inches, Place
from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.plane import distance_to
from rules.core.geometry.space import Body, at, gap, offset
from rules.core.language.places import spot
from rules.core.language.roles import IT, Role
from rules.core.language.scopes import dice_of
from rules.core.language.selections import Search
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import brawl, opponents
from rules.frostgrave.battle.deployment import nearest_in_zone
from rules.frostgrave.battle.movement import mover_for
from rules.frostgrave.battle.shooting import stray
from rules.frostgrave.effects.scopes import Seeing, invocation_of
from rules.frostgrave.figures import SIGN, carried
from rules.frostgrave.magic.conjuring import beside
from rules.frostgrave.magic.line_of_fire import lined_up
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.moments import Invocation, SettingOut

_SHORTEST_FLIGHT = 20


class Target(Role, word="target"):
    """The figure or token that the spell or item is aimed at, or else its user. A trap's is its victim."""

    moments = (Invocation,)

    def first(self, scope: Seeing) -> Piece | None:
        invocation = invocation_of(scope)
        return invocation.target if invocation else None


class Partner(Role, word="partner"):
    """The second figure that the spell or item is aimed at, or else its user."""

    moments = (Invocation,)

    def first(self, scope: Seeing) -> Piece | None:
        invocation = invocation_of(scope)
        return (invocation.partner or invocation.piece) if invocation else None


class ShotTarget(Role, word="shot-target"):
    """The figure that a shot at the `target` finds: in a combat, any one of those in it. It is rolled for once."""

    moments = (Invocation,)

    def first(self, scope: Seeing) -> Piece | None:
        target, play = scope.moment.other, dice_of(scope)
        if target is None or play is None or scope.firing is None:
            return target
        if self.word not in scope.firing.settled:
            scope.firing.settled[self.word] = stray(play, target)
        return scope.firing.settled[self.word]


SHOT_TARGET = ShotTarget()


class Opponents(Search, word="opponents"):
    """The enemies that hold a figure in combat."""

    figure: ASelection = Field(default=IT, alias="opponents")

    def candidates(self, scope: Seeing) -> Iterable[Piece]:
        piece = self.figure.first(scope)
        return opponents(scope.world, piece) if piece else ()


class Combat(Search, word="combat"):
    """Everyone in a figure's combat but the bearer, starting with that figure."""

    figure: ASelection = Field(default=IT, alias="combat")

    def candidates(self, scope: Seeing) -> Iterable[Piece]:
        piece = self.figure.first(scope)
        return [each for each in brawl(scope.world, piece) if each is not scope.held.bearer] if piece else ()


class InLine(Search, word="in-line"):
    """The figures in sight on the line from the user to the place that it aimed at, nearest first."""

    moments = (Invocation,)

    def candidates(self, scope: Seeing) -> Iterable[Piece]:
        invocation = invocation_of(scope)
        return lined_up(scope.world, invocation) if invocation and invocation.user.position else ()


class Carried(Search, word="carried"):
    """The treasure tokens that a figure carries."""

    figure: ASelection = Field(default=IT, alias="carried")

    def candidates(self, scope: Seeing) -> Iterable[Piece]:
        piece = self.figure.first(scope)
        return carried(scope.world, piece) if piece else ()


class Markers(Search, word="markers"):
    """The markers of some sorts that a scenario has set up."""

    markers: Some[Annotated[str, Named("entry", among=("marker",))]]

    def candidates(self, scope: Seeing) -> Iterable[Piece]:
        return (sign for sign in scope.world.on_board(SIGN) if sign.profile in self.markers)


class ThePlace(Place, word="place"):
    """Where it happens: the spot picked or aimed at, where a move will end, where the `actor` fell, or at a figure.

    That figure is the `other`, or else the `actor`.
    """

    def locate(self, scope: Seeing) -> Body | None:
        moment, user = scope.moment, scope.held.bearer
        if "x" in scope.results:
            return spot(at(scope.results["x"], scope.results["y"], scope.results["z"]))
        if isinstance(moment, SettingOut) and moment.piece and moment.piece.position:
            return moment.piece.body.moved_to(moment.path.end)
        if isinstance(moment, Invocation):
            wall = next((each for each in scope.world.board.terrain if each.id == moment.choice), None)
            if wall and user and user.position:
                return spot(face_of(wall, user))
            if moment.place:
                return spot(moment.place)
        return moment.last_seen() or scope.body_of(moment.other) or scope.body_of(moment.piece or user)


THE_PLACE = ThePlace()


class Beside(Place, word="beside"):
    """Next to a figure, on the side of its own edge, and out of combat if that can be."""

    figure: ASelection = Field(default=IT, alias="beside")

    def locate(self, scope: Seeing) -> Body | None:
        piece = self.figure.first(scope)
        return spot(beside(scope.world, piece)) if piece and piece.position else None


class Ahead(Place, word="ahead"):
    """This far in front of the base of `it`, away from its own edge."""

    ahead: Inches

    def locate(self, scope: Seeing) -> Body | None:
        if scope.it is None or (body := scope.body_of(scope.it)) is None:
            return None
        forward = scope.world.state.edges.get(scope.it.controller or "", 180) + 180
        point = scope.world.board.clamp(offset(body.position.point, forward, self.ahead + body.radius))
        return spot(at(*point, body.position.z))


class DeploymentArea(Place, word="deployment-area"):
    """The spot nearest a place at which a figure would be wholly in its own warband's deployment area."""

    figure: ASelection = Field(default=IT, alias="deployment-area")
    near: APlace = IT

    def locate(self, scope: Seeing) -> Body | None:
        piece, goal, view = self.figure.first(scope), self.near.locate(scope), scope.world
        if not (piece and goal and piece.owner and piece.owner in view.state.edges):
            return None
        point = nearest_in_zone(view, piece.owner, goal.position.point, piece.radius)
        return spot(view.board.settle(at(*point, goal.position.z)))


def terrain_of(scope: Seeing, sorts: Iterable[Tag | Look]) -> list[Terrain]:
    wanted = set(sorts)
    return [each for each in scope.world.board.terrain if each.look in wanted or not wanted.isdisjoint(each.tags)]


class NearestTerrain(Place, word="nearest-terrain"):
    """The nearest spot that is just inside terrain with any of these tags or looks. With none, it is nowhere."""

    sorts: Some[Tag | Look] = Field(alias="nearest-terrain", min_length=1)
    origin: APlace = Field(default=IT, alias="from")

    def locate(self, scope: Seeing) -> Body | None:
        fitting, origin = terrain_of(scope, self.sorts), self.origin.locate(scope)
        if not (fitting and origin):
            return None
        point = origin.position.point
        terrain = min(fitting, key=lambda each: distance_to(each.outline, *point))
        whole = shapely.Polygon(terrain.outline)
        inner = whole.buffer(-origin.radius)
        found, _ = nearest_points(whole if inner.is_empty else inner, shapely.Point(point))
        top = terrain.top if Tag.WALKABLE in terrain.tags else terrain.base
        return spot(at(*scope.world.board.clamp((found.x, found.y)), top))


class Touching(Place, word="touching"):
    """Where `it` would come into contact with a figure, if nothing slowed it."""

    touching: ASelection

    def locate(self, scope: Seeing) -> Body | None:
        piece, goal = scope.it, self.touching.first(scope)
        if not (piece and piece.position and goal and goal.position):
            return None
        far = max(_SHORTEST_FLIGHT, 2 * gap(piece.body, goal.body))
        return spot(mover_for(scope.world, piece, far, unhindered=True).approach(goal.body).end)

"""Steps that move a figure or a token. Each asks `forced_moves` whether anything holds the figure."""

import math
from typing import Literal

from pydantic import Field

from rules.core.effects.nodes import AnAmount, APlace, ASelection, Inches, Selection, Step, report
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.path_crossings import first_within
from rules.core.geometry.space import Body, Position, at, bearing, gap
from rules.core.language.on_figures import OnFigures
from rules.core.language.roles import BEARER, IT
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.creatures import go, wandering_path
from rules.frostgrave.battle.forced_moves import THROWN, lead, shove, straight_to, transport, transport_together
from rules.frostgrave.battle.movement import free_spot, furthest_path, met_by, mover_for, shift
from rules.frostgrave.effects.conduct import Conduct, is_behaving
from rules.frostgrave.effects.scopes import Playing, Way
from rules.frostgrave.events import Appeared, Noted
from rules.frostgrave.figures import TREASURE
from rules.frostgrave.magic.spots import led
from rules.frostgrave.moments import Behave, SettingOut
from rules.frostgrave.state import Play

_FURTHEST = 200


class Push(OnFigures, word="push"):
    """A figure is pushed in a straight line until something stops it. It falls from any edge."""

    cost = 20
    push: AnAmount
    """How far."""
    way: Literal["away", "toward", "random"] = "away"
    origin: APlace = Field(default=BEARER, alias="from")
    how: Way = THROWN
    past_figures: bool = True
    """Other figures do not stop it."""
    rising: bool = False
    """Pushed from below, it goes up as well as away."""

    def apply(self, scope: Playing, piece: Piece) -> bool:
        play, far, end = scope.world, min(self.push.number(scope), _FURTHEST), piece.body.position
        origin = piece.body if self.way == "random" else self.origin.locate(scope)
        if origin is None or far <= 0:
            return False
        start = origin.position
        degrees = play.direction("thrown") if self.way == "random" else bearing(start.point, end.point)
        if self.way == "toward":
            degrees, far = bearing(end.point, start.point), min(far, gap(origin, piece.body))
        slope = max(0.0, math.atan2(end.z - start.z, math.dist(start.point, end.point))) * self.rising
        lifted = far * math.sin(slope)
        shove(play, piece, degrees, far * math.cos(slope), self.how, past_figures=self.past_figures, lifted=lifted)
        return True


class Teleport(OnFigures, word="teleport"):
    """A figure or a token goes straight to the room nearest a place, over or through whatever is between."""

    cost = 20
    on_tokens = True
    teleport: APlace
    how: Way = "teleport"

    def apply(self, scope: Playing, piece: Piece) -> bool:
        if (goal := self.teleport.locate(scope)) is None:
            return False
        if piece.side is None:
            set_down(scope.world, piece, goal.position)
        else:
            transport(scope.world, piece, goal.position, self.how)
        return True


def set_down(play: Play, token: Piece, spot: Position) -> None:
    token.position = spot
    if token.kind == TREASURE:
        play.emit(Noted(what="token-moved", piece=token.ref, detail=play.board.square_name(spot.point)))


class Swap(OnFigures, word="swap"):
    """A figure changes places with another, unless something holds either."""

    cost = 20
    swap: ASelection

    def apply(self, scope: Playing, piece: Piece) -> bool:
        other = self.swap.first(scope)
        if other is None or other is piece or not (other.position and other.side):
            return False
        journeys = [(piece, other.position), (other, piece.body.position)]
        transport_together(scope.world, journeys, "teleport", all_or_none=True)
        return True


class Walk(OnFigures, Conduct, word="walk"):
    """A figure goes toward a piece or a place on its own feet, though not by its own action except at `behave`."""

    cost = 20
    walk: APlace
    distance: AnAmount | None = None
    """Usually its Move."""
    route: Literal["toward", "away", "into-combat", "as-aimed"] = "toward"
    """`into-combat` does nothing unless it gets there. `as-aimed` is the route to a `landing` that was chosen."""
    how: Way = "drawn"
    reports = False

    def apply(self, scope: Playing, piece: Piece) -> bool:
        goal = self.walk.first(scope) if isinstance(self.walk, Selection) else None
        if not isinstance(scope.moment, Behave):
            report(scope)
        if (body := self.walk.locate(scope)) is None or goal is piece or not self.is_able(scope, piece, "move"):
            return False
        path = self._path(scope, piece, body)
        if self.route == "into-combat" and not (path.length and goal in met_by(scope.world, piece, path.end)):
            return False
        if not is_behaving(scope, piece):
            lead(scope.world, piece, path, self.how)
        elif go(scope.world, piece, path):
            self.pay(scope, piece, deed=False)
        else:
            return False
        return True

    def _path(self, scope: Playing, piece: Piece, goal: Body) -> Path:
        if self.route == "as-aimed":
            return led(scope.world, piece, goal.position, math.inf)
        if self.distance is None and is_behaving(scope, piece):
            return furthest_path(scope.world, piece, lambda mover: self._plan(mover, goal))
        far = self.distance.number(scope) if self.distance else scope.world.stat(piece, "move")
        return self._plan(mover_for(scope.world, piece, max(0, min(far, _FURTHEST))), goal)

    def _plan(self, mover: Mover, goal: Body) -> Path:
        if self.route == "away":
            return mover.away_from(goal.position.point)
        return mover.approach(goal) if goal.radius else mover.toward(goal.position)


class Wander(Step, Conduct, word="wander"):
    """The creature takes a move action in a random direction."""

    cost = 20
    moments = (Behave,)

    def run(self, scope: Playing) -> bool:
        play, creature = scope.world, scope.moment.piece
        if not (creature and creature.position and self.is_able(scope, creature, "move")):
            return False
        go(play, creature, wandering_path(play, creature, play.direction("wandering")))
        self.pay(scope, creature, deed=False)
        return True


class Halt(Step, word="halt"):
    """The move that is about to be made ends where it would first come this near a place."""

    cost = 20
    moments = (SettingOut,)
    halt: Inches
    near: APlace = BEARER

    def run(self, scope: Playing) -> bool:
        move, body = scope.moment, self.near.locate(scope)
        if not (isinstance(move, SettingOut) and move.piece and move.piece.position == move.path.start and body):
            return False
        if (cut := first_within(move.path, move.piece.body, body, self.halt)) is None:
            return False
        report(scope)
        move.path = mover_for(scope.world, move.piece, cut.cost + 1).afford(cut)
        return True


class Fall(OnFigures, word="fall"):
    """A figure drops to the nearest footing below it, and takes the damage of that fall."""

    cost = 20
    to: ASelection = Field(default=IT, alias="fall")

    def apply(self, scope: Playing, piece: Piece) -> None:
        here, free_space = piece.body.position, mover_for(scope.world, piece, 0).free_space
        lower = [z for z in free_space.levels if z < here.z][::-1]
        below = next(free_space.outward(here.point, lower), at(*here.point))
        shift(scope.world, piece, straight_to(here, below), "fall", here.z - below.z)


class Lift(OnFigures, word="lift"):
    """A figure is taken off the board, with all that it carries, until a `return`. It is still in the game."""

    to: ASelection = Field(default=IT, alias="lift")

    def apply(self, scope: Playing, piece: Piece) -> None:
        piece.position = None


class Return(OnFigures, word="return"):
    """A figure that was lifted comes back at the room nearest a place, or with none in the middle."""

    cost = 20
    off_board = True
    place: APlace = Field(alias="return")

    def apply(self, scope: Playing, piece: Piece) -> None:
        play, goal = scope.world, self.place.locate(scope)
        wanted = goal.position if goal else at(play.board.width / 2, play.board.depth / 2)
        piece.position = piece.position or free_spot(play, piece, wanted)
        play.emit(Appeared(piece=piece.ref, square=play.board.square_name(piece.position.point)))

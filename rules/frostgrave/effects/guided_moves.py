"""Moves that need a player's say, or more geometry than the general steps have."""

import math

from pydantic import Field

from rules.core.effects.nodes import APlace, ASelection, Inches, Step
from rules.core.geometry.space import at, bearing, offset
from rules.core.language.lasting import effect_of, lay
from rules.core.language.on_figures import OnFigures
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.damage import fall
from rules.frostgrave.battle.forced_moves import THROWN, lead, transport_together
from rules.frostgrave.battle.long_climbs import DEPTH
from rules.frostgrave.battle.melee import fight
from rules.frostgrave.battle.movement import free_spot, mover_for
from rules.frostgrave.effects.moving import set_down
from rules.frostgrave.effects.scopes import Playing
from rules.frostgrave.effects.selections import THE_PLACE
from rules.frostgrave.figures import carried, figures
from rules.frostgrave.topics import LEADING, SCATTERING

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


class Mislead(OnFigures, word="mislead"):
    """An opponent moves a figure. The sensible way is out from the middle, or for a treasure carrier toward it."""

    cost = 30
    distance: Inches = Field(alias="mislead")

    def apply(self, scope: Playing, piece: Piece) -> None:
        play = scope.world
        choices = {
            "inward": text_key("frostgrave.toward-the-middle"),
            "outward": text_key("frostgrave.away-from-the-middle"),
        } | {way: way for way in _COMPASS}
        sensible = "inward" if carried(play, piece) else "outward"
        question = Question(topic=LEADING.name, choices=choices, sensible=sensible, facts={"about": piece.name})
        rivals = (each.controller for each in figures(play) if each.controller and each.is_enemy_of(piece))
        way, mover = play.ask(next(rivals, None), question), mover_for(play, piece, self.distance)
        if way in _COMPASS:
            goal = offset(piece.body.position.point, 45 * _COMPASS.index(way), self.distance)
            path = mover.toward(at(*play.board.clamp(goal, piece.radius)))
        else:
            middle = at(play.board.width / 2, play.board.depth / 2)
            path = mover.toward(middle) if way == "inward" else mover.away_from(middle.point)
        lead(play, piece, path, "drawn")


class Command(OnFigures, word="command"):
    """A figure attacks the opponent at a place. Otherwise it moves there, unless a third side holds it."""

    cost = 30
    goal: APlace = Field(default=THE_PLACE, alias="command")

    def apply(self, scope: Playing, piece: Piece) -> None:
        play, foes = scope.world, opponents(scope.world, piece)
        goal = (self.goal.locate(scope) or piece.body).position
        named = min(foes, key=lambda foe: math.dist(foe.body.position.point, goal.point), default=None)
        pointed_at = named is not None and math.dist(named.body.position.point, goal.point) <= named.radius
        if named and (pointed_at or any(foe.team != scope.held.piece.team for foe in foes)):
            fight(play, piece, named)
        else:
            lead(play, piece, mover_for(play, piece, play.stat(piece, "move")).toward(goal), "move")


class ScatterToken(OnFigures, word="scatter-token"):
    """A token goes in a random direction. The bearer's player chooses how far once that is known."""

    cost = 30
    on_tokens = True
    furthest: int = Field(alias="scatter-token", ge=1, le=24)

    def apply(self, scope: Playing, token: Piece) -> bool:
        play, start, user = scope.world, token.body.position, scope.held.piece
        if token.side or (home := scope.body_of(user)) is None:
            return False
        way = play.direction("scatter")
        points = [play.board.clamp(offset(start.point, way, far), token.radius) for far in range(self.furthest + 1)]
        nearest = min(points, key=lambda point: math.dist(point, home.position.point))
        choices = {
            str(inches): text_key("frostgrave.inches-to-square", inches=inches, square=play.board.square_name(point))
            for inches, point in enumerate(points)
        }
        question = Question(
            topic=SCATTERING.name, choices=choices, sensible=str(points.index(nearest)), subject=token.ref
        )
        point = points[int(play.ask(user.controller, question))]
        set_down(play, token, free_spot(play, token, play.board.settle(at(*point, start.z))))
        return True


class Warp(Step, word="warp"):
    """Some figures are all thrown at once, through whatever is between: away from a place, or in toward it."""

    cost = 100
    distance: float = Field(alias="warp", ge=-200, le=200)
    """Below 0 is inward."""
    to: ASelection
    origin: APlace = Field(default=THE_PLACE, alias="from")

    def run(self, scope: Playing) -> bool:
        if (origin := self.origin.locate(scope)) is None:
            return False
        centre, journeys = origin.position.point, []
        for piece in self.to.select(scope):
            if piece.side and (here := piece.position):
                far = max(self.distance, -math.dist(here.point, centre))
                end = scope.world.board.clamp(offset(here.point, bearing(centre, here.point), far), piece.radius)
                journeys.append((piece, at(*end, here.z)))
        transport_together(scope.world, journeys, THROWN)
        return bool(journeys)


class Pit(OnFigures, word="pit"):
    """A figure falls into a pit of this depth, and bears this entry until it has climbed out."""

    cost = 20
    depth: Inches = Field(alias="pit")

    def apply(self, scope: Playing, piece: Piece) -> None:
        play, above = scope.world, piece.body.position
        foot = play.board.beneath(above)
        if foot.z < above.z:  # A climber comes off its wall.
            piece.position = free_spot(play, piece, foot)
        trapped = effect_of(scope)
        trapped.memory[DEPTH] = self.depth
        lay(scope, trapped, piece)
        fall(play, piece, self.depth + above.z - foot.z)

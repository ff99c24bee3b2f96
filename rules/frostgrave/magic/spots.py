"""The places at which a spell, potion or item may be aimed."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.core.context.world import nearest_first
from rules.core.geometry import places
from rules.core.geometry.air_distance import arc_length
from rules.core.geometry.board import Tag, Terrain
from rules.core.geometry.path import Path
from rules.core.geometry.place_refusals import NoRoomAtPlace
from rules.core.geometry.places import position_text
from rules.core.geometry.plane import between, nearest_on_rim
from rules.core.geometry.shapes import gap_to
from rules.core.geometry.space import TOLERANCE, Body, Position, at, bearing, gap, offset, within
from rules.core.model.names import find
from rules.core.model.refusals import NoSight, OutOfRange
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.naming import PieceLandmarks, typed_name
from rules.core.offers.parameters import Parameter, Suggestion
from rules.core.offers.place_parameters import SpotParameter
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import check_range, check_targetable, near
from rules.frostgrave.battle.encounters import edge_middle
from rules.frostgrave.battle.long_climbs import on_the_board
from rules.frostgrave.battle.movement import free_spot, met_by, mover_for
from rules.frostgrave.figures import TREASURE, carried, figures, foes, full_health, health
from rules.frostgrave.magic.aiming import Aiming
from rules.frostgrave.magic.purposes import FRIENDLY
from rules.frostgrave.magic.wall_placement import barrier_ends, bridge_ends
from rules.frostgrave.refusals import BadSpot
from rules.frostgrave.state import View

_SUGGESTED = 4
_GLIDE = 0.25
_PLACE, _END = text_key("frostgrave.that-spot"), text_key("frostgrave.one-end-of-it")


@dataclass
class _Spot(SpotParameter):
    """A parameter for a place. `settle` turns the place that was named into the one that is used."""

    settle: Callable[[Position], Position] = lambda spot: spot

    def read(self, text: str, arguments: Arguments) -> Position:
        return self.settle(super().read(text, arguments))


@dataclass
class _Optional(Parameter):
    """A parameter for a place that may be left out."""

    spot: Parameter

    def read(self, text: str, arguments: Arguments) -> object:
        return self.spot.check(text, arguments) if text else None

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        return [Suggestion("", "")]


@dataclass
class _Structure(Parameter):
    """A parameter for a wall or building, by its id; or a figure that stands above the ground."""

    aiming: Aiming

    def read(self, text: str, arguments: Arguments) -> Piece | str:
        names = self._names()
        key = text if text in names else find(text, names, lambda key: (names[key],))
        view, user = self.aiming.view, self.aiming.user
        if key.startswith("#"):
            piece = view.piece(key[1:])
            self.aiming.check_reaches(piece, piece.name)
            check_targetable(view, user, piece)
            return piece
        self.aiming.check_reaches(Body(face_of(view.board.piece(key), user), 0, user.height), names[key])
        return key

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        return [Suggestion(key, name) for key, name in self._names().items()]

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        name = value.name if isinstance(value, Piece) else self._names()[str(value)]
        return Suggestion(name, name)

    def _names(self) -> dict[str, str]:
        view, user = self.aiming.view, self.aiming.user
        hostile = self.aiming.purpose.tactic == "harm"
        aloft = {piece.handle: piece.name for piece in foes(view, user) if piece.body.position.z and hostile}
        walls = [piece for piece in view.board.terrain if Tag.SOLID in piece.tags]
        return aloft | {wall.id: wall.name for wall in sorted(walls, key=lambda wall: gap_to(wall.outline, user.body))}


def face_of(wall: Terrain, looker: Piece) -> Position:
    """The position just in front of the nearest part of a wall."""
    here = looker.body.position.point
    rim = nearest_on_rim(wall.outline, *here)
    return at(*offset(rim, bearing(rim, here), 0.1))


def structure(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    return _Structure(name, aiming)


def destination(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    """A parameter for where the user itself goes.

    Left out, the place may follow as `to`, which is how an order reads.
    """
    return _Optional(name, landing(name, aiming, arguments))


def heading(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    """A parameter for which way a wall, fog or bridge runs from the place that was chosen for it."""
    user, profile = aiming.user, aiming.profile

    def check(toward: Position | None, _: Arguments) -> None:
        spot = arguments.position("target")
        if toward and toward.point == spot.point:
            raise BadSpot("same-place")
        for end in barrier_ends(user, spot, toward, profile.length) if toward else ():
            check_range(user.body, Body(at(*end, spot.z)), profile.wholly_within, _END)
        for tip in bridge_ends(aiming.view.board, user, spot, toward, profile.length) if profile.sees_landing else ():
            aiming.check_sees(Body(tip, 0, user.height), _END)

    return _Optional(name, SpotParameter(name, aiming.view, user), require=check)


def point(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    def check(spot: Position, _: Arguments) -> None:
        if not aiming.profile.sees_landing:  # A bridge may be aimed at a roof: its own ends are what must be seen.
            aiming.check_reaches(Body(spot, 0, aiming.user.height), _PLACE)

    tactic = aiming.purpose.tactic
    places = _at_enemies if tactic == "blast" else _at_friends if tactic in FRIENDLY else _ahead
    return _Spot(name, aiming.view, aiming.user, lambda _: places(aiming), require=check)


def space(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    """A parameter for a place with room for a new figure, at least `reach` from any other."""
    view, clearance = aiming.view, aiming.profile.reach
    newcomer = Piece(kind="creature", name=aiming.entry.name, position=aiming.user.position)

    def check(spot: Position, _: Arguments) -> None:
        body = newcomer.body.moved_to(spot)
        aiming.check_reaches(body, _PLACE)
        if clearance and near(view, body, clearance - 0.05):
            raise BadSpot("near-figure", clearance)

    return _Spot(
        name, view, aiming.user, lambda _: _ahead(aiming), lambda spot: free_spot(view, newcomer, spot), require=check
    )


def landing(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    """A parameter for where the target, or else the user, ends up.

    A place too far off is taken to mean as far as it can go.
    """
    view, profile, first = aiming.view, aiming.profile, arguments.get("target")
    moved = first if isinstance(first, Piece) else aiming.user
    reach = profile.laden_reach if profile.laden_reach and carried(view, moved) else profile.reach
    token = moved.kind == TREASURE or profile.moves_treasure
    start = Body(moved.body.position)

    def settle(spot: Position) -> Position:
        if profile.travels == "on-foot":
            return led(view, moved, spot, reach or 0).end
        return (
            _room(_last_in_sight(aiming, moved, _in_reach(spot))) if profile.travels == "in-sight" else _in_reach(spot)
        )

    def distance_to(spot: Position) -> float:
        return (
            arc_length(view.board, start.position, spot) if profile.travels == "in-an-arc" else gap(start, Body(spot))
        )

    def _in_reach(spot: Position) -> Position:
        room = _room(spot)
        if reach and not within(distance_to(room), reach):
            way = bearing(start.position.point, spot.point)
            far = min(reach, math.dist(start.position.point, spot.point))
            spots = (_room(at(*offset(start.position.point, way, far * share / 8))) for share in range(8, 0, -1))
            return next((each for each in spots if 2 * moved.radius < distance_to(each) <= reach + TOLERANCE), spot)
        return room

    def _room(spot: Position) -> Position:
        return free_spot(view, moved, spot)

    def check(spot: Position, _: Arguments) -> None:
        if (distance := distance_to(spot)) == math.inf:
            raise BadSpot("no-arc")
        if reach is not None and profile.travels != "on-foot" and not within(distance, reach):
            raise OutOfRange(_PLACE, distance, reach)
        if profile.sees_landing:
            aiming.check_sees(moved.body.moved_to(spot), _PLACE)
        if not token and met_by(view, moved, spot):
            raise BadSpot("in-combat")

    return _Spot(name, view, moved, lambda _: _goals(aiming, moved, token=token), settle, require=check)


def led(view: View, piece: Piece, spot: Position, distance: float) -> Path:
    """The path of a led figure: round walls and down safe drops, as far toward a place as the distance allows."""
    return on_the_board(replace(mover_for(view, piece, distance, unhindered=True), clings=False).toward(spot))


def _last_in_sight(aiming: Aiming, token: Piece, spot: Position) -> Position:
    """How far a token gets toward a place, travelling level with the higher end, before the user would lose it."""
    start = reached = token.body.position
    steps = max(1, math.ceil(math.dist(start.point, spot.point) / _GLIDE))
    for step in range(1, steps + 1):
        here = at(*between(start.point, spot.point, step / steps), max(start.z, spot.z))
        try:
            aiming.check_sees(token.body.moved_to(here), _PLACE)
        except (NoSight, OutOfRange):
            return reached
        reached = here
    return spot


def _at_enemies(aiming: Aiming) -> list[str]:
    return [typed_name(foe) for foe in nearest_first(aiming.user, foes(aiming.view, aiming.user))[:_SUGGESTED]]


def _at_friends(aiming: Aiming) -> list[str]:
    """The worst hurt come first."""
    view, user = aiming.view, aiming.user
    friends = nearest_first(user, [piece for piece in figures(view) if piece.team == user.team])
    friends.sort(key=lambda piece: health(piece) - full_health(view, piece))
    return [position_text(piece.body.position) for piece in friends[:_SUGGESTED]]


def _ahead(aiming: Aiming) -> list[str]:
    """Places to suggest: toward each of the nearest enemies, stopping short of it."""
    user, limit = aiming.user, aiming.profile.range or 24
    spots = []
    for foe in nearest_first(user, foes(aiming.view, user))[:_SUGGESTED]:
        start, end = user.body.position.point, foe.body.position.point
        distance = min(limit, gap(user.body, foe.body) - (aiming.profile.reach or 0))
        spots += [offset(start, bearing(start, end), max(1, distance * share)) for share in (0.98, 0.5)]
    return [position_text(at(*aiming.view.board.clamp(spot, 0.5))) for spot in spots]


def _goals(aiming: Aiming, moved: Piece, *, token: bool) -> list[str]:
    """Places to suggest for moving something to.

    Treasure comes to the user. A friend goes to treasure, or home with it; an enemy goes back where it came from.
    """
    view, user = aiming.view, aiming.user
    if token:
        friends = [piece for piece in figures(view) if piece.team == user.team]
        return [typed_name(piece) for piece in nearest_first(moved, friends)[:_SUGGESTED]]
    if user.is_enemy_of(moved):
        return [f"{aiming.profile.reach or 3:g} away from {typed_name(user)}"]
    home = position_text(edge_middle(view, view.state.edges.get(moved.controller or "", 0)))
    tokens = [typed_name(token) for token in nearest_first(moved, view.on_board(TREASURE))]
    if not carried(view, moved):
        return [*tokens, home]
    try:
        edge = places.spot("off nearest edge", view.board, moved.body, PieceLandmarks(view, moved))
    except NoRoomAtPlace:
        return [home]
    return [position_text(edge), home]

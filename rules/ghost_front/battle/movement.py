"""How hunters move, and how anybody is pushed."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.core.context.world import nearest_first
from rules.core.geometry.board import Tag
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.path_crossings import crosses_terrain
from rules.core.geometry.places import Route
from rules.core.geometry.shapes import terrain_at
from rules.core.geometry.space import Body, Point, at, bearing, gap, touching, within
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import rolls
from rules.ghost_front.battle.mental_health import harm
from rules.ghost_front.battle.sight import overlook
from rules.ghost_front.events import Tested
from rules.ghost_front.figures import ENTITY, HUNTER, entities, immune, standing
from rules.ghost_front.moments import Cause, Roll
from rules.ghost_front.state import Mission, Play

MOVE, DASH = "move", "dash"
CLIMBABLE = 3
TETHER_SLACK = 3

_WALKING = Mobility(
    difficult=1, water=1, climb=1, max_climb=CLIMBABLE, avoids=(Tag.DIFFICULT, Tag.DANGEROUS, Tag.WALKABLE)
)
_DASHING = replace(_WALKING, avoids=(Tag.DANGEROUS,))
_DRIFTING = replace(_WALKING, avoids=())
_PHASING = replace(_DRIFTING, phases=True)
_FOOTFALL = 0.25
"""Ground counts as crossed when it is this near the centre's path, so that skirting it is safe."""
_STEP = 0.25


def allowance(mission: Mission, piece: Piece, distance: float | None = None, *, halved: bool = False) -> float:
    """A figure's Move, or another distance, after effects. However many things halve it, it is halved once."""
    full = mission.stat(piece, "move") if distance is None else distance
    if halved or mission.has(piece, "slowed"):
        full = math.ceil(full / 2)
    return max(0, mission.tally("allowance", piece, full).total)


def mover(mission: Mission, piece: Piece, distance: float, mobility: Mobility = _DRIFTING) -> Mover:
    """The `Mover` for a figure. Hostile figures bar the way; friendly ones can be passed but not stood on."""
    slips = mission.has(piece, "slips-through")
    obstacles: list[Body] = []
    occupied: list[Body] = []
    for other in mission.on_board(HUNTER, ENTITY):
        if other.id != piece.id:
            bars = piece.is_enemy_of(other) and not (slips and other.kind == ENTITY)
            (obstacles if bars else occupied).append(other.body)
    return Mover(mission.board, piece.body, distance, mobility, obstacles, occupied, sight=overlook)


def phasing_mover(mission: Mission, piece: Piece, distance: float) -> Mover:
    return mover(mission, piece, distance, _PHASING)


def hunter_mover(mission: Mission, hunter: Piece, how: str = MOVE) -> Mover:
    dashing = how == DASH
    return mover(mission, hunter, allowance(mission, hunter, halved=dashing), _DASHING if dashing else _WALKING)


def plan_move(mission: Mission, hunter: Piece, find: Callable[[Mover], Route]) -> Route:
    """The route of a hunter's Move.

    A Move that touches Difficult ground is halved, unless stopping short of that ground gets further.
    """
    walker = hunter_mover(mission, hunter)
    route, half = find(walker), allowance(mission, hunter, halved=True)
    if within(route.path.cost, half) or not crosses(mission, route.path, Tag.DIFFICULT):
        return route
    slowed = find(replace(walker, allowance=half))
    reach = route.path.cost
    while not slowed.arrived and (reach := reach - _STEP) > half:
        short = walker.free_space.shorten(route.path, reach)
        if short.cost > half and not crosses(mission, short, Tag.DIFFICULT):
            return Route(path=short, arrived=False)
    return slowed


def crosses(mission: Mission, path: Path, tag: Tag) -> bool:
    return crosses_terrain(mission.board, path, _FOOTFALL, (tag,))


def stands_in(mission: Mission, piece: Piece, tag: Tag) -> bool:
    return any(tag in ground.tags for ground in terrain_at(mission.board, Body(piece.body.position, _FOOTFALL)))


def climb_roll(mission: Mission, hunter: Piece) -> Roll:
    return rolls.modified(mission, Roll(piece=hunter, test="climb", needs=Tally(base=mission.stat(hunter, "agility"))))


def walk(play: Play, hunter: Piece, path: Path, how: str = MOVE) -> None:
    """Make a hunter's own move, with all that it risks: a fall, Dangerous ground and the touch of an entity."""
    fell = how != DASH and bool(path.climbed) and not _climbs(play, hunter)
    if fell:
        path = _after_fall(play, hunter, path)
    play.state.turn_for(hunter).moved |= bool(path.length)
    touched = [entity for entity in entities(play) if touching(hunter.body.moved_to(path.end), entity.body)]
    play.move(hunter, path, how)
    if fell:
        harm(play, hunter, 1, Cause.FALL)
    if crosses(play, path, Tag.DANGEROUS):
        risk_danger(play, hunter)
    if path.length and touched:
        harm(play, hunter, 1, Cause.CONTACT, touched[0])


def risk_danger(play: Play, hunter: Piece) -> None:
    if (
        standing(hunter)
        and not immune(hunter)
        and rolls.happens(play, "dangerous-ground", text_key("ghost-front.dangerous-ground"), hunter, (1, 1))
    ):
        harm(play, hunter, 1, Cause.DANGER)


def push(play: Play, piece: Piece, origin: Point, distance: float) -> None:
    """Push a figure straight away from a point, stopping at walls, figures and edges."""
    if standing(piece):
        path = mover(play, piece, distance).straight(bearing(origin, piece.body.position.point), distance)
        if (path := limited_by_harpoon(play, piece, path)).length:
            play.move(piece, path, "push")


def push_all(play: Play, pieces: Iterable[Piece], origin: Piece, distance: float) -> None:
    """Push several figures away from one.

    The furthest goes first, so that nobody is stopped by a figure that is about to be pushed too.
    """
    if standing(origin):
        for piece in reversed(nearest_first(origin, filter(standing, pieces))):
            push(play, piece, origin.body.position.point, distance)


def within_tether(mission: Mission, piece: Piece, point: Point) -> bool:
    anchors = [tether.anchor for tether in mission.state.tethers if tether.entity == piece.id]
    return all(within(gap(Body(at(*point), piece.radius), Body(at(*anchor))), TETHER_SLACK) for anchor in anchors)


def limited_by_harpoon(mission: Mission, piece: Piece, path: Path) -> Path:
    """As much of a path as a harpoon allows."""
    reach = path.cost
    while path.legs and not all(within_tether(mission, piece, point) for point in path.points[1:]):
        reach -= _STEP
        path = mover(mission, piece, reach).afford(path) if reach > 0 else Path.stay(path.start)
    return path


def _climbs(play: Play, hunter: Piece) -> bool:
    roll = rolls.make(play, climb_roll(play, hunter))
    play.emit(Tested(test=roll.test, hunter=hunter.ref, working=rolls.working(play, roll)))
    return roll.passed


def _after_fall(play: Play, hunter: Piece, path: Path) -> Path:
    """The path of a hunter who falls: it ends at the foot of the first climb, whichever way they were going."""
    index, leg = next((index, leg) for index, leg in enumerate(path.legs) if leg.kind == "climb")
    return hunter_mover(play, hunter).afford(path.cut(index + (leg.end.z < leg.start.z)))

"""How an entity moves. It takes no notice of Difficult or Dangerous ground, but a harpoon always binds it."""

import math
from collections.abc import Callable, Sequence

from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.space import Position, gap
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.movement import allowance, limited_by_harpoon, mover, phasing_mover, within_tether
from rules.ghost_front.battle.panic import is_prevented
from rules.ghost_front.battle.sight import Sightline
from rules.ghost_front.state import Mission, Play

_HIDDEN = 3
"""Being out of sight, counted in pieces of cover."""
_RINGS = (0.25, 0.5, 0.75, 1)
_RING_SPOTS = 12


def pinned(mission: Mission, entity: Piece) -> bool:
    return mission.forbidder("move", entity) is not None


def stride(mission: Mission, entity: Piece, distance: float | None = None) -> float:
    """How far the entity can go: by its own Move, or by the distance that a row gives."""
    return 0 if pinned(mission, entity) else allowance(mission, entity, distance)


def entity_mover(mission: Mission, entity: Piece, distance: float | None = None, *, phasing: bool = False) -> Mover:
    return (phasing_mover if phasing else mover)(mission, entity, stride(mission, entity, distance))


def go(play: Play, entity: Piece, path: Path, how: str = "roam") -> Path:
    """Move an entity along as much of a path as a harpoon allows. Returns the path really taken."""
    path = limited_by_harpoon(play, entity, path)
    if path.length:
        play.move(entity, path, how)
    return path


def close_on(play: Play, entity: Piece, target: Piece, distance: float | None = None, *, phasing: bool = False) -> None:
    if not is_prevented(play, entity, "move"):
        go(play, entity, entity_mover(play, entity, distance, phasing=phasing).approach(target.body))


def go_straight(play: Play, entity: Piece, degrees: float, distance: float, *, willing: bool = True) -> Path:
    if is_prevented(play, entity, "move" if willing else "bolt"):
        return Path.stay(entity.body.position)
    walker = mover(play, entity, allowance(play, entity, distance))
    return go(play, entity, walker.straight(degrees, walker.allowance))


def teleport(play: Play, entity: Piece, spot: Position) -> None:
    start = entity.body.position
    leg = Leg(kind="fly", start=start, end=spot, cost=round(math.dist(start.point, spot.point), 3))
    play.move(entity, Path.stay(start).cut(0, leg), "teleport")


def spots_around(mission: Mission, entity: Piece, distance: float, *, walking: bool = True) -> list[Position]:
    """Places that the entity could get to, nearest first."""
    walker, start = mover(mission, entity, distance), entity.body.position.point
    if distance <= 0 or pinned(mission, entity):
        return []
    points = [
        (start[0] + share * (distance - 0.02) * math.sin(angle), start[1] + share * (distance - 0.02) * math.cos(angle))
        for share in _RINGS
        for angle in (math.tau * (index + share) / _RING_SPOTS for index in range(_RING_SPOTS))
    ]
    goals = walker.free_space.goals((point for point in points if within_tether(mission, entity, point)), [0])
    spots = walker.in_reach(goals) if walking else [walker.free_space.position(goal) for goal in goals]
    return sorted(spots, key=lambda spot: round(math.dist(spot.point, start), 1))


def shelter_from(mission: Mission, entity: Piece, watchers: Sequence[Piece]) -> Callable[[Position], int]:
    """How much cover the entity would have at a spot, from all the watchers together."""
    sightlines = [Sightline(mission, each, entity) for each in watchers]

    def at(spot: Position) -> int:
        lines = (each.at(target_at=entity.body.moved_to(spot)) for each in sightlines)
        return sum(min(line.cover, _HIDDEN) if line.clear else _HIDDEN for line in lines)

    return at


def deeper_cover(mission: Mission, entity: Piece, watchers: Sequence[Piece]) -> Position | None:
    here = entity.body.position
    spots = [here, *spots_around(mission, entity, allowance(mission, entity))]
    best = max(spots, key=shelter_from(mission, entity, watchers))
    return None if best is here else best


def hidden_approach(mission: Mission, entity: Piece, prey: Piece) -> Path:
    """A path toward the prey: into contact if it can.

    Otherwise the best cover among the places that close at least half its Move.
    """
    walker = entity_mover(mission, entity)
    direct = walker.approach(prey.body)
    if gap(entity.body.moved_to(direct.end), prey.body) < 1:
        return direct
    limit = gap(entity.body, prey.body) - walker.allowance / 2
    closer = [
        s for s in spots_around(mission, entity, walker.allowance) if gap(entity.body.moved_to(s), prey.body) <= limit
    ]
    best = max([direct.end, *reversed(closer)], key=shelter_from(mission, entity, [prey]))
    return direct if best == direct.end else walker.toward(best)

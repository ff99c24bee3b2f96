"""Where a hunter should stand."""

import math
from collections.abc import Callable, Iterator, Sequence

from rules.core.geometry.board import Tag
from rules.core.geometry.mover import Mover
from rules.core.geometry.places import position_text
from rules.core.geometry.plane import spans
from rules.core.geometry.search_space import Goal
from rules.core.geometry.space import Body, Position, bearing, gap, offset
from rules.core.geometry.terrain_index import terrain_index
from rules.core.offers.offer import MOVE
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import LOCK_RANGE, lock_fault_along, lock_range, locks_of
from rules.ghost_front.battle.movement import allowance, hunter_mover
from rules.ghost_front.battle.panic import BURST_RADIUS
from rules.ghost_front.battle.shooting import nearest_range
from rules.ghost_front.battle.sight import MOST_COVER, Sightline
from rules.ghost_front.battle.trapping import harpoon_range
from rules.ghost_front.figures import distance, entities, rivals
from rules.ghost_front.profiles import Slot
from rules.ghost_front.state import Mission

Merit = Callable[[Body], float | None]
"""How good a place is; None if it will not do at all."""

NEARLY_THERE = 3
_SAFE = BURST_RADIUS + 0.3
_WORTH_MOVING = 0.5
_SLACK = 0.05
_WAYS = 16


def to_fire(mission: Mission, hunter: Piece, entity: Piece, slot: Slot) -> Merit:
    """A score for places to fire from: in range with little cover in the way, and if possible outside a burst."""
    nearest = nearest_range(mission, slot)
    furthest = math.inf if lock_range(mission, slot) is None else LOCK_RANGE
    sightline = Sightline(mission, hunter, entity, slot)

    def merit(body: Body) -> float | None:
        if not nearest <= (away := gap(body, entity.body)) <= furthest:
            return None
        line = sightline.at(body)
        if not line.clear or line.cover > MOST_COVER[slot]:
            return None
        return -2 * line.cover + (away >= _SAFE) - 0.1 * abs(away - max(nearest, _SAFE + 1))

    return merit


def to_stand_by(mission: Mission, hunter: Piece, entity: Piece, *, trapping: bool) -> Merit:
    """A score for places to wait at: keeping any Lock, outside a burst, and if `trapping` near enough to do that."""
    sightline = Sightline(mission, hunter, entity)
    held = [(mission.piece(lock.entity), lock.slot) for lock in locks_of(mission, hunter)]
    locks = [(Sightline(mission, hunter, locked, slot), slot) for locked, slot in held]

    def merit(body: Body) -> float | None:
        away = gap(body, entity.body)
        if trapping and (away > LOCK_RANGE or not sightline.at(body).clear):
            return None
        if any(lock_fault_along(line, slot, body) for line, slot in locks):
            return None
        return 2 * (away >= _SAFE) + (away > 3) - 0.15 * abs(away - _SAFE - 0.5)

    return merit


def to_harpoon(mission: Mission, hunter: Piece, entity: Piece) -> Merit:
    """A score for places to harpoon from: in sight, and as far off as the harpoon allows."""
    sightline, furthest = Sightline(mission, hunter, entity), harpoon_range(mission, hunter)

    def merit(body: Body) -> float | None:
        away = gap(body, entity.body)
        fits = away <= furthest and sightline.at(body).clear
        return away if fits else None

    return merit


def may_move(mission: Mission, hunter: Piece) -> bool:
    return not mission.state.turn(hunter).movement_spent and not mission.forbidder(MOVE, hunter)


def closer(hunter: Piece, entity: Piece) -> str:
    """A place nearer to the entity, as text.

    With no line to it from anywhere in reach, go nearer: in the end nothing can be in the way.
    """
    away = distance(hunter, entity)
    return f"within {away // 2:g} of {entity.handle}" if away > NEARLY_THERE else f"to {entity.handle}"


def way_to(mover: Mover, spots: Sequence[Goal]) -> str | None:
    """A place as text: toward whichever of the spots is the shortest walk."""
    path = mover.cheapest_path(spots).path
    return f"toward {position_text(path.end)}" if path else None


def best_place(mission: Mission, hunter: Piece, entity: Piece, merit: Merit) -> str | None:
    """A place to move to, as text; empty to stay put, and None if nowhere in reach will do."""
    here = merit(hunter.body)
    best, best_score = None, -math.inf if here is None else here + _WORTH_MOVING
    for spot in _spots(mission, hunter, entity):
        score = merit(hunter.body.moved_to(spot))
        if score is not None and score > best_score:
            best, best_score = spot, score
    return f"toward {position_text(best)}" if best else None if here is None else ""


def as_good(mission: Mission, hunter: Piece, place: Position, other: Position) -> bool:
    """Whether `other` would serve for every shot, trap and Lock that `place` does, with no more cover or danger."""
    here, there = hunter.body.moved_to(place), hunter.body.moved_to(other)
    present = entities(mission)
    targets = [*present, *(rival for rival in rivals(mission, hunter) if locks_of(mission, rival))]
    merits = [to_fire(mission, hunter, target, slot) for target in targets for slot in (Slot.LONG, Slot.SHORT)]
    merits += [to_stand_by(mission, hunter, entity, trapping=near) for entity in present for near in (True, False)]
    for merit in merits:
        if (best := merit(here)) is not None and ((score := merit(there)) is None or score < best - _WORTH_MOVING):
            return False
    return True


def _spots(mission: Mission, hunter: Piece, entity: Piece) -> Iterator[Position]:
    """Places that a straight walk reaches. Finding real paths to them all would be most of the cost of a game."""
    mover, start = hunter_mover(mission, hunter), hunter.body.position.point
    away, half = bearing(entity.body.position.point, start), allowance(mission, hunter, halved=True)
    prisms = terrain_index(mission.board).prisms
    nearby = [prism for prism in prisms if prism.near(*start, mover.allowance + hunter.radius)]
    for reach, bars in ((mover.allowance, {Tag.SOLID, Tag.DIFFICULT}), (half, {Tag.SOLID})):
        barriers = [prism.outline for prism in nearby if not bars.isdisjoint(prism.tags) and prism.near(*start, reach)]
        points = (offset(start, away + 360 * way / _WAYS, reach - _SLACK) for way in range(_WAYS))
        clear = [point for point in points if not any(spans(outline, start, point) for outline in barriers)]
        yield from map(mover.free_space.position, mover.free_space.goals(clear, [0]))

"""Where a hunter should stand."""

import math
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from rules.core.geometry.board import Tag
from rules.core.geometry.mover import Mover
from rules.core.geometry.places import position_text
from rules.core.geometry.plane import spans
from rules.core.geometry.prism import Prism, near_segment
from rules.core.geometry.search_space import Goal
from rules.core.geometry.space import Body, Point, Position, at, bearing, gap, offset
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

NEARLY_THERE = 3
_SAFE = BURST_RADIUS + 0.3
_WORTH_MOVING = 0.5
_SLACK = 0.05
_WAYS = 16


class Merit(NamedTuple):
    """How good places are. Lines of sight are the dear part, so they are judged apart from the range."""

    target: Body
    by_range: Callable[[float], float | None]
    """The score at this distance from the target, or None if that will not do."""
    most: float
    """No distance scores more."""
    penalty: Callable[[Body], float | None]
    """What the lines of sight from a place take off, or None if they will not do."""

    def of(self, body: Body) -> float | None:
        """None if the place will not do at all."""
        score = self.by_range(gap(body, self.target))
        return None if score is None or (penalty := self.penalty(body)) is None else score - penalty


def to_fire(mission: Mission, hunter: Piece, entity: Piece, slot: Slot) -> Merit:
    """A score for places to fire from: in range with little cover in the way, and if possible outside a burst."""
    nearest = nearest_range(mission, slot)
    furthest = math.inf if lock_range(mission, slot) is None else LOCK_RANGE
    ideal, sightline = max(nearest, _SAFE + 1), Sightline(mission, hunter, entity, slot)

    def by_range(away: float) -> float | None:
        return (away >= _SAFE) - 0.1 * abs(away - ideal) if nearest <= away <= furthest else None

    def penalty(body: Body) -> float | None:
        line = sightline.at(body)
        return 2 * line.cover if line.clear and line.cover <= MOST_COVER[slot] else None

    return Merit(entity.body, by_range, 1, penalty)


def to_stand_by(mission: Mission, hunter: Piece, entity: Piece, *, trapping: bool) -> Merit:
    """A score for places to wait at: keeping any Lock, outside a burst, and if `trapping` near enough to do that."""
    sightline = Sightline(mission, hunter, entity)
    held = [(mission.piece(lock.entity), lock.slot) for lock in locks_of(mission, hunter)]
    locks = [(Sightline(mission, hunter, locked, slot), slot) for locked, slot in held]

    def score(away: float) -> float:
        return 2 * (away >= _SAFE) + (away > 3) - 0.15 * abs(away - _SAFE - 0.5)

    def by_range(away: float) -> float | None:
        return None if trapping and away > LOCK_RANGE else score(away)

    def penalty(body: Body) -> float | None:
        blind = trapping and not sightline.at(body).clear
        return None if blind or any(lock_fault_along(line, slot, body) for line, slot in locks) else 0

    return Merit(entity.body, by_range, score(_SAFE + 0.5), penalty)


def to_harpoon(mission: Mission, hunter: Piece, entity: Piece) -> Merit:
    """A score for places to harpoon from: in sight, and as far off as the harpoon allows."""
    sightline, furthest = Sightline(mission, hunter, entity), harpoon_range(mission, hunter)
    return Merit(
        entity.body,
        by_range=lambda away: away if away <= furthest else None,
        most=furthest,
        penalty=lambda body: 0 if sightline.at(body).clear else None,
    )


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


def best_place(mission: Mission, hunter: Piece, merit: Merit) -> str | None:
    """A place to move to, as text; empty to stay put, and None if nowhere in reach will do.

    Only straight walks are tried: finding real paths to them all would be most of the cost of a game.
    """
    here = merit.of(hunter.body)
    best, best_score = None, -math.inf if here is None else here + _WORTH_MOVING
    if best_score >= merit.most:
        return ""
    mover = hunter_mover(mission, hunter)
    walks = _walks(mover, allowance(mission, hunter, halved=True), merit.target)
    hopes = [(hope, walk) for walk in walks if (hope := merit.by_range(gap(walk.there, merit.target))) is not None]
    for hope, walk in sorted(hopes, key=itemgetter(0), reverse=True):
        if hope <= best_score:
            break
        penalty = merit.penalty(walk.there) if _is_open(mover, walk) else None
        if penalty is not None and hope - penalty > best_score:
            best, best_score = walk.there.position, hope - penalty
    return f"toward {position_text(best)}" if best else None if here is None else ""


def as_good(mission: Mission, hunter: Piece, place: Position, other: Position) -> bool:
    """Whether `other` would serve for every shot, trap and Lock that `place` does, with no more cover or danger."""
    here, there = hunter.body.moved_to(place), hunter.body.moved_to(other)
    present = entities(mission)
    targets = [*present, *(rival for rival in rivals(mission, hunter) if locks_of(mission, rival))]
    merits = [to_fire(mission, hunter, target, slot) for target in targets for slot in (Slot.LONG, Slot.SHORT)]
    merits += [to_stand_by(mission, hunter, entity, trapping=near) for entity in present for near in (True, False)]
    for merit in merits:
        if (best := merit.of(here)) is not None and (
            (score := merit.of(there)) is None or score < best - _WORTH_MOVING
        ):
            return False
    return True


class _Walk(NamedTuple):
    """A straight walk to `end`, which leaves the hunter `there` unless one of the `barriers` is in the way."""

    end: Point
    there: Body
    barriers: list[Prism]


def _walks(mover: Mover, half: float, target: Body) -> Iterator[_Walk]:
    """Full Moves in every direction, and the half Moves that Difficult ground allows."""
    body, terrain = mover.body, terrain_index(mover.board)
    start = body.position.point
    away = bearing(target.position.point, start)
    for reach, bars in ((mover.allowance, (Tag.SOLID, Tag.DIFFICULT)), (half, (Tag.SOLID,))):
        barriers = near_segment(terrain.tagged(bars), start, start, reach)
        for way in range(_WAYS):
            end = offset(start, away + 360 * way / _WAYS, reach - _SLACK)
            yield _Walk(end, body.moved_to(at(*end)), barriers)


def _is_open(mover: Mover, walk: _Walk) -> bool:
    start = mover.body.position.point
    return mover.can_stand(walk.there.position) and not any(
        spans(prism.outline, start, walk.end) for prism in walk.barriers
    )

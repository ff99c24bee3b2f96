"""Whom an entity goes for, and its attacks."""

from collections.abc import Callable, Iterable

from rules.core.effects.moments import Moment
from rules.core.geometry.space import within
from rules.core.pieces import Piece
from rules.core.tally import Tally
from rules.ghost_front import rolls
from rules.ghost_front.events import EntityAttacked
from rules.ghost_front.figures import MIND, distance, faction, near, standing
from rules.ghost_front.minds import harm
from rules.ghost_front.moments import Mauled, Roll
from rules.ghost_front.panic import stifled
from rules.ghost_front.profiles import FactionProfile
from rules.ghost_front.sighting import line_between
from rules.ghost_front.state import Mission, Play

_MOST_COVER = 2
_MARKED_WITHIN = 6
_UNSHAKEABLE = 1000


def quarry(
    play: Play, entity: Piece, candidates: Iterable[Piece], rank: Callable[[Piece], float] | None = None
) -> Piece | None:
    """The hunter of lowest `rank`, by default the nearest. Ties go to the lowest Mental Health, then to chance."""
    pool = list(candidates)
    marked = [hunter for hunter in near(entity, pool, _MARKED_WITHIN) if play.has(hunter, "priority-target")]
    pool = marked or [hunter for hunter in pool if not play.has(hunter, "overlooked")] or pool
    keys = [
        (round(rank(hunter) if rank else distance(entity, hunter), 1), hunter.counters.get(MIND, _UNSHAKEABLE))
        for hunter in pool
    ]
    tied = [hunter for hunter, key in zip(pool, keys, strict=True) if key == min(keys)]
    return play.pick("target", tied) if tied else None


def reach(mission: Mission, entity: Piece) -> float:
    return mission.tally("reach", entity).total


def in_reach(mission: Mission, entity: Piece, hunter: Piece) -> bool:
    return standing(entity, hunter) and within(distance(entity, hunter), reach(mission, entity))


def can_attack(mission: Mission, entity: Piece, hunter: Piece, *, through_cover: bool = False) -> bool:
    """Anyone in reach, or else in sight through up to two pieces of cover and not holding their breath."""
    if not standing(entity, hunter):
        return False
    if in_reach(mission, entity, hunter):
        return True
    line = line_between(mission, entity, hunter)
    return line.clear and (through_cover or line.cover <= _MOST_COVER) and not mission.state.turn(hunter).unseen


def attack(
    play: Play, entity: Piece, hunter: Piece, bonus: tuple[str, int] = ("", 0), *, loss: int = 1, cover: bool = True
) -> None:
    if not standing(entity, hunter) or stifled(play, entity, "attack"):
        return
    melee = in_reach(play, entity, hunter)
    combat = play.tally(
        "combat", Moment(piece=entity, other=hunter), Tally().plus("Combat", entity.stats.get("combat", 0))
    )
    toughness = play.tally("toughness", Moment(piece=hunter, other=entity), hunter.stats.get("toughness", 0))
    pieces = line_between(play, entity, hunter).cover if cover and not melee else 0
    roll = Roll(
        piece=entity,
        other=hunter,
        test="attack",
        bonus=combat.plus(*bonus).plus("Foe", _has_grudge(play, entity, hunter)),
        needs=toughness.plus("cover", pieces),
    )
    roll = rolls.make(play, rolls.modified(play, roll))
    play.emit(
        EntityAttacked(attacker=entity.ref, target=hunter.ref, hit=roll.passed, working=rolls.working(play, roll))
    )
    if roll.passed:
        harm(play, hunter, loss, "melee" if melee else "ranged", entity)
        play.announce(Mauled(piece=entity, other=hunter))


def _has_grudge(mission: Mission, entity: Piece, hunter: Piece) -> bool:
    own, theirs = faction(mission, entity), faction(mission, hunter)
    return bool(own and theirs and mission.content.profile(own.id, FactionProfile).foe == theirs.id)

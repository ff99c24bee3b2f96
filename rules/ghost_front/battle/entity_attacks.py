"""Whom an entity goes for, and its attacks."""

import math
from collections.abc import Callable, Iterable, Sequence

from rules.core.effects.moments import Moment
from rules.core.geometry.space import within
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import rolls
from rules.ghost_front.battle.mental_health import harm
from rules.ghost_front.battle.panic import is_prevented
from rules.ghost_front.battle.sight import line_between, sees
from rules.ghost_front.events import EntityAttacked
from rules.ghost_front.figures import MIND, distance, faction, near, standing
from rules.ghost_front.moments import Cause, Mauled, Roll
from rules.ghost_front.profiles import FactionProfile
from rules.ghost_front.state import Mission, Play

_MOST_COVER = 2
_MARKED_WITHIN = 6
_UNSHAKEABLE = 1000


def choose_target(
    play: Play,
    entity: Piece,
    candidates: Iterable[Piece],
    rank: Callable[[Piece], float] | None = None,
    *,
    stride: float = math.inf,
) -> Piece | None:
    """The hunter that an entity goes for.

    An overlooked hunter is passed over, unless a move of `stride` would reach nobody else.
    """
    pool = list(candidates)
    marked = [hunter for hunter in near(entity, pool, _MARKED_WITHIN) if play.has(hunter, "priority-target")]
    in_range = near(entity, pool, stride + reach(play, entity))
    noticed = [hunter for hunter in pool if not play.has(hunter, "overlooked")]
    if in_range and not any(hunter in in_range for hunter in noticed):
        noticed = in_range
    return first_of(play, entity, marked or noticed or pool, rank)


def first_of(
    play: Play, entity: Piece, pieces: Sequence[Piece], rank: Callable[[Piece], float] | None = None
) -> Piece | None:
    """The piece of lowest `rank`, by default the nearest. Ties go to the lowest Mental Health, then to chance."""
    keys = [
        (round(rank(piece) if rank else distance(entity, piece), 1), piece.counters.get(MIND, _UNSHAKEABLE))
        for piece in pieces
    ]
    tied = [piece for piece, key in zip(pieces, keys, strict=True) if key == min(keys)]
    return play.pick("target", tied) if tied else None


def reach(mission: Mission, entity: Piece) -> float:
    return mission.tally("reach", entity).total


def in_reach(mission: Mission, entity: Piece, hunter: Piece) -> bool:
    close = standing(entity, hunter) and within(distance(entity, hunter), reach(mission, entity))
    return close and sees(mission, entity, hunter)


def may_attack(mission: Mission, entity: Piece) -> bool:
    return mission.state.turn(entity).curb is None


def can_attack(mission: Mission, entity: Piece, hunter: Piece, *, through_cover: bool = False) -> bool:
    """Whether the entity can attack this hunter.

    They must be in reach, or else in sight through up to two pieces of cover and not holding their breath.
    """
    if not standing(entity, hunter):
        return False
    if in_reach(mission, entity, hunter):
        return True
    line = line_between(mission, entity, hunter)
    return line.clear and (through_cover or line.cover <= _MOST_COVER) and not mission.state.turn(hunter).unseen


def attack(
    play: Play,
    entity: Piece,
    hunter: Piece,
    bonus: tuple[str, int] = ("", 0),
    *,
    loss: int = 1,
    cover: bool = True,
    blows: int = 1,
) -> None:
    """Attack a hunter.

    All the `blows` are struck from where the two stand now, though one of them may push the hunter away.
    """
    if not standing(entity, hunter) or not may_attack(play, entity) or is_prevented(play, entity, "attack"):
        return
    melee = in_reach(play, entity, hunter)
    combat = play.tally(
        "combat",
        Moment(piece=entity, other=hunter),
        Tally().plus(text_key("ghost-front.combat"), entity.stats.get("combat", 0)),
    )
    toughness = play.tally("toughness", Moment(piece=hunter, other=entity), hunter.stats.get("toughness", 0))
    pieces = line_between(play, entity, hunter).cover if cover and not melee else 0
    roll = Roll(
        piece=entity,
        other=hunter,
        test="attack",
        bonus=combat.plus(*bonus).plus(text_key("ghost-front.foe"), _has_grudge(play, entity, hunter)),
        needs=toughness.plus(text_key("ghost-front.cover"), pieces),
    )
    for _ in range(blows):
        if standing(hunter) and _hits(play, roll, hunter):
            harm(play, hunter, loss, Cause.MELEE if melee else Cause.RANGED, entity)
            play.announce(Mauled(piece=entity, other=hunter))


def _hits(play: Play, roll: Roll, hunter: Piece) -> bool:
    roll = rolls.make(play, rolls.modified(play, roll))
    working = rolls.working(play, roll)
    play.emit(EntityAttacked(attacker=roll.piece.ref, target=hunter.ref, hit=roll.passed, working=working))
    return roll.passed


def _has_grudge(mission: Mission, entity: Piece, hunter: Piece) -> bool:
    own, theirs = faction(mission, entity), faction(mission, hunter)
    return bool(own and theirs and mission.content.profile(own.id, FactionProfile).foe == theirs.id)

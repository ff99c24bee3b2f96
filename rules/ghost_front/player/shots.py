"""What a hunter's weapons are worth: for a Lock on an entity, or to stun a rival and break theirs."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from statistics import fmean

from rules.core.geometry.space import Body, at_least, within
from rules.core.offers.intent import intend
from rules.core.offers.offer import HIT
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import rolls
from rules.ghost_front.battle.duels import duel_roll, shot_wound
from rules.ghost_front.battle.locks import LOCK_RANGE, locks_of
from rules.ghost_front.battle.shooting import hit_roll, nearest_range
from rules.ghost_front.battle.sight import MOST_COVER
from rules.ghost_front.figures import HUNTER, Weapon, charges, entities, number, suitability, weapons
from rules.ghost_front.player.deeds import Deed, in_range
from rules.ghost_front.player.positions import Merit
from rules.ghost_front.player.sensible import is_phasing
from rules.ghost_front.player.stakes import CHARGE
from rules.ghost_front.player.viewpoint import OTHER_ENTITY, Viewpoint
from rules.ghost_front.profiles import Rating, Slot

_OFF_PLAN = 0.6
"""What a Lock counts for if the squad's plan has the hunter bring another weapon."""
_PHASED = 0.6
"""What a hit counts for if the entity will ignore it, which at least lets the next one land."""
_ARMS_LENGTH = 0.1
"""An attack on a rival in contact is a brawl, which is about as likely to stun the attacker."""


def locks(view: Viewpoint) -> Iterator[Deed]:
    mission, plan, hunter = view.mission, view.plan, view.hunter
    for entity in entities(mission):
        for slot, weapon in _loaded(view).items() if not plan.objective.holds_fire(entity) else ():
            rating, planned = suitability(mission, weapon, entity), plan.roles.get(hunter.id) is slot
            share = OTHER_ENTITY if entity is not plan.entity else 1 if planned else _OFF_PLAN
            if rating is not Rating.UNSUITABLE and (gain := share * view.stakes.gain(hunter, entity, slot)) > view.held:
                yield _shot(view, entity, slot, _locking(view, entity, slot, rating, gain))


def duels(view: Viewpoint) -> Iterator[Deed]:
    for rival in view.rivals:
        for slot, weapon in _loaded(view).items():
            if slot is not Slot.CLOSE:
                yield _shot(view, rival, slot, _duelling(view, rival, slot, weapon))


def _locking(view: Viewpoint, entity: Piece, slot: Slot, rating: Rating, gain: float) -> Callable[[int], float]:
    mission, hunter = view.mission, view.hunter
    gain *= _PHASED if is_phasing(mission, hunter, entity) else 1
    return lambda cover: gain * float(rolls.chance(mission, hit_roll(mission, hunter, entity, slot, cover, rating)))


def _duelling(view: Viewpoint, rival: Piece, slot: Slot, weapon: Weapon) -> Callable[[int], float]:
    mission, stakes = view.mission, view.stakes
    hits = float(rolls.plain_chance(mission, duel_roll(mission, view.hunter, rival, slot)))
    stun, toughness = stakes.stun(rival), number(mission, rival, "toughness")

    def worth(cover: int) -> float:
        wounds = (shot_wound(face, weapon.profile.damage, toughness + cover) for face in rolls.FACES)
        loss = fmean(0 if wound is None else stun + stakes.harm(rival, wound) for wound in wounds)
        return hits * loss * stakes.rivalry(rival)

    return worth


def _loaded(view: Viewpoint) -> dict[Slot, Weapon]:
    locked, arms = {lock.slot for lock in locks_of(view.mission, view.hunter)}, weapons(view.mission, view.hunter)
    return {slot: weapon for slot, weapon in arms.items() if charges(view.hunter, slot) > 0 and slot not in locked}


def _shot(view: Viewpoint, target: Piece, slot: Slot, worth: Callable[[int], float]) -> Deed:
    """A shot, which drops any Lock and uses a charge. `worth` is by the pieces of cover in the way."""
    by_cover = cache(worth)
    best = by_cover(0) - view.held - CHARGE / charges(view.hunter, slot)
    nearest = max(nearest_range(view.mission, slot), _ARMS_LENGTH * (target.kind == HUNTER))
    furthest = LOCK_RANGE if slot is Slot.SHORT else math.inf

    def by_range(away: float) -> float | None:
        return best if at_least(away, nearest) and within(away, furthest) else None

    def penalty(body: Body) -> float | None:
        line = view.line(body, target, slot)
        return by_cover(0) - by_cover(line.cover) if line.clear and line.cover <= MOST_COVER[slot] else None

    merit = in_range(target, 0, best) if slot is Slot.CLOSE else Merit(target.body, by_range, best, penalty)
    return Deed(intend(HIT, view.hunter, target=target, weapon=slot), merit, keeps_lock=False)

"""What it is worth to heal and to reload."""

from collections.abc import Iterator

from rules.core.content.clauses import Permit
from rules.core.offers.intent import intend
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import locks_of
from rules.ghost_front.battle.mental_health import RECOVERY, patients
from rules.ghost_front.battle.shooting import spent_weapons
from rules.ghost_front.figures import ADJACENT, can, charges, comrades
from rules.ghost_front.player.deeds import Deed, anywhere, in_range
from rules.ghost_front.player.stakes import CHARGE
from rules.ghost_front.player.viewpoint import Viewpoint
from rules.ghost_front.profiles import Slot

_FOR_A_LOCK = 0.7
"""What filling the weapon that the plan needs counts for, against a Lock with it."""
_REFILL = 3 * CHARGE


def recoveries(view: Viewpoint) -> Iterator[Deed]:
    medic = view.hunter
    for patient in patients(view.mission, medic) if can(view.mission, medic, "recover") else ():
        worth = -view.stakes.harm(patient, -RECOVERY)
        merit = anywhere(view, worth) if patient is medic else in_range(patient, 0, worth)
        yield Deed(intend("recover", medic, target=patient), merit, calm=True)


def reloads(view: Viewpoint) -> Iterator[Deed]:
    mission, hunter = view.mission, view.hunter
    # Something may forbid a reload after a Movement Action.
    rooted = bool(mission.clauses("forbids reload", Permit))
    for slot in map(Slot, spent_weapons(mission, hunter)):
        merit = anywhere(view, _refilling(view, hunter, slot))
        if rooted:
            merit = merit._replace(penalty=lambda body: 0 if body == hunter.body else None)
        yield Deed(intend("reload", hunter, weapon=slot), merit, calm=not rooted)
    for friend in comrades(mission, hunter):
        for slot in map(Slot, spent_weapons(mission, friend)) if mission.has(friend, "needs-rearming") else ():
            merit = in_range(friend, ADJACENT, _refilling(view, friend, slot))
            yield Deed(intend("rearm", hunter, target=friend, weapon=slot), merit, calm=True)


def _refilling(view: Viewpoint, hunter: Piece, slot: Slot) -> float:
    plan, left = view.plan, charges(hunter, slot)
    if any(lock.slot is slot for lock in locks_of(view.mission, hunter)):
        # Unless the Lock ends in a capture, the weapon will be emptied again.
        return CHARGE / 10
    needed = plan.entity if plan.roles.get(hunter.id) is slot and not left else None
    return max(_REFILL / (1 + left) ** 2, _FOR_A_LOCK * view.stakes.gain(hunter, needed, slot) if needed else 0)

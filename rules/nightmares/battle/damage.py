"""Dodge Defend, Wounds, Burn and healing."""

from typing import NamedTuple

from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import ACTION_DICE, forfeit, gain_dice, set_aside, strip_die, yet_to_act
from rules.nightmares.battle.rolls import NO_MODIFIERS, doing, roll_dice
from rules.nightmares.events import Defended, Healed, Roll
from rules.nightmares.figures import adjacent_foes, is_atrocity, is_up, prone_penalty, wounds
from rules.nightmares.moments import Doing, Slaying, Wounding
from rules.nightmares.profiles import Item
from rules.nightmares.state import ACTED, ACTING, DOWN, HEALTH, HUNTER, PRONE, SLAIN, Corpse, Deed, Play, View

_HUNTERS_DIE = 6
_BURN = 2
_REPRIEVES = 2
"""Failed defences that need not cost a Wound: one knock-down and one token."""


class Threat(NamedTuple):
    """Something to defend against. With the tag `unmodified`, nothing helps or hinders."""

    source: Piece | None
    tags: frozenset[str] = frozenset()
    penalty: Tally = NO_MODIFIERS
    slot: str | None = None

    @classmethod
    def of_fire(cls, source: Piece | None, tags: frozenset[str]) -> "Threat":
        return cls(source, tags & {"ranged", "sure"}, Tally().plus(text_key("nightmares.burn"), -_BURN))

    def to(self, victim: Piece) -> Doing:
        return doing(victim, "defence", *self.tags, other=self.source, slot=self.slot)


def defence_die(victim: Piece) -> int:
    return int(victim.stats.get("die", _HUNTERS_DIE))


def armour(world: View, piece: Piece) -> int:
    """How many pieces of protective gear count."""
    gear = [held.entry.id for held in world.effects_on(piece) if held.entry.kind == "gear"] * (piece.kind == HUNTER)
    return min(sum(world.content.profile(each, Item).protective for each in gear), world.state.options.armour_limit)


def defence_bonus(world: View, victim: Piece, threat: Threat) -> Tally:
    if "unmodified" in threat.tags:
        return NO_MODIFIERS
    tally = threat.penalty.plus(text_key("nightmares.gear"), armour(world, victim)).plus(
        text_key("nightmares.prone"), -prone_penalty(victim)
    )
    if "melee" in threat.tags and not world.has(victim, "brawl"):
        tally = tally.plus(text_key("nightmares.mobbed"), -max(0, len(adjacent_foes(world, victim)) - 1))
    return world.tally("defence", threat.to(victim), tally)


def roll_defence(context: Play, victim: Piece, threat: Threat) -> Roll:
    bonus = defence_bonus(context, victim, threat)
    return roll_dice(context, "defence", threat.to(victim), [defence_die(victim)], bonus)


def defend(context: Play, victim: Piece, threat: Threat) -> Defended:
    """Roll one Dodge Defend, and deal the Wound if it fails."""
    roll = roll_defence(context, victim, threat)
    if roll.success:
        defended = Defended(piece=victim.ref, roll=roll, result="saved")
    elif by := context.announce(Wounding(**vars(threat.to(victim)))).spared_by:
        defended = Defended(piece=victim.ref, roll=roll, result="spared", by=by)
    elif victim.counters.get(HEALTH, 1) > 1:
        defended = Defended(piece=victim.ref, roll=roll, result="wounded")
    else:
        defended = Defended(piece=victim.ref, roll=roll, result="down" if victim.kind == HUNTER else "slain")
    context.emit(defended)
    if not (roll.success or defended.by):
        _wound(context, victim, threat.source)
    return defended


def burn(context: Play, victim: Piece, source: Piece | None, tags: frozenset[str] = frozenset()) -> None:
    threat = Threat.of_fire(source, tags)
    for _ in range(victim.counters.get(HEALTH, 1) + _REPRIEVES):
        if not is_up(victim) or defend(context, victim, threat).roll.success:
            return


def _wound(context: Play, victim: Piece, source: Piece | None) -> None:
    before = wounds(context, victim)
    victim.counters[HEALTH] = victim.counters.get(HEALTH, 1) - 1
    if victim.counters[HEALTH] <= 0:
        fell(context, victim, source)
    elif (victim.kind == HUNTER or is_atrocity(victim)) and before < len(ACTION_DICE):
        strip_die(victim, ACTION_DICE[before])


def fell(context: Play, victim: Piece, source: Piece | None) -> None:
    """Take a figure out of the fight: a Hunter goes out of action where it stands, and a creature dies."""
    forfeit(victim)
    set_aside(victim, [])
    victim.counters[HEALTH] = 0
    if victim.kind == HUNTER:
        context.state.note(victim.id).times_down += DOWN not in victim.statuses
        victim.counters.pop(PRONE, None)
        victim.statuses = [*(status for status in victim.statuses if status not in (PRONE, ACTING, DOWN)), DOWN]
        return
    position = victim.position
    context.take_out(victim, SLAIN)
    if source:
        context.state.credit(source.id, Deed.KILLED)
    if position:
        if victim.profile and not is_atrocity(victim):
            context.state.corpses.append(Corpse(profile=victim.profile, position=position))
        context.announce(Slaying(piece=victim, other=source, position=position))


def heal(context: Play, patient: Piece, amount: int, healer: Piece | None = None, *, at_once: bool = False) -> None:
    """Heal Wounds. Dice come back with the next activation, unless `at_once`."""
    before = wounds(context, patient)
    if not (healed := min(amount, before)):
        return
    patient.counters[HEALTH] += healed
    if patient.kind == HUNTER and (at_once or yet_to_act(context, patient)):
        gain_dice(patient, ACTION_DICE[before - healed : before])
    context.emit(Healed(piece=patient.ref, wounds=healed, left=before - healed))
    if healer and healer.id != patient.id:
        context.state.credit(healer.id, Deed.HEALED)


def revive(context: Play, patient: Piece, with_wounds: int, healer: Piece) -> None:
    """Bring back a Hunter who is out of action. It acts from the next Hunter phase."""
    patient.counters[HEALTH] = max(1, int(context.stat(patient, HEALTH)) - with_wounds)
    patient.set_status(DOWN, on=False)
    patient.set_status(ACTED)
    context.emit(Healed(piece=patient.ref, wounds=0, left=with_wounds, revived=True))
    context.state.credit(healer.id, Deed.HEALED)

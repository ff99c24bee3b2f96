"""Roughly how good or bad each of Frostgrave's steps is for a figure. Rate a new step here, and players will use it."""

from rules.core.effects.nodes import Step, within_nodes
from rules.core.language.lasting import Giving
from rules.frostgrave.effects.activations import ActivateAgain, ActNow, Forfeit, GainAction, Hasten, SpendAction
from rules.frostgrave.effects.arrivals import DOUBLE, Desert, Grasp, Leave, Summon, Transform, Vanish
from rules.frostgrave.effects.attacks import Attack, Fight, Shoot
from rules.frostgrave.effects.belongings import BreakWeapon, Drop, LoseItem
from rules.frostgrave.effects.damage_changes import AddDamage, ReduceDamage, Soak
from rules.frostgrave.effects.guided_moves import Command, Mislead, Pit, Warp
from rules.frostgrave.effects.handing_items import GiveItem
from rules.frostgrave.effects.health import Damage, GiveHealth, Heal, Lose, Poison
from rules.frostgrave.effects.known_spells import LoseSpell
from rules.frostgrave.effects.moving import Fall, Push, Teleport
from rules.frostgrave.effects.roll_changes import Reroll
from rules.frostgrave.effects.scopes import CHOSEN
from rules.frostgrave.effects.spells import Cast, Dispel
from rules.frostgrave.effects.stat_rolls import Pay
from rules.frostgrave.effects.terrain import Raze
from rules.frostgrave.effects.traps import SpringTrap
from rules.frostgrave.figures import make_figure
from rules.frostgrave.magic.leanings import Leaning, Reading, Whom, leaning, usually
from rules.frostgrave.magic.purposes import HOSTILE, aim_of, shown_by_steps

_ALWAYS: dict[type[Step], Leaning] = {
    **dict.fromkeys((Leave, Vanish, Desert), Leaning(-10)),
    **dict.fromkeys((Grasp, Pit, Fall), Leaning(-4)),
    **dict.fromkeys((Poison, BreakWeapon, Command, LoseSpell, SpringTrap), Leaning(-3)),
    **dict.fromkeys((Drop, Mislead, Warp), Leaning(-2)),
    **dict.fromkeys((Forfeit, SpendAction, LoseItem), Leaning(-1.5)),
    **dict.fromkeys((Fight, Shoot), Leaning(-3, whom=Whom.OTHER)),
    **dict.fromkeys((GainAction, ActNow, GiveItem), Leaning(2)),
    ActivateAgain: Leaning(4),
    Hasten: Leaning(1, "speed"),
    GiveHealth: Leaning(2, "heal"),
    Raze: Leaning(whom=Whom.CROWD),
}
_ALL_ITS_HEALTH = 12
_AN_INCH = 0.4
_A_RECRUIT = 4


def _always(step: Step, reading: Reading) -> Leaning:
    return next(_ALWAYS[each] for each in type(step).__mro__ if each in _ALWAYS)


for _step in _ALWAYS:
    leaning.register(_step, _always)


@leaning.register
def _attack(step: Attack, reading: Reading) -> Leaning:
    force = max(0.5, 2.5 + (usually(step.bonus) + step.damage) / 2) + ("poison" in step.tags)
    return Leaning(0 if step.harmless else -force)


@leaning.register
def _taking_health(step: Damage | Lose, reading: Reading) -> Leaning:
    return Leaning(-min(max(0, usually(step.damage if isinstance(step, Damage) else step.lose)), _ALL_ITS_HEALTH))


@leaning.register
def _pay(step: Pay, reading: Reading) -> Leaning:
    return Leaning(-max(0, usually(step.pay)), whom=Whom.BEARER)


@leaning.register
def _heal(step: Heal, reading: Reading) -> Leaning:
    return Leaning(min(max(0, usually(step.heal)), _ALL_ITS_HEALTH / 2), "heal")


@leaning.register
def _changing_damage(step: Soak | ReduceDamage | AddDamage, reading: Reading) -> Leaning:
    amount = step.soak / 2 if isinstance(step, Soak) else usually(step.amount)
    return Leaning(-amount if isinstance(step, AddDamage) else amount)


@leaning.register
def _reroll(step: Reroll, reading: Reading) -> Leaning:
    return Leaning(-1 if step.keep == "worse" else 1)


@leaning.register
def _push(step: Push, reading: Reading) -> Leaning:
    return Leaning(-_AN_INCH * min(max(0, usually(step.push)), 10))


@leaning.register
def _teleport(step: Teleport, reading: Reading) -> Leaning:
    profile = reading.entry.profile
    if step.teleport.rolls or profile.get("target") == "enemy":
        return Leaning(-1)
    moves_a_token = profile.get("moves_treasure") or profile.get("target") == "treasure"
    return Leaning(5, "speed") if profile.get("to") == "landing" and not moves_a_token else Leaning()


@leaning.register
def _dispel(step: Dispel, reading: Reading) -> Leaning:
    return Leaning(3, "cancel", Whom.BEARER) if step.which == "chosen" else Leaning()


@leaning.register
def _summon(step: Summon, reading: Reading) -> Leaning:
    """A wild creature is some use where it can be put among the enemy, and a menace beside its maker."""
    might = _might(step.creature, reading)
    if not is_loyal(step):
        might *= 0.6 if reading.entry.profile.get("target", "nothing") != "nothing" else -1
    return Leaning(might, "summon", Whom.BEARER)


@leaning.register
def _transform(step: Transform, reading: Reading) -> Leaning:
    return Leaning(2 * (_might(step.creature, reading) - _A_RECRUIT))


@leaning.register
def _cast(step: Cast, reading: Reading) -> Leaning:
    if reading.second_hand:
        return Leaning()
    shown = shown_by_steps(Reading(reading.content, reading.content[step.spell], second_hand=True))
    profile = aim_of(reading.content, step.spell)
    tactic, worth = profile.tactic or shown.tactic, profile.worth or shown.worth
    if tactic in HOSTILE:
        return Leaning(-worth, whom=Whom.CROWD if step.at or tactic != "harm" else None)
    return Leaning(worth, tactic, Whom.BEARER if tactic in ("summon", "cancel") else None) if tactic else Leaning()


def is_loyal(step: Summon) -> bool:
    """Whether the new figure will fight for its maker."""
    return step.loyal or any(isinstance(each, Giving) and each.joins == "bearer" for each in within_nodes(step.do))


def _might(creature: str, reading: Reading) -> float:
    if creature in (CHOSEN, DOUBLE):
        return _A_RECRUIT
    stats = make_figure(reading.content, reading.content[creature]).stats
    edge = 0.6 * (stats["fight"] - 2) + 0.3 * (stats["armour"] - 10) + 0.2 * (stats["health"] - 10)
    return max(1, _A_RECRUIT + edge)

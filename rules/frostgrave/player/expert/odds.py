"""What an attack can be expected to do, and what that is worth."""

from functools import lru_cache
from typing import NamedTuple

from rules.frostgrave.battle.damage import CRITICAL_DAMAGE
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.figures import WOUNDED_AT
from rules.frostgrave.player.expert.combatants import Combatant


class Toll(NamedTuple):
    """The chances that an attack hits, newly wounds or fells its target; and the mean damage that is survived."""

    hitting: float = 0
    wounding: float = 0
    felling: float = 0
    damage: float = 0

    def cost_to(self, target: Combatant) -> float:
        return self.felling * target.life + self.wounding * target.wound + self.damage * target.health_point


@lru_cache(maxsize=4096)
def toll(lead: float, excess: float, health: int, *, criticals: bool, melee: bool = False) -> Toll:
    """`lead` is the attacker's bonus less the target's, and `excess` the damage of a hit less the attacker's die."""
    blows = []
    for face in range(1, D20 + 1):
        critical = criticals and face == D20
        beaten = D20 - 1 + melee if critical else min(max(face + lead - 1 + melee, 0), D20 - criticals)
        blow = sure_toll(max(0, face + excess) + CRITICAL_DAMAGE * critical, health)
        blows.append([part * beaten / D20**2 for part in blow])
    return Toll(*map(sum, zip(*blows, strict=True)))


def sure_toll(damage: float, health: int) -> Toll:
    if damage >= health:
        return Toll(hitting=1, felling=1)
    return Toll(hitting=1, wounding=health - damage <= WOUNDED_AT < health, damage=damage)


def shot(target: Combatant, bonus: float, damage: float, shelter: float, *, criticals: bool, magic: bool) -> Toll:
    if target.needs_magic and not magic:
        return Toll()
    return toll(bonus - target.fight - shelter, bonus + damage - target.armour, target.health, criticals=criticals)


def blow(attacker: Combatant, target: Combatant, support: int, *, criticals: bool) -> Toll:
    """One side of a round of combat. `support` is the attacker's bonus for numbers, or if negative the target's."""
    excess = attacker.fight + max(0, support) + attacker.damage - target.armour
    struck = toll(attacker.fight + support - target.fight, excess, target.health, criticals=criticals, melee=True)
    return Toll(struck.hitting) if attacker.harmless or (target.needs_magic and not attacker.magical) else struck

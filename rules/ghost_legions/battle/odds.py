"""Exact chances of volleys and melees."""

from collections import defaultdict
from collections.abc import Iterable
from math import comb

from rules.core.content.entries import Content
from rules.ghost_legions.battle.melee import ATTACKER_NEEDS, DEFENDER_NEEDS, Fighter, attacker_wins
from rules.ghost_legions.battle.shooting import Aim, dice_for
from rules.ghost_legions.profiles import Weapon


def chance_of(needs: int) -> float:
    """The chance that one die shows `needs` or more."""
    return min(6, max(0, 7 - needs)) / 6


def successes(dice: int, needs: int) -> list[float]:
    """The chance of each number of dice that show `needs` or more."""
    chance = chance_of(needs)
    return [comb(dice, count) * chance**count * (1 - chance) ** (dice - count) for count in range(dice + 1)]


def volley_odds(content: Content, aim: Aim, aps: Iterable[int], bonus: float = 0) -> dict[int, float]:
    """The chance of each number of hits, where each of `aps` is as likely to be spent as any other."""
    spends = list(aps)
    pools: dict[int, float] = defaultdict(float)
    for power, chance in _power_odds(content, aim).items():
        for ap in spends:
            pools[dice_for(power + bonus, ap)] += chance / len(spends)
    odds: dict[int, float] = defaultdict(float)
    for dice, chance in pools.items():
        for hits, share in enumerate(successes(dice, aim.needs(content))):
            odds[hits] += chance * share
    return dict(sorted(odds.items()))


def melee_odds(attacker: Fighter, defender: Fighter, *, fresh_hits: bool) -> float:
    """The chance that the attacker wins."""
    blows = successes(defender.dice_against(attacker), DEFENDER_NEEDS)
    return sum(
        one * other
        for dealt, one in enumerate(successes(attacker.dice_against(defender), ATTACKER_NEEDS))
        for taken, other in enumerate(blows)
        if attacker_wins(attacker, defender, dealt, taken, fresh_hits=fresh_hits)
    )


def _power_odds(content: Content, aim: Aim) -> dict[int, float]:
    odds = {0: 1.0}
    for item, count in aim.weapons.items():
        weapon = content.profile(item, Weapon)
        power = weapon.power(armoured=aim.armoured)
        faces = range(1, power + 1) if weapon.rolled else (power,)
        for _ in range(count):
            before, odds = odds, defaultdict(float)
            for total, chance in before.items():
                for face in faces:
                    odds[total + face] += chance / len(faces)
    return odds

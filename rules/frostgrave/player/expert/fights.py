"""What a fight is worth: one round of it, and starting or joining one."""

from rules.frostgrave.battle.melee import net_support
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.odds import Toll, blow
from rules.frostgrave.player.expert.survey import Survey

_REPLY = 0.6
"""How much the next round counts, which is fought when the enemy activates."""
_ESCAPING = 0.5
"""An enemy that wants to get away will have a try of its own anyway."""
_BREAKING_FREE = 6.0
"""The worth of beating whatever roots a figure to the spot."""


def exchange(survey: Survey, own: Combatant, foe: Combatant, support: int = 0) -> tuple[Toll, Toll]:
    """What a figure deals and takes in one round."""
    criticals = survey.criticals
    return blow(own, foe, support, criticals=criticals), blow(foe, own, -support, criticals=criticals)


def balance(survey: Survey, own: Combatant, foe: Combatant, support: int) -> float:
    dealt, taken = exchange(survey, own, foe, support)
    return dealt.cost_to(foe) - weights.OWN_LOSSES * survey.caution * taken.cost_to(own)


def round_worth(survey: Survey, own: Combatant, foe: Combatant, elsewhere: float) -> float:
    """Striking an enemy in contact. Whoever wins may push itself free, to gain whatever it could `elsewhere`."""
    support = _support(survey, own, foe)
    dealt, taken = exchange(survey, own, foe, support)
    release = max(0, own.freedom + elsewhere - foe.freedom) if own.move else _BREAKING_FREE
    if own.carrying and survey.ground.to_the_edge[survey.places([own]).cells[0]] <= own.move * (own.actions > 1):
        release = own.stake
    escape = max(0, foe.freedom - own.freedom) * (_REPLY if survey.has_acted(foe) else 1) * (1 - taken.felling)
    freed = dealt.hitting * release + dealt.felling * min(own.freedom, foe.freedom)
    return weights.HASTE * balance(survey, own, foe, support) + freed - taken.hitting * _ESCAPING * escape


def would_hold_on(survey: Survey, own: Combatant, foe: Combatant, elsewhere: float) -> bool:
    """Whether, after winning a round, a figure does better to stay in the fight than to push."""
    return foe.freedom + balance(survey, own, foe, _support(survey, own, foe)) / 2 >= own.freedom + elsewhere


def charge_worth(
    survey: Survey, own: Combatant, foe: Combatant, menace: float, backup: list[Combatant], *, striking: bool
) -> float:
    """Moving into contact, with or without an action left to strike. That keeps the enemy from its `menace`.

    Friends who are there already and have yet to strike may finish the job, so only what this figure adds is counted.
    """
    support, allies = _support(survey, own, foe), _allies(survey, own, foe)
    worth, standing = 0.0, 1.0
    for ally in allies:
        alone = _support(survey, ally, foe)
        rounds = _REPLY / len(allies) + (not survey.has_acted(ally))
        helped = balance(survey, ally, foe, alone + net_support(1, 0)) - balance(survey, ally, foe, alone)
        worth += standing * rounds * helped
        standing *= 1 if survey.has_acted(ally) else 1 - exchange(survey, ally, foe, alone)[0].felling
    each_round = balance(survey, own, foe, support)
    dealt, taken = exchange(survey, own, foe, support)
    worth += standing * striking * each_round
    standing *= 1 - striking * (dealt.felling + taken.felling)
    if not foe.engaged_with:
        for count, friend in enumerate(sorted(backup, key=lambda each: -each.brawn)[:2], 1):
            worth += standing * weights.BACKUP**count * max(0, balance(survey, friend, foe, net_support(count, 0)))
    holding = 0 if foe.engaged_with else foe.freedom + _REPLY * each_round
    return worth + standing * (holding - own.freedom) + menace * (1 - striking * taken.felling)


def _allies(survey: Survey, own: Combatant, foe: Combatant) -> list[Combatant]:
    """The friends who are fighting this enemy and nobody else."""
    return [each for each in survey.friends if each.id != own.id and each.engaged_with == (foe.id,)]


def _support(survey: Survey, own: Combatant, foe: Combatant) -> int:
    ours = len(_allies(survey, own, foe))
    theirs = sum(each.id != foe.id and each.engaged_with == (own.id,) for each in survey.foes)
    return net_support(ours, theirs) - net_support(theirs, ours)

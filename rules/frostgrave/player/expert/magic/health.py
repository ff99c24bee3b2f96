"""What the steps that take or restore Health are worth."""

from dataclasses import replace

from rules.frostgrave.battle.damage import SAFE_FALL
from rules.frostgrave.effects.attacks import Attack, Fight
from rules.frostgrave.effects.health import GiveHealth, Heal, TakingHealth
from rules.frostgrave.effects.moving import Fall
from rules.frostgrave.effects.selections import SHOT_TARGET
from rules.frostgrave.effects.stat_rolls import Pay
from rules.frostgrave.figures import WOUNDED_AT
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant, Missile
from rules.frostgrave.player.expert.deeds import shot_worth
from rules.frostgrave.player.expert.fights import round_worth
from rules.frostgrave.player.expert.magic.casting import Deal
from rules.frostgrave.player.expert.odds import shot, sure_toll

_POISON = 1.3
_AN_ACTION = 2.0
"""A figure that is no longer wounded has its second one back."""


def attack(step: Attack, deal: Deal) -> float:
    casting, scope, victim = deal
    if step.harmless:
        return 0
    bonus, magic, venom = step.bonus.number(scope), "magic" in step.tags, _POISON if "poison" in step.tags else 1
    if step.singles_out or step.to == SHOT_TARGET or step.strays_from(scope, victim.piece):
        missile = Missile(bonus, step.damage, casting.range)
        return venom * shot_worth(casting.survey, casting.user, victim, missile, magic=magic)
    hit = shot(victim, bonus, step.damage, 0, criticals=casting.survey.criticals, magic=magic)
    return venom * deal.loss(hit.cost_to(victim))


def fight(step: Fight, deal: Deal) -> float:
    casting, user = deal.casting, deal.casting.user
    boost = sum(each.add for each in deal.scope.held.entry.modify if each.value == "fight")
    fights = step.by.first(deal.scope) is user.piece and not casting.survey.is_friend(deal.figure)
    return round_worth(casting.survey, replace(user, fight=user.fight + boost), deal.figure, 0) if fights else 0


def take_health(step: TakingHealth | Pay, deal: Deal) -> float:
    figure = deal.figure
    amount = step.pay.number(deal.scope) if isinstance(step, Pay) else step.amount_for(deal.scope, figure.piece)
    if amount <= 0:
        return 0
    return deal.loss(
        self_harm(figure, amount) if figure is deal.casting.user else sure_toll(amount, figure.health).cost_to(figure)
    )


def fall(step: Fall, deal: Deal) -> float:
    figure, height = deal.figure, deal.figure.piece.body.position.z
    return deal.loss(sure_toll(int(1.5 * height), figure.health).cost_to(figure)) if height > SAFE_FALL else 0


def heal(step: Heal, deal: Deal) -> float:
    return -deal.loss(_cure(deal.figure, step.amount_for(deal.scope, deal.figure.piece)))


def give_health(step: GiveHealth, deal: Deal) -> float:
    user, patient = deal.casting.user, deal.figure
    amount = min(step.most.whole(deal.scope), user.health - 1, patient.full_health - patient.health)
    return -deal.loss(_cure(patient, amount)) - self_harm(user, amount) if amount > 0 else 0


def self_harm(user: Combatant, damage: float) -> float:
    harm = sure_toll(damage, user.health)
    return harm._replace(damage=weights.EMPOWERING * harm.damage).cost_to(user)


def _cure(patient: Combatant, amount: float) -> float:
    gain = max(0, min(amount, patient.full_health - patient.health))
    recovers = patient.wounded and patient.health + gain > WOUNDED_AT
    return gain * patient.health_point + recovers * (patient.wound + _AN_ACTION)

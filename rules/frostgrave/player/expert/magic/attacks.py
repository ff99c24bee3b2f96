"""Magic that takes or restores Health."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.core.geometry.space import Body
from rules.frostgrave.battle.contact import can_see, near
from rules.frostgrave.figures import WOUNDED_AT
from rules.frostgrave.magic.line_of_fire import caught
from rules.frostgrave.player.expert.combatants import Combatant, Missile
from rules.frostgrave.player.expert.deeds import shot_worth, signed
from rules.frostgrave.player.expert.fights import round_worth
from rules.frostgrave.player.expert.magic.casting import Appraiser, Casting, Prospect
from rules.frostgrave.player.expert.odds import shot, sure_toll

_POISON = 1.3
_USUAL_SHORTFALL = 7
_LEAST_TO_HEAL = 2
_AN_ACTION = 2.0
"""A figure that is no longer wounded has its second one back."""


def bolt(casting: Casting) -> Iterator[Prospect]:
    tags = casting.working.args.get("tags")
    venom = _POISON if isinstance(tags, list) and "poison" in tags else 1
    for foe in casting.targets(casting.survey.foes):
        yield casting.at(foe, venom * _shot_at(casting, foe))


def volley(casting: Casting) -> Iterator[Prospect]:
    around = [each for each in _within(casting, casting.user.piece.body) if not casting.survey.is_friend(each)]
    seen = [foe for foe in around if can_see(casting.view, casting.user.piece, foe.piece)]
    yield Prospect(sum(_shot_at(casting, foe) for foe in seen))


def burst(casting: Casting) -> Iterator[Prospect]:
    around = _within(casting, casting.user.piece.body)
    yield Prospect(_attacks_on(casting, (each for each in around if each is not casting.user)))


def blast(casting: Casting) -> Iterator[Prospect]:
    survey = casting.survey
    for foe in casting.near(survey.foes) if casting.profile.target == "point" else casting.targets(survey.foes):
        centre = _centre(casting, foe)
        victims = (survey.by_id[piece.id] for piece in caught(casting.view, centre, casting.number("radius")))
        yield Prospect(_attacks_on(casting, victims), foe.piece, mark=centre)


def tear(casting: Casting) -> Iterator[Prospect]:
    def loss(victim: Combatant) -> float:
        damage = casting.to_resist if casting.view.has(victim.piece, "demon") else casting.number("damage")
        return _unless_resisted(casting, victim, damage)

    for foe in casting.near(casting.survey.foes):
        centre = _centre(casting, foe)
        yield Prospect(sum(map(loss, _within(casting, centre))), foe.piece, mark=centre)


def unmake(casting: Casting) -> Iterator[Prospect]:
    def loss(victim: Combatant) -> float:
        doomed = victim.will <= casting.number("weakest")
        return _unless_resisted(casting, victim, victim.health if doomed else 3 * _USUAL_SHORTFALL)

    view, everyone = casting.view, casting.survey.by_id.values()
    if isinstance(sort := casting.working.args.get("every"), str):
        marked = [each for each in everyone if view.has(each.piece, sort)]
        yield Prospect(sum(loss(each) for each in marked if can_see(view, casting.user.piece, each.piece)))
    else:
        yield from (casting.at(foe, loss(foe)) for foe in casting.targets(casting.survey.foes))


def slay(casting: Casting) -> Iterator[Prospect]:
    for foe in casting.targets(casting.survey.foes):
        # Anyone may spend all but the last of their Health to resist.
        saved = casting.sticks(foe) - (felled := casting.sticks(foe, foe.health - 1))
        yield casting.at(foe, felled * foe.life + saved * sure_toll(foe.health // 2, foe.health).cost_to(foe))


def leech(casting: Casting) -> Iterator[Prospect]:
    amount = casting.number("amount")
    for foe in casting.targets(casting.survey.foes):
        yield casting.at(
            foe, _unless_resisted(casting, foe, amount) + casting.sticks(foe) * _cure(casting.user, amount)
        )


def fight_at_once(casting: Casting) -> Iterator[Prospect]:
    user, survey = casting.user, casting.survey
    boosted = replace(user, fight=user.fight + sum(each.add for each in casting.entry.modify if each.value == "fight"))
    for foe in casting.targets(survey.by_id[each] for each in user.engaged_with):
        yield casting.at(foe, round_worth(survey, boosted, foe, 0))


def mend(casting: Casting) -> Iterator[Prospect]:
    amount = casting.number("amount") or casting.to_resist / casting.number("divisor")
    hurt = [each for each in casting.survey.friends if each.full_health - each.health >= _LEAST_TO_HEAL]
    for friend in casting.targets(hurt):
        yield casting.at(friend, _cure(friend, amount))


def _cure(patient: Combatant, amount: float) -> float:
    gain = min(amount, patient.full_health - patient.health)
    recovers = patient.wounded and patient.health + gain > WOUNDED_AT
    return gain * patient.health_point + recovers * (patient.wound + _AN_ACTION)


def _shot_at(casting: Casting, foe: Combatant) -> float:
    missile = Missile(casting.number("bonus"), casting.number("damage"), casting.range)
    return shot_worth(casting.survey, casting.user, foe, missile, magic=casting.is_magic)


def _attacks_on(casting: Casting, victims: Iterable[Combatant]) -> float:
    survey, bonus = casting.survey, casting.number("bonus")
    hits = ((each, shot(each, bonus, 0, 0, criticals=survey.criticals, magic=casting.is_magic)) for each in victims)
    return sum(signed(survey, each, hit.cost_to(each)) for each, hit in hits)


def _unless_resisted(casting: Casting, victim: Combatant, damage: float) -> float:
    return signed(casting.survey, victim, casting.sticks(victim) * sure_toll(damage, victim.health).cost_to(victim))


def _centre(casting: Casting, foe: Combatant) -> Body:
    return foe.piece.body._replace(radius=0) if casting.profile.target == "point" else foe.piece.body


def _within(casting: Casting, centre: Body) -> list[Combatant]:
    return [casting.survey.by_id[piece.id] for piece in near(casting.view, centre, casting.number("radius"))]


APPRAISERS: dict[str, Appraiser] = {
    "bolt": bolt,
    "hurl-comet": bolt,
    "sound-wave": bolt,
    "volley": volley,
    "burst": burst,
    "blast": blast,
    "tear": tear,
    "unmake": unmake,
    "slay": slay,
    "leech": leech,
    "fight-at-once": fight_at_once,
    "mend": mend,
    "mend-by-roll": mend,
}

"""Spending Experience and Arcana between Incidents, by choice or sensibly."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.content.entries import Content, Entry
from rules.nightmares.profiles import ESOTERICA, Purchase, Weapon
from rules.nightmares.rosters.legality import MOST_WORN, carried
from rules.nightmares.rosters.recruits import skills_of
from rules.nightmares.state import Crew, Hunter

CURRENCY = {"advance": "experience", "upgrade": "arcana"}
MOST_DAMAGE = 3
_TYPICAL_EXPERIENCE, _TYPICAL_ARCANA = 11, 6
"""What the sensible player brings home from one Incident."""
_INCIDENTS_PER_SCAR = 3
_PRIZED_SKILLS = ("marksman", "bar-brawler", "arcane-dominion")
_PREFERRED = ("second-skill", "second-chance", "fleet", "honed-weapon", "relic-charge", "two-esoterica")


class PurchaseOrder(NamedTuple):
    """One thing to buy. `choices` are the skill, the weapon or the two tokens that it names."""

    entry: Entry
    hunter: Hunter
    choices: tuple[str, ...] = ()


def choices_for(content: Content, purchase: Purchase, hunter: Hunter) -> list[str]:
    """What a buyer may name for a purchase, best first."""
    if purchase.choose == "skill":
        unlearned = [skill.id for skill in skills_of(content, hunter.calling) if skill.id not in hunter.skills]
        return sorted(unlearned, key=lambda skill: skill not in _PRIZED_SKILLS) if len(hunter.skills) == 1 else []
    if purchase.choose == "weapon":
        weapons = {each: content.profile(each, Weapon) for each in carried(content, hunter, "weapon")}
        return [each for each, weapon in weapons.items() if weapon.damage + hunter.honed.get(each, 0) < MOST_DAMAGE]
    return [entry.id for entry in content.of_kind(ESOTERICA)] if purchase.choose else []


def suits(content: Content, entry: Entry, hunter: Hunter) -> bool:
    purchase = content.profile(entry.id, Purchase)
    if hunter.fallen or purchase.calling not in (None, hunter.calling):
        return False
    return not purchase.choose or bool(choices_for(content, purchase, hunter))


def funds(crew: Crew, entry: Entry) -> int:
    return int(getattr(crew, CURRENCY[entry.kind]))


def buy(content: Content, crew: Crew, order: PurchaseOrder) -> None:
    entry, hunter, choices = order
    purchase = content.profile(entry.id, Purchase)
    setattr(crew, CURRENCY[entry.kind], funds(crew, entry) - purchase.cost)
    if purchase.choose == "skill":
        hunter.skills += choices
    elif purchase.choose == "weapon":
        hunter.honed[choices[0]] = hunter.honed.get(choices[0], 0) + 1
    elif purchase.choose == ESOTERICA:
        room = max(0, MOST_WORN - len(carried(content, hunter, ESOTERICA)))
        hunter.kit += choices[:room]
        crew.stash += choices[room:]
    else:
        hunter.perks.append(entry.id)


def sensible_orders(content: Content, crew: Crew) -> Iterator[PurchaseOrder]:
    """What the crew can afford, best first. Purchases are spread round the Hunters."""
    entries = [content[each] for each in _PREFERRED if each in content]
    orders = []
    for rank, entry in enumerate(entries):
        purchase = content.profile(entry.id, Purchase)
        for hunter in crew.hunters if purchase.cost <= funds(crew, entry) else ():
            if suits(content, entry, hunter):
                owned = sum(hunter.honed.values()) if purchase.choose == "weapon" else hunter.perks.count(entry.id)
                first = choices_for(content, purchase, hunter)[:1] * (2 if purchase.choose == ESOTERICA else 1)
                orders.append(((owned, rank), PurchaseOrder(entry, hunter, tuple(first))))
    return (order for _, order in sorted(orders, key=lambda pair: pair[0]))


def advance_new_crew(content: Content, crew: Crew, incidents: int) -> None:
    """Advance a new crew as that many ordinary Incidents would have, for better and for worse."""
    rows = zip(content.of_kind("dark-secret"), content.of_kind("odd-touch"), strict=False)
    for hunter, (secret, touch) in zip(crew.hunters[: incidents // _INCIDENTS_PER_SCAR], rows, strict=False):
        hunter.scars, hunter.favors = [secret.id, touch.id], []
    crew.experience += _TYPICAL_EXPERIENCE * incidents
    crew.arcana += _TYPICAL_ARCANA * incidents
    while order := next(sensible_orders(content, crew), None):
        buy(content, crew, order)

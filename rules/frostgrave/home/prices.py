"""What things cost a warband, and what they fetch."""

from rules.frostgrave.home.household import Household
from rules.frostgrave.profiles import InjuryProfile, ItemProfile
from rules.frostgrave.rosters.borne import injuries
from rules.frostgrave.rosters.vault import GRIMOIRE, is_drained, listed_gold
from rules.frostgrave.rosters.warband import LEVEL, Item, Member

_TREATMENT = 150


def sale_price(home: Household, item: Item) -> int | None:
    """What an item sells for, or None if nobody will buy it."""
    warband, content = home.warband, home.content
    gold = listed_gold(item, content, "sale")
    if gold is None or is_drained(item, content) or (item.id == GRIMOIRE and item.spell not in warband.spells):
        return None
    if teaches := content.profile(item.id, ItemProfile).teaches:
        school, each = teaches
        gold = max(0, gold - each * sum(content[spell].profile.get("school") == school for spell in warband.spells))
    return max(0, home.value("sale-price", gold, item=item))


def buying_price(home: Household, item: Item, listed: int) -> int:
    return max(0, home.value("price", listed, item=item))


def treatment_fee(home: Household) -> int:
    return max(0, home.value("treatment", _TREATMENT))


def level_cost(home: Household) -> int:
    return max(1, home.value("level-cost", LEVEL))


def upkeep(home: Household, member: Member) -> int | None:
    """The fee to hold off a member's injuries for a game, or None if it has nothing to hold off."""
    hurts = injuries(member, home.content)
    fees = [
        scale[min(hurts.count(each), len(scale)) - 1]
        for each in set(hurts)
        if (scale := home.content.profile(each, InjuryProfile).upkeep)
    ]
    return max(0, home.value("upkeep", sum(fees), member)) if fees and not member.salved else None

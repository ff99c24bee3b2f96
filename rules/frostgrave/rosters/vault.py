"""Naming, valuing and moving the things that a warband owns."""

from collections.abc import Iterable

from rules.core.content.entries import Content
from rules.core.model.names import slug
from rules.frostgrave.profiles import ItemProfile
from rules.frostgrave.rosters.base_perks import perks
from rules.frostgrave.rosters.carrying import SLOTS
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.warband import Item, Member, Warband

GRIMOIRE, SCROLL = "grimoire", "scroll"


def keyed(items: Iterable[Item]) -> dict[str, Item]:
    """Each distinct item, under a word that can stand for it in an order."""
    return {_key(item): item for item in items}


def _key(item: Item) -> str:
    parts = (item.id, item.spell and f"of-{item.spell}", slug(item.detail), item.spent and f"used-{item.spent}")
    return "-".join(part for part in parts if part)


def labelled(items: Iterable[Item], content: Content) -> dict[str, str]:
    return {key: item_name(item, content) for key, item in keyed(items).items()}


def listed_gold(item: Item, content: Content, field: str) -> int | None:
    """An item's listed gold, read loosely, since a vault may hold things that are only there to look up."""
    gold = content[item.id].profile.get(field)
    return gold if isinstance(gold, int) else None


def shop_price(item: Item, content: Content) -> int | None:
    """An item's price in the shop, or None if it can only be found."""
    rare = item.id == GRIMOIRE and item.spell and content[item.spell].profile.get("found_only")
    return None if rare else listed_gold(item, content, "price")


def is_drained(item: Item, content: Content) -> bool:
    uses = content[item.id].uses
    return uses is not None and item.spent >= uses


def sale_price(item: Item, warband: Warband, content: Content) -> int | None:
    """What an item sells for, or None if nobody will buy it."""
    gold = listed_gold(item, content, "sale")
    if gold is None or is_drained(item, content) or (item.id == GRIMOIRE and item.spell not in warband.spells):
        return None
    if teaches := content.profile(item.id, ItemProfile).teaches:
        school, each = teaches
        gold = max(0, gold - each * sum(content[spell].profile.get("school") == school for spell in warband.spells))
    named = content[item.spell].profile.get("school") if item.spell else None
    bonuses = [perk for _, perk in perks(warband, content) if not perk.sale_schools or named in perk.sale_schools]
    return gold + sum(perk.sale_bonus.get(item.id, 0) for perk in bonuses)


def valuables(member: Member, content: Content) -> list[Item]:
    """A member's items, all but the ordinary gear that is replaced free, dearest first."""
    items = [item for item in member.items if content[item.id].kind != "gear" or worth(item, content)]
    return sorted(items, key=lambda item: -worth(item, content))


def worth(item: Item, content: Content) -> int:
    listed = listed_gold(item, content, "price") or listed_gold(item, content, "sale") or 0
    return 0 if is_drained(item, content) else listed


def grimoires(warband: Warband) -> list[str]:
    return [item.spell for item in warband.vault if item.id == GRIMOIRE and item.spell]


def hand_over(member: Member, item: Item, content: Content) -> None:
    """Give a member an item. A magic weapon takes the place of the ordinary one."""
    if (ordinary := _ordinary(item, content)) and ordinary in member.items:
        member.items.remove(ordinary)
    member.items.append(item)


def take_from(member: Member, item: Item, content: Content) -> None:
    """Take an item from a member. An ordinary weapon takes the place of a magic one. A soldier has its own already."""
    member.items.remove(item)
    if (ordinary := _ordinary(item, content)) and member.profile in SLOTS and ordinary not in member.items:
        member.items.append(ordinary)


def _ordinary(item: Item, content: Content) -> Item | None:
    gear = content[item.id].profile.get("replaces")
    return Item(id=gear) if isinstance(gear, str) else None

"""Naming, valuing and moving the things that a warband owns."""

from collections.abc import Iterable

from rules.core.content.entries import Content, Entry
from rules.core.model.names import slug
from rules.frostgrave.rosters.catalogue import item_name, playable
from rules.frostgrave.rosters.warband import SLOTS, Item, Member, Warband

GRIMOIRE, SCROLL = "grimoire", "scroll"
AMMUNITION, ANYTHING = "ammunition", "item"

_ENCHANTED_STATS = ("fight", "shoot", "armour")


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


def sorts_of(item: Item, content: Content) -> set[str]:
    """Every word by which a limit, a container or a condition can mean an item."""
    entry = content[item.id]
    words = (ANYTHING, entry.id, entry.kind, entry.profile.get("replaces"), entry.profile.get("sort"))
    return {str(word) for word in (*words, AMMUNITION if entry.profile.get("ammunition") else None) if word}


def enchanted_form(gear: str, content: Content) -> Entry | None:
    versions = (entry for entry in playable(content, "item") if entry.profile.get("replaces") == gear)
    return next((entry for entry in versions if any(each.value in _ENCHANTED_STATS for each in entry.modify)), None)

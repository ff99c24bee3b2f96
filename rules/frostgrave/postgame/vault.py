"""Naming, valuing and moving the things that a warband owns."""

from collections.abc import Iterable

from rules.core.content import Content
from rules.core.names import slug
from rules.frostgrave.warbands.catalogue import item_name
from rules.frostgrave.warbands.home import perks
from rules.frostgrave.warbands.legality import SLOTS
from rules.frostgrave.warbands.warband import Item, Member, Warband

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
    """Read loosely, since a vault may hold things that are only there to look up."""
    gold = content[item.id].profile.get(field)
    return gold if isinstance(gold, int) else None


def sale_price(item: Item, warband: Warband, content: Content) -> int | None:
    """None if nobody will buy it."""
    gold = listed_gold(item, content, "sale")
    if gold is None or (item.id == GRIMOIRE and item.spell not in warband.spells):
        return None
    return gold + sum(perk.sale_bonus.get(item.id, 0) for _, perk in perks(warband, content))


def valuables(member: Member, content: Content) -> list[Item]:
    """All but its ordinary gear, dearest first."""
    items = [item for item in member.items if content[item.id].kind != "gear"]
    return sorted(items, key=lambda item: -worth(item, content))


def worth(item: Item, content: Content) -> int:
    return listed_gold(item, content, "price") or listed_gold(item, content, "sale") or 0


def grimoires(warband: Warband) -> list[str]:
    return [item.spell for item in warband.vault if item.id == GRIMOIRE and item.spell]


def hand_over(member: Member, item: Item, content: Content) -> None:
    """A magic weapon takes the place of the ordinary one."""
    if (ordinary := _ordinary(item, content)) and ordinary in member.items:
        member.items.remove(ordinary)
    member.items.append(item)


def take_from(member: Member, item: Item, content: Content) -> None:
    """An ordinary weapon takes the place of a magic one. A soldier has its own already."""
    member.items.remove(item)
    if (ordinary := _ordinary(item, content)) and member.profile in SLOTS and ordinary not in member.items:
        member.items.append(ordinary)


def _ordinary(item: Item, content: Content) -> Item | None:
    gear = content[item.id].profile.get("replaces")
    return Item(id=gear) if isinstance(gear, str) else None

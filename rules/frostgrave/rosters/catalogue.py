"""What a warband can be built from, and what it costs."""

from collections.abc import Iterable
from itertools import count

from rules.core.content.entries import Content, Entry, Level
from rules.frostgrave.profiles import FigureProfile, GearProfile, ItemProfile, SpellProfile
from rules.frostgrave.rosters.books import CORE_ONLY, SupplementOptions
from rules.frostgrave.rosters.warband import Item, Member, Warband


def playable(content: Content, *kinds: str, options: SupplementOptions = CORE_ONLY) -> list[Entry]:
    """What can be hired, bought or learnt from the books in use."""
    offered = [entry for entry in known(content, *kinds) if options.allows(entry)]
    return [entry for entry in offered if entry.profile.get("for_hire", True) and not entry.profile.get("issued")]


def known(content: Content, *kinds: str) -> list[Entry]:
    """The entries of any book that a game can use, leaving out those that are only there to look up."""
    return [entry for kind in kinds for entry in content.of_kind(kind) if entry.level in (Level.AUTO, Level.PROMPTED)]


def spells_of(content: Content, school: str, options: SupplementOptions = CORE_ONLY) -> list[Entry]:
    spells = playable(content, "spell", options=options)
    return [spell for spell in spells if content.profile(spell.id, SpellProfile).school == school]


def schools_in_use(content: Content, options: SupplementOptions) -> list[str]:
    """The schools whose spells a new wizard may start with, including lost ones to which nobody can belong."""
    return [school.id for school in content.of_kind("school") if options.allows(school)]


def ordinary_form(item: Item, content: Content) -> str | None:
    """The ordinary gear that an item is, or is a magic version of."""
    return item.id if content[item.id].kind == "gear" else content.profile(item.id, ItemProfile).replaces


def slots_taken(item: Item, content: Content) -> int:
    gear, own = ordinary_form(item, content), content[item.id].profile.get("slots")
    if isinstance(own, int):
        return own
    return content.profile(gear, GearProfile).slots if gear else 1


def price(item: Item, content: Content) -> int | None:
    """An item's price, or None if it is never for sale."""
    if content[item.id].kind == "gear":
        return content.profile(item.id, GearProfile).price
    return content.profile(item.id, ItemProfile).price


def item_name(item: Item, content: Content) -> str:
    name = content[item.id].name
    if item.spell:
        name = content.word("frostgrave.item-of-spell", item=name, spell=content[item.spell].name)
    return f"{name} {item.detail}" if item.detail else name


def spell_name(content: Content, entry_id: str, *, scroll: bool) -> str:
    name = content[entry_id].name
    return content.word("frostgrave.scroll-of", spell=name) if scroll else name


def cost(warband: Warband, content: Content) -> int:
    hire = sum(content.profile(member.profile, FigureProfile).cost or 0 for member in warband.members)
    return hire + sum(price(item, content) or 0 for member in warband.members for item in member.items)


def recruit(entry: Entry, others: Iterable[Member], name: str = "", items: Iterable[Item] = ()) -> Member:
    """A new member. With no name, it is called by its type, and numbered if that is taken."""
    taken = {member.name for member in others}
    names = (entry.name if number == 1 else f"{entry.name} {number}" for number in count(1))
    return Member(name=name or next(each for each in names if each not in taken), profile=entry.id, items=list(items))

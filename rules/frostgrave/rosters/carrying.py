"""What one figure may carry and wear."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.core.content.entries import Content
from rules.frostgrave.profiles import Carried, FigureProfile, GearProfile, ItemProfile
from rules.frostgrave.rosters.base_perks import borne
from rules.frostgrave.rosters.catalogue import ordinary_form, slots_taken
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.warband import CAPTAIN, Item, Member

RING = "ring"
SLOTS = {"wizard": 5, "apprentice": 4, CAPTAIN: 5}
"""Those who choose their own gear."""

_AMMUNITION, _LONG_GUN, _SUIT, _ANYTHING = "ammunition", "long-gun", "armour", "item"
_SUITS = frozenset(("light-armour", "heavy-armour", _SUIT))


def gear_problems(member: Member, content: Content) -> Iterator[WarbandFault]:
    items = [item for item in member.items if not _is_grafted(item, member, content)]
    yield from _slot_problems(member, items, content)
    for item in items:
        yield from _bearer_problems(member, item, content)
    yield from _limit_problems(member, content)
    sorts = _count_sorts(items, content)
    suits = sum(not _SUITS.isdisjoint(_sorts(item, content)) for item in items)
    if member.profile == CAPTAIN and (suits > 1 or (sorts["shield"] and sorts["two-handed-weapon"] + sorts["staff"])):
        yield WarbandFault("clashing-gear", member.name)
    if member.profile in SLOTS and sorts["bow"] + sorts["crossbow"] and not sorts["quiver"] + sorts[_AMMUNITION]:
        yield WarbandFault("quiver", member.name)


def _carried(key: str, content: Content) -> Carried:
    return content.profile(key, GearProfile if content[key].kind == "gear" else ItemProfile)


def _sorts(item: Item, content: Content) -> set[str]:
    """Every word by which a limit or a container can mean an item."""
    words = (_ANYTHING, item.id, content[item.id].kind, ordinary_form(item, content), _carried(item.id, content).sort)
    return set(filter(None, (*words, _AMMUNITION if content[item.id].profile.get("ammunition") else None)))


def _count_sorts(items: Sequence[Item], content: Content) -> Counter[str]:
    return Counter(sort for item in items for sort in _sorts(item, content))


def _is_grafted(item: Item, member: Member, content: Content) -> bool:
    fits = content[item.id].kind == "item" and member.profile in content.profile(item.id, ItemProfile).fits
    return fits and member.items.count(item) == 1


def _slot_problems(member: Member, items: Sequence[Item], content: Content) -> Iterator[WarbandFault]:
    profile, sorts = content.profile(member.profile, FigureProfile), _count_sorts(items, content)
    if member.profile in SLOTS:
        taken = sum(slots_taken(item, content) for item in items) - bool(sorts["dagger"])
    else:
        taken = sum(bool(slots_taken(item, content)) and not _carried(item.id, content).spares_slot for item in items)
    taken -= (sorts & _stowage(member, content)).total()
    slots = SLOTS.get(member.profile, int(content[member.profile].kind == "soldier" and "animal" not in profile.traits))
    slots = max(0, (slots if profile.slots is None else profile.slots) + borne(member, content, "slots"))
    if taken > slots:
        yield WarbandFault("slots", member.name, found=taken, limit=slots)


def _stowage(member: Member, content: Content) -> Counter[str]:
    """How many of each sort of item need no slot, as its other items, its usual gear or its body hold them."""
    room: Counter[str] = Counter()
    forms = [ordinary_form(item, content) for item in member.items]
    usual = [gear for gear in content.profile(member.profile, FigureProfile).gear if gear not in forms]
    for key in (*(item.id for item in member.items), *usual, *member.effects):
        if key in content and content[key].kind in ("gear", "item", "mutation"):
            room.update(_carried(key, content).holds)
    return room


def _bearer_problems(member: Member, item: Item, content: Content) -> Iterator[WarbandFault]:
    profile, name = content.profile(member.profile, FigureProfile), content[item.id].name
    form, sorts, bearers = ordinary_form(item, content), _sorts(item, content), _carried(item.id, content).bearers
    if (bearers and member.profile not in bearers) or (profile.carries and sorts.isdisjoint(profile.carries)):
        yield WarbandFault("wrong-bearer", member.name, name)
    elif member.profile not in SLOTS:
        unlisted = form and (form == item.id or form not in profile.gear)
        if unlisted or (_SUIT in sorts and _SUITS.isdisjoint(profile.gear)):
            yield WarbandFault("soldier-gear", member.name, name)
    elif member.profile != CAPTAIN and sorts & {"shield", *_SUITS}:
        yield WarbandFault("caster-armour", member.name, name)


def _limit_problems(member: Member, content: Content) -> Iterator[WarbandFault]:
    carried = [(item, _carried(item.id, content)) for item in member.items]
    sorts, rings = _count_sorts(member.items, content), [item.id for item, each in carried if each.sort == RING]
    socketed = min(sum(each.ring_sockets for _, each in carried), len(rings) - len(set(rings)))
    if len(rings) > (most := 1 + sum(each.extra_rings for _, each in carried) + socketed):
        yield WarbandFault("rings", member.name, found=len(rings), limit=most)
    broken = {sort: (item, most) for item, each in carried for sort, most in each.at_most.items() if sorts[sort] > most}
    for sort, (item, most) in broken.items():
        rival = next((other for other in member.items if other != item and sort in _sorts(other, content)), item)
        why = _LONG_GUN if _LONG_GUN in _sorts(item, content) else "not-together"
        names = f"{content[item.id].name}, {content[rival.id].name}"
        yield WarbandFault(why, member.name, names, found=sorts[sort], limit=most)

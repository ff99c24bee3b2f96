"""What one figure may carry and wear."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.core.content.entries import Content
from rules.frostgrave.home.household import Household
from rules.frostgrave.profiles import Carried, FigureProfile, GearProfile, ItemProfile
from rules.frostgrave.rosters.catalogue import ordinary_form, slots_taken
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.vault import AMMUNITION, sorts_of
from rules.frostgrave.rosters.warband import CAPTAIN, SLOTS, Item, Member, Warband

RING = "ring"

_LONG_GUN, _SUIT = "long-gun", "armour"
_SUITS = frozenset(("light-armour", "heavy-armour", _SUIT))


def gear_problems(member: Member, content: Content, home: Household | None = None) -> Iterator[WarbandFault]:
    """What is wrong with a member's items. With no `home`, only its own clauses count."""
    home = home or Household(Warband(name=member.name, school="", wizard=member), content)
    items = [item for item in member.items if not _is_grafted(item, member, content)]
    yield from _slot_problems(member, items, home)
    for item in items:
        if home.forbidder("carry", member, item):
            yield WarbandFault("wrong-bearer", member.name, content[item.id].name)
    limited = [item for item in items if not home.grants("carry", member, item)]
    for item in limited:
        yield from _bearer_problems(member, item, content)
    yield from _limit_problems(member, [each for each in member.items if each in limited or each not in items], content)
    sorts = _count_sorts(limited, content)
    suits = sum(not _SUITS.isdisjoint(sorts_of(item, content)) for item in limited)
    if member.profile == CAPTAIN and (suits > 1 or (sorts["shield"] and sorts["two-handed-weapon"] + sorts["staff"])):
        yield WarbandFault("clashing-gear", member.name)
    if member.profile in SLOTS and sorts["bow"] + sorts["crossbow"] and not sorts["quiver"] + sorts[AMMUNITION]:
        yield WarbandFault("quiver", member.name)


def _carried(key: str, content: Content) -> Carried:
    return content.profile(key, GearProfile if content[key].kind == "gear" else ItemProfile)


def _count_sorts(items: Sequence[Item], content: Content) -> Counter[str]:
    return Counter(sort for item in items for sort in sorts_of(item, content))


def _is_grafted(item: Item, member: Member, content: Content) -> bool:
    fits = content[item.id].kind == "item" and member.profile in content.profile(item.id, ItemProfile).fits
    return fits and member.items.count(item) == 1


def _slot_problems(member: Member, items: Sequence[Item], home: Household) -> Iterator[WarbandFault]:
    content = home.content
    profile, sorts = content.profile(member.profile, FigureProfile), _count_sorts(items, content)
    filled = [(item, max(0, home.value("item-slots", slots_taken(item, content), member, item))) for item in items]
    if member.profile in SLOTS:
        taken = sum(slots for _, slots in filled) - bool(sorts["dagger"])
    else:
        taken = sum(bool(slots) and not _carried(item.id, content).spares_slot for item, slots in filled)
    taken -= (sorts & _stowage(member, content)).total()
    slots = SLOTS.get(member.profile, int(content[member.profile].kind == "soldier" and "animal" not in profile.traits))
    slots = max(0, home.value("slots", slots if profile.slots is None else profile.slots, member))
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
    form, sorts, bearers = ordinary_form(item, content), sorts_of(item, content), _carried(item.id, content).bearers
    if (bearers and member.profile not in bearers) or (profile.carries and sorts.isdisjoint(profile.carries)):
        yield WarbandFault("wrong-bearer", member.name, name)
    elif member.profile not in SLOTS:
        unlisted = form and (form == item.id or form not in profile.gear)
        if unlisted or (_SUIT in sorts and _SUITS.isdisjoint(profile.gear)):
            yield WarbandFault("soldier-gear", member.name, name)
    elif member.profile != CAPTAIN and sorts & {"shield", *_SUITS}:
        yield WarbandFault("caster-armour", member.name, name)


def _limit_problems(member: Member, items: Sequence[Item], content: Content) -> Iterator[WarbandFault]:
    carried = [(item, _carried(item.id, content)) for item in items]
    sorts, rings = _count_sorts(items, content), [item.id for item, each in carried if each.sort == RING]
    socketed = min(sum(each.ring_sockets for _, each in carried), len(rings) - len(set(rings)))
    if len(rings) > (most := 1 + sum(each.extra_rings for _, each in carried) + socketed):
        yield WarbandFault("rings", member.name, found=len(rings), limit=most)
    broken = {sort: (item, most) for item, each in carried for sort, most in each.at_most.items() if sorts[sort] > most}
    for sort, (item, most) in broken.items():
        rival = next((other for other in items if other != item and sort in sorts_of(other, content)), item)
        why = _LONG_GUN if _LONG_GUN in sorts_of(item, content) else "not-together"
        names = f"{content[item.id].name}, {content[rival.id].name}"
        yield WarbandFault(why, member.name, names, found=sorts[sort], limit=most)

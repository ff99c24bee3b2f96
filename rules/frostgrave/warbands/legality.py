"""Everything that can be wrong with a warband."""

from collections import Counter
from collections.abc import Iterator

from rules.core.content import Content
from rules.core.refusals import Refusal
from rules.frostgrave.profiles import FigureProfile, ItemProfile, SchoolProfile, SpellProfile
from rules.frostgrave.warbands.catalogue import is_specialist, ordinary_form, price, slots_taken, stowed
from rules.frostgrave.warbands.home import borne, kennelled, spare_places
from rules.frostgrave.warbands.warband import CAPTAIN, MOST_SOLDIERS, MOST_SPECIALISTS, Item, Member, Warband, relation

OWN_SPELLS = 3
NEUTRAL_SPELLS = 2

SLOTS = {"wizard": 5, "apprentice": 4, CAPTAIN: 5}
"""Those who choose their own gear."""
_ARMOUR = ("shield", "light-armour", "heavy-armour")
_RING_CHAIN = "malcor-ring-chain"
_LONG_GUNS = ("magazine-musket", "magazine-blunderbuss")


class WarbandFault(Refusal):
    """The macro `fault_<why>` words it."""

    why: str
    name: str = ""
    detail: str = ""
    found: int = 0
    limit: int = 0


def problems(warband: Warband, content: Content) -> Iterator[WarbandFault]:
    if warband.unsettled or warband.interlude.step:
        yield WarbandFault("unsettled")
    if not warband.games:
        yield from starting_spell_problems(warband, content)
        for item in (item for member in warband.members for item in member.items):
            if price(item, content) is None:
                yield WarbandFault("not-for-sale", content[item.id].name)
    yield from outfit_problems(warband, content)


def outfit_problems(warband: Warband, content: Content) -> Iterator[WarbandFault]:
    if warband.gold < 0 and not warband.games:
        yield WarbandFault("gold", found=-warband.gold)
    spare = spare_places(warband, content)
    if len(warband.soldiers) > (places := MOST_SOLDIERS + spare + bool(kennelled(warband, content))):
        yield WarbandFault("soldiers", found=len(warband.soldiers), limit=places)
    most = MOST_SPECIALISTS + spare - any(_profile(each, content).legendary for each in warband.soldiers)
    if (specialists := sum(is_specialist(each, content) for each in warband.soldiers)) > most:
        yield WarbandFault("specialists", found=specialists, limit=most)
    yield from _hiring_problems(warband, content)
    if (captains := sum(soldier.profile == CAPTAIN for soldier in warband.soldiers)) > 1:
        yield WarbandFault("second-caster", content[CAPTAIN].name, found=captains, limit=1)
    for name, count in Counter(member.name for member in warband.members).items():
        if count > 1:
            yield WarbandFault("same-name", name)
    for member in warband.members:
        yield from gear_problems(member, content)


def _hiring_problems(warband: Warband, content: Content) -> Iterator[WarbandFault]:
    """The terms on which some of the supplements' soldiers serve."""
    for kind, count in Counter(soldier.profile for soldier in warband.soldiers).items():
        profile, name = content.profile(kind, FigureProfile), content[kind].name
        if not profile.for_hire and not warband.games:
            yield WarbandFault("not-for-hire", name, content[kind].text)
        if profile.only_one and count > 1:
            yield WarbandFault("only-one", name)
        if profile.needs_resource and profile.needs_resource not in warband.resources:
            yield WarbandFault("needs-resource", name, content[profile.needs_resource].name)


def _profile(member: Member, content: Content) -> FigureProfile:
    return content.profile(member.profile, FigureProfile)


def starting_spell_problems(warband: Warband, content: Content) -> Iterator[WarbandFault]:
    school = content.profile(warband.school, SchoolProfile)
    known = Counter(content.profile(spell, SpellProfile).school for spell in warband.spells)
    wanted = {warband.school: OWN_SPELLS} | dict.fromkeys(school.aligned, 1)
    for each, count in wanted.items():
        if known[each] != count:
            yield WarbandFault("school-spells", content[each].name, found=known[each], limit=count)
    if school.opposed and known[school.opposed]:
        yield WarbandFault("opposed-spell", content[school.opposed].name)
    neutral = [count for each, count in known.items() if relation(warband.school, each, content) == "neutral"]
    if neutral != [1] * NEUTRAL_SPELLS:
        yield WarbandFault("neutral-spells", found=sum(neutral), limit=NEUTRAL_SPELLS)


def gear_problems(member: Member, content: Content) -> Iterator[WarbandFault]:
    profile = content.profile(member.profile, FigureProfile)
    chooses = member.profile in SLOTS
    items = [item for item in member.items if not _is_grafted(item, member, content)]
    forms = [ordinary_form(item, content) for item in items]
    taken = sum(slots_taken(item, content) for item in items) - ("dagger" in forms) if chooses else len(forms)
    taken -= stowed(items, content)
    slots = SLOTS.get(member.profile, int(content[member.profile].kind == "soldier" and "animal" not in profile.traits))
    slots = max(0, (slots if profile.slots is None else profile.slots) + borne(member, content, "slots"))
    if taken > slots:
        yield WarbandFault("slots", member.name, found=taken, limit=slots)
    for item, form in zip(items, forms, strict=True):
        name = content[item.id].name
        if chooses and member.profile != CAPTAIN and form in _ARMOUR:
            yield WarbandFault("caster-armour", member.name, name)
        elif not chooses and form and (form == item.id or form not in profile.gear):
            yield WarbandFault("soldier-gear", member.name, name)
    rings = sum(content[item.id].name.startswith("Ring of ") for item in items)
    if rings > (most := 1 + any(item.id == _RING_CHAIN for item in items)):
        yield WarbandFault("rings", member.name, found=rings, limit=most)
    long_guns = [form for form in forms if form in _LONG_GUNS]
    if len(long_guns) + ("shield" in forms and bool(long_guns)) > 1:
        yield WarbandFault("long-gun", member.name)
    worn = [form for form in forms if form in _ARMOUR]
    clashing = len(worn) - ("shield" in worn) > 1 or ("shield" in worn and {"two-handed-weapon", "staff"} & set(forms))
    if member.profile == CAPTAIN and clashing:
        yield WarbandFault("clashing-gear", member.name)
    if chooses and {"bow", "crossbow"} & set(forms) and "quiver" not in forms:
        yield WarbandFault("quiver", member.name)


def _is_grafted(item: Item, member: Member, content: Content) -> bool:
    fits = content[item.id].kind == "item" and member.profile in content.profile(item.id, ItemProfile).fits
    return fits and member.items.count(item) == 1

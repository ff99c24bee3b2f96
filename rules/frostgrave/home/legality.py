"""Everything that can be wrong with a warband."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.core.content.entries import Content
from rules.frostgrave.home import ranks
from rules.frostgrave.home.carrying import gear_problems
from rules.frostgrave.home.household import Household
from rules.frostgrave.profiles import FigureProfile
from rules.frostgrave.rosters.catalogue import price
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.starting_spells import starting_spell_problems
from rules.frostgrave.rosters.warband import CAPTAIN, STARTING_SPELLS, Member, Warband


def problems(warband: Warband, content: Content) -> Iterator[WarbandFault]:
    if warband.unsettled or warband.interlude.step:
        yield WarbandFault("unsettled")
    if not warband.school:
        yield WarbandFault("no-school")
    if warband.choosing_spells and len(warband.spells) < STARTING_SPELLS:
        yield WarbandFault("few-spells", found=len(warband.spells), limit=STARTING_SPELLS)
    elif warband.school and not warband.games:
        yield from starting_spell_problems(warband, content)
    if not warband.games:
        for item in (item for member in warband.members for item in member.items):
            if price(item, content) is None:
                yield WarbandFault("not-for-sale", content[item.id].name)
    yield from outfit_problems(warband, content)


def outfit_problems(warband: Warband, content: Content) -> Iterator[WarbandFault]:
    home = Household(warband, content)
    if warband.gold < 0 and not warband.games:
        yield WarbandFault("gold", found=-warband.gold)
    yield from _rank_problems(home)
    for name, count in Counter(member.name for member in warband.members).items():
        if count > 1:
            yield WarbandFault("same-name", name)
    for member in warband.members:
        yield from gear_problems(member, content, home)


def _rank_problems(home: Household) -> Iterator[WarbandFault]:
    warband, content = home.warband, home.content
    if len(warband.soldiers) > (places := ranks.soldier_limit(home)):
        yield WarbandFault("soldiers", found=len(warband.soldiers), limit=places)
    trained = ranks.specialists(home)
    if len(trained) > (most := ranks.specialists_in_play(home) + ranks.spare_places(home, trained)):
        yield WarbandFault("specialists", found=len(trained), limit=most)
    yield from _hiring_problems(warband, content)
    if (captains := sum(soldier.profile == CAPTAIN for soldier in warband.soldiers)) > 1:
        yield WarbandFault("second-caster", content[CAPTAIN].name, found=captains, limit=1)
    for member in warband.members[1:]:
        if objector := home.forbidder("serving", member):
            yield WarbandFault("will-not-serve", member.name, objector.entry.text or objector.name)


def _hiring_problems(warband: Warband, content: Content) -> Iterator[WarbandFault]:
    """Breaches of the terms on which some of the supplements' soldiers serve."""
    for kind, count in Counter(soldier.profile for soldier in warband.soldiers).items():
        profile, name = content.profile(kind, FigureProfile), content[kind].name
        if not profile.for_hire and not warband.games:
            yield WarbandFault("not-for-hire", name, content[kind].text)
        if profile.only_one and count > 1:
            yield WarbandFault("only-one", name)
        if profile.needs_resource and count > (built := warband.resources.count(profile.needs_resource)):
            yield WarbandFault("needs-resource", name, content[profile.needs_resource].name, found=count, limit=built)


def new_problems(before: Warband, after: Warband, content: Content) -> Iterator[WarbandFault]:
    """The problems that a change makes, or makes worse. A bow may come before its quiver."""
    found = [fault for fault in outfit_problems(after, content) if fault.why != "quiver"]
    return _worse(found, outfit_problems(before, content))


def _worse(found: list[WarbandFault], before: Iterable[WarbandFault]) -> Iterator[WarbandFault]:
    known = {(fault.why, fault.name, fault.detail): _excess(fault) for fault in (before if found else ())}
    return (fault for fault in found if _excess(fault) > known.get((fault.why, fault.name, fault.detail), -1))


def _excess(fault: WarbandFault) -> int:
    return max(0, fault.found - fault.limit)


def has_room(warband: Warband, newcomer: Member, content: Content, leaver: Member | None = None) -> bool:
    """Whether the limits on its ranks let a figure join, by whatever route, perhaps as another leaves."""
    trial = warband.model_copy(update={"soldiers": [each for each in warband.soldiers if each is not leaver]})
    if newcomer.profile == "apprentice":
        return warband.apprentice is None
    trial.add(newcomer)
    found = [fault for fault in _rank_problems(Household(trial, content)) if fault.why != "not-for-hire"]
    return next(_worse(found, _rank_problems(Household(warband, content))), None) is None

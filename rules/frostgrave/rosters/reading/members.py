"""A description's figures as members, checked against their profiles."""

from collections import Counter

from rules.core.content.entries import Content, Entry
from rules.core.content.script import tables_in
from rules.core.model.names import MAX_NAME, clean_name, fold
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.frostgrave.profiles import FigureProfile
from rules.frostgrave.rosters.borne import worn_boosts
from rules.frostgrave.rosters.catalogue import price, recruit
from rules.frostgrave.rosters.reading.description import MAX_FIGURES, FigureMention, Mention
from rules.frostgrave.rosters.reading.index import EFFECTS, FIGURES
from rules.frostgrave.rosters.reading.resolving import Resolver
from rules.frostgrave.rosters.warband import CAPTAIN, LEVEL, SLOTS, STAT_CAPS, Item, Member

_FIRST_WEAPONS = {"wizard": "staff", "apprentice": "staff", CAPTAIN: "hand-weapon"}
_WORST_INJURY = 2


def members_of(figures: list[FigureMention], resolver: Resolver) -> list[tuple[Member, FigureMention]]:
    """The members that a description mentions. The wizard comes first, and is there whether or not it was mentioned."""
    if sum(figure.count for figure in figures) > MAX_FIGURES:
        raise OverLimit(text_key("frostgrave.figures-in-a-warband"), MAX_FIGURES)
    made: list[tuple[Member, FigureMention]] = []
    for figure in figures:
        if entry := _type_of(figure, resolver):
            made += [(member, figure) for member in _recruits(figure, entry, [each for each, _ in made], resolver)]
    if not any(member.profile == "wizard" for member, _ in made):
        made.append((recruit(resolver.content["wizard"], (), items=[Item(id="staff")]), FigureMention("")))
    made.sort(key=lambda pair: pair[0].profile != "wizard")
    for member, figure in made:
        if member.profile == "apprentice":
            _check_apprentice(member, figure, made[0][0], resolver)
    return made


def _check_apprentice(apprentice: Member, figure: FigureMention, wizard: Member, resolver: Resolver) -> None:
    profile = resolver.content.profile(apprentice.profile, FigureProfile)
    for stat, value in figure.stats.items():
        if value != (own := getattr(profile, stat) + wizard.boosts.get(stat, 0)):
            resolver.note("stat", Mention(stat, figure.line), apprentice.name, value, own)


def _type_of(figure: FigureMention, resolver: Resolver) -> Entry | None:
    whole = Mention(f"{figure.text}: {', '.join(figure.names)}" if figure.names else figure.text, figure.line)
    if figure.dead:
        resolver.lose("dead", whole)
        return None
    found = resolver.entry(figure, FIGURES, "soldier")
    if found is None:
        resolver.notes[-1].text = whole.text[: 2 * MAX_NAME]
    elif found.entry.kind == "creature" and found.entry.id not in _bonds(resolver.content):
        resolver.lose("passing", whole, found.entry.name)
    else:
        return found.entry
    for belonging in (*figure.items, *figure.effects):
        resolver.lose("unread", belonging)
    return None


def _bonds(content: Content) -> dict[str, str]:
    """The creatures that a spell adds to a warband for good, each with the effect that it then bears, if any."""
    steps = tables_in([react.do.written for spell in content.of_kind("spell") for react in spell.react])
    return {creature: str(step.get("bond", "")) for step in steps for creature in step.get("enlist", ())}


def _recruits(figure: FigureMention, entry: Entry, others: list[Member], resolver: Resolver) -> list[Member]:
    items, effects = _items(figure, entry, resolver), _effects(figure, entry, resolver)
    resolver.count_items(len(items) * max(0, figure.count - 1))
    names = figure.names + [""] * figure.count
    if figure.names[figure.count :]:
        resolver.lose("unread", Mention(", ".join(figure.names[figure.count :]), figure.line))
    members: list[Member] = []
    for name in names[: figure.count]:
        if entry.id in SLOTS and any(member.profile == entry.id for member in (*others, *members)):
            resolver.lose("second", Mention(name or figure.text, figure.line), entry.name)
            break
        member = recruit(entry, (*others, *members), _name(name, entry, figure.line, resolver), items)
        member.effects, member.absent = list(effects), figure.absent
        members.append(member)
    if members and entry.kind != "creature" and entry.id != "apprentice":
        _advance(members[0], figure, resolver)
    return members


def _name(name: str, entry: Entry, line: int, resolver: Resolver) -> str:
    if len(name) > MAX_NAME:
        resolver.note("shortened", Mention(name, line), "", MAX_NAME)
    name = clean_name(name[:MAX_NAME])
    return "" if fold(name) == fold(entry.name) else name


def _items(figure: FigureMention, entry: Entry, resolver: Resolver) -> list[Item]:
    """The items that a figure was listed with.

    Lists often spell out the gear that a soldier comes with, which it keeps without being told.
    """
    content, items = resolver.content, resolver.items(figure.items)
    if entry.id in SLOTS:
        return items or [Item(id=_FIRST_WEAPONS[entry.id])]
    ordinary = [item.id for item in items if content[item.id].kind == "gear"]
    for gear in dict.fromkeys(ordinary):
        if gear not in content.profile(entry.id, FigureProfile).gear:
            resolver.lose("soldier-gear", Mention(content[gear].name, figure.line), entry.name)
    return [item for item in items if item.id not in ordinary]


def _effects(figure: FigureMention, entry: Entry, resolver: Resolver) -> list[str]:
    effects = [bond] if (bond := entry.kind == "creature" and _bonds(resolver.content)[entry.id]) else []
    for mention in figure.effects:
        if found := resolver.entry(mention, EFFECTS, "effect"):
            most = _WORST_INJURY if found.entry.kind == "injury" else found.entry.kind != "trick" or entry.id == CAPTAIN
            room = max(0, most - Counter(effects)[found.entry.id])
            effects += [found.entry.id] * min(room, mention.count)
            if mention.count > room:
                resolver.lose("unread", mention)
    return effects


def _advance(member: Member, figure: FigureMention, resolver: Resolver) -> None:
    """Apply a figure's improved stats.

    Only a wizard's and a captain's stats can rise. An apprentice's follow from the wizard's.
    """
    content = resolver.content
    profile, worn = content.profile(member.profile, FigureProfile), Counter[str]()
    for stat, boost in worn_boosts(member, content):
        worn[stat] += boost
    stated = {stat: getattr(profile, stat) + rise for stat, rise in figure.advances.items()} | figure.stats
    caps = {"wizard": STAT_CAPS["wizard"], CAPTAIN: STAT_CAPS[CAPTAIN] | {"move": profile.move + 1}}
    for stat, value in stated.items():
        printed = getattr(profile, stat)
        if printed < value <= caps.get(member.profile, {}).get(stat, printed):
            member.boosts[stat] = value - printed
        elif value not in (printed, printed + worn[stat]):
            resolver.note("stat", Mention(stat, figure.line), member.name, value, printed + worn[stat])
    numbers = dict(figure.numbers)
    if member.profile == CAPTAIN:
        earned, spent = numbers.pop("experience", 0), numbers.pop("level", 0) * LEVEL
        member.experience = max(0, earned - spent if earned >= spent else earned)
    for key, number in numbers.items():
        if number:
            resolver.lose("soldier-levels", Mention(key, figure.line), member.name, number)


def check_costs(made: list[tuple[Member, FigureMention]], resolver: Resolver) -> None:
    """Note each stated cost that differs from the book's.

    A cost may be for one or for all, with or without its items, or for an item alone.
    """
    content, told = resolver.content, set()
    for member, figure in made:
        hire = content.profile(member.profile, FigureProfile).cost or 0
        prices = [price(item, content) or 0 for item in member.items]
        each = (hire, hire + sum(prices), *prices)
        for cost in figure.costs:
            if cost not in (*each, *(figure.count * one for one in each)) and (member.profile, cost) not in told:
                told.add((member.profile, cost))
                resolver.note("cost", figure, content[member.profile].name, cost, hire)

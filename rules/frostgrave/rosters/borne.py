"""The entries that a warband holds, and those that each member bears besides its profile and items."""

from collections import Counter
from collections.abc import Iterator

from rules.core.content.entries import Content, Entry
from rules.core.state.effect import Effect
from rules.frostgrave.names import BETWEEN_GAMES
from rules.frostgrave.profiles import BaseProfile, InjuryProfile
from rules.frostgrave.rosters.warband import CAPTAIN, Member, Warband

AT_HOME = "at-home"
"""What an item's effect remembers if it works from the vault, so that nobody can take it."""

_MOST_COPIES = 10
_REMINDERS = ("remind", {"remind": "once"}, {"remind": "always"})
_WORN = {"shield": {"armour": 1}, "light-armour": {"armour": 1}, "heavy-armour": {"armour": 2, "move": -1}}


def holdings(warband: Warband, content: Content) -> list[Entry]:
    return [content[each] for each in dict.fromkeys(filter(None, (warband.base, *warband.resources)))]


def working_at_home(warband: Warband, content: Content) -> list[Entry]:
    """The base, its resources, and whatever works from the vault. Copies count only where a `modify` stacks."""
    stored = [item.id for item in warband.vault if content[item.id].profile.get("from_vault")]
    built = [each for each in (warband.base, *warband.resources) if each and content[each].clauses]
    return [
        content[key]
        for key, copies in Counter((*built, *stored)).items()
        for _ in range(min(copies, _MOST_COPIES) if any(each.stacks for each in content[key].modify) else 1)
    ]


def goes_on(entry: Entry, profile: str | None, content: Content) -> bool:
    """Whether a figure bears, in a game, something that works at home."""
    bearers = entry.profile.get("from_vault") or content.profile(entry.id, BaseProfile).bearers
    return bearers in ("warband", *(("casters", profile) if profile in ("wizard", "apprentice") else ("soldiers",)))


def _matters_in_a_game(entry: Entry) -> bool:
    """A reminder alone is not worth repeating for every member."""
    concerns = set(entry.clauses) - BETWEEN_GAMES
    if entry.profile.get("from_vault") != "warband" or any(not each.startswith("on ") for each in concerns):
        return bool(concerns)
    reactions = [each for each in entry.react if f"on {each.on}" in concerns]
    return any(step not in _REMINDERS for each in reactions for step in each.do.written)


def injuries(member: Member, content: Content) -> list[str]:
    return [each for each in member.effects if content[each].kind == "injury"]


def is_blind(member: Member, content: Content) -> bool:
    hurts = injuries(member, content)
    return any(content.profile(each, InjuryProfile).retires and hurts.count(each) > 1 for each in hurts)


def effects_for_a_game(warband: Warband, member: Member, content: Content) -> list[Effect]:
    kept_off = [each for each in injuries(member, content) if content.profile(each, InjuryProfile).upkeep]
    from_home = [
        Effect(definition=entry.id, memory={AT_HOME: True} if entry.kind == "item" else {})
        for entry in working_at_home(warband, content)
        if _matters_in_a_game(entry) and goes_on(entry, member.profile, content)
    ]
    return [Effect(definition=each) for each in member.effects if not (member.salved and each in kept_off)] + from_home


def worn_boosts(member: Member, content: Content) -> Iterator[tuple[str, int]]:
    """What a captain's armour adds to its stats.

    Other soldiers' profiles already count their armour, but a captain's is chosen.
    """
    for item in member.items if member.profile == CAPTAIN else ():
        yield from _WORN.get(str(content[item.id].profile.get("replaces", item.id)), {}).items()

"""The entries that a warband holds, and those that each member bears besides its profile and items."""

from collections.abc import Iterator

from rules.core.content.entries import Content, Entry, Level
from rules.frostgrave.names import BETWEEN_GAMES
from rules.frostgrave.profiles import BaseProfile, InjuryProfile
from rules.frostgrave.rosters.warband import CAPTAIN, Member, Warband

_WORN = {"shield": {"armour": 1}, "light-armour": {"armour": 1}, "heavy-armour": {"armour": 2, "move": -1}}


def holdings(warband: Warband, content: Content) -> list[Entry]:
    return [content[each] for each in dict.fromkeys(filter(None, (warband.base, *warband.resources)))]


def working_at_home(warband: Warband, content: Content) -> list[Entry]:
    """The base, its resources, and whatever works from the vault."""
    stored = (content[each] for each in dict.fromkeys(item.id for item in warband.vault))
    built = [entry for entry in holdings(warband, content) if entry.level is Level.AUTO]
    return [*built, *(entry for entry in stored if entry.profile.get("from_vault"))]


def goes_on(entry: Entry, profile: str | None, content: Content) -> bool:
    """Whether a figure bears, in a game, something that works at home."""
    bearers = entry.profile.get("from_vault") or content.profile(entry.id, BaseProfile).bearers
    return bearers in (("casters", profile) if profile in ("wizard", "apprentice") else ("soldiers",))


def injuries(member: Member, content: Content) -> list[str]:
    return [each for each in member.effects if content[each].kind == "injury"]


def is_blind(member: Member, content: Content) -> bool:
    hurts = injuries(member, content)
    return any(content.profile(each, InjuryProfile).retires and hurts.count(each) > 1 for each in hurts)


def effects_for_a_game(warband: Warband, member: Member, content: Content) -> list[str]:
    kept_off = [each for each in injuries(member, content) if content.profile(each, InjuryProfile).upkeep]
    from_home = [
        entry.id
        for entry in working_at_home(warband, content)
        if not BETWEEN_GAMES.issuperset(entry.clauses) and goes_on(entry, member.profile, content)
    ]
    return [each for each in member.effects if not (member.salved and each in kept_off)] + from_home


def worn_boosts(member: Member, content: Content) -> Iterator[tuple[str, int]]:
    """What a captain's armour adds to its stats.

    Other soldiers' profiles already count their armour, but a captain's is chosen.
    """
    for item in member.items if member.profile == CAPTAIN else ():
        yield from _WORN.get(str(content[item.id].profile.get("replaces", item.id)), {}).items()

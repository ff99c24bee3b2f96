"""What a warband's base, and the lasting effects on its members, do for it."""

from collections.abc import Iterator

from rules.core.content.entries import Content, Entry, Level
from rules.core.content.script import NOTHING, Script
from rules.core.model.base import Frozen
from rules.frostgrave.profiles import FigureProfile, ItemProfile, Perks
from rules.frostgrave.rosters.warband import CAPTAIN, Item, Member, Warband

_WORN = {"shield": {"armour": 1}, "light-armour": {"armour": 1}, "heavy-armour": {"armour": 2, "move": -1}}


class InjuryProfile(Frozen):
    upkeep: tuple[int, ...] = ()
    """The gold that holds it off for a game, for each time that it has been suffered."""
    retires: bool = False
    """A second one ends the figure's career."""


def holdings(warband: Warband, content: Content) -> list[Entry]:
    return [content[each] for each in dict.fromkeys(filter(None, (warband.base, *warband.resources)))]


def perks(warband: Warband, content: Content) -> Iterator[tuple[Entry, Perks]]:
    for entry in holdings(warband, content):
        if entry.level is Level.AUTO:
            yield entry, content.profile(entry.id, Perks)
    stored = [item.id for item in warband.vault if not content[item.id].profile.get("sort")]
    carried = [item.id for member in warband.members for item in member.items]
    for key in dict.fromkeys([*stored, *carried, *(soldier.profile for soldier in warband.soldiers)]):
        if "perks" in content[key].profile:
            shaped = (
                content.profile(key, ItemProfile)
                if content[key].kind == "item"
                else content.profile(key, FigureProfile)
            )
            yield content[key], shaped.perks or Perks()


def borne(member: Member, content: Content, value: str) -> int:
    """How much a member's injuries, mutations and items add to a value that matters between games."""
    entries = [content[each] for each in (*member.effects, *(item.id for item in member.items))]
    holding = (NOTHING, Script({"counts-as": member.profile}))  # Any other condition needs a board.
    return int(sum(c.add for entry in entries for c in entry.modify if c.value == value and c.when in holding))


def injuries(member: Member, content: Content) -> list[str]:
    return [each for each in member.effects if content[each].kind == "injury"]


def apothecaries(warband: Warband) -> int:
    return sum(soldier.profile == "apothecary" for soldier in warband.soldiers)


def effects_for_a_game(warband: Warband, member: Member, content: Content) -> list[str]:
    kept_off = [each for each in injuries(member, content) if content.profile(each, InjuryProfile).upkeep]
    roles = ("casters", member.profile) if any(member is each for each in warband.casters) else ("soldiers",)
    from_home = [
        entry.id
        for entry, perk in perks(warband, content)
        if entry.id in (warband.base, *warband.resources) and entry.clauses and perk.bearers in roles
    ]
    from_home += dict.fromkeys(item.id for item in warband.vault if _works_from_vault(item, roles, content))
    return [each for each in member.effects if not (member.salved and each in kept_off)] + from_home


def _works_from_vault(item: Item, roles: tuple[str, ...], content: Content) -> bool:
    return content[item.id].profile.get("from_vault") in roles


def worn_boosts(member: Member, content: Content) -> Iterator[tuple[str, int]]:
    """What a captain's armour adds to its stats.

    Other soldiers' profiles already count their armour, but a captain's is chosen.
    """
    for item in member.items if member.profile == CAPTAIN else ():
        yield from _WORN.get(str(content[item.id].profile.get("replaces", item.id)), {}).items()

"""What a warband's base, and the lasting effects on its members, do for it."""

from collections.abc import Iterator
from typing import Literal

from rules.core.content import Content, Entry, Level
from rules.core.model import Frozen
from rules.frostgrave.profiles import FigureProfile
from rules.frostgrave.warbands.warband import CAPTAIN, MOST_SOLDIERS, MOST_SPECIALISTS, Item, Member, Warband

_WORN = {"shield": {"armour": 1}, "light-armour": {"armour": 1}, "heavy-armour": {"armour": 2, "move": -1}}


class Perks(Frozen):
    """The profile of a base or one of its resources. Its clauses, if any, go on the `bearers` in every game."""

    price: int = 0
    bearers: Literal["wizard", "casters", "soldiers"] = "casters"
    income: int = 0
    experience: int = 0
    capped: bool = False
    """Its experience counts towards the limit for a game."""
    school: str | None = None
    """Its experience needs a spell of this school to have been cast."""
    table: str | None = None
    """Rolled after each game."""
    lodgers: int = 0
    stand_ins: int = 0
    """Extra places while soldiers recover, if there is an apothecary."""
    kennels: tuple[str, ...] = ()
    """One soldier of these kinds takes no place."""
    hiring_discount: int = 0
    ingredients_discount: int = 0
    upkeep_discount: int = 0
    heals_wizard: bool = False
    sale_bonus: dict[str, int] = {}  # noqa: RUF012 - pydantic copies it.
    safe_items: int = 0


class InjuryProfile(Frozen):
    upkeep: tuple[int, ...] = ()
    """The gold that holds it off for a game, for each time that it has been suffered."""
    retires: bool = False
    """A second one ends the figure's career."""


def holdings(warband: Warband, content: Content) -> list[Entry]:
    return [content[each] for each in filter(None, (warband.base, *warband.resources))]


def perks(warband: Warband, content: Content) -> Iterator[tuple[Entry, Perks]]:
    for entry in holdings(warband, content):
        if entry.level is Level.AUTO:
            yield entry, content.profile(entry.id, Perks)


def borne(member: Member, content: Content, value: str) -> int:
    """How much its injuries, mutations and items add to a value that matters between games."""
    entries = [content[each] for each in (*member.effects, *(item.id for item in member.items))]
    holding = ((), (f"named {member.profile}",))  # Any other condition needs a table.
    return int(sum(c.add for entry in entries for c in entry.modify if c.value == value and c.when in holding))


def injuries(member: Member, content: Content) -> list[str]:
    return [each for each in member.effects if content[each].kind == "injury"]


def apothecaries(warband: Warband) -> int:
    return sum(soldier.profile == "apothecary" for soldier in warband.soldiers)


def spare_places(warband: Warband, content: Content) -> int:
    """For soldiers who stay at home."""
    recovering = sum(soldier.absent for soldier in warband.soldiers) if apothecaries(warband) else 0
    return sum(perk.lodgers + min(perk.stand_ins, recovering) for _, perk in perks(warband, content))


def kennelled(warband: Warband, content: Content) -> Member | None:
    kinds = {kind for _, perk in perks(warband, content) for kind in perk.kennels}
    return next((soldier for soldier in warband.soldiers if soldier.profile in kinds), None)


def marching(warband: Warband, content: Content) -> list[Member]:
    """Those who play the next game. With too many fit soldiers, the last on the roster stay at home."""
    pet, places, specialists = kennelled(warband, content), MOST_SOLDIERS, MOST_SPECIALISTS
    going = [caster for caster in warband.casters if not caster.absent]
    for soldier in (each for each in warband.soldiers if not each.absent):
        specialist = content.profile(soldier.profile, FigureProfile).specialist
        if soldier is pet:
            going.append(soldier)
        elif places and specialists >= specialist:
            going.append(soldier)
            places, specialists = places - 1, specialists - specialist
    return going


def effects_for_a_game(warband: Warband, member: Member, content: Content) -> list[str]:
    kept_off = [each for each in injuries(member, content) if content.profile(each, InjuryProfile).upkeep]
    roles = ("casters", member.profile) if any(member is each for each in warband.casters) else ("soldiers",)
    from_home = [entry.id for entry, perk in perks(warband, content) if entry.clauses and perk.bearers in roles]
    from_home += dict.fromkeys(item.id for item in warband.vault if _works_from_vault(item, roles, content))
    return [each for each in member.effects if not (member.salved and each in kept_off)] + from_home


def _works_from_vault(item: Item, roles: tuple[str, ...], content: Content) -> bool:
    return content[item.id].profile.get("from_vault") in roles


def worn_boosts(member: Member, content: Content) -> Iterator[tuple[str, int]]:
    """Other soldiers' profiles already count their armour, but a captain's is chosen."""
    for item in member.items if member.profile == CAPTAIN else ():
        yield from _WORN.get(str(content[item.id].profile.get("replaces", item.id)), {}).items()

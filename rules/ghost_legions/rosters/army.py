"""Army lists: what a unit carries, what it costs, and what makes a list legal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pydantic import Field

from rules.core.content.entries import Content
from rules.core.model.names import fold
from rules.core.model.refusals import Refusal
from rules.core.rosters.roster import Roster
from rules.ghost_legions import refusals
from rules.ghost_legions.profiles import GRADE, MELEE_KIT, TROOP, WEAPON, Grade, Kit, Troop, Unit, Weapon
from rules.ghost_legions.state import MOST_POINTS

FEWEST_UNITS, MOST_UNITS = 4, 8
FEWEST_FIGURES, MOST_FIGURES = 3, 10
LEAST_MACHINE_MP, MOST_MACHINE_MP = 1, 10
MOST_MACHINE_WEAPONS = 3
_MOST_IN_HAND = 2


class Army(Roster):
    units: list[Unit] = Field(default_factory=list, max_length=100)


def weapons_in(content: Content, kit: Iterable[str]) -> list[tuple[str, Weapon]]:
    return [(item, content.profile(item, Weapon)) for item in kit if content[item].kind == WEAPON]


def kits_of(content: Content, unit: Unit) -> list[tuple[str, ...]]:
    """What each figure carries. Weapons are dealt out one each, and melee kit so that as little as can be is wasted."""
    weapons = [item for item, _ in weapons_in(content, unit.kit) for _ in range(unit.kit[item])]
    if content.profile(unit.troop, Troop).is_machine:
        return [tuple(weapons)]
    kits = [weapons[index : index + 1] for index in range(unit.size)]
    melee = {item: _as_kit(content, item) for item in unit.kit if content[item].kind != WEAPON}
    for item in sorted(melee, key=lambda item: (-melee[item].mp, not melee[item].bayonet)):
        for kit in _first_in_line(content, kits, melee[item])[: max(0, unit.kit[item])]:
            kit.append(item)
    return [tuple(sorted(kit, key=[*weapons, *melee].index)) for kit in kits]


def _first_in_line(content: Content, kits: list[list[str]], item: Kit) -> list[list[str]]:
    """The figures' kits, in the order in which they should get an item.

    A melee weapon goes to the emptiest hands: a bayonet to a figure who can fix it, others to one with no gun.
    """

    def claim(kit: list[str]) -> tuple[int, bool]:
        weapons = [weapon for _, weapon in weapons_in(content, kit)]
        suits = any(weapon.takes_bayonet for weapon in weapons) if item.bayonet else not weapons
        return _in_hand(content, kit), not suits

    return sorted(kits, key=claim) if item.in_hand else kits


def melee_bonus(content: Content, troop: Troop, kit: Sequence[str]) -> int:
    """A figure's MP beyond its first. A sword and a pistol are two weapons; a third adds nothing."""
    worn = sum(each.mp for item in kit if not (each := _as_kit(content, item)).in_hand)
    return troop.mp + min(_in_hand(content, kit), _MOST_IN_HAND) + worn


def _in_hand(content: Content, kit: Iterable[str]) -> int:
    return sum(each.mp for item in kit if (each := _as_kit(content, item)).in_hand)


def _as_kit(content: Content, item: str) -> Kit:
    return content.profile(item, Weapon if content[item].kind == WEAPON else Kit)


def kit_cost(content: Content, troop: Troop, kit: tuple[str, ...]) -> int:
    arms = sum(weapon.cost for _, weapon in weapons_in(content, kit))
    return arms if troop.is_machine else arms + melee_bonus(content, troop, kit)


def save_of(content: Content, unit: Unit) -> int:
    return content.profile(unit.troop, Troop).save or content.profile(unit.grade, Grade).save


def melee_power_of(content: Content, unit: Unit) -> int:
    troop = content.profile(unit.troop, Troop)
    if troop.is_machine:
        return unit.mp or troop.mp
    return sum(1 + melee_bonus(content, troop, kit) for kit in kits_of(content, unit))


def unit_cost(content: Content, unit: Unit) -> int:
    troop = content.profile(unit.troop, Troop)
    each = troop.cost + (melee_power_of(content, unit) if troop.is_machine else content.profile(unit.grade, Grade).cost)
    return sum(each + kit_cost(content, troop, kit) for kit in kits_of(content, unit))


def army_cost(content: Content, units: Iterable[Unit]) -> int:
    return sum(unit_cost(content, unit) for unit in units)


def resized(content: Content, unit: Unit, size: int) -> Unit:
    """The unit at a new size.

    Kit that most figures have comes and goes with them, and the rest stays for as long as it has a bearer.
    """
    kit = {
        item: count + size - unit.size if count * 2 > unit.size else min(count, size)
        for item, count in unit.kit.items()
    }
    return equipped(content, unit.model_copy(update={"size": size, "kit": kit}), {})


def equipped(content: Content, unit: Unit, given: Mapping[str, int]) -> Unit:
    """The unit with these counts of kit.

    A figure has one weapon, so any over are taken from the commonest of the others.
    """
    kit = {item: count for item, count in {**unit.kit, **given}.items() if count > 0}
    weapons = [item for item, _ in weapons_in(content, kit)]
    over = 0 if content.profile(unit.troop, Troop).is_machine else sum(kit[item] for item in weapons) - unit.size
    for _ in range(over):
        if others := [item for item in weapons if item not in given and kit[item]]:
            kit[max(others, key=kit.__getitem__)] -= 1
    return unit.model_copy(update={"kit": {item: count for item, count in kit.items() if count}})


def unit_problems(content: Content, unit: Unit) -> Iterator[Refusal]:
    wanted = [(unit.troop, (TROOP,)), (unit.grade, (GRADE,)), *((item, (WEAPON, MELEE_KIT)) for item in unit.kit)]
    if unknown := [entry for entry, kinds in wanted if entry not in content or content[entry].kind not in kinds]:
        yield refusals.UnknownArmyEntry(unit.name, unknown[0])
        return
    machine = content.profile(unit.troop, Troop).is_machine
    low, high = (1, 1) if machine else (FEWEST_FIGURES, MOST_FIGURES)
    if not low <= unit.size <= high:
        yield refusals.WrongUnitSize(unit.name, low, high)
    weapons = dict(weapons_in(content, unit.kit))
    mounts = MOST_MACHINE_WEAPONS if machine else unit.size
    if sum(unit.kit[item] for item in weapons) > mounts:
        yield refusals.TooManyWeapons(unit.name, mounts)
    bearers = 0 if machine else unit.size
    for item, count in unit.kit.items():
        if count < 1 or (item not in weapons and count > bearers):
            yield refusals.TooMuchKit(unit.name, content[item].name, bearers)
    if unit.mp is not None and not (machine and LEAST_MACHINE_MP <= unit.mp <= MOST_MACHINE_MP):
        yield refusals.WrongMachineMp(unit.name, LEAST_MACHINE_MP, MOST_MACHINE_MP)


def army_problems(content: Content, army: Army) -> list[Refusal]:
    """Everything that makes an army illegal. A battle's own points limit is checked when it starts."""
    problems = [problem for unit in army.units for problem in unit_problems(content, unit)]
    if not problems and (points := army_cost(content, army.units)) > MOST_POINTS:
        problems.append(refusals.ArmyOverPoints(army.name, points, MOST_POINTS))
    if not FEWEST_UNITS <= len(army.units) <= MOST_UNITS:
        problems.append(refusals.WrongUnitCount(len(army.units), FEWEST_UNITS, MOST_UNITS))
    names = [fold(unit.name) for unit in army.units]
    repeated = [unit.name for index, unit in enumerate(army.units) if names[index] in names[:index]]
    return [*problems, *map(refusals.UnitNameTaken, repeated)]

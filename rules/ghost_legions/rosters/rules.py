"""Ready and random armies, and fitting an army to a battle's points."""

from collections.abc import Sequence
from random import Random

from rules.core.content.entries import Content
from rules.core.model.refusals import Refusal
from rules.core.rosters.roster import RosterRules
from rules.ghost_legions.profiles import ARMY, GRADE, MELEE_KIT, TROOP, WEAPON, Draft, ReadyArmy, Troop, Unit
from rules.ghost_legions.refusals import ArmyOverPoints
from rules.ghost_legions.rosters import army
from rules.ghost_legions.rosters.army import Army, army_cost, army_problems, resized, unit_cost, unit_problems
from rules.ghost_legions.rosters.text import read_units, ready_unit, unused_name, write_unit
from rules.ghost_legions.state import STANDARD_POINTS

_RANDOM_TRIES = 30


class ArmyRules(RosterRules[Army]):
    roster_type = Army

    def ready(self, content: Content) -> Sequence[Army]:
        return [
            Army(name=entry.name, units=[_drafted(content, d) for d in content.profile(entry.id, ReadyArmy).units])
            for entry in content.of_kind(ARMY)
        ]

    def random(self, content: Content, rng: Random) -> Army:
        units: list[Unit] = []
        for _ in range(_RANDOM_TRIES):
            unit = _random_unit(content, rng)
            still_needed = max(1, army.FEWEST_UNITS - len(units))
            share = (STANDARD_POINTS - army_cost(content, units)) / still_needed
            if len(units) < army.MOST_UNITS and unit_cost(content, unit) <= share:
                units.append(unit.model_copy(update={"name": unused_name(unit.name, units)}))
        return (
            Army(name=content.word("ghost-legions.random-army"), units=units)
            if len(units) >= army.FEWEST_UNITS
            else self.random(content, rng)
        )

    def problems(self, roster: Army, content: Content) -> Sequence[Refusal]:
        return army_problems(content, roster)

    def members(self, roster: Army) -> Sequence[str]:
        return [unit.name for unit in roster.units]

    def types(self, roster: Army, content: Content) -> Sequence[str]:
        return [content[unit.troop].name for unit in roster.units]

    def rename(self, roster: Army, member: str, name: str) -> None:
        roster.units = [
            unit.model_copy(update={"name": name}) if unit.name == member else unit for unit in roster.units
        ]
        roster.move_portrait(member, name)

    def write(self, roster: Army, content: Content) -> str:
        return "\n".join(write_unit(content, unit) for unit in roster.units)

    def read(self, text: str, content: Content, name: str) -> Army:
        return Army(name=name, units=read_units(content, text))


ARMY_RULES = ArmyRules()


def fielded(content: Content, army: Army, points: int) -> list[Unit]:
    """The units that an army fields in a battle of these points.

    A ready army grows or shrinks to suit the battle. A player's own must fit as it is.
    """
    if problems := army_problems(content, army):
        raise problems[0]
    units = army.units
    if any(_unnamed(units) == _unnamed(each.units) for each in ARMY_RULES.ready(content)):
        units = _filled_out(content, _reinforced(content, _cut_down(content, units, points), points), points)
    if (cost := army_cost(content, units)) > points:
        raise ArmyOverPoints(army.name, cost, points)
    return units


def _unnamed(units: Sequence[Unit]) -> list[dict[str, object]]:
    return [unit.model_dump(exclude={"name"}) for unit in units]


def _cut_down(content: Content, whole: Sequence[Unit], points: int) -> list[Unit]:
    units = list(whole)
    while army_cost(content, units) > points:
        largest = max(units, key=lambda unit: unit.size)
        if len(units) > army.FEWEST_UNITS:
            units.pop()
        elif largest.size > army.FEWEST_FIGURES:
            units[units.index(largest)] = resized(content, largest, largest.size - 1)
        else:
            break
    return units


def _reinforced(content: Content, whole: Sequence[Unit], points: int) -> list[Unit]:
    units = list(whole)
    for unit in whole if points > STANDARD_POINTS else ():
        if len(units) < army.MOST_UNITS and army_cost(content, [*units, unit]) <= points:
            units.append(unit.model_copy(update={"name": unused_name(unit.name, units)}))
    return units


def _filled_out(content: Content, whole: Sequence[Unit], points: int) -> list[Unit]:
    """The units, with spare points spent.

    Points that buy no whole unit go on single figures, a unit at a time. A standard battle takes it as it is.
    """
    units = list(whole)
    for index in [*range(len(units))] * army.MOST_FIGURES if points != STANDARD_POINTS else ():
        grown = [*units[:index], resized(content, units[index], units[index].size + 1), *units[index + 1 :]]
        if not any(unit_problems(content, grown[index])) and army_cost(content, grown) <= points:
            units = grown
    return units


def _drafted(content: Content, draft: Draft) -> Unit:
    unit = ready_unit(content, draft.unit)
    return resized(content, unit, draft.size or unit.size).model_copy(update={"name": draft.name or unit.name})


def _random_unit(content: Content, rng: Random) -> Unit:
    troops = content.of_kind(TROOP)
    troop = rng.choices(troops, [1 if content.profile(each.id, Troop).is_machine else 4 for each in troops])[0]
    weapon = rng.choice(content.of_kind(WEAPON))
    if content.profile(troop.id, Troop).is_machine:
        return Unit(name=troop.name, troop=troop.id, kit={weapon.id: 1})
    size = rng.randint(army.FEWEST_FIGURES, army.MOST_FIGURES)
    kit = {weapon.id: rng.choice((1, size))} if rng.random() < 0.7 else {}
    kit |= {item.id: size for item in rng.sample(content.of_kind(MELEE_KIT), rng.randint(0, 2))}
    return Unit(name=troop.name, troop=troop.id, size=size, grade=rng.choice(content.of_kind(GRADE)).id, kit=kit)

"""Building an army by tapping. Nothing carries over between battles, so this is all that the workshop does."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from pydantic import Field

from rules.core.content.entries import Content
from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.game.definition import Game, Seating, Task
from rules.core.model.base import SeatId
from rules.core.model.names import find, fold
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments, Intent, intend
from rules.core.offers.offer import DONE, Irreversible, Offer
from rules.core.offers.parameters import ChoiceParameter, NameParameter, NumberParameter, Parameter
from rules.core.offers.source import Actor
from rules.core.rosters.roster import UNNAMED, Entrant
from rules.core.state.game_state import GameState, Options, Outcome
from rules.ghost_legions.events import ArmyChanged
from rules.ghost_legions.profiles import GRADE, MELEE_KIT, TROOP, UNIT, WEAPON, Troop, Unit
from rules.ghost_legions.refusals import ArmyOverPoints, UnitNameTaken, WrongUnitCount
from rules.ghost_legions.rosters import army
from rules.ghost_legions.rosters.army import Army, army_cost, army_problems, equipped, resized, unit_cost
from rules.ghost_legions.rosters.text import ready_unit, spellings, unused_name, write_unit
from rules.ghost_legions.state import MOST_POINTS, STANDARD_POINTS

MUSTERED = "mustered"
_USUAL_SIZE = 6
_SUGGESTED = 4


class WorkshopState(GameState):
    army: Army = Field(default_factory=lambda: Army(name=UNNAMED))

    def given_names(self) -> list[str]:
        return [each.name for each in self.army.units]

    def listing(self, content: Content) -> list[tuple[str, int]]:
        """Each unit as a list writes it, with its cost."""
        return [(write_unit(content, unit), unit_cost(content, unit)) for unit in self.army.units]


SittingPlay: TypeAlias = Context[WorkshopState]


@dataclass
class _EntryParameter(ChoiceParameter):
    """A parameter that reads an entry by any name that an army list may use for it."""

    content: Content

    def read(self, text: str, arguments: Arguments) -> str:
        keys = [suggestion.text for suggestion in self.suggest(arguments)]
        return find(text, keys, lambda key: (*spellings(self.content[key]), key))


class ArmyOffer(Offer[WorkshopState]):
    needs_actor = False

    @property
    def units(self) -> list[Unit]:
        return self.state.army.units

    def names_of(self, *kinds: str) -> dict[str, str]:
        return {entry.id: entry.name for kind in kinds for entry in self.world.content.of_kind(kind)}

    def is_machine(self, unit: Unit) -> bool:
        return self.world.content.profile(unit.troop, Troop).is_machine

    def check_fits(self, unit: Unit, others: Sequence[Unit]) -> None:
        for problem in army.unit_problems(self.world.content, unit):
            raise problem
        if any(fold(other.name) == fold(unit.name) for other in others):
            raise UnitNameTaken(unit.name)
        if (points := army_cost(self.world.content, [*others, unit])) > MOST_POINTS:
            raise ArmyOverPoints(self.state.army.name, points, MOST_POINTS)

    def report(self, context: SittingPlay, unit: Unit) -> None:
        content = context.content
        context.emit(ArmyChanged(unit=unit.name, line=write_unit(content, unit), points=unit_cost(content, unit)))


class Recruit(ArmyOffer):
    """Adding a ready unit, or bare troops to equip."""

    verb = "recruit"
    aliases = ("hire", "add")

    def check(self) -> None:
        if len(self.units) >= army.MOST_UNITS:
            raise WrongUnitCount(len(self.units) + 1, army.FEWEST_UNITS, army.MOST_UNITS)

    def parameters(self) -> Sequence[Parameter]:
        choices = self.names_of(UNIT, TROOP)
        return [ChoiceParameter("unit", choices, require=lambda key, _: self.check_fits(self._new(key), self.units))]

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        self.units.append(self._new(arguments.word("unit")))
        self.report(context, self.units[-1])

    def _new(self, entry_id: str) -> Unit:
        content = self.world.content
        if content[entry_id].kind == UNIT:
            unit = ready_unit(content, entry_id)
        else:
            size = 1 if content.profile(entry_id, Troop).is_machine else _USUAL_SIZE
            unit = Unit(name=content[entry_id].name, troop=entry_id, size=size)
        return unit.model_copy(update={"name": unused_name(unit.name, self.units)})


class Alteration(ArmyOffer):
    """A change to one unit. The last of its `details` is refused if the unit would then be illegal."""

    def suits(self, unit: Unit) -> bool:
        return True

    @abstractmethod
    def details(self) -> list[Parameter]: ...

    @abstractmethod
    def altered(self, unit: Unit, arguments: Arguments) -> Unit: ...

    def chosen(self, arguments: Arguments) -> Unit:
        return next(unit for unit in self.units if unit.name == arguments.word("unit"))

    def parameters(self) -> Sequence[Parameter]:
        *details, last = self.details()
        last.require = lambda value, arguments: self._check(arguments.plus(last.name, value))
        return [ChoiceParameter("unit", {u.name: u.name for u in self.units if self.suits(u)}), *details, last]

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        index = self.units.index(self.chosen(arguments))
        self.units[index] = self.altered(self.units[index], arguments)
        self.report(context, self.units[index])

    def _check(self, arguments: Arguments) -> None:
        unit = self.chosen(arguments)
        self.check_fits(self.altered(unit, arguments), [other for other in self.units if other is not unit])


class Equip(Alteration):
    """Sets how many carry something. A new weapon is taken in place of the commonest other one."""

    verb = "equip"
    aliases = ("arm",)

    def details(self) -> list[Parameter]:
        kit = _EntryParameter("kit", self.names_of(WEAPON, MELEE_KIT), self.world.content, keywords=("with",))
        return [kit, NumberParameter("count", self._counts, keywords=("for", "x"))]

    def altered(self, unit: Unit, arguments: Arguments) -> Unit:
        return equipped(self.world.content, unit, {arguments.word("kit"): arguments.number("count")})

    def _counts(self, arguments: Arguments) -> list[int]:
        unit = self.chosen(arguments)
        most = army.MOST_MACHINE_WEAPONS if self.is_machine(unit) else unit.size
        return list(dict.fromkeys((unit.size, *range(1, most + 1), 0)))


class Resize(Alteration):
    verb = "resize"

    def suits(self, unit: Unit) -> bool:
        return not self.is_machine(unit)

    def details(self) -> list[Parameter]:
        return [NumberParameter("size", range(army.MOST_FIGURES, army.FEWEST_FIGURES - 1, -1), keywords=("to",))]

    def altered(self, unit: Unit, arguments: Arguments) -> Unit:
        return resized(self.world.content, unit, arguments.number("size"))


class Protect(Alteration):
    verb = "protect"

    def suits(self, unit: Unit) -> bool:
        return not self.is_machine(unit)

    def details(self) -> list[Parameter]:
        return [ChoiceParameter("grade", self.names_of(GRADE), keywords=("as",))]

    def altered(self, unit: Unit, arguments: Arguments) -> Unit:
        return unit.model_copy(update={"grade": arguments.word("grade")})


class Crew(Alteration):
    verb = "crew"

    def suits(self, unit: Unit) -> bool:
        return self.is_machine(unit)

    def details(self) -> list[Parameter]:
        return [NumberParameter("mp", range(army.LEAST_MACHINE_MP, army.MOST_MACHINE_MP + 1), keywords=("to",))]

    def altered(self, unit: Unit, arguments: Arguments) -> Unit:
        return unit.model_copy(update={"mp": arguments.number("mp")})


class Rename(Alteration):
    verb = "rename"
    takes_new_name = True

    def details(self) -> list[Parameter]:
        return [
            NameParameter(
                "name",
                (unused_name(self.world.content.word("ghost-legions.example-unit"), self.units),),
                keywords=("to", "as"),
            )
        ]

    def altered(self, unit: Unit, arguments: Arguments) -> Unit:
        return unit.model_copy(update={"name": arguments.word("name")})

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        self.state.army.move_portrait(self.chosen(arguments).name, arguments.word("name"))
        super().perform(context, arguments)


class Disband(ArmyOffer):
    verb = "disband"
    aliases = ("dismiss", "remove")

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("unit", {unit.name: unit.name for unit in self.units})]

    def irreversible(self, arguments: Arguments) -> Irreversible | None:
        """A warning if the unit has a portrait. A unit can be recruited again, though not its portrait."""
        name = arguments.word("unit")
        return Irreversible(what="dismiss", name=name) if name in self.state.army.portraits else None

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        name = arguments.word("unit")
        self.state.army.units = [unit for unit in self.units if unit.name != name]
        self.state.army.portraits.pop(name, None)
        context.emit(ArmyChanged(unit=name, line=None, points=0))


class Finish(ArmyOffer):
    verb = DONE

    def check(self) -> None:
        for problem in army_problems(self.world.content, self.state.army):
            raise problem

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        context.finish(WORKSHOP.outcome(context, MUSTERED))


class Workshop(Game[WorkshopState]):
    id = "ghost-legions/workshop"
    title = text_key("ghost-legions.workshop-title")
    unit = "cm"
    state_type = WorkshopState
    verbs = (Recruit, Equip, Resize, Protect, Crew, Rename, Disband, Finish)

    def seating(self, options: Options) -> Seating:
        return Seating(1, 1)

    def setup(self, context: SittingPlay, entrants: Sequence[Entrant]) -> None:
        if entrants[0].roster:
            context.state.army = Army.model_validate(entrants[0].roster)
        else:
            context.state.army = Army(name=context.content.word("ghost-legions.new-army"))

    def actors(self, world: World[WorkshopState], seat: SeatId) -> Sequence[Actor]:
        return [None]

    def next_task(self, world: World[WorkshopState]) -> Task[WorkshopState] | None:
        return None

    def choose(self, world: World[WorkshopState], seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        return self.likely(world, seat)[0]

    def likely(self, world: World[WorkshopState], seat: SeatId) -> Sequence[Intent]:
        """Ready units that a standard battle's points still cover, new kinds first."""
        content, units = world.content, world.state.army.units
        costs = {entry.id: unit_cost(content, ready_unit(content, entry.id)) for entry in content.of_kind(UNIT)}
        owed = max(0, army.FEWEST_UNITS - len(units) - 1) * min(costs.values())
        spare = STANDARD_POINTS - army_cost(content, units) - owed if len(units) < army.MOST_UNITS else 0
        fitting = [key for key, cost in costs.items() if cost <= spare]
        if not fitting and len(units) < army.FEWEST_UNITS:
            fitting = [min(costs, key=costs.__getitem__)]
        fitting.sort(key=lambda key: any(unit.name == content[key].name for unit in units))
        return [*(intend(Recruit.verb, unit=key) for key in fitting[:_SUGGESTED]), intend(DONE)]

    def outcome(self, world: World[WorkshopState], ending: str) -> Outcome:
        return Outcome(ending=ending, rosters={world.state.seats[0]: world.state.army.model_dump(mode="json")})


WORKSHOP = Workshop()

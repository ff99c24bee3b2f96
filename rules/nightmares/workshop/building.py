"""Shaping new Hunters, and re-equipping any."""

from collections.abc import Sequence
from itertools import permutations

from rules.core.names import fold
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, NameParameter, Parameter
from rules.nightmares.crew import Hunter
from rules.nightmares.legality import CHOSEN_SPELLS, STARTING_FAVORS, STARTING_TOKENS, carried, hunter_faults
from rules.nightmares.profiles import ATTRIBUTES, CARRIED, ESOTERICA, SATCHEL, Calling
from rules.nightmares.recruits import recruit, skills_of, unused_name
from rules.nightmares.refusals import CrewFault
from rules.nightmares.verbs.base import Dependent
from rules.nightmares.workshop.base import CrewOffer
from rules.nightmares.workshop.state import Bench

_ASPECTS = ("class", "dice", "speciality", "ability", "skill", "connection", "favor")
_SPREADS = {
    " ".join(map(str, dice)): ", ".join(f"{a.capitalize()} D{d}" for a, d in zip(ATTRIBUTES, dice, strict=True))
    for dice in permutations((10, 8, 6))
}


class Shape(CrewOffer):
    """Anything about a Hunter who has yet to see an Incident. Kit that no longer fits is left behind."""

    verb = "shape"
    aliases = ("change", "set")

    def eligible(self, hunter: Hunter) -> bool:
        return not (hunter.incidents or hunter.perks or hunter.honed or len(hunter.skills) > 1)

    def details(self) -> Sequence[Parameter]:
        return [ChoiceParameter("aspect", self._aspects, keywords=("its",)), Dependent("to", self._values)]

    def _aspects(self, arguments: Arguments) -> dict[str, str]:
        fighter = self.world.content.profile(self.hunter(arguments).calling, Calling).fighter
        return {aspect: aspect for aspect in _ASPECTS if fighter or aspect != "speciality"}

    def _values(self, arguments: Arguments) -> Parameter:
        skills = skills_of(self.world.content, self.hunter(arguments).calling)
        values = {
            "class": self.of_kind("class"),
            "dice": _SPREADS,
            "speciality": {"melee": "melee", "ranged": "ranged"},
            "ability": self.of_kind("ability"),
            "skill": self.named(skill.id for skill in skills),
            "connection": self.of_kind("district"),
            "favor": self.of_kind("organisation"),
        }
        return ChoiceParameter("to", values[arguments.word("aspect")])

    def perform(self, context: Bench, arguments: Arguments) -> None:
        hunter, value, crew = self.hunter(arguments), arguments.word("to"), context.state.crew
        shown = self._values(arguments).describe(value, value, arguments).label
        crew.stash += carried(context.content, hunter, ESOTERICA) if crew.incidents else []
        changed = Hunter.model_validate(hunter.model_dump() | self._changes(hunter, arguments.word("aspect"), value))
        changed.kit = carried(context.content, changed, *CARRIED, *SATCHEL) if crew.incidents else changed.kit
        self._repack(changed)
        crew.hunters[crew.hunters.index(hunter)] = changed
        self.tell(context, changed, shown)

    def _changes(self, hunter: Hunter, aspect: str, value: str) -> dict[str, object]:
        if aspect == "class":
            return recruit(self.world.content, value, hunter.name).model_dump(exclude={"favors", "connection"})
        if aspect == "dice":
            return dict(zip(ATTRIBUTES, map(int, value.split()), strict=True))
        changes: dict[str, dict[str, object]] = {
            "speciality": {"method": value},
            "skill": {"skills": [value]},
            "favor": {"favors": [*hunter.favors, value][-max(STARTING_FAVORS, len(hunter.favors)) :]},
        }
        return changes.get(aspect, {aspect: value})

    def _repack(self, hunter: Hunter) -> None:
        wanted, hunter.kit = hunter.kit, []
        for item in wanted:
            hunter.kit.append(item)
            if any(hunter_faults(hunter, self.world.content)):
                hunter.kit.pop()


class Rename(CrewOffer):
    verb = "rename"

    def details(self) -> Sequence[Parameter]:
        example = unused_name(hunter.name for hunter in self.state.crew.hunters)
        return [NameParameter("name", [example], keywords=("to", "as"), require=self._is_unused)]

    def _is_unused(self, name: str, arguments: Arguments) -> None:
        if any(fold(name) == fold(each.name) and each.name != arguments["hunter"] for each in self.state.crew.hunters):
            raise CrewFault(name, "twin")

    def perform(self, context: Bench, arguments: Arguments) -> None:
        hunter, name, portraits = self.hunter(arguments), arguments.word("name"), context.state.crew.portraits
        self.tell(context, hunter, name)
        if hunter.name in portraits:
            portraits[name] = portraits.pop(hunter.name)
        hunter.name = name


class Equip(CrewOffer):
    """Common kit is free. Esoterica come from the stash, except that each founder may pick one."""

    verb = "equip"
    aliases = ("pack", "wear")

    def details(self) -> Sequence[Parameter]:
        return [ChoiceParameter("item", self._items, keywords=("with",), require=self._fits)]

    def _items(self, arguments: Arguments) -> dict[str, str]:
        crew, worn = self.state.crew, carried(self.world.content, self.hunter(arguments), ESOTERICA)
        founding = not crew.incidents and len(worn) < STARTING_TOKENS
        return self.of_kind(*CARRIED, *SATCHEL) | (self.of_kind(ESOTERICA) if founding else self.named(crew.stash))

    def _fits(self, item: str, arguments: Arguments) -> None:
        hunter = self.hunter(arguments)
        for fault in hunter_faults(hunter.model_copy(update={"kit": [*hunter.kit, item]}), self.world.content):
            raise fault

    def perform(self, context: Bench, arguments: Arguments) -> None:
        hunter, item = self.hunter(arguments), arguments.word("item")
        if item in context.state.crew.stash:
            context.state.crew.stash.remove(item)
        hunter.kit.append(item)
        self.tell(context, hunter, context.content[item].name)


class Unequip(CrewOffer):
    verb = "unequip"
    aliases = ("drop",)

    def details(self) -> Sequence[Parameter]:
        return [ChoiceParameter("item", lambda arguments: self.named(self.hunter(arguments).kit), keywords=("of",))]

    def perform(self, context: Bench, arguments: Arguments) -> None:
        hunter, entry, crew = self.hunter(arguments), context.content[arguments.word("item")], context.state.crew
        hunter.kit.remove(entry.id)
        if entry.kind == ESOTERICA and crew.incidents:
            crew.stash.append(entry.id)
        self.tell(context, hunter, entry.name)


class Prepare(CrewOffer):
    """One of the three spells that a Weaver keeps when the table limits them. The oldest choice makes way."""

    verb = "prepare"

    def eligible(self, hunter: Hunter) -> bool:
        return not hunter.fallen and self.world.content.profile(hunter.calling, Calling).relic

    def details(self) -> Sequence[Parameter]:
        return [ChoiceParameter("spell", self.of_kind("spell"), keywords=("with",))]

    def perform(self, context: Bench, arguments: Arguments) -> None:
        hunter, spell = self.hunter(arguments), arguments.word("spell")
        hunter.spells = [*(each for each in hunter.spells if each != spell), spell][-CHOSEN_SPELLS:]
        self.tell(context, hunter, context.content[spell].name)

"""Making the choices for new Hunters, and re-equipping any."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import permutations

from rules.core.model.base import Syntax
from rules.core.model.names import fold
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, NameParameter, Parameter
from rules.nightmares.events import CrewChanged
from rules.nightmares.profiles import ATTRIBUTES, CARRIED, ESOTERICA, SATCHEL, HunterClass
from rules.nightmares.refusals import CrewFault
from rules.nightmares.rosters.legality import CHOSEN_SPELLS, STARTING_FAVORS, STARTING_TOKENS, carried, hunter_faults
from rules.nightmares.rosters.recruits import pack, recruit, skills_of, unused_name
from rules.nightmares.state import Hunter
from rules.nightmares.workshop.base import CrewOffer
from rules.nightmares.workshop.state import SittingView

_SPREADS: dict[str, Syntax] = {
    " ".join(map(str, dice)): ", ".join(f"{a.capitalize()} D{d}" for a, d in zip(ATTRIBUTES, dice, strict=True))
    for dice in permutations((10, 8, 6))
}


class NewHunterChoice(CrewOffer):
    """One choice about a Hunter who has yet to see an Incident. Kit that no longer fits is left behind."""

    @property
    def subject(self) -> str:
        """What is being chosen, which names the parameter."""
        return self.verb.removeprefix("swap-")

    def eligible(self, hunter: Hunter) -> bool:
        marked = hunter.fallen or hunter.absent or hunter.scars
        return not (hunter.incidents or marked or hunter.perks or hunter.honed or len(hunter.skills) > 1)

    @abstractmethod
    def values(self, hunter: Hunter) -> dict[str, str]: ...

    def changes(self, hunter: Hunter, value: str) -> dict[str, object]:
        return {self.verb: value}

    def details(self) -> Sequence[Parameter]:
        return [ChoiceParameter(self.subject, lambda arguments: self.values(self.hunter(arguments)), keywords=("to",))]

    def perform(self, context: SittingView, arguments: Arguments) -> None:
        hunter, value, hunters = self.hunter(arguments), arguments.word(self.subject), context.state.crew.hunters
        changed = Hunter.model_validate(hunter.model_dump() | self.changes(hunter, value))
        left_behind = pack(context.content, changed, changed.kit)
        hunters[hunters.index(hunter)] = changed
        context.emit(CrewChanged(change="shape", name=hunter.name, what=self.values(hunter)[value]))
        for item in left_behind:
            context.emit(CrewChanged(change=Unequip.verb, name=hunter.name, what=context.content[item].name))


class ChooseClass(NewHunterChoice):
    """Choosing a Hunter's class, which starts it again from the ready Hunter of that class."""

    verb = "class"

    def values(self, hunter: Hunter) -> dict[str, str]:
        return self.named(entry.id for entry in self.world.content.of_kind("class") if entry.id != hunter.calling)

    def changes(self, hunter: Hunter, value: str) -> dict[str, object]:
        fresh = recruit(self.world.content, value, hunter.name)
        fresh.kit += carried(self.world.content, hunter, ESOTERICA)
        return fresh.model_dump(exclude={"favors", "connection"})


class ChooseDice(NewHunterChoice):
    verb = "attributes"

    def values(self, hunter: Hunter) -> dict[str, str]:
        return _SPREADS

    def changes(self, hunter: Hunter, value: str) -> dict[str, object]:
        return dict(zip(ATTRIBUTES, map(int, value.split()), strict=True))


class ChooseSpeciality(NewHunterChoice):
    verb = "speciality"

    def eligible(self, hunter: Hunter) -> bool:
        return super().eligible(hunter) and self.world.content.profile(hunter.calling, HunterClass).fighter

    def values(self, hunter: Hunter) -> dict[str, str]:
        return {"melee": "melee", "ranged": "ranged"}

    def changes(self, hunter: Hunter, value: str) -> dict[str, object]:
        return {"method": value}


class ChooseAbility(NewHunterChoice):
    verb = "ability"

    def values(self, hunter: Hunter) -> dict[str, str]:
        return self.of_kind("ability")


class ChooseSkill(NewHunterChoice):
    verb = "skill"

    def values(self, hunter: Hunter) -> dict[str, str]:
        return self.named(skill.id for skill in skills_of(self.world.content, hunter.calling))

    def changes(self, hunter: Hunter, value: str) -> dict[str, object]:
        return {"skills": [value]}


class ChooseConnection(NewHunterChoice):
    verb = "connection"

    def values(self, hunter: Hunter) -> dict[str, str]:
        return self.of_kind("district")


class ChooseFavor(NewHunterChoice):
    """Choosing a Favor. The one that was chosen longest ago makes way."""

    verb = "swap-favor"

    def values(self, hunter: Hunter) -> dict[str, str]:
        return self.of_kind("organisation")

    def changes(self, hunter: Hunter, value: str) -> dict[str, object]:
        return {"favors": [*hunter.favors, value][-max(STARTING_FAVORS, len(hunter.favors)) :]}


class Rename(CrewOffer):
    verb = "rename"
    takes_new_name = True

    def details(self) -> Sequence[Parameter]:
        example = unused_name(self.world.content, (hunter.name for hunter in self.state.crew.hunters))
        return [NameParameter("name", [example], keywords=("to", "as"), require=self._is_unused)]

    def _is_unused(self, name: str, arguments: Arguments) -> None:
        if any(fold(name) == fold(each.name) and each.name != arguments["hunter"] for each in self.state.crew.hunters):
            raise CrewFault(name, "twin")

    def perform(self, context: SittingView, arguments: Arguments) -> None:
        hunter, name = self.hunter(arguments), arguments.word("name")
        self.tell(context, hunter, name)
        context.state.crew.move_portrait(hunter.name, name)
        hunter.name = name


class Equip(CrewOffer):
    """Giving a Hunter an item.

    Common kit is free. Esoterica come from the stash, except that each founder may pick one.
    """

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

    def perform(self, context: SittingView, arguments: Arguments) -> None:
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

    def perform(self, context: SittingView, arguments: Arguments) -> None:
        hunter, entry, crew = self.hunter(arguments), context.content[arguments.word("item")], context.state.crew
        hunter.kit.remove(entry.id)
        if entry.kind == ESOTERICA and crew.incidents:
            crew.stash.append(entry.id)
        self.tell(context, hunter, entry.name)


class Prepare(CrewOffer):
    """Choosing one of the three spells that a Weaver keeps when the game limits them. The oldest choice makes way."""

    verb = "prepare"

    def eligible(self, hunter: Hunter) -> bool:
        return not hunter.fallen and self.world.content.profile(hunter.calling, HunterClass).relic

    def details(self) -> Sequence[Parameter]:
        return [ChoiceParameter("spell", self.of_kind("spell"), keywords=("with",))]

    def perform(self, context: SittingView, arguments: Arguments) -> None:
        hunter, spell = self.hunter(arguments), arguments.word("spell")
        hunter.spells = [*(each for each in hunter.spells if each != spell), spell][-CHOSEN_SPELLS:]
        self.tell(context, hunter, context.content[spell].name)

"""Choosing a squad's faction, hunters, kit and names."""

from abc import abstractmethod
from collections.abc import Sequence

from rules.core.model.names import fold
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Irreversible
from rules.core.offers.parameters import ChoiceParameter, NameParameter, Parameter
from rules.ghost_front.profiles import Kind, Slot, WeaponProfile
from rules.ghost_front.rosters import rules
from rules.ghost_front.rosters.squad import SQUAD_SIZE, OwnedWeapon
from rules.ghost_front.workshop.sitting import (
    KitIsPrimed,
    Sitting,
    SquadChanged,
    SquadHasServed,
    SquadIsFull,
    SquadOffer,
    WeaponIsImproved,
    names_of,
)

DISCHARGE = "discharge"


class Enlisting(SquadOffer):
    def check(self) -> None:
        if len(self.squad.hunters) >= SQUAD_SIZE:
            raise SquadIsFull


class Recruit(Enlisting):
    verb = "recruit"
    aliases = ("hire", "add")

    def parameters(self) -> Sequence[Parameter]:
        archetypes = rules.choices_for(self.world.content, Kind.ARCHETYPE, self.squad.faction)
        return [ChoiceParameter("archetype", names_of(archetypes), require=self._require)]

    def _require(self, archetype: str, arguments: Arguments) -> None:
        content = self.world.content
        immune = [hunter.name for hunter in self.squad.hunters if rules.is_immune(content, hunter.archetype)]
        if immune and rules.is_immune(content, archetype):
            raise rules.TooManyImmune((*immune, content[archetype].name))

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        archetype = context.content[arguments.word("archetype")]
        name = rules.free_name(self.squad, [archetype.name])
        self.squad.hunters.append(rules.recruit(context.content, archetype, self.squad.faction, name))
        context.emit(SquadChanged(change=self.verb, subject=name))


class Fill(Enlisting):
    """Filling the empty places at random."""

    verb = "fill"
    aliases = ("random",)

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        known = len(self.squad.hunters)
        rules.fill(context.content, self.squad, context.generator("recruits"))
        for hunter in self.squad.hunters[known:]:
            context.emit(SquadChanged(change=Recruit.verb, subject=hunter.name))


class ChooseFaction(SquadOffer):
    verb = "faction"

    def check(self) -> None:
        if self.squad.missions:
            raise SquadHasServed

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("faction", names_of(self.world.content.of_kind(Kind.FACTION)))]

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        old, self.squad.faction = self.squad.faction, arguments.word("faction")
        for hunter in self.squad.hunters:
            if hunter.faction == old:
                hunter.faction = self.squad.faction
        context.emit(SquadChanged(change=self.verb, subject=context.content[self.squad.faction].name))


class Outfitting(SquadOffer):
    """A change to a hunter, which is open only to one who has yet to see a mission."""

    parameter: str

    @abstractmethod
    def choices(self, arguments: Arguments) -> dict[str, str]: ...

    def parameters(self) -> Sequence[Parameter]:
        return [
            self.hunter_parameter(self.squad.hunters, self._require_new),
            ChoiceParameter(self.parameter, self.choices, keywords=("with", "to"), require=self.require_choice),
        ]

    def require_choice(self, choice: str, arguments: Arguments) -> None:
        """Refuse one of the `choices`, with the reason."""

    def _require_new(self, name: str, arguments: Arguments) -> None:
        if self.named(name).missions:
            raise KitIsPrimed(name)

    def report(self, sitting: Sitting, arguments: Arguments) -> None:
        chosen = sitting.content[arguments.word(self.parameter)]
        sitting.emit(
            SquadChanged(change=self.verb, subject=arguments.word("hunter"), detail=f"{chosen.name}: {chosen.text}")
        )


class ChooseWeapon(Outfitting):
    verb = "arm"
    parameter = "weapon"

    def choices(self, arguments: Arguments) -> dict[str, str]:
        carried = {arm.weapon for arm in self.hunter(arguments).arms.values()}
        weapons = (entry for slot in Slot for entry in rules.weapons_for(self.world.content, slot))
        return names_of(entry for entry in weapons if entry.id not in carried)

    def require_choice(self, choice: str, arguments: Arguments) -> None:
        content, hunter = self.world.content, self.hunter(arguments)
        arm = hunter.arms.get(content.profile(choice, WeaponProfile).slot)
        if arm and arm.improved:
            raise WeaponIsImproved(hunter.name, content[arm.weapon].name)

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        weapon = arguments.word(self.parameter)
        self.hunter(arguments).arms[context.content.profile(weapon, WeaponProfile).slot] = OwnedWeapon(weapon=weapon)
        self.report(context, arguments)


class ChooseTool(Outfitting):
    verb = "equip"
    parameter = "tool"

    def choices(self, arguments: Arguments) -> dict[str, str]:
        hunter = self.hunter(arguments)
        tools = rules.choices_for(self.world.content, Kind.TOOL, hunter.faction)
        return names_of(entry for entry in tools if entry.id != hunter.tool)

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        self.hunter(arguments).tool = arguments.word(self.parameter)
        self.report(context, arguments)


class Transfer(Outfitting):
    """Taking a hunter on loan from another faction, which brings Friends and Foes into play."""

    verb = "transfer"
    parameter = "faction"

    def choices(self, arguments: Arguments) -> dict[str, str]:
        own = self.hunter(arguments).faction
        return names_of(entry for entry in self.world.content.of_kind(Kind.FACTION) if entry.id != own)

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        self.hunter(arguments).faction = arguments.word(self.parameter)
        self.report(context, arguments)


class Rename(SquadOffer):
    verb = "rename"
    takes_new_name = True

    def parameters(self) -> Sequence[Parameter]:
        example = rules.free_name(self.squad, rules.surnames(self.world.content))
        name = NameParameter("name", [example], keywords=("to", "as"), require=self._require)
        return [self.hunter_parameter(self.squad.hunters), name]

    def _require(self, name: str, arguments: Arguments) -> None:
        others = [hunter for hunter in self.squad.hunters if hunter.name != arguments.word("hunter")]
        if any(fold(hunter.name) == fold(name) for hunter in others):
            raise rules.SharedHunterName(name)

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        hunter, name = self.hunter(arguments), arguments.word("name")
        context.emit(SquadChanged(change=self.verb, subject=hunter.name, detail=name))
        rules.SQUADS.rename(self.squad, hunter.name, name)


class Dismiss(SquadOffer):
    """Dismissing a hunter. Letting a veteran go has a price, or a free recruit would be the cure for everything."""

    verb = "dismiss"
    aliases = ("remove",)

    def parameters(self) -> Sequence[Parameter]:
        return [self.hunter_parameter(self.squad.hunters, self._require)]

    def _require(self, name: str, arguments: Arguments) -> None:
        if self.named(name).missions:
            self.require_points(DISCHARGE)

    def irreversible(self, arguments: Arguments) -> Irreversible | None:
        """A warning if something would be lost for good.

        A new recruit can be recruited again, though not their portrait or what was bought for them.
        """
        hunter = self.hunter(arguments)
        lost = hunter.missions or hunter.name in self.squad.portraits or any(a.improved for a in hunter.arms.values())
        return Irreversible(what="dismiss", name=hunter.name) if lost else None

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        hunter = self.hunter(arguments)
        self.squad.hunters.remove(hunter)
        self.squad.portraits.pop(hunter.name, None)
        if hunter.missions:
            self.pay(context, DISCHARGE, hunter.name)
        else:
            context.emit(SquadChanged(change=self.verb, subject=hunter.name))

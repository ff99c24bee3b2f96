"""What Analysis Points buy."""

from collections.abc import Sequence
from typing import ClassVar

from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.ghost_front.profiles import EntityClassProfile, Kind, Rating, Slot, WeaponProfile
from rules.ghost_front.rosters.squad import OwnedWeapon
from rules.ghost_front.workshop.sitting import Sitting, SquadOffer, names_of


class Purchase(SquadOffer):
    entry: ClassVar[str]

    def check(self) -> None:
        self.require_points(self.entry)

    def arm(self, arguments: Arguments) -> OwnedWeapon:
        return self.hunter(arguments).arms[Slot(arguments.word("weapon"))]

    def weapon_names(self, arms: dict[Slot, OwnedWeapon]) -> dict[str, str]:
        return {slot: self.world.content[arm.weapon].name for slot, arm in arms.items()}


class Attune(Purchase):
    """Making a Suitable weapon Very Suitable. An Unsuitable gun cannot be improved."""

    verb = "attune"
    aliases = ("upgrade",)
    entry = "attunement"

    def parameters(self) -> Sequence[Parameter]:
        return [
            self.hunter_parameter(self.squad.hunters),
            ChoiceParameter("weapon", self._guns, keywords=("with",)),
            ChoiceParameter("class", self._classes, keywords=("to", "against", "vs")),
        ]

    def _guns(self, arguments: Arguments) -> dict[str, str]:
        arms = self.hunter(arguments).arms
        return self.weapon_names({slot: arm for slot, arm in arms.items() if slot is not Slot.CLOSE})

    def _classes(self, arguments: Arguments) -> dict[str, str]:
        content, arm = self.world.content, self.arm(arguments)
        profile = content.profile(arm.weapon, WeaponProfile)
        settled = {*profile.very_suitable, *profile.unsuitable, *arm.ratings}
        rated = [
            e for e in content.of_kind(Kind.ENTITY_CLASS) if not content.profile(e.id, EntityClassProfile).rated_as
        ]
        return names_of(entry for entry in rated if entry.id not in settled)

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        arm, against = self.arm(arguments), arguments.word("class")
        arm.ratings[against] = Rating.VERY_SUITABLE
        weapon = context.content.word(
            "ghost-front.hunters-weapon", hunter=arguments.word("hunter"), weapon=context.content[arm.weapon].name
        )
        self.pay(context, self.entry, weapon, context.content[against].name)


class Extend(Purchase):
    verb = "extend"
    entry = "extended-cell"

    def parameters(self) -> Sequence[Parameter]:
        return [
            self.hunter_parameter(self.squad.hunters),
            ChoiceParameter("weapon", self._plain_weapons, keywords=("with",)),
        ]

    def _plain_weapons(self, arguments: Arguments) -> dict[str, str]:
        return self.weapon_names({s: arm for s, arm in self.hunter(arguments).arms.items() if not arm.extra_charges})

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        arm = self.arm(arguments)
        arm.extra_charges = 1
        self.pay(
            context,
            self.entry,
            context.content.word(
                "ghost-front.hunters-weapon", hunter=arguments.word("hunter"), weapon=context.content[arm.weapon].name
            ),
        )


class Rest(Purchase):
    verb = "rest"
    entry = "leave"

    def parameters(self) -> Sequence[Parameter]:
        hurt = sorted((hunter for hunter in self.squad.hunters if hunter.trauma), key=lambda hunter: -hunter.trauma)
        return [self.hunter_parameter(hurt)]

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        self.hunter(arguments).trauma = 0
        self.pay(context, self.entry, arguments.word("hunter"))


class Treat(Purchase):
    verb = "treat"
    aliases = ("cure",)
    entry = "therapy"

    def parameters(self) -> Sequence[Parameter]:
        return [
            self.hunter_parameter(hunter for hunter in self.squad.hunters if hunter.panics),
            ChoiceParameter("panic", self._panics, keywords=("for",), automatic=True),
        ]

    def _panics(self, arguments: Arguments) -> dict[str, str]:
        return names_of(self.world.content[panic] for panic in self.hunter(arguments).panics)

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        panic = arguments.word("panic")
        self.hunter(arguments).panics.remove(panic)
        self.pay(context, self.entry, arguments.word("hunter"), context.content[panic].name)


class Build(SquadOffer):
    verb = "build"

    def parameters(self) -> Sequence[Parameter]:
        unbuilt = [
            entry for entry in self.world.content.of_kind(Kind.FACILITY) if entry.id not in self.squad.facilities
        ]
        return [ChoiceParameter("facility", names_of(unbuilt), require=lambda entry, _: self.require_points(entry))]

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        facility = context.content[arguments.word("facility")]
        self.squad.facilities.append(facility.id)
        self.pay(context, facility.id, facility.name)

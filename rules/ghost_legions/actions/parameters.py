"""Parameters that can be filled in before the AP are rolled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.content.entries import Content, Entry
from rules.core.model.base import Syntax
from rules.core.model.names import fold, matches
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import NumberParameter, Suggestion
from rules.core.offers.place_parameters import RouteParameter
from rules.ghost_legions.battle.budget import BEST_ROLL, Budget
from rules.ghost_legions.battle.movement import PlannedRoute, way_to
from rules.ghost_legions.rosters.text import spellings

THE_REST: Syntax = "the rest"
MELEE = "melee"
CHARGING = 0
"""What `melee` reads as, where AP for a volley were expected."""

_AP_WORDS = re.compile(r"\s*(?:aps?|action points?)$", re.IGNORECASE)


class UnitRoute(RouteParameter):
    """A parameter for the commander's route to a place, for as far as the unit could possibly go."""

    def read(self, text: str, arguments: Arguments) -> PlannedRoute:
        """A view remembers it, since a list offers each place for both a move and a run."""
        world, unit = self.world, self.actor
        return world.remembered(
            ("way", unit.id, text), lambda: way_to(world, unit, text, Budget.of(world, unit).to_move)
        )


@dataclass
class ApCeiling(NumberParameter):
    """A parameter for the most AP to spend. Having fewer is no fault, so any number that a die could show will do."""

    content: Content

    def read(self, text: str, arguments: Arguments) -> int:
        return NumberParameter(self.name, range(1, BEST_ROLL + 1)).read(_AP_WORDS.sub("", text), arguments)

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        return Suggestion(
            text, self.content.word("ghost-legions.amount-of-ap", amount=str(value)) if text.isdecimal() else text
        )


@dataclass
class AttackMeans(ApCeiling):
    """A parameter for how to attack: AP for a volley, or `melee`.

    Naming one of the unit's `weapons` means a whole volley, as all fire together.
    """

    weapons: Sequence[Entry]

    def read(self, text: str, arguments: Arguments) -> int:
        if fold(text) in (MELEE, "charge"):
            return CHARGING
        named = text[:1].isalpha() and matches(text, self.weapons, spellings)
        return super().read(THE_REST if named else text, arguments)

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        amounts = super().suggest(arguments)
        return [Suggestion(THE_REST, THE_REST), *amounts[1:]] if amounts else [Suggestion(MELEE, MELEE)]

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        return (
            Suggestion(text, self.content.word("ghost-legions.a-volley"))
            if text == THE_REST
            else super().describe(text, value, arguments)
        )

"""Choosing one of a warband's members, by its name or its role."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.model.names import fold
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter


@dataclass
class MemberParameter(ChoiceParameter):
    """`choices` are keyed by name, and `roles` gives the other name of each that has one."""

    roles: Mapping[str, str]

    def read(self, text: str, arguments: Arguments) -> str:
        holder = next((name for name, role in self.roles.items() if fold(role) == fold(text)), None)
        offered = [each.text for each in self.suggest(arguments)]
        return super().read(holder if holder and holder in offered else text, arguments)

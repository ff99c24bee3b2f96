"""Entering the result of a game that was played at a real table."""

from collections.abc import Sequence
from typing import ClassVar

from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, NumberParameter, Parameter
from rules.frostgrave.battle.treasure import CENTRAL
from rules.frostgrave.postgame.vault import keyed, labelled, take_from, valuables
from rules.frostgrave.warbands.legality import WarbandFault, problems
from rules.frostgrave.warbands.warband import EASY_CASTING, Report, Warband
from rules.frostgrave.workshop.change import Change
from rules.frostgrave.workshop.state import HIRING, RECORDING

COUNTS = {
    "casts": ("spells cast", 30),
    "failures": ("failed casts that hurt", 30),
    "treasure": ("ordinary tokens", 8),
    "central": ("central token", 1),
    "kills": ("creatures killed", 10),
    "secrets": ("Reveal Secret casts", 2),
    "bonus": ("scenario XP, in tens", 30),
    "bounty": ("bounty, in tens of gc", 30),
}
"""What can be counted, with its name and the most that there can be."""


class Record(Change):
    verb = "record"
    phases = (HIRING,)

    def check(self) -> None:
        super().check()
        if not self.state.options.real_table:
            raise WarbandFault("option-off", "real-table")
        for fault in problems(self.warband, self.world.content):
            raise fault

    def change(self, warband: Warband, arguments: Arguments) -> str:
        warband.interlude.step, warband.interlude.report = RECORDING, Report(typed=True)
        return f"game {warband.games + 1}"


class Jotting(Change):
    phases: ClassVar[tuple[str, ...]] = (RECORDING,)


class Count(Jotting):
    verb = "count"

    def parameters(self) -> Sequence[Parameter]:
        return [
            ChoiceParameter("what", {key: name for key, (name, _) in COUNTS.items()}),
            NumberParameter("number", lambda given: range(COUNTS[given.word("what")][1] + 1), keywords=("as",)),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        report, what, number = warband.interlude.report, arguments.word("what"), arguments.number("number")
        match what:
            case "casts":
                report.casts = [("", EASY_CASTING + 1)] * number
            case "failures":
                report.painful_failures = number
            case "kills":
                report.kills = [""] * number
            case "secrets":
                report.secrets_revealed = number
            case "bonus":
                report.scenario_experience = 10 * number
            case "bounty":
                report.bounty = 10 * number
            case _:
                token = CENTRAL if what == CENTRAL else "ordinary"
                report.treasure = [each for each in report.treasure if each != token] + [token] * number
        return f"{COUNTS[what][0]}: {number}"


class Down(Jotting):
    """Said again, it is taken back."""

    verb = "down"

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("member", {m.name: m.name for m in self.warband.members if not m.absent})]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        report, name = warband.interlude.report, arguments.word("member")
        report.down = sorted({*report.down} ^ {name})
        return ", ".join(report.down) or "nobody"


class Spent(Jotting):
    verb = "spent"

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        return [
            ChoiceParameter("member", self._members()),
            ChoiceParameter(
                "item",
                lambda given: labelled(valuables(self.warband.named(given.word("member")), content), content),
                keywords=("of",),
            ),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        member, content = warband.named(arguments.word("member")), self.world.content
        name = labelled(member.items, content)[arguments.word("item")]
        take_from(member, keyed(member.items)[arguments.word("item")], content)
        return name


class Discard(Jotting):
    verb = "discard"

    def change(self, warband: Warband, arguments: Arguments) -> str:
        warband.interlude.step, warband.interlude.report = None, Report()
        return f"game {warband.games + 1}"

"""The scenario editor's refusals."""

from rules.core.model.refusals import Reason, Refusal


class NoScenarioYet(Refusal):
    pass


class ScenarioGone(Refusal):
    pass


class ScenarioNameTaken(Refusal):
    name: str


class ScenarioTooLongToEdit(Refusal):
    pass


class UnreadableCreatureLine(Refusal):
    line: int
    text: str


class BadCreatureLine(Refusal):
    line: int
    reason: Reason

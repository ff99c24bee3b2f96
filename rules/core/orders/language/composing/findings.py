"""All that a post says besides its orders: what could not be read, and what was taken for talk."""

from dataclasses import dataclass, field, replace

from rules.core.offers.offer import MOVE
from rules.core.offers.refusals import MissingArgument
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.steps.script import Script
from rules.core.orders.notices import OnlyAnAnswer
from rules.core.orders.problems import Problem
from rules.core.orders.queue import Activation


@dataclass
class Findings:
    text: str
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    _excusable: list[tuple[Problem, Script | None]] = field(default_factory=list)

    def report(self, problem: Problem) -> bool:
        """Says whether it is new. A clause for several figures is one problem."""
        is_new = all(each.span != problem.span for each in self.problems)
        if is_new:
            self.problems.append(problem)
        return is_new

    def report_if_first(self, problem: Problem) -> None:
        """For a problem that an earlier one would explain."""
        if not self.problems:
            self.problems.append(problem)

    def extend_last(self, clause: Clause) -> None:
        last, end = self.problems[-1], clause.words.span[1]
        start = last.span[0] if last.span else end
        self.problems[-1] = replace(last, text=" ".join(self.text[start:end].split()), span=(start, end))

    def may_excuse(self, problem: Problem, script: Script | None) -> None:
        """It will be only a remark if there turn out to be other orders: in this script, if there is one."""
        self._excusable.append((problem, script))

    def settle(self, *, has_orders: bool) -> None:
        for problem, script in self._excusable:
            if (script.steps if script else has_orders) and problem in self.problems:
                self.problems.remove(problem)
                self.remarks.append(problem.text)
        self.remarks = [*dict.fromkeys(self.remarks)]

    def finished(self, script: Script) -> Activation:
        """A script's activation, without a `move` that never said where to."""
        for step in [step for step in script.steps if step.place and step.is_a_bare_move]:
            script.steps.remove(step)
            said = self.text[slice(*step.span or (0, 0))]
            self.report_if_first(Problem(step.line, said, MissingArgument(MOVE, "to", ()), step.span))
        activation = script.activation()
        if activation.answers and not activation.orders:
            answer = activation.answers[0]
            self.report_if_first(Problem(0, answer, OnlyAnAnswer(activation.name, answer)))
        return activation

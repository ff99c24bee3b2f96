"""A post of orders, read and tried out: what will be sent, and all that its player should see first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import PieceId, SeatId
from rules.core.orders.goals import carry_goals
from rules.core.orders.notices import NoOrders, NotUnderstood
from rules.core.orders.preview import Planned, sift
from rules.core.orders.problems import Choice, Problem
from rules.core.orders.queue import Goal, Queue, Turn
from rules.core.orders.reading import understand


@dataclass(frozen=True)
class Checked:
    """`turns` and `planned` hold only what could be understood and done."""

    post: str
    turns: list[Turn]
    planned: list[Planned]
    problems: list[Problem]
    remarks: list[str]

    @property
    def question(self) -> tuple[Problem, list[Choice]] | None:
        """The first problem that a tap could settle, and its choices."""
        return next(((each, choices) for each in self.problems if (choices := each.choices(self.post))), None)

    @property
    def problems_in_turn(self) -> list[Problem]:
        """The one that is being asked about, and then the others."""
        asked = self.question
        return sorted(self.problems, key=lambda each: not asked or each is not asked[0])

    @property
    def can_be_sent(self) -> bool:
        return bool(self.turns) and self.question is None

    def without(self, problem: Problem) -> str:
        return rewritten(self.turns, [each for each in self.problems if each is not problem])

    @property
    def endangered(self) -> list[str]:
        """Who on the seat's own side these orders could harm."""
        return [*dict.fromkeys(name for each in self.planned if each.forecast for name in each.forecast.endangers)]


def rewritten(turns: list[Turn], problems: Sequence[Problem]) -> str:
    """A post in the short syntax. Its problems come first, so that none is taken to be about the figure before it."""
    unread = [each.written for each in sorted(problems, key=lambda each: bool(each.figure))]
    return "\n".join(filter(None, [*unread, Queue(turns=turns).written()]))


def check_orders(game: Game[Any], view: World[Any], seat: SeatId, post: str, goals: Mapping[PieceId, Goal]) -> Checked:
    reading = understand(game, view, seat, post)
    if not (reading.turns or reading.problems):
        if not reading.remarks:
            raise NoOrders
        reading.problems = [Problem(0, remark, NotUnderstood(remark)) for remark in reading.remarks]
    carry_goals(view, goals, reading.turns)
    planned, impossible = sift(game, view, seat, reading.turns)
    problems = sorted([*reading.problems, *impossible], key=lambda each: each.line)
    turns = [turn for turn in reading.turns if turn.activations or turn.rest]
    return Checked(post, turns, planned, problems, reading.remarks)

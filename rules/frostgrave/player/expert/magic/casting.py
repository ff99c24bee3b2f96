"""One figure considering one spell or item."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from rules.core.content.clauses import React
from rules.core.content.entries import Entry
from rules.core.geometry.arrays import Numbers
from rules.core.geometry.space import Body, gap
from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import FURTHEST_SIGHT, may_target
from rules.frostgrave.battle.rolls import D20, chance_of
from rules.frostgrave.figures import is_caster
from rules.frostgrave.magic.aim_parameters import check_fit
from rules.frostgrave.magic.aiming import Aiming
from rules.frostgrave.magic.castings import castings
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.ground import Spots
from rules.frostgrave.player.expert.outlook import Outlook
from rules.frostgrave.player.expert.survey import Survey
from rules.frostgrave.profiles import Aimed
from rules.frostgrave.state import View

_EMPOWERED_WILL = 3
_CARRIERS_INCH, _RUNNERS_INCH, _ANY_INCH = 1.0, 0.45, 0.15


class Prospect(NamedTuple):
    """One way to aim it, and its worth if it is cast."""

    worth: float
    target: Piece | Syntax | None = None
    to: Piece | Syntax | None = None
    mark: Body | None = None
    """What must be in sight and range, if the user could as well move first."""
    last: bool = False
    """The user must stay where it is afterwards."""


@dataclass(frozen=True)
class Casting:
    outlook: Outlook
    user: Combatant
    aiming: Aiming
    working: React
    """The clause that does the work."""
    to_resist: float

    @property
    def survey(self) -> Survey:
        return self.outlook.survey

    @property
    def view(self) -> View:
        return self.aiming.view

    @property
    def entry(self) -> Entry:
        return self.aiming.entry

    @property
    def profile(self) -> Aimed:
        return self.aiming.profile

    @property
    def range(self) -> float:
        return min(self.profile.range or FURTHEST_SIGHT, self.view.value("sight", self.user.piece, FURTHEST_SIGHT))

    @property
    def is_maintained(self) -> bool:
        """Whether the user has a casting of it in play already."""
        return bool(castings(self.view, self.entry.id, self.user.piece))

    @property
    def is_magic(self) -> bool:
        tags = self.working.args.get("tags")
        return not isinstance(tags, list) or "magic" in tags

    def number(self, name: str) -> float:
        return number_in(self.working, name)

    def clause(self, reaction: str) -> React | None:
        return next((each for each in self.entry.react if each.do == reaction), None)

    def near(self, combatants: Iterable[Combatant]) -> list[Combatant]:
        """Those who could be in range after a move."""
        reach, body = self.range + self.user.move, self.user.piece.body
        return [each for each in combatants if gap(body, each.piece.body) <= reach]

    def targets(self, combatants: Iterable[Combatant]) -> Iterator[Combatant]:
        """Those of them that it could be aimed at, here or after a move. One that takes no target is for the user."""
        user, kind = self.user.piece, self.profile.target
        for each in self.near(combatants):
            is_user = each is self.user
            if (kind == "nothing" and not is_user) or (kind == "other" and is_user):
                continue
            try:
                check_fit(self.view, self.entry, self.profile.only, user, each.piece)
            except Refusal:
                continue
            if may_target(self.view, user, each.piece):
                yield each

    def at(self, target: Combatant, worth: float, to: Piece | Syntax | None = None) -> Prospect:
        if self.profile.target == "nothing":
            return Prospect(worth)
        return Prospect(worth, target.piece, to, None if target is self.user else target.piece.body)

    def sticks(self, target: Combatant, bonus: float = 0) -> float:
        """The chance that a figure fails its Will Roll."""
        will = target.will + bonus + _EMPOWERED_WILL * is_caster(target.piece)
        return min(max(1 - chance_of(self.to_resist, will), 1 / D20), 1 - 1 / D20)

    def squares_near(self, centre: complex, radius: float) -> Spots:
        """The squares round a point that the user can see."""
        ground = self.survey.ground
        near = ground.squares.only(np.abs(ground.squares.points - centre) <= radius)
        return near.only(ground.sees(self.survey.places([self.user]), near, self.range - 1)[0])

    def best_square(self, squares: Spots, scores: Numbers) -> tuple[float, Syntax]:
        """The highest score and its square. With no square, the score is too low for anything to be cast."""
        if not squares.size:
            return -np.inf, ""
        return float(scores.max()), self.survey.square(squares.points[scores.argmax()])

    def inch(self, figure: Combatant) -> float:
        """What an inch of movement is worth to a figure of either side."""
        if figure.carrying:
            return _CARRIERS_INCH
        return _RUNNERS_INCH if figure.stake or self.outlook.is_runner(figure) else _ANY_INCH


Appraiser: TypeAlias = Callable[[Casting], Iterable[Prospect]]


def number_in(clause: React, name: str) -> float:
    value = clause.args.get(name)
    return value if isinstance(value, int | float) else 0

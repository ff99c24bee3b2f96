"""One figure considering one spell or item."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from rules.core.content.entries import Entry
from rules.core.effects.nodes import Step
from rules.core.geometry.arrays import Numbers
from rules.core.geometry.space import Body, gap
from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import FURTHEST_SIGHT, may_target
from rules.frostgrave.effects.scopes import Seeing
from rules.frostgrave.effects.stat_rolls import Resist
from rules.frostgrave.magic.aim_parameters import check_fit
from rules.frostgrave.magic.aiming import Aiming
from rules.frostgrave.magic.castings import castings
from rules.frostgrave.magic.purposes import nodes_of
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.deeds import signed
from rules.frostgrave.player.expert.ground import Spots
from rules.frostgrave.player.expert.outlook import Outlook
from rules.frostgrave.player.expert.survey import Survey
from rules.frostgrave.profiles import Aimed
from rules.frostgrave.state import View

S = TypeVar("S", bound=Step)

_EMPOWERED_WILL = 3
_CARRIERS_INCH, _RUNNERS_INCH, _ANY_INCH = 1.0, 0.45, 0.15


Aim: TypeAlias = Piece | complex | Syntax | None
"""A piece, a point on the board, or a choice."""


class Prospect(NamedTuple):
    """One way to aim it. Until its steps are added up, `worth` is only what the ground makes of that aim."""

    worth: float
    target: Aim = None
    to: Aim = None
    mark: Body | None = None
    """What must be in sight and range, if the user could as well move first."""
    last: bool = False
    """The user must stay where it is afterwards."""


@dataclass(frozen=True)
class Casting:
    outlook: Outlook
    user: Combatant
    aiming: Aiming
    to_resist: float
    margin: float = 0
    """By how much it is usually cast."""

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

    def steps(self, kind: type[S]) -> list[S]:
        """Those of a kind that it may take as it is cast or used."""
        return [each for each in nodes_of(self.view.content, self.entry.id) if isinstance(each, kind)]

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

    def at(self, target: Combatant, worth: float, to: Aim = None) -> Prospect:
        if self.profile.target == "nothing":
            return Prospect(worth, to=to)
        return Prospect(worth, target.piece, to, None if target is self.user else target.piece.body)

    def resisted_at(self, target: Combatant | None) -> float:
        """The Casting Roll that a figure must match, less what it is likely to spend on that."""
        if target and any("anyone-empowers" in each.tags for each in self.steps(Resist)):
            return self.to_resist - (target.health - 1) / 2
        return self.to_resist - _EMPOWERED_WILL * bool(target and target.bolt and not self.survey.is_friend(target))

    def squares_near(self, centre: complex, radius: float) -> Spots:
        """The squares round a point that the user can see."""
        ground = self.survey.ground
        near = ground.squares.only(np.abs(ground.squares.points - centre) <= radius)
        return near.only(ground.sees(self.survey.places([self.user]), near, self.range - 1)[0])

    def best_square(self, squares: Spots, scores: Numbers) -> tuple[float, complex]:
        """The highest score and its square. With no square, the score is too low for anything to be cast."""
        if not squares.size:
            return -np.inf, 0j
        return float(scores.max()), complex(squares.points[scores.argmax()])

    def inch(self, figure: Combatant) -> float:
        """What an inch of movement is worth to a figure of either side."""
        if figure.carrying:
            return _CARRIERS_INCH
        return _RUNNERS_INCH if figure.stake or self.outlook.is_runner(figure) else _ANY_INCH


class Deal(NamedTuple):
    """One step as it would be taken, and the figure that it would be done to."""

    casting: Casting
    scope: Seeing
    figure: Combatant

    def loss(self, points: float) -> float:
        """The figure's loss, as the side's gain."""
        return signed(self.casting.survey, self.figure, points)

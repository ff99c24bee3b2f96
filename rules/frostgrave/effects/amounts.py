"""Frostgrave's amounts: a figure's Health, and the numbers of the moment."""

from typing import Literal

from pydantic import Field

from rules.core.effects.moments import AfterMove, Moment
from rules.core.effects.nodes import MOST, Amount, ASelection
from rules.core.language.amounts import Result
from rules.core.language.roles import IT
from rules.core.language.scopes import dice_of
from rules.core.model.text_keys import text_key
from rules.frostgrave.battle.activation import actions_left
from rules.frostgrave.battle.damage import armour
from rules.frostgrave.battle.rolls import D20, finished, make_roll, stat_bonus
from rules.frostgrave.effects.scopes import Seeing, StatName, choice_of, move_of
from rules.frostgrave.events import ChanceRolled
from rules.frostgrave.figures import full_health, health
from rules.frostgrave.moments import (
    Blow,
    Clashed,
    Failing,
    Fired,
    Harm,
    Hurt,
    Incoming,
    Initiative,
    Invocation,
    Rolled,
    SettingOut,
    Situation,
    Struck,
    Thrown,
)

WITH_A_DIE = (Rolled, Failing, Initiative, Thrown, Clashed, Fired, Invocation)


def face_of_die(moment: Moment) -> int:
    if isinstance(moment, Rolled | Failing | Initiative):
        return int(moment.roll.base)
    return moment.face if isinstance(moment, Thrown | Clashed | Fired | Invocation) else 0


class Health(Amount, word="health"):
    """The Health that a figure has left."""

    of: ASelection = Field(default=IT, alias="health")

    def number(self, scope: Seeing) -> float:
        piece = self.of.first(scope)
        return health(piece) if piece else 0


class HealthLost(Amount, word="health-lost"):
    """How far a figure is below its full Health."""

    of: ASelection = Field(default=IT, alias="health-lost")

    def number(self, scope: Seeing) -> float:
        piece = self.of.first(scope)
        return full_health(scope.world, piece) - health(piece) if piece else 0


class ActionsLeft(Amount, word="actions-left"):
    """How many actions a figure has left in its activation."""

    of: ASelection = Field(default=IT, alias="actions-left")

    def number(self, scope: Seeing) -> float:
        piece = self.of.first(scope)
        return actions_left(scope.world, piece) if piece else 0


class Face(Amount, word="face"):
    """What the moment's d20 shows. A spell that was not rolled for has 0."""

    moments = WITH_A_DIE

    def number(self, scope: Seeing) -> float:
        return face_of_die(scope.moment)


class Shortfall(Result, word="shortfall"):
    """By how much a roll failed: that of the `test` or `resist` around this step, or else the moment's."""

    def number(self, scope: Seeing) -> float:
        moment = scope.moment
        return scope.results.get(self.word, moment.needed - moment.roll.total if isinstance(moment, Failing) else 0)


class Margin(Result, word="margin"):
    """By how much a roll was passed: that of the `test` or `resist` around this step, or else the Casting Roll."""

    def number(self, scope: Seeing) -> float:
        return scope.results.get(self.word, scope.moment.margin if isinstance(scope.moment, Invocation) else 0)


class CastingRoll(Amount, word="casting-roll"):
    """The total of the spell's Casting Roll."""

    def number(self, scope: Seeing) -> float:
        kept = scope.memory.get("roll")
        if kept is None and isinstance(scope.moment, Incoming):
            return scope.moment.casting_roll
        return kept if isinstance(kept, int) else scope.moment.result if isinstance(scope.moment, Invocation) else 0


class ScrollRoll(Amount, word="scroll-roll"):
    """What a scroll's Casting Roll counts as."""

    def number(self, scope: Seeing) -> float:
        return scope.world.state.options.scroll_roll


class DamageDone(Result, word="damage"):
    """The damage that got past Armour: that of the `attack` around this step, or else the moment's."""

    def number(self, scope: Seeing) -> float:
        moment = scope.moment
        if self.word in scope.results:
            return scope.results[self.word]
        if isinstance(moment, Harm | Struck):
            return int(moment.damage.total)
        return moment.amount if isinstance(moment, Hurt | Blow) else 0


class Dealt(Result, word="dealt"):
    """The Health that an attack really took: that of the `attack` around this step, or else the moment's."""

    def number(self, scope: Seeing) -> float:
        return scope.results.get(self.word, scope.moment.dealt if isinstance(scope.moment, Blow) else 0)


class Armour(Amount, word="armour"):
    """The Armour of `it` against this attack."""

    def number(self, scope: Seeing) -> float:
        tags = scope.moment.tags if isinstance(scope.moment, Situation) else frozenset()
        return armour(scope.world, scope.it, tags) if scope.it else 0


class SpareArmour(Amount, word="spare-armour"):
    """How much more Armour would count against this attack."""

    def number(self, scope: Seeing) -> float:
        return scope.moment.room if isinstance(scope.moment, Struck) else MOST


class Chosen(Amount, word="chosen"):
    """The number that was chosen: for the `choose-number` around this step, or else by the item's user."""

    def number(self, scope: Seeing) -> float:
        if self.word in scope.results:
            return scope.results[self.word]
        choice = choice_of(scope) or ""
        return min(int(choice), MOST) if choice.isdecimal() else 0


class Travelled(Amount, word="travelled"):
    """How far the move goes: in all, up and down walls, or by falling."""

    moments = (AfterMove, SettingOut)
    travelled: Literal["length", "climbed", "fallen"] = "length"

    def number(self, scope: Seeing) -> float:
        if (move := move_of(scope)) is None:
            return 0
        return {"length": move.path.length, "climbed": move.path.climbed, "fallen": move.path.fallen}[self.travelled]


class StatRoll(Amount, word="stat-roll"):
    """A figure's d20 plus a stat, for a `test` against another's roll."""

    stat: StatName = Field(alias="stat-roll")
    of: ASelection = IT

    @property
    def rolls(self) -> bool:
        return True

    def number(self, scope: Seeing) -> float:
        if (piece := self.of.first(scope)) is None:
            return 0
        about = Situation(piece=piece, tags=frozenset(("test", f"{self.stat}-test")))
        bonus = finished(scope.world, piece, stat_bonus(scope.world, piece, self.stat, about))
        if (play := dice_of(scope)) is None:
            return bonus.bonus + (D20 + 1) / 2
        total = int(make_roll(play, about, bonus, self.stat).total)
        play.emit(
            ChanceRolled(name=text_key("frostgrave.roll-of", name=piece.name, stat=self.stat.title()), face=total)
        )
        return total

"""Steps that take Health and give it back."""

from abc import abstractmethod

from pydantic import Field

from rules.core.effects.nodes import AllOrAmount, AnAmount, ASelection
from rules.core.language.on_figures import OnFigures
from rules.core.language.roles import IT
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.damage import heal, hurt, lose_health, poison
from rules.frostgrave.effects.scopes import Playing, Seeing, Tags, author
from rules.frostgrave.figures import full_health, health
from rules.frostgrave.magic.foresight import Harmful
from rules.frostgrave.moments import Blow


class TakingHealth(OnFigures, Harmful):
    cost = 10

    by: ASelection | None = None
    """Whose doing it is, and who earns by a kill. Usually that is the bearer, unless it is the victim."""

    @abstractmethod
    def amount_for(self, scope: Seeing, piece: Piece) -> int: ...

    def culprit(self, scope: Seeing, victim: Piece) -> Piece | None:
        culprit = self.by.first(scope) if self.by else author(scope)
        return None if culprit is victim else culprit


class Damage(TakingHealth, word="damage"):
    """A figure takes damage, with no roll and no Armour. Effects may lessen it."""

    damage: AnAmount
    tags: Tags = ()
    """At `blow`, `attack` makes it a part of that blow, so that a limit on the blow's damage covers both."""

    def amount_for(self, scope: Seeing, piece: Piece) -> int:
        return max(0, self.damage.whole(scope))

    def apply(self, scope: Playing, piece: Piece) -> bool:
        if amount := self.amount_for(scope, piece):
            moment, culprit = scope.moment, self.culprit(scope, piece)
            blow = moment if type(moment) is Blow and moment.other is piece and "attack" in self.tags else None
            hurt(scope.world, piece, amount, self.tags, by=culprit, cause=scope.name, part_of=blow)
        return amount > 0


class Lose(TakingHealth, word="lose"):
    """A figure loses Health outright. Nothing lessens it."""

    lose: AllOrAmount
    leaving: int = Field(default=0, ge=0)
    """It never goes below this."""

    def amount_for(self, scope: Seeing, piece: Piece) -> int:
        wanted = health(piece) if isinstance(self.lose, str) else self.lose.whole(scope)
        return max(0, min(wanted, health(piece) - self.leaving) if self.leaving else wanted)

    def apply(self, scope: Playing, piece: Piece) -> None:
        lose_health(scope.world, piece, self.amount_for(scope, piece), scope.name, self.culprit(scope, piece))


class Heal(OnFigures, word="heal"):
    """A figure regains Health, up to its full Health."""

    cost = 10
    heal: AllOrAmount
    innate: bool = False
    """Its own body does it. That is no healing magic, and does nothing at full Health."""

    def amount_for(self, scope: Seeing, piece: Piece) -> int:
        return full_health(scope.world, piece) if isinstance(self.heal, str) else self.heal.whole(scope)

    def apply(self, scope: Playing, piece: Piece) -> None:
        if not self.innate or health(piece) < full_health(scope.world, piece):
            heal(scope.world, piece, self.amount_for(scope, piece), ("innate",) * self.innate)


class GiveHealth(OnFigures, word="give-health"):
    """The bearer gives a figure some of its own Health: never its last, and no more than the figure lacks."""

    cost = 10
    most: AnAmount = Field(alias="give-health")

    def apply(self, scope: Playing, piece: Piece) -> None:
        play, giver = scope.world, scope.held.piece
        amount = max(0, min(self.most.whole(scope), health(giver) - 1, full_health(play, piece) - health(piece)))
        lose_health(play, giver, amount, scope.name)
        heal(play, piece, amount)


class Poison(OnFigures, Harmful, word="poison"):
    """A figure is poisoned, unless it is immune."""

    to: ASelection = Field(default=IT, alias="poison")

    def apply(self, scope: Playing, piece: Piece) -> None:
        poison(scope.world, piece)

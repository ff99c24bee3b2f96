"""Steps that roll against a number, or ask a player, and take other steps by the result."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from pydantic import Field

from rules.core.content.script import Some, ValueName
from rules.core.effects.moments import Moment
from rules.core.effects.nodes import AnAmount, ASelection, Conditions, Foreseen, Step, Steps, all_hold, foresee, perform
from rules.core.language.amounts import ZERO
from rules.core.language.on_figures import OnFigures
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.damage import lose_health
from rules.frostgrave.battle.rolls import D20, chance_of, stat_margin
from rules.frostgrave.effects.health import TakingHealth
from rules.frostgrave.effects.scopes import Playing, Seeing, StatName, Tags
from rules.frostgrave.figures import health
from rules.frostgrave.magic.casting import spell_tags
from rules.frostgrave.magic.foresight import Harmful
from rules.frostgrave.moments import Invoked
from rules.frostgrave.topics import CHARM, agrees


class StatTest(OnFigures, Harmful):
    cost = 10
    off_board = True

    bonus: AnAmount = ZERO
    large: int = 0
    """A bonus for a Large figure."""
    adding: ValueName | None = None
    """A value whose modifiers count too, such as `disarming` against a trap."""
    tags: Tags = ()
    hopeless: bool = False
    """It fails with no roll, as by 1."""
    passed: Steps = ()
    """In these and the steps for a failure, `rolled` is what its die showed."""
    failed: Steps = ()

    @abstractmethod
    def terms(self, scope: Seeing) -> tuple[str, int, tuple[str, ...]] | None:
        """The stat, the number that is needed, and the roll's own tags."""

    def reason(self, scope: Seeing) -> str:
        return scope.name

    def extra(self, scope: Seeing, piece: Piece) -> Tally:
        view = scope.world
        extra = (view.tally(self.adding, piece) if self.adding else Tally()).plus(scope.name, self.bonus.whole(scope))
        return extra.plus(text_key("frostgrave.large"), self.large and self.large * view.has(piece, "large"))

    def apply(self, scope: Playing, piece: Piece) -> bool:
        if (terms := self.terms(scope)) is None:
            return False
        (stat, needed, tags), extra, stakes = terms, self.extra(scope, piece), self._stakes(scope, piece)
        margin, face = (
            (-1, 0)
            if self.hopeless
            else stat_margin(
                scope.world,
                piece,
                stat,
                needed,
                self.reason(scope),
                tags=(*tags, *self.tags),
                extra=extra,
                stakes=stakes,
            )
        )
        perform(
            self.passed if margin >= 0 else self.failed,
            scope.given(margin=max(0, margin), shortfall=max(0, -margin), rolled=face),
        )
        return True

    def sequels(self, scope: Seeing, piece: Piece, chance: float) -> Iterable[Foreseen]:
        if terms := self.terms(scope):
            bonus = scope.world.stat(piece, terms[0]) + self.extra(scope, piece).bonus
            passes = 0 if self.hopeless else min(max(chance_of(terms[1], bonus), 1 / D20), 1 - 1 / D20)
            yield from foresee(self.passed, scope.given(margin=D20 * passes / 2, shortfall=0), chance * passes)
            usual = (D20 * (1 - passes) + 1) / 2
            yield from foresee(self.failed, scope.given(margin=0, shortfall=usual), chance * (1 - passes))

    def _stakes(self, scope: Seeing, piece: Piece) -> int:
        """The Health that failing is sure to cost, which tells the figure how hard to resist."""
        looking = replace(scope, firing=None).given(shortfall=0)
        harms = [step for step in self.failed if isinstance(step, TakingHealth) and piece in step.to.select(looking)]
        return sum(step.amount_for(looking, piece) for step in harms)


class Test(StatTest, word="test"):
    """A figure rolls a d20 plus a stat against a Target Number, or against another's roll."""

    stats: Some[StatName] = Field(alias="test", min_length=1)
    """With several, the figure's best."""
    against: AnAmount
    about: ASelection | None = None
    """The roll is shown as being for this piece, rather than for the entry."""

    @property
    def is_reported(self) -> bool:
        return self.about is None

    def reason(self, scope: Seeing) -> str:
        piece = self.about.first(scope) if self.about else None
        return piece.name if piece and piece.seen_by is None else scope.name

    def terms(self, scope: Seeing) -> tuple[str, int, tuple[str, ...]]:
        piece, stats = scope.it, self.stats
        best = max(stats, key=lambda stat: scope.world.stat(piece, stat)) if piece and stats[1:] else stats[0]
        return best, self.against.whole(scope), ()


class Resist(StatTest, word="resist"):
    """A figure makes a Will Roll against this spell's Casting Roll: as it is cast, or later to throw it off."""

    failed: Steps = Field(default=(), alias="resist")
    """The steps for one that fails."""

    def terms(self, scope: Seeing) -> tuple[str, int, tuple[str, ...]] | None:
        tags, kept = spell_tags(scope.held.entry), scope.memory.get("roll")
        if isinstance(scope.moment, Invoked):
            return "will", scope.moment.to_resist, (*tags, "resisting")
        return ("will", kept, tags) if isinstance(kept, int) else None


class AsSpell(Step, word="as-spell"):
    """Take steps as though the bearer had cast a spell with this Casting Roll."""

    roll: AnAmount = Field(alias="as-spell")
    do: Steps

    @classmethod
    def moment_within(cls, moment: type[Moment] | None) -> type[Moment]:
        return Invoked

    def run(self, scope: Playing) -> bool:
        return perform(self.do, self._as_spell(scope))

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        return foresee(self.do, self._as_spell(scope), chance)

    def _as_spell(self, scope: Seeing) -> Seeing:
        moment, roll = scope.moment, self.roll.whole(scope)
        aimed = moment if isinstance(moment, Invoked) else Invoked(piece=scope.held.piece, entry=scope.held.entry.id)
        return replace(scope, moment=replace(aimed, result=roll))


class May(Step, word="may"):
    """Take steps if the bearer's player agrees, by their `charm` standing order.

    Nobody is asked if the first step could do nothing.
    """

    cost = 10
    may: Steps = Field(min_length=1)
    sensible: Conditions = ()
    """When the default answer is yes."""

    def run(self, scope: Playing) -> bool:
        if scope.owner is None or not self.would_act(scope):
            return False
        wise = all_hold(self.sensible, scope)
        return agrees(scope.world, scope.owner, CHARM, scope.name, sensible=wise) and perform(self.may, scope)

    def would_act(self, scope: Seeing) -> bool:
        return self.may[0].would_act(scope)

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        return foresee(self.may, scope, chance)


class Pay(Step, word="pay"):
    """The bearer spends Health, and then steps are taken. Nothing happens if it would leave the bearer none."""

    pay: AnAmount
    then: Steps = ()

    def run(self, scope: Playing) -> bool:
        if scope.owner is None or (price := self.pay.whole(scope)) >= health(scope.owner):
            return False
        lose_health(scope.world, scope.owner, price, scope.name)
        perform(self.then, scope)
        return True

    def would_act(self, scope: Seeing) -> bool:
        affordable = scope.owner is not None and self.pay.number(replace(scope, firing=None)) < health(scope.owner)
        return affordable and all(step.would_act(scope) for step in self.then[:1])

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        return (Foreseen(self, scope.about(scope.owner), chance), *foresee(self.then, scope, chance))

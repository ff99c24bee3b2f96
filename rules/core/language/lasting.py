"""Steps that give effects and end them."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.clauses import Amend, Modify, Permit, React
from rules.core.content.entries import Entry
from rules.core.content.script import MomentName, Named, Some
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.nodes import ASelection, Foreseen, Step, Steps, foresee, perform
from rules.core.effects.rule_budget import RuleRanAway
from rules.core.language.memory import inherited
from rules.core.language.on_figures import OnFigures
from rules.core.language.roles import IT
from rules.core.language.scopes import Acting, Looking
from rules.core.model.base import Frozen
from rules.core.model.names import MAX_NAME
from rules.core.state.effect import Control, Effect, Until
from rules.core.state.pieces import Piece

THIS, LASTING = "this", "lasting"
ACTIVE = "-active"
"""Added to an entry's id, this names what its `lasting` steps give."""
TOGGLES = "toggles"
PUT_OFF = "put-off"
"""The kind of the entry that holds steps for later."""
MOST_EFFECTS = 200
"""On one piece, or on the battlefield."""


def definition_of(scope: Looking, name: str) -> str:
    """The id that a name for an effect stands for."""
    own = scope.held.entry.id
    return own if name == THIS else own.removesuffix(ACTIVE) + ACTIVE if name == LASTING else name


def lay(scope: Acting, effect: Effect, bearer: Piece | None, *, quiet: bool = False) -> HeldEffect:
    """Put an effect in play, on a piece or on the battlefield."""
    if len((bearer or scope.world.state).effects) >= MOST_EFFECTS:
        raise RuleRanAway(scope.held.entry.id, scope.name)
    return scope.world.add_effect(effect, bearer, quiet=quiet)


def effect_of(scope: Looking, name: str = THIS) -> Effect:
    """A new effect of an entry, as given by the rule's bearer."""
    world, bearer = scope.world, scope.held.bearer
    entry = scope.held.entry if name == THIS else world.content[name]
    built_in = entry.id in world.content and (
        entry is world.content[entry.id] or entry.kind != world.content[entry.id].kind
    )
    effect = Effect(definition=entry.id, inline=None if built_in else entry, source=bearer.id if bearer else None)
    effect.memory = (inherited(scope) if name == THIS else {}) | scope.moment.stamp(world.state, entry)
    return effect


class Clauses(Frozen):
    """An effect that has no entry of its own. It goes by the name of the one that gives it."""

    modify: Some[Modify] = ()
    permit: Some[Permit] = ()
    react: Some[React] = ()
    amend: Some[Amend] = ()
    uses: int | None = Field(default=None, ge=1)
    """It ends when they are spent."""

    def effect(self, scope: Looking) -> Effect:
        entry, bearer = scope.held.entry, scope.held.bearer
        name = (
            entry.name if entry.id.endswith(ACTIVE) else scope.world.content.word("core.active-effect", name=entry.name)
        )
        made = Entry(
            id=definition_of(scope, LASTING),
            kind="condition",
            name=name[:MAX_NAME],
            book=entry.book,
            text=entry.text if scope.held.effect.seen_by is None else "",
            enforced=entry.enforced if scope.held.effect.seen_by is None else "",
            **vars(self),
        )
        return Effect(definition=made.id, inline=made, source=bearer.id if bearer else None, memory=inherited(scope))


class Timed(Frozen):
    until: MomentName | None = None
    """It ends at this moment. One that is somebody's must be that of `timed_by`. With none, it lasts the game."""
    count: int = Field(default=1, ge=1, le=99)
    """At which of those moments: 2 is the one after the next."""
    timed_by: ASelection = IT

    def duration(self, scope: Looking) -> Until | None:
        if self.until is None:
            return None
        whose = None if scope.world.vocabulary.moments[self.until].shared else self.timed_by.first(scope)
        return Until(moment=self.until, piece=whose.id if whose else None, count=self.count)


class Giving(OnFigures, Timed):
    cost = 10
    on_tokens = True
    off_board = True

    again: Literal["replaces", "stacks", "renews", "toggles"] = "replaces"
    """What comes of giving it to a figure that has it. `renews` stacks, and starts the older copies' time afresh.
    `toggles` only takes the older one away."""
    joins: Literal["bearer", "wild"] | None = None
    """While it lasts, the figure fights for the bearer's side, or is run by the bot."""
    everywhere: bool = False
    """It lies on the whole battlefield, and not on a figure."""
    quiet: bool = False
    """Nobody is told that it begins. To end it untold, give it a quiet `expire`."""
    during: Steps = ()
    """It lasts only while these steps are taken, and nobody is told."""

    @abstractmethod
    def effect(self, scope: Looking) -> Effect: ...

    def run(self, scope: Acting) -> bool:
        return self._give(scope, None) if self.everywhere else super().run(scope)

    def foresee(self, scope: Looking, chance: float) -> Iterable[Foreseen]:
        return (Foreseen(self, scope.about(None), chance),) if self.everywhere else super().foresee(scope, chance)

    def sequels(self, scope: Looking, piece: Piece, chance: float) -> Iterable[Foreseen]:
        return foresee(self.during, scope, chance)

    @property
    def is_reported(self) -> bool:
        return not (self.quiet or self.during)

    def apply(self, scope: Acting, piece: Piece) -> bool:
        return self._give(scope, piece)

    def _give(self, scope: Acting, piece: Piece | None) -> bool:
        context, effect = scope.world, self.effect(scope)
        effect.until, effect.control = self.duration(scope), self._control(scope)
        likes = [context.hold(each, piece) for each in (piece or context.state).effects if _alike(each, effect)]
        for held in likes:
            if self.again == "renews":
                held.effect.until = self.duration(scope)
            elif self.again != "stacks":
                context.end_effect(held, quiet=self.again == "replaces")
        if self.again == "toggles":
            effect.memory[TOGGLES] = True
        if not ((piece and piece.out) or (likes and self.again == "toggles")):
            given = lay(scope, effect, piece, quiet=not self.is_reported)
            if self.during:
                perform(self.during, scope)
                context.end_effect(given, quiet=True)
        return True

    def _control(self, scope: Looking) -> Control | None:
        bearer = scope.held.bearer
        if self.joins == "bearer" and bearer and bearer.team:
            return Control(seat=bearer.controller, side=bearer.team)
        return Control(seat=None, side=scope.world.vocabulary.customs.wild) if self.joins else None


def _alike(one: Effect, other: Effect) -> bool:
    if (one.definition, one.slot) != (other.definition, other.slot):
        return False
    return one.inline == other.inline or not one.definition.endswith(ACTIVE)


class Give(Giving, word="give"):
    """Give a figure an entry's clauses, as an effect."""

    give: Annotated[str, Named("entry", also=(THIS,))]
    """An entry's id, or `this` for the rule's own entry, as a spell that lasts does."""

    def effect(self, scope: Looking) -> Effect:
        return effect_of(scope, self.give)


class Lasting(Giving, word="lasting"):
    """Give a figure some clauses for a time."""

    lasting: Clauses

    def effect(self, scope: Looking) -> Effect:
        return self.lasting.effect(scope)


class Expire(Step, word="expire"):
    """End this effect."""

    quiet: bool = False
    """Nobody is told."""

    def run(self, scope: Acting) -> None:
        scope.world.end_effect(scope.held, quiet=self.quiet)


class End(OnFigures, word="end"):
    """End some of a figure's effects."""

    reports = False
    off_board = True

    end: Some[Annotated[str, Named("entry or kind", also=(THIS, LASTING, "any"))]]
    """Entries or kinds of entry, `this`, `lasting` or `any`."""
    that: Literal["controls", "weakens"] | None = None
    """Only those that put it under somebody's control, or that lower its stats and raise nothing."""

    def apply(self, scope: Acting, piece: Piece) -> bool:
        found = self.found_on(scope, piece)
        for held in found:
            scope.world.end_effect(held)
        return bool(found)

    def found_on(self, scope: Looking, piece: Piece) -> list[HeldEffect]:
        wanted = {definition_of(scope, each) for each in self.end}
        found = [
            held for held in scope.world.effects_on(piece) if scope.held.may_know(held) and held.entry.kind != PUT_OFF
        ]
        found = [held for held in found if not wanted.isdisjoint(("any", held.effect.definition, held.entry.kind))]
        if self.that == "controls":
            return [held for held in found if held.effect.control]
        return [held for held in found if not self.that or _weakens(held.entry, piece)]


def _weakens(entry: Entry, piece: Piece) -> bool:
    lowers = any(each.add < 0 or each.at_most is not None for each in entry.modify if each.value in piece.stats)
    return lowers and not any(each.add > 0 for each in entry.modify)

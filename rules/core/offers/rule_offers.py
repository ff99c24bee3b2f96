"""Actions that rules offer, such as drinking from a scenario's well."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from rules.core.content.scenario_entries import OFFER
from rules.core.content.script import NOTHING, ConditionScript, Holds, Script, Sort
from rules.core.context.context import Context
from rules.core.context.world import World, nearest_first
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import OfferTaken
from rules.core.effects.nodes import Selection, guarded
from rules.core.effects.scope import Scope
from rules.core.geometry.space import gap, within
from rules.core.model.base import Frozen
from rules.core.model.refusals import OutOfRange, Refusal
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import Parameter, PieceParameter
from rules.core.offers.refusals import NothingToChoose
from rules.core.state.events import Event
from rules.core.state.game_state import GameState
from rules.core.state.importance import Importance
from rules.core.state.pieces import Piece, Ref

S = TypeVar("S", bound=GameState)

_TARGET, _TAKEN = "target", "offer-taken"
_CONTACT_INCHES = 0.1


class OfferTerms(Frozen):
    verb: str
    by: ConditionScript = NOTHING
    of: Annotated[Script, Holds(Sort.SELECTION)] = NOTHING
    within: float = 0
    once: Literal["each", "player", "piece", "game"] | None = None
    per: Literal["game", "round"] = "game"
    quiet: bool = False


class OfferUsed(Event, tag="core.offer_used"):
    usual_importance = Importance.OBJECTIVE
    causes = True

    piece: Ref
    verb: str
    name: str
    target: Ref | None = None


class NotForThisFigure(Refusal):
    figure: str
    verb: str
    name: str
    text: str


class OfferUsedUp(Refusal):
    name: str
    once: str
    per: str


class _Offered(NamedTuple):
    held: HeldEffect
    terms: OfferTerms


class RuleOffer(Offer[S]):
    """The base of every verb that a rule makes up. Each game's subclass pays for it, and then calls `take`."""

    verb = ""

    @property
    def figure(self) -> Piece:
        """Who does it."""
        return self.actor

    def check(self) -> None:
        super().check()
        if not any(terms.of for _, terms in self._rules(self.world)):
            self._rule_for(self.world, None)

    def parameters(self) -> Sequence[Parameter]:
        world, figure, rules = self.world, self.figure, self._rules(self.world)
        if not any(terms.of for _, terms in rules):
            return ()
        found = {piece.id: piece for each in rules for piece in self._targets(world, each)}.values()
        pieces = nearest_first(figure, found) if figure.position and all(p.position for p in found) else [*found]
        target = PieceParameter(
            _TARGET,
            world,
            figure,
            pieces,
            keywords=("at", "from", "on"),
            require=self._require,
            automatic=True,
        )
        return (target,)

    def _require(self, target: Piece, _: Arguments) -> None:
        self._rule_for(self.world, target)

    def is_open_at(self, target: Piece) -> bool:
        """Whether a rule lets the figure do it to a piece, were it near enough."""
        world = self.world
        rules = (
            rule for rule in self._rules(world) if any(each.id == target.id for each in self._targets(world, rule))
        )
        return any(isinstance(self._refusal(world, rule, target), OutOfRange | None) for rule in rules)

    def take(self, context: Context[S], arguments: Arguments) -> bool:
        """Take the rule's steps, unless something since the order was checked has made that impossible."""
        target = arguments.piece(_TARGET) if _TARGET in arguments else None
        with suppress(NotForThisFigure, OfferUsedUp, OutOfRange, NothingToChoose):
            found = self._rule_for(context, target)
            return self._run(context, found, target)
        return False

    def _run(self, context: Context[S], rule: _Offered, target: Piece | None) -> bool:
        held, figure = rule.held, self.figure
        if rule.terms.once:
            held.effect.memory[self._mark(rule.terms, target)] = self._period(rule.terms)
        if not rule.terms.quiet:
            context.emit(OfferUsed(piece=figure.ref, verb=self.verb, name=held.name, target=target and target.ref))
        context.announce(OfferTaken(piece=figure, other=target), only=[held])
        return True

    def _rules(self, world: World[Any]) -> list[_Offered]:
        return [each for each in _offered(world) if each.terms.verb == self.verb]

    def _targets(self, world: World[Any], rule: _Offered) -> Sequence[Piece]:
        scope = Scope(world, rule.held, OfferTaken(piece=self.figure), self.figure)
        found = guarded(_selected, world.vocabulary.read(rule.terms.of, Sort.SELECTION), scope, list[Piece]())
        return [piece for piece in found if piece.seen_by is None]

    def _rule_for(self, world: World[Any], target: Piece | None) -> _Offered:
        """The first rule that lets the figure do it, or the first one's refusal."""
        refusals: list[Refusal] = []
        for rule in self._rules(world):
            if target is None or any(piece.id == target.id for piece in self._targets(world, rule)):
                if (refusal := self._refusal(world, rule, target)) is None:
                    return rule
                refusals.append(refusal)
        raise refusals[0] if refusals else NothingToChoose(_TARGET)

    def _refusal(self, world: World[Any], rule: _Offered, target: Piece | None) -> Refusal | None:
        (held, terms), figure = rule, self.figure
        if not world.holds(terms.by, held, OfferTaken(piece=figure, other=target)):
            return NotForThisFigure(figure.name, self.verb, held.name, held.entry.text)
        if held.exhausted:
            return OfferUsedUp(held.name, "", "game")
        if terms.once and held.effect.memory.get(self._mark(terms, target)) == self._period(terms):
            return OfferUsedUp(held.name, terms.once, terms.per)
        if target and target.position and figure.position:
            unit = [each for each in world.on_board() if each.group == figure.id]
            apart = min(gap(each.body, target.body) for each in (figure, *unit))
            limit = max(terms.within, target.reach)
            if not within(apart, limit or _CONTACT_INCHES * world.board.inch):
                return OutOfRange(target.name, apart, limit)
        return None

    def _mark(self, terms: OfferTerms, target: Piece | None) -> str:
        whose = {"each": self.figure.id, "player": self.seat, "piece": target.id if target else ""}.get(
            terms.once or "", ""
        )
        return f"{_TAKEN}:{whose}"

    def _period(self, terms: OfferTerms) -> int:
        return self.state.round if terms.per == "round" else -1


def offered_verbs(base: type[RuleOffer[Any]], world: World[Any]) -> list[type[RuleOffer[Any]]]:
    """A subclass of a game's `base` for each verb that the rules in play offer."""
    return [_verb(base, verb) for verb in dict.fromkeys(terms.verb for _, terms in _offered(world))]


def _offered(world: World[Any]) -> Iterator[_Offered]:
    for effect in world.state.effects:
        held = world.hold(effect, None)
        if written := held.entry.profile.get(OFFER):
            yield _Offered(held, _terms(json.dumps(written)))


@lru_cache(maxsize=256)
def _terms(written: str) -> OfferTerms:
    return OfferTerms.model_validate(json.loads(written))


@lru_cache(maxsize=256)
def _verb(base: type[RuleOffer[Any]], verb: str) -> type[RuleOffer[Any]]:
    return type(base.__name__, (base,), {"verb": verb})


def _selected(selections: Sequence[Selection], scope: Scope[Any]) -> list[Piece]:
    return [piece for each in selections for piece in each.select(scope)]

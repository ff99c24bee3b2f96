"""Which clauses apply in a situation, and what they make of a value."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import TypeVar

from rules.core.content.clauses import Amend, Clause, Modify, Permit, Whose
from rules.core.content.entries import Content, Entry
from rules.core.content.script import Script, Sort
from rules.core.effects.amending import amended
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.effects.nodes import Amount, all_hold, guarded
from rules.core.effects.scope import Scope
from rules.core.effects.vocabulary import Vocabulary
from rules.core.geometry.shapes import overlaps
from rules.core.geometry.space import gap, within
from rules.core.model.tally import Tally
from rules.core.state.effect import Effect
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece

C = TypeVar("C", bound=Clause)

_ROUNDINGS = {"up": math.ceil, "down": math.floor}


class EffectResolver:
    """The part of a `World` that reads effects. It changes nothing."""

    state: GameState
    content: Content
    vocabulary: Vocabulary
    under_rules: bool = False
    """The game's own rules are looking, rather than the GM, so lurking pieces are not there."""

    def _may_be_made_up(self, concern: str) -> bool:
        """False only if no effect with its own definition, which the content's indexes lack, has such a clause."""
        return True

    def pieces(self) -> Iterable[Piece]:
        everything = self.state.pieces.values()
        if self.under_rules:
            return [piece for piece in everything if piece.seen_by is None or not piece.lurking]
        return everything

    def hold(self, effect: Effect, bearer: Piece | None) -> HeldEffect:
        return HeldEffect(effect, effect.inline or self.content[effect.definition], bearer)

    def effects(self) -> Iterator[HeldEffect]:
        """Every effect in play, in the order in which equals act."""
        instances: list[tuple[Effect, Piece | None]] = [(effect, None) for effect in self.state.effects]
        instances += [(effect, piece) for piece in self.pieces() for effect in piece.effects]
        return (self.hold(effect, bearer) for effect, bearer in instances)

    def effects_on(self, piece: Piece) -> list[HeldEffect]:
        return [self.hold(effect, piece) for effect in piece.effects]

    def clauses(self, concern: str, shape: type[C], about: Piece | None = None) -> Sequence[tuple[HeldEffect, C]]:
        """The clauses in play about one concern, applying or not. Some that cannot reach `about` are left out."""
        # Every stat and roll comes through here, so the scan for candidates is kept as bare as it can be.
        wanted = self.content.concerning(concern)
        own, from_others = (about.id, self.content.reaching_others(concern)) if about else (None, wanted)
        holders: list[tuple[Effect, Piece | None]] = []
        for effect in self.state.effects:
            if concern in effect.inline.clauses if effect.inline else effect.definition in wanted:
                holders.append((effect, None))  # noqa: PERF401
        pieces = self.state.pieces
        only_its_own = not (from_others or self._may_be_made_up(concern))
        for piece in ((pieces[own],) if own in pieces else ()) if only_its_own else pieces.values():
            relevant = wanted if piece.id == own else from_others
            for effect in piece.effects:
                if (effect.inline or effect.definition in relevant) and not (self.under_rules and piece.lurking):
                    holders.append((effect, piece))  # noqa: PERF401
        if not holders:
            return ()
        return [
            (held, clause)
            for held in starmap(self.hold, holders)
            for clause in held.entry.clauses.get(concern, ())
            if isinstance(clause, shape)
        ]

    def applies(self, held: HeldEffect, clause: Clause, moment: Moment) -> bool:
        return self._fits(held, clause, moment) and not self.is_asleep(held)

    def applying(self, concern: str, shape: type[C], about: Moment | Piece) -> list[tuple[HeldEffect, C]]:
        found = self.clauses(concern, shape, about if isinstance(about, Piece) else about.piece)
        if not found:
            return []
        moment = Moment(piece=about) if isinstance(about, Piece) else about
        return [(held, clause) for held, clause in found if self.applies(held, clause, moment)]

    def amended(self, entry: Entry, moment: Moment) -> tuple[Entry, list[tuple[HeldEffect, Amend]]]:
        """An entry as it is for whoever is casting or using it, and the clauses that make it so."""
        found = self.applying(f"amends {entry.id}", Amend, moment)
        customs = self.vocabulary.customs
        for held, clause in found:
            entry = amended(self.vocabulary, entry, clause, customs.working, customs.working_later)
            # What it leaves in play shows its text, which must then tell of the change too.
            writers = (self.content[key] for key in sorted(self.content.concerning(f"amends {entry.id}")))
            change = next((each.text for each in writers if clause in each.amend), "")
            if held.effect.seen_by is None and entry.text and change not in entry.text:
                entry = entry.changed(text=f"{entry.text} {change}")
        return entry, found

    def holds(self, conditions: Script, held: HeldEffect, moment: Moment) -> bool:
        """Whether some conditions are all true of the figure whose moment it is."""
        nodes = self.vocabulary.read(conditions, Sort.CONDITION)
        return all_hold(nodes, Scope(self, held, moment, moment.piece or held.bearer))

    def scaled(self, held: HeldEffect, clause: Modify, moment: Moment) -> Modify:
        """A clause with its `per` worked out."""
        scope = Scope(self, held, moment, moment.piece or held.bearer)
        factor = guarded(_total, self.vocabulary.read(clause.per, Sort.AMOUNT), scope, 0.0)
        return clause.model_copy(update={"add": clause.add * factor})

    def _fits(self, held: HeldEffect, clause: Clause, moment: Moment) -> bool:
        if (clause.spends and held.exhausted) or held.effect.slot not in (None, moment.slot):
            return False
        if not self._reaches(held, clause, moment):
            return False
        return not clause.when.written or self.holds(clause.when, held, moment)

    def _reaches(self, held: HeldEffect, clause: Clause, moment: Moment) -> bool:
        bearer, piece = held.bearer, moment.piece
        if bearer is None:
            subject = moment.other if clause.whose is Whose.AGAINST else piece
            area = held.effect.area
            return area is None or subject is None or (subject.position is not None and overlaps(area, subject.body))
        if piece is None:
            # A moment that is nobody's, such as the start of a round, is everybody's who is still in play.
            return bearer.out is None
        if not _related(clause.whose, bearer, piece, moment.other):
            return False
        if clause.within is None:
            return True
        return bool(bearer.position and piece.position) and within(gap(bearer.body, piece.body), clause.within)

    def is_asleep(self, held: HeldEffect) -> bool:
        if held.bearer is None:
            return False
        for concern in held.entry.silenced_by:
            is_possible = self.content.concerning(concern) or self._may_be_made_up(concern)
            for silencer, clause in self.clauses(concern, Permit, held.bearer) if is_possible else ():
                if self._fits(silencer, clause, Moment(piece=held.bearer)):
                    return True
        return False


def _total(amounts: Sequence[Amount], scope: Scope[EffectResolver]) -> float:
    return sum(amount.number(scope) for amount in amounts)


def _related(whose: Whose, bearer: Piece, piece: Piece, other: Piece | None) -> bool:
    match whose:
        case Whose.OWN:
            return piece.id == bearer.id
        case Whose.AGAINST:
            return other is not None and other.id == bearer.id
        case Whose.ALLIES:
            return bearer.out is None and bearer.is_ally_of(piece)
        case Whose.ENEMIES:
            return bearer.out is None and bearer.is_enemy_of(piece)
        case Whose.OTHERS:
            return bearer.out is None and piece.id != bearer.id
        case Whose.ANYONE:
            return bearer.out is None


def unstacked(found: list[tuple[HeldEffect, Modify]]) -> list[tuple[HeldEffect, Modify]]:
    """The modifiers without repeats: two copies of one entry count once, unless the clause says that it stacks."""
    distinct = {
        (id(clause), index if clause.stacks or held.effect.inline else None): (held, clause)
        for index, (held, clause) in enumerate(found)
    }
    return list(distinct.values())


def modified(tally: Tally, found: list[tuple[HeldEffect, Modify]]) -> Tally:
    """Applies clauses in the stated order, each change appearing as a named modifier."""
    for held, clause in found:
        if clause.becomes is not None:
            tally = tally.plus(held.name, clause.becomes - tally.total)
    for held, clause in found:
        tally = tally.plus(held.name, clause.add)
    # The limit of a bonus or penalty belongs to it, so it comes before any multiplier.
    for held, clause in found:
        if clause.add and clause.times == 1:
            tally = _limited(tally, held, clause)
    for held, clause in found:
        product = tally.total * clause.times
        tally = tally.plus(held.name, (_ROUNDINGS[clause.rounds](product) if clause.rounds else product) - tally.total)
    for held, clause in found:
        if not clause.add or clause.times != 1:
            tally = _limited(tally, held, clause)
    return tally


def _limited(tally: Tally, held: HeldEffect, clause: Modify) -> Tally:
    """The tally within a clause's bounds.

    The floor of a penalty, or the ceiling of a bonus, takes back no more than the clause gave.
    """
    if clause.at_least is not None:
        most = -clause.add if clause.add < 0 else math.inf
        tally = tally.plus(held.name, max(0, min(most, clause.at_least - tally.total)))
    if clause.at_most is not None:
        most = clause.add if clause.add > 0 else math.inf
        tally = tally.plus(held.name, -max(0, min(most, tally.total - clause.at_most)))
    return tally

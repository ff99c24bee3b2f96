"""What a rule is handed: the world to read, and the means to roll, ask, report and change it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, Protocol, TypeVar

from rules.core.content.clauses import Permit, React
from rules.core.content.entries import Content
from rules.core.content.script import Sort
from rules.core.context.dice_and_questions import DiceAndQuestions
from rules.core.context.journal import Replay
from rules.core.context.world import World
from rules.core.effects.held_effect import HeldEffect, NoBearer
from rules.core.effects.moments import (
    ActivationEnd,
    ActivationStart,
    AfterMove,
    EffectEnd,
    Moment,
    RoundEnd,
    RoundStart,
)
from rules.core.effects.nodes import Step, Stopped, perform
from rules.core.effects.rule_budget import RuleBudget, RuleRanAway
from rules.core.effects.scope import Firing, Scope
from rules.core.effects.vocabulary import Vocabulary
from rules.core.geometry.board import MAX_TERRAIN, Terrain
from rules.core.geometry.path import Path
from rules.core.geometry.shapes import is_clinging
from rules.core.model.base import Number
from rules.core.model.names import MAX_NAME, fold
from rules.core.model.refusals import OverLimit
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text, text_key
from rules.core.state.effect import Effect, concerns_made_up
from rules.core.state.events import EffectBegan, EffectEnded, EffectTriggered, GameEnded, LeftOut, Moved, RoundBegan
from rules.core.state.game_state import GameState, Outcome
from rules.core.state.pieces import MAX_LABEL, MAX_PIECES, LastMove, Piece
from rules.core.state.views import HIDDEN_IDS

S = TypeVar("S", bound=GameState)
M = TypeVar("M", bound=Moment)


class Aftermath(Protocol):
    """What follows an action in a real game. Nothing does in a preview, so steps that wait are never taken there."""

    def moved(self, move: AfterMove) -> None: ...

    def begin_afresh(self) -> None:
        """Forget what has left play so far."""

    def settle(self) -> None:
        """Announce contacts and defeats, and take the steps that are waiting."""


class Context(World[S], DiceAndQuestions):
    """A `World` that a rule can also change.

    Its state is the step's own copy: if the step suspends or fails, every change is thrown away.
    """

    def __init__(self, state: S, content: Content, vocabulary: Vocabulary, replay: Replay, game: Any) -> None:  # noqa: ANN401
        super().__init__(state, content, vocabulary)
        self.game = game
        """Its `Game`, which is defined above this layer."""
        self.aftermath: Aftermath | None = None
        self.waiting: list[Callable[[], None]] = []
        self.closing = False
        """The game has ended, and its outcome is lifted while rules have their last word."""
        self.winners_named = False
        self._replay = replay
        self.told = []
        self._made_up = concerns_made_up(state.effects + [each for p in state.pieces.values() for each in p.effects])
        self.budget = RuleBudget(replay.stopped)
        self.unsettled = False
        """Steps that were put off have been taken, so the game must put right whatever follows from them."""

    @property
    def replay(self) -> Replay:
        """The step's dice and answers, for a context that takes part in the same step."""
        return self._replay

    # The flow of play

    def goes_on(self) -> bool:
        """Between rounds, take the steps that are waiting. One may end the game, so that no round is to begin."""
        if self.aftermath:
            self.aftermath.settle()
        return self.state.outcome is None

    @property
    def is_ending(self) -> bool:
        return self.closing or self.state.outcome is not None

    def begin_round(self) -> None:
        self.state.round += 1
        self.emit(RoundBegan(round=self.state.round))
        self.announce(RoundStart())

    def call_for_orders(self, figures: Iterable[Piece]) -> None:
        """By post, wait for orders from every seat that has one of these figures."""
        if self.state.options.by_post:
            commanding = {piece.controller for piece in figures}
            self.state.awaited = [seat for seat in self.state.seats if seat in commanding]

    def end_round(self) -> None:
        self.announce(RoundEnd())

    def begin_activation(self, piece: Piece) -> None:
        self.state.active = piece.id
        self.announce(ActivationStart(piece=piece))

    def end_activation(self, piece: Piece) -> None:
        self.announce(ActivationEnd(piece=piece))
        self.state.active = None

    def finish(self, outcome: Outcome, *, named: bool = False) -> None:
        """End the game. `named` means that its winners are not for points to decide."""
        self.winners_named |= named
        self.state.outcome = outcome
        self.state.active, self.state.awaited = None, []
        self.only_for = self.reacting_for = None
        self.emit(GameEnded(outcome=outcome))

    # Pieces and terrain

    @property
    def spare_pieces(self) -> int:
        """How many more pieces may be in play. Hidden ones count, even while the rules pass over them."""
        return max(0, MAX_PIECES - sum(piece.out is None for piece in self.state.pieces.values()))

    def require_room(self, pieces: int = 1) -> None:
        if pieces > self.spare_pieces:
            raise OverLimit(text_key("core.figures-and-tokens-on-a-board"), MAX_PIECES)

    def admits(self, name: Text, pieces: int = 1) -> bool:
        """Whether there is room for more pieces, which a rule asks before it adds any.

        At the limit, the channel is told that `name` is left out.
        """
        if pieces > self.spare_pieces:
            self.leave_out(name)
        return pieces <= self.spare_pieces

    def leave_out(self, name: Text, count: int = 1) -> None:
        self.emit(LeftOut(name=name, what=text_key("core.figures-and-tokens"), limit=MAX_PIECES, count=count))

    def admits_terrain(self, name: Text, pieces: int = 1) -> bool:
        """As `admits`, for terrain."""
        fits = len(self.board.terrain) + pieces <= MAX_TERRAIN
        if not fits:
            self.emit(LeftOut(name=name, what=text_key("core.terrain-pieces"), limit=MAX_TERRAIN))
        return fits

    def add(self, piece: Piece) -> Piece:
        """Bring a piece into play, giving it an id and making its name and label distinct."""
        self.require_room()
        piece.id = piece.id or self.state.next_id(piece.kind if piece.seen_by is None else HIDDEN_IDS)
        self.distinguish(piece)
        self.state.pieces[piece.id] = piece
        self._made_up |= concerns_made_up(piece.effects)
        return piece

    def _may_be_made_up(self, concern: str) -> bool:
        return concern in self._made_up

    def distinguish(self, piece: Piece) -> None:
        """Number a piece's name, label and role if another has them. Hidden pieces never affect a public one's."""
        rivals = [other for other in self.in_play() if other.id != piece.id and (piece.seen_by or not other.seen_by)]
        taken = {fold(name) for other in rivals for name in other.exact_names()}
        piece.name = _distinct(piece.name, " ", MAX_NAME, taken)
        piece.label = piece.label and _distinct(piece.label, "", MAX_LABEL, taken)
        if piece.role:
            role = _distinct(piece.role, " ", MAX_NAME, taken | {fold(other.role) for other in rivals})
            piece.role = "" if fold(role) == fold(piece.name) else role

    def take_out(self, piece: Piece, how: str) -> None:
        """Take a piece out of play. It stays in the state for the result."""
        piece.out, piece.position, piece.last_move = how, None, None
        if self.state.active == piece.id:
            self.state.active = None

    def delete(self, piece: Piece, how: str = "removed") -> None:
        self.take_out(piece, how)
        self.state.pieces.pop(piece.id, None)

    def move(self, piece: Piece, path: Path, how: str = "move") -> None:
        """Move a piece along a path, and report it.

        `how` is a key for wording and for effects, such as "move", "push" or "teleport".
        """
        piece.position = path.end
        piece.last_move = LastMove(points=tuple(path.points), round=self.state.round)
        self.emit(Moved(piece=piece.ref, path=path, square=self.board.square_name(path.end.point), how=how))
        self.announce(AfterMove(piece=piece, path=path, how=how))

    def add_terrain(self, terrain: Terrain) -> None:
        """Adds a piece of terrain, or replaces the one with its id."""
        others = [piece for piece in self.board.terrain if piece.id != terrain.id]
        if len(others) >= MAX_TERRAIN:
            raise OverLimit(text_key("core.terrain-pieces"), MAX_TERRAIN)
        self._lay([*others, terrain])

    def remove_terrain(self, *terrain_ids: str) -> None:
        self._lay([piece for piece in self.board.terrain if piece.id not in terrain_ids])

    def _lay(self, terrain: list[Terrain]) -> None:
        self.state.board = self.board.with_terrain(terrain)
        for piece in self.on_board():
            if not is_clinging(self.board, piece.body):
                piece.position = self.board.settle(piece.body.position)

    # Effects

    def add_effect(self, effect: Effect, bearer: Piece | None = None, *, quiet: bool = False) -> HeldEffect:
        held = self.hold(effect, bearer)
        (bearer or self.state).effects.append(effect)
        self._made_up |= concerns_made_up([effect])
        if not quiet:
            entry, ref = held.entry, bearer.ref if bearer else None
            began = EffectBegan(name=entry.name, bearer=ref, text=entry.text, takes_control=bool(effect.control))
            self.emit(began, to=effect.seen_by)
        return held

    def end_effect(self, held: HeldEffect, *, quiet: bool = False) -> None:
        if not self._present(held):
            return
        holder = held.bearer or self.state
        holder.effects = [effect for effect in holder.effects if effect is not held.effect]
        if not quiet:
            ref = held.bearer.ref if held.bearer else None
            ended = EffectEnded(name=held.entry.name, bearer=ref, gives_back_control=bool(held.effect.control))
            self.emit(ended, to=held.effect.seen_by)
        for clause in held.entry.react:
            if clause.on == EffectEnd.name and self.holds(clause.when, held, EffectEnd(piece=held.bearer)):
                self._react(held, clause, EffectEnd(piece=held.bearer), spends=clause.spends)
        for follow_up in self.vocabulary.customs.after_ending:
            follow_up(self, held)
        for piece_id in held.effect.pieces:
            if piece_id in self.state.pieces:
                self.delete(self.piece(piece_id))
        if held.effect.terrain:
            self.remove_terrain(*held.effect.terrain)

    def report(self, held: HeldEffect) -> None:
        """Say that an effect acts, before the events that it causes."""
        entry, ref = held.entry, held.bearer.ref if held.bearer else None
        self.emit(EffectTriggered(name=entry.name, bearer=ref, text=entry.text), to=held.effect.seen_by)

    def use(self, value: str, about: Moment | Piece, start: Tally | Number = 0) -> Tally:
        """As `tally`, for a roll that is really made: modifiers that cost a use are spent."""
        found = self._modifying(value, about)
        for held in {id(held.effect): held for held, clause in found if clause.spends}.values():
            self.spend(held)
        return self._worked_out(value, start, found)

    def use_grant(self, name: str, about: Moment) -> HeldEffect | None:
        """As `granter`, spending a use if the grant costs one. A free grant is preferred."""
        found = [] if self.forbidder(name, about) else self.applying(f"grants {name}", Permit, about)
        for held, clause in sorted(found, key=lambda pair: pair[1].spends):
            if clause.spends:
                self.spend(held)
            return held
        return None

    def spend(self, held: HeldEffect) -> None:
        """Use an effect once. One that was made up in play ends when its uses do, unless they renew."""
        held.effect.spent += 1
        if held.effect.inline and held.exhausted and not held.entry.renews:
            self.end_effect(held, quiet=True)

    def put_off(self, scope: Scope[Any], work: Callable[[], None]) -> None:
        """Do a step's work once the present action or round is over, for the same audience."""
        audience = self.reacting_for

        def resumed() -> None:
            outer, self.reacting_for = self.reacting_for, audience
            with suppress(Stopped, NoBearer):
                work()
            self.reacting_for = outer

        if scope.firing:
            scope.firing.waiting = True
        self.waiting.append(resumed)

    def is_listening(self, concern: str) -> bool:
        return bool(self.clauses(concern, React))

    def announce(self, moment: M, only: Sequence[HeldEffect] | None = None) -> M:
        """Run every reaction to a moment, then count it against durations. Returns it, as reactions left it.

        With `only`, no other effect hears it.
        """
        if self.aftermath and isinstance(moment, AfterMove):
            self.aftermath.moved(moment)
        listening = self.clauses(f"on {moment.name}", React)
        timed: list[tuple[Effect, Piece | None]] = [
            (each, None) for each in self.state.effects if each.until or each.spent
        ]
        borne = [(each, p) for p in self.state.pieces.values() for each in p.effects if each.until or each.spent]
        timed += [pair for pair in borne if not (self.under_rules and pair[1].lurking)] if borne else ()
        if only is not None:
            hearers = {id(held.effect) for held in only}
            listening = [pair for pair in listening if id(pair[0].effect) in hearers]
            timed = [pair for pair in timed if id(pair[0]) in hearers]
        for held, clause in sorted(listening, key=lambda pair: pair[1].order):
            if self.state.outcome is None and self._present(held) and self.applies(held, clause, moment):
                self._react(held, clause, moment, spends=clause.spends)
        for effect, bearer in timed:
            self._count(self.hold(effect, bearer), moment)
        return moment

    def invoke(self, entry_id: str, moment: M, effect: Effect | None = None) -> M:
        """Run the reactions of an entry that does not hear this moment by being in play, such as a spell being cast.

        `effect` is the copy that is being used, if it is one that a figure bears.
        """
        entry, amending = self.amended(self.content[entry_id], moment)
        if moment.name == self.vocabulary.customs.working:
            for by in {id(held.effect): held for held, clause in amending if clause.spends}.values():
                self.spend(by)
        held = HeldEffect(effect or Effect(definition=entry_id), entry, moment.piece)
        for clause in sorted(entry.react, key=lambda clause: clause.order):
            if clause.on == moment.name and self.holds(clause.when, held, moment):
                self._react(held, clause, moment, spends=False)
        return moment

    def _react(self, held: HeldEffect, clause: React, moment: Moment, *, spends: bool) -> None:
        if held.entry.id in self.budget.stopped:
            return
        known = (piece for piece in (held.bearer, moment.piece, moment.other) if piece and piece.position)
        firing = Firing(self.budget, moment.announced, {piece.id: piece.body for piece in known})
        scope = Scope(self, held, moment, moment.subject or held.bearer, firing)
        # Spent beforehand, so that a reaction which causes its own moment cannot loop.
        held.effect.spent += spends
        self.budget.enter(held.entry)
        outer, self.reacting_for = self.reacting_for, held.bearer.seen_by if held.bearer else None
        try:
            acted = perform(self._steps_of(held, clause), scope)
        except Stopped:
            acted = True
        except NoBearer:
            acted = False
        finally:
            self.reacting_for = outer
            self.budget.leave()
        if not acted:
            held.effect.spent -= spends

    def _steps_of(self, held: HeldEffect, clause: React) -> tuple[Step, ...]:
        try:
            return self.vocabulary.read(clause.do, Sort.STEP)
        except ValueError as fault:  # Older releases accepted packs with misspelt steps.
            raise RuleRanAway(held.entry.id, held.entry.name) from fault

    def _count(self, held: HeldEffect, moment: Moment) -> None:
        whose = moment.piece.id if moment.piece else None
        if held.entry.renews == moment.name and (held.bearer is None or whose in (None, held.bearer.id)):
            held.effect.spent = 0
        until = held.effect.until
        if until and until.moment == moment.name and until.piece in (None, whose):
            until.count -= 1
            if until.count <= 0:
                self.end_effect(held)

    def _present(self, held: HeldEffect) -> bool:
        return any(effect is held.effect for effect in (held.bearer or self.state).effects)


def _distinct(name: str, separator: str, limit: int, taken: set[str]) -> str:
    if fold(name) not in taken:
        return name
    stem = name.rstrip("0123456789").rstrip()
    numbered = (f"{stem[: limit - len(separator) - len(str(n))]}{separator}{n}".strip() for n in count(2))
    return next(candidate for candidate in numbered if fold(candidate) not in taken)

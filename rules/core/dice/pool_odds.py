"""Exact odds for one group of dice or one pool, by the cheapest method that its modifiers allow."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import ceil, comb, log
from operator import add, itemgetter
from typing import TypeAlias

from rules.core.dice.limits import MAX_DICE
from rules.core.dice.syntax import Action, Dice, Modifier, Value
from rules.core.dice.weights import (
    A,
    TooLargeForExactOdds,
    Weights,
    Work,
    bits_of,
    combined,
    cost_of,
    followed,
    mapped,
    repeated,
)
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key

Hand: TypeAlias = tuple[Value, ...]
"""The values still kept, rising."""

Score: TypeAlias = Callable[[Value], Value]
"""What a kept value adds to the result: itself for a total, or the hits that it is worth."""

NEGLIGIBLE = 1e-12
"""A run of explosions is followed until it is less likely than this."""

_SIFTS = (Action.KEEP, Action.DROP)
_PICK_COST = 15


def dice_weights(dice: Dice, score: Score, work: Work) -> Weights[Value]:
    if not dice.count:
        return {0: 1}
    work.hold(len(dice.die.faces))
    work.spend(len(dice.die.faces))
    hands = _Hands(dice.die.faces, work)
    split = next((at for at, one in enumerate(dice.modifiers) if _needs_whole_hand(one)), len(dice.modifiers))
    each, together = dice.modifiers[:split], dice.modifiers[split:]
    if not together:
        return dict(repeated(hands.scores(each, lambda face: int(score(face))), dice.count, work).items())
    one = hands.modified(hands.fresh, each)
    if all(len(hand) == 1 for hand in one) and all(map(_only_ranks, together)):
        kept: Hand = tuple(range(dice.count))
        for modifier in together:
            work.spend(len(kept))
            kept = _sifted(modifier, kept)
        return _ranked({hand[0]: weight for hand, weight in one.items()}, dice.count, set(kept), score, work)
    return _scored(hands.modified(_gathered([one] * dice.count, together[0], work), together), score, work)


def pool_weights(
    members: Sequence[Weights[Value]], modifiers: Sequence[Modifier], score: Score, work: Work
) -> Weights[Value]:
    singles: list[Weights[Hand]] = [mapped(member, lambda value: (value,), work) for member in members]
    cost = max(map(cost_of, members), default=1)
    hands = _gathered(singles, modifiers[0], work, cost)
    for modifier in modifiers:
        hands = mapped(hands, partial(_sifted, modifier), work, cost * _pick_cost(hands, modifier))
    return _scored(hands, score, work)


def _needs_whole_hand(modifier: Modifier) -> bool:
    return modifier.by_rank or modifier.action is Action.EXPLODE_ONCE


def _only_ranks(modifier: Modifier) -> bool:
    return modifier.action in _SIFTS and all(selector.by_rank for selector in modifier.selectors)


def _longest(hands: Weights[Hand]) -> int:
    return max(map(len, hands))


def _pick_cost(hands: Weights[Hand], modifier: Modifier) -> int:
    return (_PICK_COST + _longest(hands)) * len(modifier.selectors)


def _scored(hands: Weights[Hand], score: Score, work: Work) -> Weights[Value]:
    return mapped(hands, lambda hand: sum(map(score, hand)), work, 3 + _longest(hands))


def _sifted(modifier: Modifier, hand: Hand) -> Hand:
    picked, keeping = modifier.pick(hand), modifier.action is Action.KEEP
    return tuple(value for place, value in enumerate(hand) if (place in picked) == keeping)


def _merged(left: Weights[Hand], right: Weights[Hand], work: Work, cost: int = 1) -> Weights[Hand]:
    size = _longest(left) + _longest(right)
    return combined(left, right, lambda one, other: tuple(sorted(one + other)), work, cost * (4 + size // 2))


def _gathered(parts: Sequence[Weights[Hand]], first: Modifier, work: Work, cost: int = 1) -> Weights[Hand]:
    """Independent hands as one. What a first keep from either end would lose from a part, the whole would lose."""
    hands: Weights[Hand] = {(): 1}
    prunes = first.action is Action.KEEP and first.selectors[0].test != "m"
    for part in parts:
        hands = _merged(hands, part, work, cost)
        if prunes:
            hands = mapped(hands, partial(_sifted, first), work, cost * _pick_cost(hands, first))
    return hands


def _ranked(die: Weights[Value], count: int, kept: set[Value], score: Score, work: Work) -> Weights[Value]:
    """The score of the dice whose ranks are `kept`. Faces are dealt out in order, each to some of the dice left."""
    if not kept:
        return {0: 1}
    from_top = count - 1 - min(kept) < max(kept)
    counted = [rank in kept for rank in (reversed(range(count)) if from_top else range(count))]
    needed = max(place for place, is_kept in enumerate(counted) if is_kept) + 1
    bits, later = count * bits_of(die), sum(die.values())
    result: Weights[Value] = defaultdict(int)
    dealt: dict[int, Weights[Value]] = {0: {0: 1}}
    for face in sorted(die, reverse=from_top):
        later -= die[face]
        following: dict[int, Weights[Value]] = defaultdict(lambda: defaultdict(int))
        for done, totals in dealt.items():
            left = count - done
            work.spend((needed - done + 1) * (len(totals) + _PICK_COST), bits)
            # Once the last kept rank is dealt, the other dice may show anything from this face on.
            finishing = (die[face] + later) ** left
            for taken in range(needed - done):
                ways = comb(left, taken) * die[face] ** taken
                finishing -= ways * later ** (left - taken)
                _add(following[done + taken], totals, score(face) * sum(counted[done : done + taken]), ways)
            _add(result, totals, score(face) * sum(counted[done:]), finishing)
        dealt = following
        work.hold(len(result) + sum(map(len, dealt.values())), bits)
    return result


def _add(into: Weights[Value], totals: Weights[Value], gain: Value, ways: int) -> None:
    for total, weight in totals.items():
        into[total + gain] += weight * ways


class _Hands:
    """Applies modifiers to every hand that one kind of die can make."""

    def __init__(self, faces: Sequence[int], work: Work) -> None:
        self._faces = faces
        self._work = work
        self.fresh: Weights[Hand] = {(face,): 1 for face in faces}

    def modified(self, hands: Weights[Hand], modifiers: Sequence[Modifier]) -> Weights[Hand]:
        for modifier in modifiers:
            cost = _pick_cost(hands, modifier)
            if modifier.action in _SIFTS:
                hands = mapped(hands, partial(_sifted, modifier), self._work, cost)
            elif modifier.action in (Action.MINIMUM, Action.MAXIMUM):
                hands = mapped(hands, partial(_clamped, modifier), self._work, cost)
            else:
                hands = self._thrown_again(hands, modifier)
        return hands

    def scores(self, modifiers: Sequence[Modifier], score: Callable[[Value], int]) -> Weights[int]:
        """What one die comes to. A last explosion is followed by its score, since its hands can be very many."""
        work = self._work
        if not modifiers or (last := modifiers[-1]).action is not Action.EXPLODE:
            return mapped(self.modified(self.fresh, modifiers), lambda hand: sum(map(score, hand)), work, 5)
        hands = self.modified(self.fresh, modifiers[:-1])
        throws = mapped(
            hands, lambda hand: (sum(map(score, hand)), len(last.pick(hand))), work, _pick_cost(hands, last)
        )
        if not any(count for _, count in throws):
            return mapped(throws, itemgetter(0), work)
        run = self._run(last, score, lambda left, right: combined(left, right, add, work))
        return followed(throws, lambda due: combined({due[0]: 1}, repeated(run, due[1], work), add, work), work)

    def _thrown_again(self, hands: Weights[Hand], modifier: Modifier) -> Weights[Hand]:
        work = self._work
        throws = mapped(hands, partial(_due, modifier), work, _pick_cost(hands, modifier))
        if not any(count for _, count in throws):
            return hands
        one = self._throw(modifier)

        @cache
        def several(count: int) -> Weights[Hand]:
            thrown: Weights[Hand] = {(): 1}
            for _ in range(count):
                thrown = _merged(thrown, one, work)
            return thrown

        return followed(throws, lambda due: _merged({due[0]: 1}, several(due[1]), work), work)

    def _throw(self, modifier: Modifier) -> Weights[Hand]:
        """What one picked die brings into the hand."""
        if modifier.action in (Action.REROLL_ONCE, Action.EXPLODE_ONCE, Action.EXPLODE_EACH_ONCE):
            return self.fresh
        if modifier.action is Action.REROLL:
            return {(face,): 1 for face in self._split(modifier)[1]}
        return self._run(modifier, lambda face: (face,), partial(_merged, work=self._work))

    def _split(self, modifier: Modifier) -> tuple[list[int], list[int]]:
        """Split the faces into those that are thrown again, and those that are not."""
        if modifier.by_rank:
            raise TooLargeForExactOdds
        self._work.spend(len(self._faces) * len(modifier.selectors))
        picked = modifier.pick(self._faces)
        if len(picked) == len(self._faces):
            raise OverLimit(text_key("core.dice-with-explosions"), MAX_DICE)
        settled = [face for place, face in enumerate(self._faces) if place not in picked]
        return [self._faces[place] for place in picked], settled

    def _run(
        self, modifier: Modifier, outcome: Callable[[int], A], join: Callable[[Weights[A], Weights[A]], Weights[A]]
    ) -> Weights[A]:
        """The weights of one die and all its explosions."""
        again, settled = self._split(modifier)
        run: Weights[A] = Counter(map(outcome, self._faces))
        if not again:
            return run
        self._work.cut_short = True
        going_on, ending = Counter(map(outcome, again)), Counter(map(outcome, settled))
        for _ in range(ceil(log(NEGLIGIBLE) / log(len(again) / len(self._faces)))):
            self._work.spend(len(ending))
            total, run = sum(run.values()), join(going_on, run)
            for end, ways in ending.items():
                run[end] = run.get(end, 0) + ways * total
        return run


def _clamped(modifier: Modifier, hand: Hand) -> Hand:
    return tuple(modifier.clamp(int(value)) for value in hand)


def _due(modifier: Modifier, hand: Hand) -> tuple[Hand, int]:
    """The values that stay, and how many dice are thrown to join them."""
    picked = modifier.pick(hand)
    if modifier.action is Action.EXPLODE_ONCE:
        return hand, min(1, len(picked))
    if modifier.action in (Action.EXPLODE, Action.EXPLODE_EACH_ONCE):
        return hand, len(picked)
    return tuple(value for place, value in enumerate(hand) if place not in picked), len(picked)

"""Conditions and reactions that mean the same in every game. Each game's vocabulary has this one as its parent."""

from typing import Any

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect, Vocabulary
from rules.core.geometry.space import gap, within
from rules.core.state.effect import Effect, Until
from rules.core.state.events import EffectPrompted

COMMON = Vocabulary()


@COMMON.condition
def status(world: World[Any], held: HeldEffect, moment: Moment, name: str) -> bool:
    return moment.piece is not None and name in moment.piece.statuses


@COMMON.condition
def kind(world: World[Any], held: HeldEffect, moment: Moment, *kinds: str) -> bool:
    return moment.piece is not None and moment.piece.kind in kinds


@COMMON.condition
def other_kind(world: World[Any], held: HeldEffect, moment: Moment, *kinds: str) -> bool:
    return moment.other is not None and moment.other.kind in kinds


@COMMON.condition
def has(world: World[Any], held: HeldEffect, moment: Moment, flag: str) -> bool:
    return moment.piece is not None and world.has(moment.piece, flag)


@COMMON.condition
def other_has(world: World[Any], held: HeldEffect, moment: Moment, flag: str) -> bool:
    return moment.other is not None and world.has(moment.other, flag)


@COMMON.condition
def other_within(world: World[Any], held: HeldEffect, moment: Moment, distance: str) -> bool:
    piece, other = moment.piece, moment.other
    if not (piece and piece.position and other and other.position):
        return False
    return within(gap(piece.body, other.body), float(distance))


@COMMON.condition
def using(world: World[Any], held: HeldEffect, moment: Moment, *slots: str) -> bool:
    return moment.slot in slots


@COMMON.reaction
def prompt(context: Context[Any], held: HeldEffect, moment: Moment) -> None:
    """Raise an entry that the bot does not enforce. It never blocks."""
    bearer = held.bearer.ref if held.bearer else None
    context.emit(EffectPrompted(name=held.entry.name, text=held.entry.text, bearer=bearer), to=held.effect.seen_by)


@COMMON.reaction
def expire(context: Context[Any], held: HeldEffect, moment: Moment) -> None:
    context.end_effect(held)


@COMMON.reaction
def attach(
    context: Context[Any],
    held: HeldEffect,
    moment: Moment,
    effect: str,
    to: str = "bearer",
    until: str = "",
    count: int = 1,
) -> bool:
    """Put another effect on the `bearer`, the moment's `piece` or its `other`, renewing any copy already there."""
    target = {"bearer": held.bearer, "piece": moment.piece, "other": moment.other}[to]
    if target is None or target.out:
        return False
    if present := target.effect(effect):
        context.end_effect(context.hold(present, target), quiet=True)
    whose = None if until.startswith("round-") else target.id
    duration = Until(moment=until, piece=whose, count=count) if until else None
    context.add_effect(
        Effect(definition=effect, source=held.bearer.id if held.bearer else None, until=duration), target
    )
    return True

"""The tests that a clause may name in `when`."""

from typing import Annotated

from rules.core.content.script import Named
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.nightmares.battle.sight import sees
from rules.nightmares.figures import adjacent_foes, foes, is_up
from rules.nightmares.moments import VOCABULARY, Doing
from rules.nightmares.state import PRONE, View


@VOCABULARY.condition
def during(world: View, held: HeldEffect, moment: Moment, *tags: Annotated[str, Named("circumstance")]) -> bool:
    return isinstance(moment, Doing) and not moment.tags.isdisjoint(tags)


@VOCABULARY.condition
def primary(world: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether this is an attack by the method that the bearer specialises in."""
    calling = held.piece.effect(held.piece.profile or "")
    return calling is not None and isinstance(moment, Doing) and {"attack", calling.memory.get("method")} <= moment.tags


@VOCABULARY.condition
def standing(world: View, held: HeldEffect, moment: Moment) -> bool:
    return is_up(held.piece) and held.piece.position is not None


@VOCABULARY.condition
def fighting(world: View, held: HeldEffect, moment: Moment, at_least: int = 1) -> bool:
    return len(adjacent_foes(world, held.piece)) >= at_least


@VOCABULARY.condition
def foe_in_sight(world: View, held: HeldEffect, moment: Moment) -> bool:
    bearer = held.piece
    return bearer.position is not None and any(sees(world, bearer, foe.body) for foe in foes(world, bearer))


@VOCABULARY.condition
def finale(world: View, held: HeldEffect, moment: Moment) -> bool:
    return world.state.finale


@VOCABULARY.condition
def as_printed_tenacious(world: View, held: HeldEffect, moment: Moment) -> bool:
    return world.state.options.printed_tenacious or world.state.options.as_printed


@VOCABULARY.condition
def bearer_prone(world: View, held: HeldEffect, moment: Moment) -> bool:
    return PRONE in held.piece.statuses

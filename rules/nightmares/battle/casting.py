"""Casting a spell, for a Weaver or an Atrocity."""

from collections.abc import Sequence

from rules.core.content.entries import Entry
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import Point, Position, bearing
from rules.core.model.tally import Tally
from rules.core.state.pieces import Piece
from rules.nightmares.battle.rolls import ACTION, NO_MODIFIERS, UNCHAINED, doing, roll_dice
from rules.nightmares.events import SpellCast
from rules.nightmares.moments import Doing, Unleash
from rules.nightmares.state import CHARGES, Play, View

BARRIER_SIZE = 4
_BARRIER_THICKNESS = 0.3
_LIMITED_SPELLS = 3


def known_spells(world: View, caster: Piece) -> list[Entry]:
    spells = list(world.content.of_kind("spell"))
    if not world.state.options.three_spells:
        return spells
    calling = caster.effect(caster.profile or "")
    chosen = calling.memory.get("spells") if calling else None
    return sorted(spells, key=lambda spell: not (isinstance(chosen, list) and spell.id in chosen))[:_LIMITED_SPELLS]


def casting(caster: Piece) -> Doing:
    return doing(caster, ACTION, UNCHAINED, "cast")


def cast(
    context: Play,
    caster: Piece,
    spell: Entry,
    target: Piece | Position | None,
    weight: int,
    dice: Sequence[int],
    start: Tally = NO_MODIFIERS,
) -> None:
    """Roll to cast a spell, and work it on a success.

    A misfire still spends the charges. With no target, only the roll is made.
    """
    if CHARGES in caster.counters:
        caster.counters[CHARGES] -= weight
    situation = casting(caster)
    roll = roll_dice(context, "cast", situation, dice, context.tally("cast", situation, start))
    other, place = (target, None) if isinstance(target, Piece) else (None, target)
    at = other.ref if other and other.id != caster.id else None
    context.emit(
        SpellCast(piece=caster.ref, spell=spell.name, weight=weight, roll=roll, on=at.name if at else "", at=at)
    )
    if roll.success and target:
        context.invoke(spell.id, Unleash(piece=caster, other=other, position=place, strength=weight))


def barrier_outline(caster: Piece, place: Position) -> tuple[Point, ...]:
    """The outline of a barrier, which faces its caster."""
    return rectangle(place.point, BARRIER_SIZE, _BARRIER_THICKNESS, bearing(caster.body.position.point, place.point))

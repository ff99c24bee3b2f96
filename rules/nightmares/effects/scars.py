"""Dark Secrets and Odd Touches."""

from typing import Annotated

from rules.core.content.script import EntryName, Named
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.state.effect import Control
from rules.nightmares.battle.movement import shift
from rules.nightmares.battle.rolls import TARGET
from rules.nightmares.events import LuckRolled
from rules.nightmares.figures import afflict, figures
from rules.nightmares.moments import VOCABULARY, AttackOver, DealDice, Unleash
from rules.nightmares.state import SPAWN, Play

QUARRY = "quarry"


@VOCABULARY.step
def fixate(context: Play, held: HeldEffect, moment: AttackOver) -> None:
    if moment.other:
        held.effect.memory[QUARRY] = moment.other.id


@VOCABULARY.step
def obsess(context: Play, held: HeldEffect, moment: Moment) -> None:
    face = context.roll("obsession")
    aim = "arcana" if face >= TARGET else "clues"
    held.effect.memory[aim] = True
    context.emit(LuckRolled(piece=held.piece.ref, name=held.entry.name, sides=6, face=face, result=f"wants-{aim}"))


@VOCABULARY.step
def possess(context: Play, held: HeldEffect, moment: Moment) -> None:
    face = context.roll("curse")
    result = "resists" if face >= TARGET else "possessed"
    context.emit(LuckRolled(piece=held.piece.ref, name=held.entry.name, sides=6, face=face, result=result))
    if face < TARGET:
        afflict(context, held.piece, "possessed", this_turn=True).control = Control(seat=None, side=SPAWN)


@VOCABULARY.step
def afflict_all(
    context: Play,
    held: HeldEffect,
    moment: Unleash,
    kind: Annotated[str, Named("piece")],
    condition: EntryName,
    this_turn: bool = False,
) -> None:
    for piece in figures(context, kind):
        afflict(context, piece, condition, this_turn=this_turn)


@VOCABULARY.step
def lose_a_die(context: Play, held: HeldEffect, moment: DealDice) -> None:
    moment.dice = moment.dice[1:]
    context.end_effect(held, quiet=True)


@VOCABULARY.step
def teleport(context: Play, held: HeldEffect, moment: Unleash) -> None:
    if moment.other and moment.position:
        shift(context, moment.other, moment.position, "teleport")

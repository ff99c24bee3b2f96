"""Terror and Dread."""

from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import dice_left, full_pool, lose_dice, yet_to_act
from rules.nightmares.battle.rolls import plain_roll
from rules.nightmares.events import DreadRolled, TerrorRolled
from rules.nightmares.figures import afflict, is_up
from rules.nightmares.moments import FearRoll, Panic
from rules.nightmares.state import HITS, HUNTER, Play, View

FEARS = ("terrified", "frozen", "panicked")
DICE, TAKEN = "dice", "taken"
"""In a fear's memory: the dice that it will cost, and those that it has cost in this turn."""
_DREAD_DIE = 6


def resolve(world: View, hunter: Piece) -> int:
    return max(1, int(world.stat(hunter, "resolve")))


def face_terror(context: Play, hunter: Piece, horror: Piece) -> None:
    context.state.note(hunter.id).horrors.append(horror.profile or horror.name)
    pool = full_pool(context, hunter)[::-1]
    if not pool or context.announce(FearRoll(piece=hunter)).calmed:
        return
    bonus = context.tally("terror", hunter)
    rolls = tuple(plain_roll(context, "terror", sides, bonus) for sides in pool)
    context.emit(TerrorRolled(piece=hunter.ref, horror=horror.name, rolls=rolls))
    if failed := [roll.dice[0] for roll in rolls if not roll.success]:
        frighten(context, hunter, "terrified", failed)


def frighten(context: Play, hunter: Piece, fear: str, dice: list[int] | None = None) -> None:
    """Cost a Hunter some dice, or all of them, from its next activation."""
    effect = afflict(context, hunter, fear)
    if dice:
        effect.memory[DICE] = list(dice)
    if yet_to_act(context, hunter):
        taken = [sides for sides in dice_left(hunter) if dice is None or sides in dice]
        lose_dice(hunter, taken)
        effect.memory[TAKEN] = list(taken)


def take_hits(context: Play, victim: Piece, source: Piece | None, hits: int) -> None:
    """Count the Hits of an attack that has been resolved, blocked or not, and roll Dread if they reach Resolve."""
    if victim.kind != HUNTER or not is_up(victim) or victim.position is None:
        return
    shock = int(context.value("shock", source, hits)) if source else hits
    victim.counters[HITS] = victim.counters.get(HITS, 0) + shock
    record = context.state.note(victim.id)
    if victim.counters[HITS] >= resolve(context, victim) and record.dreaded != context.state.round:
        record.dreaded = context.state.round
        _roll_dread(context, victim)


def _roll_dread(context: Play, hunter: Piece) -> None:
    if context.announce(FearRoll(piece=hunter)).calmed:
        return
    options = context.state.options
    tally = context.tally("dread", hunter).on(context.roll("dread", _DREAD_DIE))
    steady = tally.total > _DREAD_DIE and not (options.printed_dread or options.as_printed)
    row = None if steady else context.content.rolled("dread", max(1, min(int(tally.total), _DREAD_DIE)))
    context.emit(DreadRolled(piece=hunter.ref, tally=tally, result=row.name if row else None))
    if row:
        context.invoke(row.id, Panic(piece=hunter))

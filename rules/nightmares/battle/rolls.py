"""The one roll of the game: 4 or more, with the Two Dice Bonus, criticals and re-rolls."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from rules.core.model.tally import Tally
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import forfeit
from rules.nightmares.events import Rerolled, Roll
from rules.nightmares.moments import Doing, RollFailed
from rules.nightmares.state import ACTING, HUNTER, Play, View

TARGET = 4
ACTION = "action"
"""The tag of any roll of an Action die."""
UNCHAINED = "unchained"
"""The tag of a roll that cannot be critical."""
NO_MODIFIERS = Tally()


def doing(piece: Piece, *tags: str, other: Piece | None = None, slot: str | None = None) -> Doing:
    return Doing(piece=piece, other=other, slot=slot, tags=frozenset(tags))


def judge(world: View, dice: Sequence[int], faces: Sequence[int], bonus: Tally, *, paired: bool = False) -> Roll:
    """The result of a roll with these faces.

    `paired` dice are a Two Dice Bonus roll. Any critical is counted, whether or not the roll can have one.
    """
    face, sides = max(zip(faces, dice, strict=True), key=lambda pair: (pair[0], -pair[1]))
    fumble = paired and face == 1
    success = not fumble and _passes(face, sides, bonus.bonus, world.state.options.top_face_succeeds)
    critical = (2 if min(faces) == sides else 0) if paired else int(face == sides)
    return Roll(
        dice=tuple(dice),
        faces=tuple(faces),
        tally=bonus.on(face),
        success=success,
        critical=critical if success else 0,
        fumble=fumble,
    )


def _passes(face: int, sides: int, bonus: float, top_face_succeeds: bool) -> bool:
    return face + bonus >= TARGET or (face == sides and top_face_succeeds)


def plain_chance(world: View, sides: int, bonus: Tally) -> Fraction:
    return _chance(1, sides, bonus.bonus, world.state.options.top_face_succeeds)


def chance(world: View, situation: Doing, sides: int, bonus: Tally) -> Fraction:
    """The chance of passing on one Action die, before any re-roll."""
    dice = 2 if world.has(situation, "two-dice") else 1
    return _chance(dice, sides, bonus.bonus, world.state.options.top_face_succeeds)


@lru_cache(maxsize=256)
def _chance(dice: int, sides: int, bonus: float, top_face_succeeds: bool) -> Fraction:
    single = Fraction(sum(_passes(face, sides, bonus, top_face_succeeds) for face in range(1, sides + 1)), sides)
    if dice == 1:
        return single
    # Two ones fail however large the bonus.
    return min(1 - (1 - single) ** 2, 1 - Fraction(1, sides**2))


def every_roll(world: View, situation: Doing, sides: int, bonus: Tally) -> list[Roll]:
    """All the equally likely ways that one Action die could fall."""
    dice = [sides] * (2 if world.has(situation, "two-dice") else 1)
    throws = product(range(1, sides + 1), repeat=len(dice))
    return [judge(world, dice, faces, bonus, paired=len(dice) > 1) for faces in throws]


def plain_roll(context: Play, purpose: str, sides: int, bonus: Tally = NO_MODIFIERS) -> Roll:
    """A roll with no Two Dice Bonus, critical or re-roll."""
    return _without_critical(judge(context, [sides], [context.roll(purpose, sides)], bonus))


def roll_dice(context: Play, purpose: str, situation: Doing, dice: Sequence[int], bonus: Tally) -> Roll:
    """Roll one die, doubled for a speciality; or Overwatch's two. A Critical Fail ends the activation."""
    piece = situation.piece
    paired = len(dice) == 1 and ACTION in situation.tags and context.has(situation, "two-dice")
    thrown = [*dice, *dice] if paired else dice

    def throw() -> Roll:
        return judge(context, thrown, [context.roll(purpose, sides) for sides in thrown], bonus, paired=paired)

    roll = throw()
    if piece is None or piece.kind != HUNTER:
        return _without_critical(roll)
    if not roll.success and (hope := plain_chance(context, max(dice), bonus)):
        failed = context.announce(RollFailed(**vars(situation), chance=float(hope)))
        if failed.again_by:
            context.emit(Rerolled(piece=piece.ref, by=failed.again_by, roll=roll))
            roll = throw()
    if roll.fumble and ACTING in piece.statuses:
        forfeit(piece)
    return roll if ACTION in situation.tags and UNCHAINED not in situation.tags else _without_critical(roll)


def _without_critical(roll: Roll) -> Roll:
    return roll.model_copy(update={"critical": 0}) if roll.critical else roll

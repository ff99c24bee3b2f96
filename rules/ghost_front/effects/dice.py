"""Reactions that change a roll: bonuses that can be spent on it, and re-rolls."""

from dataclasses import replace

from rules.core.effects.held_effect import HeldEffect
from rules.core.model.text_keys import text_key
from rules.ghost_front import topics
from rules.ghost_front.battle import rolls
from rules.ghost_front.battle.trapping import verdict
from rules.ghost_front.events import Rerolled
from rules.ghost_front.figures import PANICKED
from rules.ghost_front.moments import VOCABULARY, Roll
from rules.ghost_front.state import Play
from rules.ghost_front.topics import NO, YES, Facts, agrees, decide

_GLITCH_WORTH_IT = 0.5


@VOCABULARY.step
def offer_bonus(play: Play, held: HeldEffect, roll: Roll, add: int) -> bool:
    """Offer a bonus to the roll, only when it would improve the chance."""
    better = replace(roll, bonus=roll.bonus.plus(held.name, add))
    now, then = float(rolls.chance(play, roll)), float(rolls.chance(play, better))
    if roll.decided_by or then <= now or not _spends(play, held, roll, now, then):
        return False
    roll.bonus = better.bonus
    return True


@VOCABULARY.step
def offer_success(play: Play, held: HeldEffect, roll: Roll) -> bool:
    if roll.decided_by or not _spends(play, held, roll, float(rolls.chance(play, roll)), 1):
        return False
    roll.passed, roll.decided_by = True, held.name
    return True


@VOCABULARY.step
def doom(play: Play, held: HeldEffect, roll: Roll) -> None:
    roll.passed, roll.decided_by = False, held.name


@VOCABULARY.step
def offer_glitch(play: Play, held: HeldEffect, roll: Roll, add: int) -> bool:
    """Offer a harder shot that also panics the entity."""
    if roll.decided_by or roll.other is None:
        return False
    harder = replace(roll, bonus=roll.bonus.plus(held.name, add))
    now, then = float(rolls.chance(play, roll)), float(rolls.chance(play, harder))
    sensible = then >= _GLITCH_WORTH_IT and PANICKED not in roll.other.statuses
    facts: Facts = {"target": roll.other.name, "now": now, "then": then}
    if not agrees(play, roll.piece, topics.GLITCHSHOT, facts, sensible=sensible):
        return False
    roll.bonus, roll.panics = harder.bonus, True
    return True


@VOCABULARY.step
def offer_spike(play: Play, held: HeldEffect, roll: Roll, add: int) -> bool:
    """Offer a bonus in place of the highest die. With no highest die to give up, there is nothing to ask."""
    spiked = replace(roll, bonus=roll.bonus.plus(held.name, add), highest=False)
    now, then = float(rolls.chance(play, roll)), float(rolls.chance(play, spiked))
    if roll.decided_by:
        return False
    if roll.highest and not agrees(play, roll.piece, topics.SPIKE, {"now": now, "then": then}, sensible=then > now):
        return False
    roll.bonus, roll.highest = spiked.bonus, False
    return True


@VOCABULARY.step
def reroll(play: Play, held: HeldEffect, roll: Roll, fresh: bool = False, enraged_only: bool = False) -> bool:
    """Re-roll the lowest die of a failed roll. A `fresh` roll is a second attempt, so it may follow a re-roll."""
    place = _lowest(roll, fresh=fresh)
    if roll.passed or place is None or (enraged_only and verdict(play, roll) != "enraged"):
        return False
    facts: Facts = {"by": held.name, "test": roll.test, "face": roll.dice[place]}
    if not agrees(play, roll.piece, topics.SPEND if _lasting(held) else topics.REROLL, facts):
        return False
    _roll_again(play, held, roll, place)
    return True


@VOCABULARY.step
def reroll_or_dismiss(play: Play, held: HeldEffect, roll: Roll) -> bool:
    """Offer to roll a failed scan again, or to make it a false positive."""
    choices = ({YES: text_key("ghost-front.re-roll")} if not roll.rerolled else {}) | {
        NO: text_key("ghost-front.keep-it")
    }
    choices |= {"false-positive": text_key("ghost-front.false-positive")} if roll.face != 1 else {}
    if roll.passed:
        return False
    facts: Facts = {"by": held.name, "test": roll.test, "face": roll.face}
    answer = decide(play, roll.piece, topics.SPEND, choices, next(iter(choices)), facts)
    if answer == YES:
        _roll_again(play, held, roll, 0)
    roll.dismissed = answer not in (YES, NO)
    return answer != NO


@VOCABULARY.step
def force_reroll(play: Play, held: HeldEffect, roll: Roll) -> None:
    _roll_again(play, held, roll, 0)
    play.end_effect(held, quiet=True)


def _spends(play: Play, held: HeldEffect, roll: Roll, now: float, then: float) -> bool:
    return agrees(play, roll.piece, topics.SPEND, {"by": held.name, "test": roll.test, "now": now, "then": then})


def _lasting(held: HeldEffect) -> bool:
    return held.entry.uses is not None and not held.entry.renews


def _lowest(roll: Roll, *, fresh: bool) -> int | None:
    places = [place for place in range(len(roll.dice)) if fresh or place not in roll.rerolled]
    return min(places, key=roll.dice.__getitem__, default=None)


def _roll_again(play: Play, held: HeldEffect, roll: Roll, place: int) -> None:
    old, new = roll.dice[place], play.roll("re-roll")
    roll.dice = (*roll.dice[:place], new, *roll.dice[place + 1 :])
    roll.rerolled = (*roll.rerolled, place)
    roll.passed = rolls.passes(play, roll)
    play.emit(Rerolled(by=held.name, old=old, new=new))

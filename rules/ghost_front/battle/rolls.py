"""Tests, which all go the same way: modifiers, a chance to spend something, the dice, re-rolls, the result."""

from dataclasses import replace
from fractions import Fraction

from rules.core.content.clauses import React
from rules.core.content.script import Sort
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text
from rules.core.offers.offer import Forecast
from rules.core.state.pieces import Piece
from rules.ghost_front.events import Chanced, ChancePassed, Working
from rules.ghost_front.moments import Attempt, Roll, Rolled
from rules.ghost_front.state import Mission, Play

FACES = range(1, 7)


def modified(mission: Mission, roll: Roll) -> Roll:
    """A roll with the modifiers of every effect, Friends and Foes last."""
    bonus = mission.tally(f"{roll.test}-roll", roll, roll.bonus)
    relation = mission.tally("relation", roll)
    return replace(roll, bonus=Tally(modifiers=bonus.modifiers + relation.modifiers))


def target_number(mission: Mission, roll: Roll) -> Tally:
    """The number that a roll must reach.

    Some effects change it only on certain faces, so it is worked out after the dice.
    """
    return mission.tally("target-number", roll, roll.needs)


def passes(mission: Mission, roll: Roll) -> bool:
    """Whether a roll succeeds. A natural 6 always succeeds and a natural 1 always fails."""
    if roll.face in (1, 6):
        return roll.face == 6
    return roll.face + roll.bonus.bonus >= target_number(mission, roll).total + roll.exceed


def face_chances(roll: Roll) -> dict[int, Fraction]:
    """How likely each face is to be the one that decides."""
    ranks = {face: face if roll.highest else 7 - face for face in FACES}
    return {face: Fraction(rank**roll.count - (rank - 1) ** roll.count, 6**roll.count) for face, rank in ranks.items()}


def plain_chance(mission: Mission, roll: Roll) -> Fraction:
    """The chance of passing with no re-roll."""
    chances = face_chances(roll).items()
    return sum((chance for face, chance in chances if passes(mission, replace(roll, dice=(face,)))), Fraction())


def chance(mission: Mission, roll: Roll) -> Fraction:
    """The chance of passing, with any re-roll that costs nothing lasting.

    Once-a-mission tools are the player's to add.
    """
    plain = plain_chance(mission, roll)
    if roll.count > 1:
        return plain
    throws = [replace(roll, dice=(face,)).at(Rolled) for face in FACES]
    retried = sum(not passes(mission, throw) and _has_free_reroll(mission, throw) for throw in throws)
    return plain + plain * Fraction(retried, 6)


def forecast(mission: Mission, roll: Roll, distance: float | None = None, caution: str | None = None) -> Forecast:
    odds = float(chance(mission, roll))
    return Forecast(
        distance=distance, chance=odds, roll=roll.bonus, against=target_number(mission, roll), caution=caution
    )


def make(play: Play, roll: Roll) -> Roll:
    """Make a roll that has been `modified`."""
    roll = play.announce(roll.at(Attempt))
    if roll.decided_by:
        return roll
    roll.dice = play.roll_many(roll.test, roll.count)
    roll.passed = passes(play, roll)
    return play.announce(roll.at(Rolled))


def working(mission: Mission, roll: Roll) -> Working:
    return Working(
        roll=roll.bonus.on(roll.face),
        needs=target_number(mission, roll),
        passed=roll.passed,
        dice=roll.dice,
        decided_by=roll.decided_by,
    )


def happens(play: Play, purpose: str, name: Text, subject: Piece | None, faces: tuple[int, int] | list[int]) -> bool:
    """Roll one unmodified die for an effect that acts on `faces`, the lowest and the highest."""
    face = play.roll(purpose)
    result = faces[0] <= face <= faces[-1]
    event = Chanced if result else ChancePassed
    play.emit(event(name=name, subject=subject.ref if subject else None, face=face, happens=result))
    return result


def _has_free_reroll(mission: Mission, roll: Rolled) -> bool:
    found = mission.applying(f"on {Rolled.name}", React, roll)
    lasting = [clause for held, clause in found if held.entry.uses is None or held.entry.renews]
    return any(step.word == "reroll" for clause in lasting for step in mission.vocabulary.read(clause.do, Sort.STEP))

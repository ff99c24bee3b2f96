"""Roughly how good or bad a step or a clause is for a figure, whatever the position.

The unit is that of a profile's `worth`: about a point of damage. `effects/leanings.py` rates Frostgrave's own steps.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import singledispatch
from typing import NamedTuple

from rules.core.content.clauses import Clause, Modify, Permit, React, Whose
from rules.core.content.entries import Content, Entry
from rules.core.content.script import Sort
from rules.core.effects.nodes import Amount, Selection, Step
from rules.core.language.amounts import Dice, Exactly
from rules.core.language.chance import Option, Row
from rules.core.language.lasting import THIS, Clauses, Give, Giving, Lasting
from rules.core.language.later import Later
from rules.core.language.roles import IT, Actor, Bearer, It, Role
from rules.core.language.selections import Figures, Search
from rules.core.model.base import Syntax
from rules.frostgrave.moments import VOCABULARY, Attempted, Invoked, Prepared
from rules.frostgrave.profiles import Tactic

_ALL, _SOME = 12, 4
"""In place of an amount that is everything, or that only a position can tell."""
_MAYBE, _SELDOM = 0.55, 0.35
"""The chances of a step that hangs on a roll or a condition, and of one that needs a special figure or occasion."""
_BRIEF, _RECURRING = 0.6, 1.5
_MOST_FOR_A_CLAUSE = 6
_TAKEN_OVER, _RUNNING_WILD = 12, 6
_SURE = ("do", "during", "may")
_AS_IT_IS_USED = (Attempted.name, Invoked.name, Prepared.name)

_VALUES: Mapping[Syntax, tuple[float, float]] = {
    "move": (6, 1),
    "fight": (2, 1.5),
    "shoot": (1, 0.75),
    "armour": (11, 1.5),
    "will": (2, 0.25),
    "health": (12, 0.6),
    "casting": (0, 0.75),
    "roll": (0, 1.5),
    "damage": (0, 0.75),
    "dealt": (4, 0.75),
    "aim": (1, 0.7),
    "defence": (2, 0.7),
    "actions": (2, 3),
    "suffered": (4, -1.5),
    "pierced": (12, -0.5),
    "sight": (24, 0.12),
}
"""What each value usually is, and the good of one more."""
_FLAGS: Mapping[Syntax, float] = {
    "hit": 4,
    "cast": 4,
    "cast:line-of-sight": 2,
    "move": 4,
    "take": 1,
    "use": 0.5,
    "target": 4,
    "intercept": 0.5,
    "flying": 1.5,
    "phasing": 1,
    "climber": 0.5,
    "sure-footed": 0.5,
    "elusive": 0.5,
    "unburdened": 1,
    "magic-attack": 0.5,
    "poison-attack": 1.5,
    "unerring": 1,
    "two-dice": 2,
    "echo": 3,
    "never-wounded": 1,
    "immune-to-normal-weapons": 6,
    "immune-to-critical-hits": 0.5,
    "immune-to-poison": 0.3,
    "harmless": -4,
    "inert": -6,
    "wounded": -3,
    "fleeing": -4,
    "peaceful": -3,
}
"""The good of being granted each, which is also the harm of being forbidden it."""


class Whom(Enum):
    BEARER = auto()
    OTHER = auto()
    """The figure that is aimed at, or whoever else has a part in the moment."""
    FRIENDS = auto()
    FOES = auto()
    CROWD = auto()


class Leaning(NamedTuple):
    good: float = 0
    """For the figure that it is done to. Harm is below nothing."""
    tactic: Tactic = "help"
    """What sort of good that is."""
    whom: Whom | None = None
    """Whom it and the steps within it are for, if it has no `to`."""


class Reading(NamedTuple):
    """The entry whose steps these are."""

    content: Content
    entry: Entry
    second_hand: bool = False
    """They are those of an effect, so what they give in turn is not followed to its own steps."""


@singledispatch
def leaning(step: Step, reading: Reading) -> Leaning:
    """A step that nobody has rated does neither good nor harm."""
    return Leaning()


@leaning.register
def _giving(step: Giving, reading: Reading) -> Leaning:
    if step.joins:
        return Leaning(-_TAKEN_OVER if step.joins == "bearer" else -_RUNNING_WILD)
    if step.during or step.everywhere:
        return Leaning()
    given = given_by(step, reading)
    within = reading._replace(entry=given) if isinstance(given, Entry) else reading
    return Leaning(sum(favour(clause, within) for clause in clauses_of(given)) * (_BRIEF if step.until else 1))


def given_by(step: Step, reading: Reading) -> Entry | Clauses:
    """What a step leaves in play."""
    if isinstance(step, Lasting):
        return step.lasting
    return reading.content[step.give] if isinstance(step, Give) and step.give != THIS else reading.entry


def clauses_of(given: Entry | Clauses) -> list[Clause]:
    """Those that work while it lasts."""
    return [*given.modify, *given.permit, *(each for each in given.react if each.on not in _AS_IT_IS_USED)]


def favour(clause: Clause, reading: Reading) -> float:
    """The good that a clause does its bearer."""
    good = 0.0
    if isinstance(clause, Modify) and clause.value in _VALUES:
        usual, weight = _VALUES[clause.value]
        good = (modified(usual, clause) - usual) * weight
    elif isinstance(clause, Permit):
        good = sum(_FLAGS.get(flag, 0) for flag in clause.grants) - sum(_FLAGS.get(flag, 0) for flag in clause.forbids)
    elif isinstance(clause, React) and not reading.second_hand:
        found = sketch(VOCABULARY.read(clause.do, Sort.STEP), reading._replace(second_hand=True), Whom.BEARER)
        if reading.entry.profile.get("target") == "point":  # Who will be there by then, there is no telling.
            found = (each for each in found if each.whom is not Whom.CROWD)
        good = _RECURRING * sum(each.good if each.whom in (Whom.BEARER, Whom.FRIENDS) else -each.good for each in found)
    good = max(-_MOST_FOR_A_CLAUSE, min(good, _MOST_FOR_A_CLAUSE)) * (_SELDOM if clause.when else 1)
    return -good if clause.whose in (Whose.AGAINST, Whose.ENEMIES, Whose.OTHERS) else good


def modified(value: float, clause: Modify, share: float = 1) -> float:
    """A value after one clause, of whose `add` only a share may count."""
    changed = ((value if clause.becomes is None else clause.becomes) + clause.add * share) * clause.times
    if clause.at_least is not None:
        changed = max(changed, min(value, clause.at_least) if clause.add else clause.at_least)
    return changed if clause.at_most is None else min(changed, clause.at_most)


def usually(amount: Amount | str) -> float:
    if isinstance(amount, Dice):
        count, sides, plus = amount.terms
        return count * (sides + 1) / 2 + plus
    return amount.exactly if isinstance(amount, Exactly) else _ALL if isinstance(amount, str) else _SOME


def sketch(steps: Iterable[Step], reading: Reading, it: Whom, chance: float = 1) -> Iterator[Leaning]:
    """The leaning of every step within some steps, times its chance, with whom it is for."""
    for step in steps:
        subjects = (getattr(step, field, None) for field in ("to", "each", "pick"))
        subject, lean = next((each for each in subjects if isinstance(each, Selection)), IT), leaning(step, reading)
        whom = lean.whom or _whom(subject, it)
        likely = chance * (_SELDOM if isinstance(subject, Search) and subject.that else 1)
        if lean.good:
            yield Leaning(lean.good * likely, lean.tactic, whom)
        for inner, share in _branches(step) if lean.tactic != "summon" else ():
            yield from sketch(inner, reading, whom, likely * share)


def _whom(subject: Selection, it: Whom) -> Whom:
    if isinstance(subject, Role):
        return it if isinstance(subject, It) else Whom.BEARER if isinstance(subject, Bearer | Actor) else Whom.OTHER
    if subject.word == "carried":  # What is done to a token is done to its carrier.
        return it
    relation = subject.figures if isinstance(subject, Figures) else None
    if relation in ("own", "side", "friends"):
        return Whom.FRIENDS
    return Whom.FOES if relation in ("enemies", "wild") else Whom.CROWD


def _branches(step: Step) -> Iterator[tuple[Iterable[Step], float]]:
    """Each list of steps within a step, and about how likely it is to be taken."""
    if isinstance(step, Later):
        yield VOCABULARY.read(step.later, Sort.STEP), 1
    for field, held in step:
        if isinstance(held, tuple) and held and isinstance(held[0], Step):
            yield held, 1 if field in _SURE else _MAYBE
        elif isinstance(held, tuple):
            yield from ((each.do, 1 / len(held)) for each in held if isinstance(each, Row | Option))

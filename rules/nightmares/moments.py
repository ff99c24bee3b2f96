"""The moments at which this game's effects act, and the values that they may change."""

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import Adjustable, Customs, Vocabulary
from rules.core.geometry.space import Position
from rules.core.model.ranges import FRACTIONS, ValueRange
from rules.core.scenarios.vocabulary import SHARED

_ROLLS = ("attack", "defence", "interact", "cast", "move-roll", "action", "terror", "dread", "scene")
_STATS = ("move", "resolve", "slots", "extraction", "charges", "satchel", "health")
_OF_FIGURES = ("attack", "defence", "move", "move-roll", "health", "damage", "hits", "shock", "sight", "range")
_OF_HUNTERS = ("interact", "cast", "action", "terror", "dread", "scene", "resolve", "extraction", "clues")
_DICE = ("d10", "d8", "d6", "free")
VOCABULARY = Vocabulary(
    (*_ROLLS, *_STATS, "damage", "hits", "shock", "sight", "range", "clues"),
    parent=SHARED,
    customs=Customs(die=8, wild="dark-spawn", working="unleash"),
    names={
        "flag": (
            *("aimed", "attack-spell", "other-spell", "brawl", "burn", "dominion", "fly", "light", "nimble", "shoot"),
            *("spew", "switch-target", "two-dice", "wander", "whispers"),
        ),
        "circumstance": (
            *("action", "attack", "defence", "melee", "ranged", "cover", "two-handed", "extra", "fumble", "top-face"),
            *("sure", "cast", "dark-magic", "interact", "search", "extract", "close", "disengage"),
            *("body", "mind", "spirit"),
        ),
        "slot": ("spew", "@weapon"),
        "memory": ("spending", "rerolls", "clues", "arcana"),
        "phase": ("hunters", "dark-spawn"),
        "piece": ("marker",),
        "way of moving": ("move",),
    },
    ranges={
        **dict.fromkeys(("body", "mind", "spirit"), ValueRange(2, 20, strict=True)),
        "die": ValueRange(6, 10, step=2, strict=True),
        "actions": ValueRange(0, 10, strict=True),
        "move": ValueRange(0, 72, FRACTIONS),
        "health": ValueRange(1, 99),
        "resolve": ValueRange(1, 99),
        **dict.fromkeys(("slots", "satchel"), ValueRange(0, 99)),
        **dict.fromkeys(("charges", "extraction"), ValueRange(0, 99, strict=True)),
        "successes": ValueRange(1, 99),
        "penalty": ValueRange(-20, 20),
        "number": ValueRange(1, 4),
        "reach": ValueRange(0, 200, FRACTIONS),
        "hits": ValueRange(1, 20, strict=True),
        **dict.fromkeys(("damage", "shock"), ValueRange(0, 99, strict=True)),
    },
    counters={
        **dict.fromkeys(("d10", "d8", "d6", "bonus", "free"), ValueRange(0, 10, strict=True)),
        **dict.fromkeys(("hits", "clues", "failures"), ValueRange(0, 99)),
        "prone": ValueRange(0, 20),
    },
    adjustable={
        "hunter": Adjustable(
            (*_OF_FIGURES, *_OF_HUNTERS),
            ("prone", "acted", "acting", "waiting"),
            (*_DICE, "bonus", "hits", "prone", "charges"),
            commanded=True,
        ),
        "monster": Adjustable(_OF_FIGURES, ("prone", "acted"), (*_DICE, "prone")),
        "point": Adjustable(statuses=("drained",), counters=("clues",)),
        **dict.fromkeys(("portal", "nexus"), Adjustable(statuses=("closed", "drained"))),
        "task": Adjustable(statuses=("finished",)),
    },
)


class Doing(Moment):
    """A roll and its circumstances, such as `attack` and `melee`. The condition `during` reads the tags."""

    tags: frozenset[str] = frozenset()


class RollFailed(Doing):
    chance: float
    """That of passing a second try."""
    again_by: str | None = None


class BlowLanded(Doing):
    """`piece` has hit `other`, which has made its defences."""

    wounds: int
    blocked: int


class AttackOver(Doing):
    face: int


class Wounding(Doing):
    """`piece` has failed a defence against `other`."""

    spared_by: str | None = None


class Slaying(Moment):
    """`other` has killed `piece`, which stood at `position`."""

    position: Position


class FearRoll(Moment):
    calmed: bool = False


class Panic(Moment):
    """A row of the Dread table takes hold of `piece`."""


class DealDice(Moment):
    dice: list[int]


class Unleash(Moment):
    """`piece` uses an item, spell or Odd Touch on `other` or at `position`. `strength` is a spell's Weight."""

    position: Position | None = None
    strength: int = 1
    blast: float = 0


class Brewing(Moment):
    strength: int = 1


class Extracting(Moment):
    amount: int


class EngagementStart(Moment):
    pass


class Arrival(Moment):
    """A creature has come onto the board."""


class SpawningOver(Moment):
    pass


class Urge(Moment):
    """A creature is about to activate. Whatever compels it sets `taken`, and that is its activation.

    If it has `begun`, Overwatch has just interrupted it, and only the rest of its activation is at stake.
    """

    taken: bool = False
    begun: bool = False


class Scheme(Moment):
    """A creature is about to spend a die, or Overwatch's two. A power that has a use for them sets `taken`."""

    dice: list[int]
    closing: bool = False
    """It has still to make its Free Move toward a Hunter."""
    taken: bool = False


VOCABULARY.announces(
    *(RollFailed, BlowLanded, AttackOver, Wounding, Slaying, FearRoll, Panic, DealDice, Unleash),
    *(Brewing, Extracting, EngagementStart, Arrival, SpawningOver, Urge, Scheme),
)

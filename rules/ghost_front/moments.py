"""The moments at which Ghost Front's effects act, and the values that its content may modify."""

from dataclasses import fields
from enum import StrEnum
from typing import TypeVar

from rules.core.content.entries import Entry
from rules.core.effects.moments import ActivationEnd, ActivationStart, AfterMove, Cancellable, EffectEnd, Moment, PickUp
from rules.core.effects.vocabulary import Adjustable, Customs, Vocabulary
from rules.core.geometry.space import Position
from rules.core.model.ranges import FRACTIONS, ValueRange
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text
from rules.core.scenarios.vocabulary import SHARED
from rules.core.state.pieces import Piece
from rules.ghost_front.profiles import Slot

_STATS = ("move", "combat", "toughness", "agility", "trap", "size", "mental-health", "threshold")
_ROLLS = ("hit", "scan", "trap", "harpoon", "summon", "hold-breath", "climb", "attack", "duel")
_SITUATIONS = ("allowance", "cover", "harpoon-rounds", "reach", "relation", "sight-range", "target-number")
_SCORES = ("bonus-ap", "capture-ap", "objective-ap")
_OF_FIGURES = ("move", "combat", "toughness", "allowance", "cover", "relation", "sight-range", "target-number")
_OF_HUNTERS = (
    "agility",
    "mental-health",
    "threshold",
    "harpoon-rounds",
    *(f"{t}-roll" for t in _ROLLS if t != "attack"),
)

VOCABULARY = Vocabulary(
    [*_STATS, *(f"{test}-roll" for test in _ROLLS), *_SITUATIONS, *_SCORES],
    parent=SHARED,
    customs=Customs(wild="entities", working="tool-used"),
    names={
        "flag": (
            *("area-effects", "attack", "bolt", "clustered-contacts", "extra-trap-die", "needs-rearming", "overlooked"),
            *("priority-target", "raises-lowest-die", "slips-through", "slowed", "unheard", "veiled"),
        ),
        "roll": _ROLLS,
        "slot": tuple(Slot),
        "phase": ("hunters", "entities"),
        "piece": ("asset", "marker"),
        "way of moving": ("move", "dash", "roam", "stumble", "slip", "push", "flee", "teleport"),
    },
    ranges={
        "move": ValueRange(0, 72, FRACTIONS),
        "combat": ValueRange(-20, 20),
        **dict.fromkeys(("toughness", "agility", "trap"), ValueRange(0, 20)),
        "size": ValueRange(1, 10),
        "mental-health": ValueRange(1, 99),
        "threshold": ValueRange(0, 99),
        "reach": ValueRange(0, 200, FRACTIONS),
        "harpoon-rounds": ValueRange(1, 99, strict=True),
    },
    counters={**dict.fromkeys(Slot, ValueRange(0, 99)), "strain": ValueRange(0, 20)},
    adjustable={
        "hunter": Adjustable(
            (*_OF_FIGURES, *_OF_HUNTERS), ("stunned", "coming-round", "paranoid", "broken"), commanded=True
        ),
        "entity": Adjustable(
            (*_OF_FIGURES, "attack-roll", "reach", "size", "trap"), ("panicked", "fading"), ("strain",)
        ),
        "contact": Adjustable(statuses=("unstable",)),
        None: Adjustable(("bonus-ap", "capture-ap")),
    },
    at_the_end=_SCORES,
)


R = TypeVar("R", bound="Roll")


class Personal(Moment):
    """A moment that is always somebody's."""

    alike = (ActivationStart, ActivationEnd, AfterMove, EffectEnd, PickUp)
    piece: Piece


class Encounter(Personal):
    other: Piece


class Roll(Personal, Cancellable):
    """One test, from the forecast to the result. `test` is hit, scan, trap, harpoon, summon, hold-breath and so on."""

    test: str
    bonus: Tally = Tally()
    needs: Tally = Tally()
    cover: int = 0
    exceed: bool = False
    """Equalling `needs` is not enough."""
    count: int = 1
    highest: bool = False
    """Of several dice the highest decides, rather than the lowest."""
    dice: tuple[int, ...] = ()
    rerolled: tuple[int, ...] = ()
    """The places in `dice` of those that have had their one re-roll."""
    passed: bool = False
    decided_by: Text | None = None
    """The effect that settled `passed` with no roll."""
    panics: bool = False
    """A hit also panics the entity."""
    dismissed: bool = False
    """The scanner chose a false positive."""

    @property
    def face(self) -> int:
        """The die that decides, or 0 with none rolled."""
        return (max if self.highest else min)(self.dice, default=0)

    def at(self, stage: type[R]) -> R:
        """The same roll at a later stage."""
        return stage(**{name: getattr(self, name) for name in _ROLL_FIELDS})


_ROLL_FIELDS = [field.name for field in fields(Roll)]


class Firing(Roll):
    """A charge has been spent on an entity. `cancelled` stops the shot."""


class Attempt(Roll):
    """The dice are about to be rolled."""


class Rolled(Roll):
    """The dice are down, and may still be re-rolled."""


class Fired(Roll):
    """A shot at an entity or a hunter is settled, hit or miss."""


class Landing(Roll):
    """A hit is about to take effect. `cancelled` ignores it."""


class Struck(Roll):
    """An entity has been hit."""


class Locking(Encounter, Cancellable):
    pass


class Locked(Encounter):
    pass


class LockLost(Encounter):
    lingers: bool = False


class Reloaded(Personal):
    pass


class Scattering(Encounter):
    """The unstable contact `other` is about to move, by chance unless `bearing` is set."""

    bearing: float | None = None


class Scanned(Personal):
    """A scan is over, and its token has moved or gone."""


class Revealed(Personal):
    """The entity `piece` has appeared, to the scanner `other` if there was one."""


class Captured(Encounter):
    lingers: bool = False


class TrapFailed(Encounter):
    pass


class Panicking(Personal, Cancellable):
    pass


class Cause(StrEnum):
    """What the core rules take Mental Health for."""

    CONTACT = "contact"
    DANGER = "danger"
    ENRAGED = "enraged"
    FALL = "fall"
    MELEE = "melee"
    RANGED = "ranged"
    WOUND = "wound"


class Harm(Personal):
    amount: int
    cause: Cause | None
    """None when an entry does the harm."""


class Unsteady(Personal, Cancellable):
    """An unstable hunter is about to roll for it."""


class Slipping(Personal, Cancellable):
    """Hallucinations are about to take hold."""


class Hallucinating(Personal):
    pass


class Collapsed(Personal):
    """Mental Health has reached 0."""


class Killed(Personal):
    pass


class Breaking(Personal, Cancellable):
    """A hunter has survived the death roll, and is about to panic."""


class Fleeing(Personal, Cancellable):
    pass


class ToolUsed(Personal):
    spot: Position | None = None


class Stirring(Personal, Cancellable):
    """An entity is about to decide what to do. `cancelled` ends its activation."""


class Deciding(Personal):
    row: Entry
    again: bool = False


class Behave(Personal):
    """An entity carries out a row of its table."""

    impossible: bool = False


class Mauled(Encounter):
    """The entity `piece` has hit the hunter `other`."""


class LocksChecked(Moment):
    """The End Phase is over, and the Locks that failed in it are gone."""


class Briefing(Moment):
    """The board is set up and the squads are on it."""


class Reckoning(Moment):
    """A side's score is being worked out."""

    side: str
    won: bool


VOCABULARY.announces(
    *(Firing, Attempt, Rolled, Fired, Landing, Struck, Locking, Locked, LockLost),
    *(Reloaded, Scattering, Scanned, Revealed, Captured, TrapFailed, Panicking, Harm, Unsteady),
    *(Slipping, Hallucinating, Collapsed, Killed, Breaking, Fleeing, ToolUsed, Stirring, Deciding),
    *(Behave, Mauled, LocksChecked, Briefing, Reckoning),
)

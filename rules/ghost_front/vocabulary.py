"""The values that Ghost Front's content may modify. The `effects` package registers its conditions and reactions."""

from rules.core.context.common_effects import COMMON
from rules.core.effects.vocabulary import Adjustable, Vocabulary
from rules.core.model.ranges import FRACTIONS, ValueRange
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
    parent=COMMON,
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

"""The values that Ghost Front's content may modify. The `effects` package registers its conditions and reactions."""

from rules.core.effects.common import COMMON
from rules.core.effects.registry import Vocabulary

_STATS = ("move", "combat", "toughness", "agility", "trap", "size", "mental-health", "threshold")
_ROLLS = ("hit", "scan", "trap", "harpoon", "summon", "hold-breath", "climb", "attack", "duel")
_SITUATIONS = ("allowance", "cover", "harpoon-rounds", "reach", "relation", "sight-range", "target-number")
_SCORES = ("bonus-ap", "capture-ap", "objective-ap")

VOCABULARY = Vocabulary([*_STATS, *(f"{test}-roll" for test in _ROLLS), *_SITUATIONS, *_SCORES], parent=COMMON)

"""The parent of every game's vocabulary: the common words, and those that need to know the game."""

from rules.core.effects.vocabulary import Vocabulary
from rules.core.language.common import COMMON
from rules.core.scenarios.steps import arrivals, counters, endings, names, story, terrain

SHARED = Vocabulary(parent=COMMON)
SHARED.learn(arrivals, counters, endings, names, story, terrain)

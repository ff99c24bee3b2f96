"""The parent of every game's vocabulary."""

from rules.core.effects.vocabulary import Vocabulary
from rules.core.language import (
    amounts,
    campaign,
    chance,
    conditions,
    control,
    lasting,
    later,
    memory,
    places,
    roles,
    selections,
    this_moment,
)

COMMON = Vocabulary()
COMMON.learn(amounts, chance, conditions, control, lasting, later, memory, places, roles, selections, this_moment)
COMMON.learn(campaign)

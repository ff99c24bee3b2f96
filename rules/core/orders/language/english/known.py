"""The patterns whose words count as known: none is corrected to another, or passed over as colour.

A pattern that is not listed here matches only those inflected forms whose dictionary form is known from elsewhere.
"""

from rules.core.model.base import Syntax
from rules.core.orders.language.english import conditionals, directions, fillers, links, nouns, objects
from rules.core.orders.language.english.verbs import SENSES

_PHRASES = (
    *(fillers.FILLERS, fillers.LABEL, fillers.GROUPING, fillers.NEXT_TURN, fillers.INTRODUCTION, fillers.CORRECTION),
    *(fillers.QUESTION, fillers.TOO, fillers.PURPOSE, fillers.AGAIN, fillers.UNDECIDED),
    *(links.EXCEPT, links.AND, links.OPENERS, links.LEFT_TO_THE_BOT, links.AUXILIARIES, links.NOT, links.STATEMENT),
    *(nouns.EVERYONE, nouns.EVERYONE_ELSE, nouns.THEMSELVES, nouns.THIRD_PERSON, nouns.DETERMINER, nouns.ANY_ONE),
    *(nouns.EVERY, nouns.OWN, nouns.THEIRS, nouns.WHOSEVER, nouns.WHOEVER, nouns.SMALL_WORD, nouns.OF_THE_ENEMY),
    *(nouns.WEAKENED, nouns.FIGURE, nouns.ENEMY, nouns.FRIEND, nouns.MONSTER, nouns.CARRIER, nouns.TOKEN, nouns.WHO_IS),
    *(nouns.IN_SIGHT, nouns.ON_THE, nouns.SIDE_WORD, nouns.LADEN, nouns.FIGHTING_IT, nouns.CLOSE_TO, nouns.COLLECTIVE),
    *(directions.LENGTH, directions.A_LITTLE, directions.HALF, directions.WHOLE_WAY, directions.TWICE),
    *(directions.HEADING, directions.EDGE, directions.OFF_BOARD, directions.INTO_COVER, directions.OUT_OF_SIGHT),
    *(directions.INTO_RANGE, directions.SIDE_OF, directions.WITHIN, directions.MIDDLE, directions.TOP_OF),
    *(directions.TO_THE_TOP, directions.STOREY, directions.WITH_THE_TOKEN, directions.SCENERY),
    *(objects.IN_PLACE, objects.HOLDING_FIRE, objects.WITH, objects.AT, objects.SECOND_AIM, objects.POSSESSIVE),
    *(objects.PARTICLE, objects.ANY_WEAPON, objects.LANDING, objects.BODY_PART),
    *(conditionals.POSSIBLE, conditionals.NEGATION, conditionals.IMPOSSIBLE, conditionals.FAILING),
)
_TABLES = (fillers.FIELDS, links.JOINTS, nouns.RANKS, directions.RELATIONS, conditionals.TESTS)

SHARED_PATTERNS: tuple[Syntax, ...] = (
    *(each.pattern for each in _PHRASES),
    *(each.pattern for table in _TABLES for each in table.values()),
    *SENSES.values(),
    *nouns.ORDINALS,
)

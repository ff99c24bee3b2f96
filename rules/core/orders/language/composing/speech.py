"""Which of the clauses that are said aloud are orders, in a post that gives others besides."""

from collections.abc import Sequence

from rules.core.orders.language.english import nouns
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.things.describing import Descriptions
from rules.core.orders.language.things.description import shares_an_id
from rules.core.state.pieces import Piece


def called_on(clauses: Sequence[Clause], idle: Sequence[Piece], descriptions: Descriptions) -> list[Clause]:
    """Those for a figure that is called by name, and is `idle` for want of other orders."""
    kept, is_called = [], False
    for clause in clauses:
        if clause.who:
            found = descriptions.read(clause.who)
            is_idle = found is not None and any(shares_an_id(each, idle) for each in found.things)
            is_called = (is_idle and _is_a_call(clause)) or clause.who.fits(nouns.EVERYONE_ELSE)
        if is_called:
            kept.append(clause)
    return kept


def _is_a_call(clause: Clause) -> bool:
    """`Hold on, Wat!` is only encouragement."""
    verb = clause.verb
    return clause.heading or (verb is not None and verb.is_uninflected and verb.sense is not Sense.STAY)

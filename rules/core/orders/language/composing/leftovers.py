"""Whether words that a reading passed over hold an order, which must not go by as a mere remark."""

from collections.abc import Sequence
from itertools import product

from rules.core.orders.language.composing.findings import Findings
from rules.core.orders.language.composing.outline import Parsed
from rules.core.orders.language.english import conditionals, links
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.parsing.heads import Heads
from rules.core.orders.language.things.description import shares_an_id
from rules.core.orders.language.words import Words
from rules.core.orders.notices import NotUnderstood
from rules.core.orders.problems import Problem
from rules.core.state.pieces import Piece

_ORDER_NOTHING = (None, Sense.GESTURE, Sense.STAY)
_TIMING = ("before", "after")


def refuse_lost_orders(findings: Findings, parsed: Sequence[Parsed], idle: Sequence[Piece], heads: Heads) -> None:
    """Makes a problem of each remark that holds the only order for a figure. Reasons and second thoughts hold none."""
    asides = {aside.quoted for each in parsed for aside in each.line.remarks if aside.first not in _TIMING}
    for remark, (passage, words, _) in product([each for each in findings.remarks if each not in asides], parsed):
        start = findings.text.find(remark, passage.start, passage.end)
        said = words.typed_within(start, start + len(remark)) if start >= 0 else words[:0]
        if remark in findings.remarks and _orders_one_of(idle, said, heads):
            findings.remarks.remove(remark)
            findings.report(Problem(passage.line, remark, NotUnderstood(remark), said.span))


def _orders_one_of(idle: Sequence[Piece], words: Words, heads: Heads) -> bool:
    for at in range(len(words)) if idle else ():
        before = words[:at]
        if before.search(conditionals.NEGATION) or before.search(links.NOT):
            return False
        if not heads.subjects.leading(words[at:]):
            continue
        head = heads.read(words[at:], addressed=True)
        found = heads.descriptions.read(head.who)
        is_idle = found is not None and not found.is_generic and all(shares_an_id(each, idle) for each in found.things)
        if is_idle and head.sense not in _ORDER_NOTHING and not head.negated:
            return True
    return False

"""A whole post, parsed before any of it is acted on, since a later line may take back an earlier one."""

from itertools import pairwise
from typing import NamedTuple

from rules.core.orders.language.composing.passages import Passage, passages
from rules.core.orders.language.lexing.tables import row_words
from rules.core.orders.language.lexing.tokens import Tokenizer, is_speech
from rules.core.orders.language.parsing.heads import Heads
from rules.core.orders.language.parsing.line import Line
from rules.core.orders.language.parsing.parser import parse
from rules.core.orders.language.words import Token, Words, phrase

_LONGEST_TITLE = 4
_MARKS, _COLON = phrase(r"[,.:;-]"), phrase(r":")


class Parsed(NamedTuple):
    passage: Passage
    words: Words
    line: Line

    @property
    def speeches(self) -> list[Token]:
        """What is said aloud, and is no part of a clause."""
        used = {token for clause in self.line.clauses for token in clause.who + clause.rest}
        return [token for token in self.words if is_speech(token) and token not in used]


def outline(text: str, tokenizer: Tokenizer, heads: Heads, *, now: bool) -> list[Parsed]:
    parsed: list[Parsed] = []
    order: Parsed | None = None
    for passage in passages(text, now=now):
        if passage.columns is None:
            words = tokenizer.words(text, passage.start, passage.end)
        else:
            words = row_words(tokenizer, text, passage.start, passage.end, passage.columns)
        if words:
            earlier = [each.line for each in parsed if each.passage.turn == passage.turn]
            line = parse(words, heads, earlier)
            if order and (told := _under(order, words, line)):
                line = parse(told, heads, earlier)
                order.line.clauses = []
            else:
                order = None
            parsed.append(Parsed(passage, words, line))
            order = parsed[-1] if _is_an_order_for_a_list(parsed[-1]) else order
    for each, following in pairwise(parsed):
        if _is_a_title(each, following.line):
            each.line.clauses, each.line.remarks = [], [each.words]
    return parsed


def _is_an_order_for_a_list(parsed: Parsed) -> bool:
    """`**Charge Orm**`, which may be above the names of those who are to."""
    clauses, earlier = parsed.line.clauses, parsed.line.earlier
    is_under_a_name = bool(earlier and earlier[-1].clauses and not earlier[-1].latest)
    is_one_order = len(clauses) == 1 and clauses[0].verb is not None and not (clauses[0].who or clauses[0].is_verbatim)
    return parsed.passage.looks_like_a_title and is_one_order and not is_under_a_name


def _under(title: Parsed, words: Words, line: Line) -> Words | None:
    """A line with its title's order after the names, if it has only names or else what the title puts off."""
    first, verb = next(iter(line.clauses), None), line.heads.read(title.words).verb
    if first is None or verb is None or not first.who or first.who.span[0] != words.span[0]:
        return None
    who, rest = words.typed_within(*first.who.span), words.typed_within(first.who.span[1], words.span[1])
    says_its_own = any(each.verb and not each.verb.spell for each in line.clauses)
    if says_its_own or (rest.after(_MARKS) and not verb.defers):
        return None
    end = who.span[1]
    order = tuple(token._replace(start=end - 1, end=end) for token in title.words.without(_COLON))
    return who + Words(words.source, order) + rest.without(_MARKS)


def _is_a_title(parsed: Parsed, following: Line) -> bool:
    """`**Escort**`, above lines that say who."""
    line, is_short = parsed.line, len(parsed.words) <= _LONGEST_TITLE
    is_subject = line.heads.subjects.is_subject
    is_above_a_figure = bool(following.clauses and line.heads.descriptions.read(following.clauses[0].who))
    names_somebody = any(each.who and (is_subject(each.who) or not is_above_a_figure) for each in line.clauses)
    is_an_order = (
        names_somebody
        or any(each.is_verbatim for each in line.clauses)
        or (line.earlier and not line.earlier[-1].latest and line.earlier[-1].clauses)
    )
    is_above_names = bool(following.clauses and following.clauses[0].who)
    return parsed.passage.looks_like_a_title and is_short and bool(line.clauses) and is_above_names and not is_an_order

"""Sorting a line's chunks into answers, conditions, remarks and things said."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.orders.language.english import conditionals, fillers, links
from rules.core.orders.language.english.grammar import PRONOUN
from rules.core.orders.language.lexing.fields import with_plain_labels
from rules.core.orders.language.parsing.boundaries import order_start
from rules.core.orders.language.parsing.chunks import Chunk, Pause, chunks
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.continuing import continues_a_name, with_listed_subjects
from rules.core.orders.language.parsing.correcting import take_correction
from rules.core.orders.language.parsing.heads import Head, Heads
from rules.core.orders.language.parsing.landing import with_landings
from rules.core.orders.language.parsing.line import Line
from rules.core.orders.language.parsing.saying import say, says_it_failed
from rules.core.orders.language.things.description import pieces_among
from rules.core.orders.language.words import Words, phrase

_MIGHT = phrase(r"could|might|would")
_PRONOUN = phrase(PRONOUN)
_CONDITIONAL = ("if", "unless")
_CARRYING_ON = (("and",), ("or",))
_TIMING = (("after",), ("before",))
_BEGINS_A_MANNER = ("as", "in")


def parse(words: Words, heads: Heads, earlier: Sequence[Line] = ()) -> Line:
    """One line's clauses, and the remarks among them. It may correct the `earlier` lines of its turn."""
    line = Line(heads, chunks(with_plain_labels(with_landings(words, heads.lexicon)), heads.lexicon), earlier)
    _Parser(line).run()
    return line


@dataclass
class _Parser:
    line: Line
    is_digressing: bool = False
    """The last chunk was a reason or a question, which the next may go on with."""

    def run(self) -> None:
        while self.line.ahead:
            self._take(self.line.ahead.pop(0))
        self.line.end_sentence()

    def _take(self, chunk: Chunk) -> None:
        line = self.line
        if line.open and line.open.is_verbatim and continues_a_name(line.heads, chunk):
            line.extend(chunk)
            return
        if chunk.opens_sentence:
            line.end_sentence()
            self.is_digressing = False
        if self._is_a_bare_condition(chunk):
            chunk = replace(chunk, joints=("if",))
        line.otherwise |= "else" in chunk.joints
        if chunk.answer:
            self._take_answer(chunk)
        elif chunk.is_conditional:
            self._take_condition(chunk)
        elif not take_correction(line, chunk):
            self._take_statement(chunk)

    def _is_a_bare_condition(self, chunk: Chunk) -> bool:
        """The `no shot` of `Shoot Orm. No shot, fall back`."""
        is_between_orders = chunk.opens_sentence and self.line.last_said is not None and not self._is_last()
        return is_between_orders and not chunk.joints and chunk.words.fits(conditionals.FAILING)

    def _take_answer(self, chunk: Chunk) -> None:
        if self.line.open and chunk.runs_straight_on:
            self.line.open.answers.append(chunk.answer)
        else:
            self.line.clauses.append(replace(Clause.heading_for(chunk, chunk.words[:0]), answers=[chunk.answer]))

    def _take_condition(self, chunk: Chunk) -> None:
        """Gives a condition to the clause before it, or keeps it for the one after."""
        line, words = self.line, chunk.words
        if line.open and self._looks_back(chunk):
            line.open.otherwise |= self._gives_a_second_choice(line.open, chunk)
            line.open.conditions.append(chunk)
            return
        may_hold_its_order = self._is_last() or line.ahead[0].joints == ("and",)
        if may_hold_its_order and (at := order_start(line.heads, words)):
            line.read_next(Chunk(Pause.NONE, (), words[:0], words[at:], words[at:]))
            chunk = replace(chunk, words=words[:at])
        line.waiting.append(chunk)

    def _gives_a_second_choice(self, clause: Clause, condition: Chunk) -> bool:
        """`Shoot Orm, fall back if no shot`"""
        earlier = self.line.clauses[self.line.sentence : -1]
        follows_an_order = bool(earlier and earlier[-1].verb and not earlier[-1].conditions) and not clause.who
        return follows_an_order and says_it_failed(condition)

    def _looks_back(self, condition: Chunk) -> bool:
        line, words = self.line, condition.words
        if condition.joints[0] not in _CONDITIONAL or line.otherwise:
            return False
        if words.after(_PRONOUN).first == "cant" and order_start(line.heads, words):
            return False
        if condition.pause is Pause.NONE or (line.following and line.following.joints):
            return True
        return self._is_last() and not order_start(line.heads, words)

    def _is_last(self) -> bool:
        """Whether no chunk is left that a condition could be for."""
        following = self.line.following
        return following is None or following.opens_sentence or "else" in following.joints or bool(following.answer)

    def _take_statement(self, chunk: Chunk) -> None:
        line = self.line
        head = line.heads.read(chunk.words)
        self.is_digressing = self._digresses(chunk, head)
        if self.is_digressing or _sets_the_time(chunk, head) or self._is_turned_down(chunk, head):
            line.remarks.append(chunk.link.after(links.AND) + chunk.typed)
            return
        chunk, taken = with_listed_subjects(line.heads, line.open, self._without_labels(chunk), line.ahead)
        del line.ahead[:taken]
        say(line, chunk)

    def _digresses(self, chunk: Chunk, head: Head) -> bool:
        carries_on = self.is_digressing and chunk.pause is Pause.NONE and chunk.joints in _CARRYING_ON and not head.who
        is_a_purpose = self.line.open and chunk.pause is Pause.COMMA and chunk.words.match(fillers.PURPOSE)
        has_an_order = self.line.open is not None and self.line.open.verb is not None
        follows_from_it = chunk.link.last == "so" and head.who and head.verb and not (has_an_order or head.negated)
        is_a_reason = "why" in chunk.joints and not follows_from_it  # `Wat is nearest, so he can grab it`
        return is_a_reason or bool(is_a_purpose) or carries_on or _is_a_question(chunk)

    def _is_turned_down(self, chunk: Chunk, head: Head) -> bool:
        """`Wat could shoot, but...`"""
        following = self.line.following
        return bool(following and following.link.last == "but" and head.who and chunk.words.search(_MIGHT))

    def _without_labels(self, chunk: Chunk) -> Chunk:
        """The chunk without words that say when or how its whole sentence happens."""
        line, words = self.line, chunk.words
        if found := words.search(fillers.NEXT_TURN):
            line.next_turn, words = True, found.around
        found = words.search(fillers.GROUPING)
        if found and (found.words.first in _BEGINS_A_MANNER or self._is_label(words)):
            line.grouped, words = True, found.around
        elif words.fits(fillers.LABEL) and self._is_label(words) and not line.is_addressed:
            words = words[:-1] if self._is_one_figures_phase(words) else words[:0]
        return replace(chunk, words=words)

    def _is_one_figures_phase(self, words: Words) -> bool:
        heads = self.line.heads
        found = heads.descriptions.read(words[:-1]) if words.last == "phase" else None
        return found is not None and sum(map(heads.lexicon.is_own, pieces_among(found.things))) == 1

    def _is_label(self, words: Words) -> bool:
        """Whether these stand alone, as `Group activation:` or `My orders` does."""
        following = self.line.following
        if not words.fits(fillers.GROUPING, fillers.LABEL) or (following and following.pause < Pause.DASH):
            return False
        return words.typed_after.lstrip("*_ ").startswith(":") or (len(words) > 1 and not self.line.is_addressed)


def _is_a_question(chunk: Chunk) -> bool:
    return chunk.opens_sentence and bool(chunk.words.match(fillers.QUESTION)) and "?" in chunk.words.typed_after


def _sets_the_time(chunk: Chunk, head: Head) -> bool:
    """`Before the troll arrives` is no order, where `before shooting` is."""
    return chunk.joints in _TIMING and (bool(head.who) or not head.verb)

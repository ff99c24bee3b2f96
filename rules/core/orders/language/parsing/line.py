"""A line part-way through being parsed: the chunks to come, and the clauses and remarks so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.parsing.boundaries import find_overrun
from rules.core.orders.language.parsing.chunks import Chunk
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.heads import Head, Heads
from rules.core.orders.language.words import Words, phrase

_BY = ("from", "by")
_WHAT_IS_LEFT = phrase(r"(the )?(rest|remainder)(?! of| auto| hold|$)")


@dataclass
class Line:
    heads: Heads
    ahead: list[Chunk]
    earlier: "Sequence[Line]" = ()
    clauses: list[Clause] = field(default_factory=list)
    remarks: list[Words] = field(default_factory=list)
    """The words that order nothing."""
    sentence: int = 0
    """Where among the clauses the present sentence begins."""
    waiting: list[Chunk] = field(default_factory=list)
    """Conditions for the next clause. The three flags that follow are for it too."""
    otherwise: bool = False
    next_turn: bool = False
    grouped: bool = False

    @property
    def following(self) -> Chunk | None:
        return self.ahead[0] if self.ahead else None

    @property
    def latest(self) -> Clause | None:
        """The last clause, if it says something."""
        return self.clauses[-1] if self.clauses and not self.clauses[-1].heading else None

    @property
    def last_said(self) -> Clause | None:
        """The same or, for a line that has none yet, that of the line before."""
        return self.latest if self.clauses or not self.earlier else self.earlier[-1].latest

    @property
    def open(self) -> Clause | None:
        """The latest, if it is of this sentence."""
        return self.latest if len(self.clauses) > self.sentence else None

    @property
    def is_addressed(self) -> bool:
        return any(each.heading and each.who for each in self.clauses[self.sentence :])

    def read_next(self, chunk: Chunk) -> None:
        self.ahead.insert(0, chunk)

    def end_sentence(self) -> None:
        if self.waiting and self.open:
            self.open.conditions += self.waiting
        elif self.waiting:
            words = self.waiting[0].words
            self.add(self.waiting[0], Head(words[:0], None, words))
        self.waiting, self.sentence = [], len(self.clauses)
        self.otherwise = self.next_turn = False

    def extend(self, chunk: Chunk) -> None:
        """Makes a chunk more of the last clause."""
        last, words = self.clauses[-1], chunk.words
        if not last.who and words.first in _BY and self.heads.subjects.is_subject(words[1:], own=True):
            last.who = words[1:]
            return
        only_limits = chunk.link.last == "but" and not self.heads.descriptions.read(words)  # `But only 2 inches`
        is_linked = (chunk.joints and not only_limits) or last.sense is Sense.GROUP
        last.rest += chunk.link + words if is_linked else words
        last.chunk = last.chunk.joined(chunk)
        last.terse &= bool(chunk.joints) or last.is_verbatim

    def add(self, chunk: Chunk, head: Head) -> None:
        """Makes a chunk a clause of its own."""
        if (left := chunk.words.match(_WHAT_IS_LEFT)) and self.open and self.heads.lexicon.detail(self.open.rest)[1]:
            head = self.heads.read(left.rest, addressed=True)  # `2 AP forward, remainder on the archers`
            if head.verb is None and head.rest.first == "into":  # It is the points that go into them.
                head = head._replace(verb=Verb(Sense.ATTACK, left.words), terse=False)
        chunk, rest = self._trimmed(chunk, head)
        terse, last = self._is_terse(head), self.open
        is_a_further_denial = bool(last and last.negated and chunk.joints == ("or",))
        anybody_is_named = head.who or any(each.who and not each.heading for each in self.clauses)
        clause = Clause(
            chunk,
            head.who,
            head.verb,
            rest,
            negated=head.negated or is_a_further_denial,
            terse=terse,
            is_addressed_exactly=terse and not anybody_is_named,
            conditions=self.waiting,
            leads=bool(self.waiting),
            otherwise=self.otherwise or ("or" in chunk.joints and last is not None),
            next_turn=self.next_turn,
            grouped=self.grouped,
        )
        if last and self._happens_first(chunk, last):
            clause.who, last.who = last.who or clause.who, clause.who[:0]
            self.clauses.insert(-1, clause)
        else:
            self.clauses.append(clause)
        self.waiting, self.otherwise, self.grouped = [], False, False

    def _trimmed(self, chunk: Chunk, head: Head) -> tuple[Chunk, Words]:
        """The chunk and its verb's words. A purpose becomes a remark, and an order that runs on is read next."""
        overrun = find_overrun(self.heads, head, next_turn=self.next_turn)
        if overrun is None:
            return chunk, head.rest
        if overrun.order:
            self.read_next(overrun.order)
        else:
            self.remarks.append(overrun.tail)
        end = head.rest.tokens[len(overrun.kept)].start
        return replace(chunk, typed=chunk.typed.keeping(lambda token: token.start < end)), overrun.kept

    def _is_terse(self, head: Head) -> bool:
        heading = next((each for each in reversed(self.clauses) if each.heading and each.who), None)
        named = next((each for each in reversed(self.clauses[self.sentence :]) if each.who), None)
        is_under_prose = any(each and not each.terse for each in (heading, named)) and not head.who
        is_narrated = head.verb and head.verb.ends_in("s", "ing") and not head.verb.is_uninflected
        return head.terse and not (self.waiting or is_under_prose or is_narrated)

    def _happens_first(self, chunk: Chunk, last: Clause) -> bool:
        """The moving, in `shoot after moving` and in `before shooting, move`."""
        last_opens_sentence = len(self.clauses) - 1 == self.sentence or self.clauses[-2].heading
        return chunk.joints == ("after",) or (last.chunk.joints[-1:] == ("before",) and last_opens_sentence)

"""Putting a line's chunks together as clauses: who, what verb, the words after it, and on what condition."""

from dataclasses import dataclass, field, replace
from functools import reduce
from operator import add

from rules.core.geometry.place_grammar import PLACE_WORDS
from rules.core.model.base import Syntax
from rules.core.orders.language import english
from rules.core.orders.language.chunks import Chunk, Pause
from rules.core.orders.language.kit import Sort
from rules.core.orders.language.lexicon import Verb
from rules.core.orders.language.subjects import Head, Subjects
from rules.core.orders.language.verbs import MOVING, Sense
from rules.core.orders.language.words import Words, phrase

_TAKES_A_LIST = phrase(r"with|between|via|group")
_BINDS_THE_NEXT = phrase(
    rf"{english.HIS}|the|a|an|that|enemy|nearest|at|on|to|toward|from|with|of|behind|by|near|for|into|in|and|between|can|is|'s|who|as|they|he|she"
)
_RUNS_ON = phrase(r"shoot|cast|hit|attack|grab|reload|scan|move|charge|hold|search|trap|fire")
_ADDS_TO_THE_LAST = phrase(
    r"with|use|aim|target|at|\d\S*|twice|via|the|his|her|my|their|as|full|all|weight|level|from|for|landing|land|both|self|spend"
)
_BEGINS_A_MOVE = phrase(rf"to|->|{english.HEADING.pattern}")
_LONGEST_HEADING = 4
_MIGHT = phrase(r"could|might|would")
_WHICH_ONE = phrase(r"the( \S+)? one")
_TAKES_A_WEAPON = (Sense.CHARGE, Sense.ATTACK, Sense.SHOOT, Sense.OWN)
_WORTH_GOING_FOR = frozenset(Sense) - {Sense.GESTURE, Sense.STAY, Sense.GUARD, Sense.SAME, Sense.AUTO}


@dataclass
class Clause:
    """One thing said of some figures. With no `who` it is about whoever the last was, and with no verb it may be none."""

    chunk: Chunk
    who: Words
    verb: Verb | None
    rest: Words
    negated: bool = False
    terse: bool = False
    """It begins as the short syntax does, which it may then be."""
    is_addressed_exactly: bool = False
    """It is terse, and comes after a colon or names nobody at all."""
    heading: bool = False
    """It only names who the next are about."""
    conditions: list[Chunk] = field(default_factory=list)
    leads: bool = False
    """Its condition came first, and so covers the rest of its sentence."""
    otherwise: bool = False
    answers: list[Syntax] = field(default_factory=list)
    next_turn: bool = False
    grouped: bool = False
    inherits: bool = False
    """Its verb is the last clause's, as in `shoot Wat, or else Hob`."""

    @property
    def words(self) -> Words:
        """All of it, to be quoted."""
        parts = [self.chunk.typed, *(each.link[-1:] + each.words for each in self.conditions)]
        return Words(
            self.rest.source, tuple(sorted({*self.who, *(t for part in parts for t in part)}, key=lambda t: t.start))
        )


class Clauses:
    """One line's clauses, and the `remarks` among them that order nothing."""

    def __init__(self, chunks: list[Chunk], subjects: Subjects) -> None:
        self.found: list[Clause] = []
        self.remarks: list[Words] = []
        self._chunks, self._subjects = chunks, subjects
        self._source = chunks[0].words.source if chunks else ""
        self._waiting: list[Chunk] = []
        self._otherwise = self._next_turn = self._grouped = self._digressing = False
        self._sentence = 0
        """Where in `found` the present sentence begins."""
        while self._chunks:
            self._take(self._chunks.pop(0))
        self._end_sentence()

    @property
    def _open(self) -> Clause | None:
        """The last clause of this sentence that says something."""
        return next((each for each in self.found[self._sentence :][-1:] if not each.heading), None)

    @property
    def _before(self) -> Clause | None:
        return next((each for each in self.found[-1:] if not each.heading), None)

    def _take(self, chunk: Chunk) -> None:
        if self._open and self._open.verb and self._open.verb.is_verbatim and self._is_more_of_a_name(chunk):
            self._extend(chunk)
            return
        if chunk.opens_sentence:
            self._end_sentence()
        self._otherwise |= "else" in chunk.joints
        if chunk.answer:
            self._answer(chunk)
        elif chunk.is_conditional:
            self._condition(chunk)
        elif self.found and (found := (chunk.words + self._ahead(1)).match(english.CORRECTION)):
            self._correct(chunk, found.words)
        elif self._is_remark(chunk):
            self.remarks.append(chunk.link.after(english.AND) + chunk.typed)
        else:
            self._say(self._with_listed_subjects(self._without_labels(chunk)))

    def _ahead(self, count: int) -> Words:
        """The next chunks' words, for a phrase that people break with commas."""
        return reduce(add, (each.words for each in self._chunks[:count]), Words(self._source))

    def _correct(self, chunk: Chunk, words: Words) -> None:
        """`No, make that left` takes back the last clause. What replaces it is asked for rather than pieced together."""
        rest = Words(self._source, tuple(token for token in chunk.words if token not in words.tokens))
        if len(words) > len(chunk.words):
            rest = self._chunks.pop(0).words[len(words) - len(chunk.words) :]
        taken_back = self.found.pop() if self.found and not self.found[-1].heading else None
        self._sentence = min(self._sentence, len(self.found))
        self.remarks.append(taken_back.words + words if taken_back else words)
        if taken_back and taken_back.who:
            self.found.append(Clause(chunk, taken_back.who, None, words[:0], heading=True))
        if taken_back and not rest and self._chunks and not self._chunks[0].opens_sentence:
            rest = self._chunks.pop(0).words
        if taken_back and rest and not self._subjects.head(rest).verb:
            changed = (
                english.HEADING
                if rest.search(english.HEADING)
                else english.LENGTH
                if rest.search(english.LENGTH)
                else None
            )
            kept = taken_back.rest.without(changed) if changed else rest[:0]
            self.found.append(replace(taken_back, who=rest[:0], rest=kept + rest, terse=False))
        elif rest:
            self._chunks.insert(0, Chunk(Pause.COMMA, (), words, rest, rest))

    def _end_sentence(self) -> None:
        if self._waiting and self._open:
            self._open.conditions += self._waiting
        elif self._waiting:
            self._add(self._waiting[0], Head(self._waiting[0].words[:0], None, self._waiting[0].words))
        self._waiting, self._sentence = [], len(self.found)
        self._otherwise = self._next_turn = self._digressing = False

    def _is_more_of_a_name(self, chunk: Chunk) -> bool:
        verb = self._subjects.head(chunk.words).verb
        ends_it = chunk.pause in (Pause.SEMICOLON, Pause.LINE) or "then" in chunk.joints or "else" in chunk.joints
        return not (ends_it or "," in chunk.link.said or (verb and (verb.own or chunk.pause is Pause.STOP)))

    def _is_remark(self, chunk: Chunk) -> bool:
        head = self._subjects.head(chunk.words)
        carries_on = (
            self._digressing and chunk.pause is Pause.NONE and chunk.joints in (("and",), ("or",)) and not head.who
        )
        sets_the_time = chunk.joints in (("after",), ("before",)) and (bool(head.who) or not head.verb)
        is_a_question = (
            chunk.opens_sentence and chunk.words.match(english.QUESTION) and "?" in self._source[chunk.words.span[1] :]
        )
        self._digressing = "why" in chunk.joints or carries_on or bool(is_a_question)
        is_turned_down = (
            any(each.link.last == "but" for each in self._chunks[:1]) and head.who and chunk.words.search(_MIGHT)
        )
        return self._digressing or sets_the_time or bool(is_turned_down)

    def _answer(self, chunk: Chunk) -> None:
        if self._open and chunk.pause is Pause.NONE and not chunk.joints:
            self._open.answers.append(chunk.answer)
        else:
            self.found.append(
                Clause(chunk, chunk.words[:0], None, chunk.words[:0], heading=True, answers=[chunk.answer])
            )

    def _condition(self, chunk: Chunk) -> None:
        """Gives a condition to the clause before it, or keeps it for the one after."""
        words, following = chunk.words, self._chunks[0] if self._chunks else None
        is_last = following is None or following.opens_sentence or "else" in following.joints or following.answer
        is_tail = self._open and chunk.joints[0] in ("if", "unless") and not self._otherwise
        is_tail = is_tail and not (words.after(phrase(english.PRONOUN)).first == "cant" and self._split(words))
        if (
            is_tail
            and self._open
            and (chunk.pause is Pause.NONE or (following and following.joints) or (is_last and not self._split(words)))
        ):
            self._open.conditions.append(chunk)
            return
        at = self._split(words) if is_last or (following and following.joints == ("and",)) else 0
        if at:
            self._chunks.insert(0, Chunk(Pause.NONE, (), words[:0], words[at:], words[at:]))
        self._waiting.append(replace(chunk, words=words[:at]) if at else chunk)

    def _split(self, words: Words) -> int:
        """Where the order begins in `if he can see him shoot him`, or 0."""
        conditions = (english.POSSIBLE, english.IMPOSSIBLE, *english.TESTS.values())
        starts = [
            at for at in range(1, len(words)) if self._subjects.head(words[at:]).verb and words[:at].last != "can"
        ]
        sound = [
            at for at in starts if any(words[:at].without(english.NEGATION).fullmatch(each) for each in conditions)
        ]
        named = [at for at in starts if self._subjects.head(words[at:]).who and at > 1]
        resumed = [at for at in starts if words[at:].first in ("he", "she", "they", "i") and at > 1]
        return (resumed or sound or named or [at for at in starts if words[:at].last == "cant"] or [0])[0]

    def _without_labels(self, chunk: Chunk) -> Chunk:
        """The chunk without words that say when or how its whole sentence happens."""
        words = chunk.words
        if found := words.search(english.NEXT_TURN):
            self._next_turn, words = True, found.before + found.rest
        if (found := words.search(english.GROUPING)) and (found.words.first in ("as", "in") or self._is_label(words)):
            self._grouped, words = True, found.before + found.rest
        elif words.fullmatch(english.LABEL) and self._is_label(words) and not self._is_addressed:
            words = words[:0]
        return replace(chunk, words=words)

    def _is_label(self, words: Words) -> bool:
        ends = not self._chunks or self._chunks[0].pause >= Pause.DASH
        colon = words.source[words.span[1] :].lstrip("*_ ").startswith(":")
        is_whole = words.fullmatch(english.GROUPING) or words.fullmatch(english.LABEL)
        return bool(is_whole) and ends and (colon or (len(words) > 1 and not self._is_addressed))

    @property
    def _is_addressed(self) -> bool:
        return any(each.heading and each.who for each in self.found[self._sentence :])

    def _with_listed_subjects(self, chunk: Chunk) -> Chunk:
        """Joins `Wat`, `Hob` and `Ulla move north`, unless the first belong to the clause before."""
        last = self._open
        wanted = last and last.verb and chunk.joints == ("and",) and (last.verb.words + last.rest).search(_TAKES_A_LIST)
        if not chunk.words or (wanted and chunk.pause is Pause.NONE and not self._subjects.head(chunk.words).verb):
            return chunk
        whole, taken = chunk, 0
        for following in self._chunks:
            head = self._subjects.head(whole.words)
            is_listing = (
                following.pause <= Pause.COMMA and following.joints in ((), ("and",), ("or",)) and not following.answer
            )
            ends_in_who = head.who and not head.rest and (not head.verb or head.who.span > head.verb.words.span)
            is_open = ends_in_who or (head.verb and not head.who and not last and self._subjects.is_subject(head.rest))
            if not (is_listing and is_open and self._names_somebody(following, whole)):
                break
            whole, taken = whole.joined(following), taken + 1
        head = self._subjects.head(whole.words)
        if not head.who or (last and last.verb and not (head.verb or head.rest) and not self._heads_more(taken)):
            return chunk
        del self._chunks[:taken]
        return whole

    def _names_somebody(self, chunk: Chunk, before: Chunk) -> bool:
        who = self._subjects.head(chunk.words, addressed=True).who
        is_number = chunk.words.first.isdecimal() and chunk.joints and before.words.said[-1].isdecimal()
        return bool(
            is_number
            or (
                who
                and who.span[0] == chunk.words.span[0]
                and who.first not in ("you", "he", "she", "who", "i" * (not chunk.joints))
            )
        )

    def _heads_more(self, taken: int) -> bool:
        """Whether the chunk after these goes on to say what those just named do."""
        following = (each for each in self._chunks[taken : taken + 1] if not each.opens_sentence)
        return any(not each.joints or (each.joints == ("then",) and each.pause is Pause.NONE) for each in following)

    def _say(self, chunk: Chunk) -> None:
        if not chunk.words.after(english.AUXILIARIES):
            return
        following = self._chunks[0] if self._chunks else None
        before_colon = chunk.words.source[chunk.typed.span[1] :].lstrip("*_`) ")[:1] in (":", "：")
        if before_colon and chunk.words.said.endswith(")"):
            chunk = self._without_gloss(chunk)
        head, last = self._subjects.head(chunk.words, addressed=self._is_addressed), self._open
        if before_colon and self._subjects.is_subject(chunk.words) and not (head.verb and not head.who and last):
            head = Head(chunk.words, None, chunk.words[:0], terse=True)
        elif (said := chunk.words.fullmatch(english.INTRODUCTION)) and self._subjects.is_subject(
            who := said["who"] or said["speaker"], own=True
        ):
            self.found.append(Clause(chunk, who, None, who[:0], heading=True))
            return
        elif (
            self._otherwise
            and not head.verb
            and (earlier := last or self._before)
            and self._subjects.descriptions.read(chunk.words.after(phrase(r"at|on")))
        ):
            self._add(chunk, Head(chunk.words[:0], earlier.verb, chunk.words if earlier.verb else chunk.words))
            self.found[-1].inherits = True
            return
        self.remarks += filter(None, [head.preamble])
        if (
            head.who
            and not (head.verb or head.rest)
            and (before_colon or not last or self._heads_more(0) or chunk.typed.search(english.TOO))
        ):
            if chunk.typed.search(english.TOO):
                self._add(chunk, head._replace(verb=Verb(Sense.SAME, chunk.words)))
            else:
                self.found.append(
                    Clause(
                        chunk,
                        head.who,
                        None,
                        head.rest,
                        terse=head.terse and before_colon,
                        heading=True,
                        grouped=self._grouped,
                    )
                )
                self._grouped = False
        elif before_colon and head.verb and following and self._subjects.head(following.words).who and head.who:
            self.remarks.append(chunk.typed)
        elif before_colon and head.verb and following and not following.opens_sentence:
            self._chunks[0] = chunk.joined(replace(following, link=following.link[:0]))
        elif before_colon and not head.verb and not last and len(chunk.words) <= _LONGEST_HEADING:
            self.found.append(Clause(chunk, chunk.typed, None, head.rest[:0], terse=True, heading=True))
        elif last and not self._waiting and not self._otherwise and self._continues(last, chunk, head):
            self._extend(chunk)
        else:
            self._add(chunk, head)

    def _without_gloss(self, chunk: Chunk) -> Chunk:
        """A heading without what is in its brackets, unless that helps to say who."""
        bare = chunk.words.without(phrase(r","))
        if self._subjects.descriptions.read(bare):
            return replace(chunk, words=bare)
        name, *gloss = chunk.words.split(phrase(r","))
        self.remarks += filter(None, gloss)
        return replace(chunk, words=name)

    def _continues(self, last: Clause, chunk: Chunk, head: Head) -> bool:
        """Whether a chunk is more of the clause before it, and no order of its own."""
        if "then" in chunk.joints or last.conditions:
            return False
        lexicon, manners = self._subjects.lexicon, (english.TWICE, english.WHOLE_WAY, english.LENGTH)
        is_manner = any(map(chunk.words.fullmatch, manners)) and not chunk.joints
        if is_manner or not lexicon.detail(chunk.words)[0].after(_ADDS_TO_THE_LAST):
            return True
        if last.verb is None and last.rest.search(english.RELATIONS["between"]) and not last.rest.search(english.AND):
            return chunk.joints == ("and",)
        if last.verb is None:
            is_kit = self._subjects.lexicon.kit.at(last.rest, may_be_cut=False)
            return bool(is_kit) and not (head.verb or chunk.joints or (head.who and head.rest))
        if chunk.words.match(_WHICH_ONE) and not head.verb:
            return True
        if head.verb and head.verb.spell and not (head.who or head.rest or chunk.joints):
            return last.verb.sense in (Sense.ATTACK, Sense.SHOOT, Sense.ZAP)
        if head.verb:
            is_gerund = chunk.words.tokens[0].text.endswith("ing") or not last.rest.search(english.AT)
            return not head.who and head.verb.words.line in ("use", "aim", "target") and is_gerund and not chunk.joints
        mention = lexicon.kit.at(chunk.words.after(english.POSSESSIVE), may_be_cut=False)
        if mention and not chunk.joints and last.verb.sense in _TAKES_A_WEAPON:
            return (
                mention.sort is Sort.WEAPON
                and len(chunk.words.after(english.POSSESSIVE)) <= len(mention.words) + 1
                and last.verb.order != "aim"
            )
        if self._subjects.lexicon.phrases.answers(chunk.words.said)[0] == "" or (
            head.who and head.rest and not last.rest.search(_TAKES_A_LIST)
        ):
            return False
        if chunk.words.first in PLACE_WORDS and chunk.words.first != "via":
            is_aim = last.verb.sense is Sense.CAST and chunk.words.first in ("at", "on", "to", "toward")
            return not last.terse and (last.verb.sense in MOVING or is_aim) and not chunk.joints
        if chunk.joints:
            return last.terse or bool(
                head.who or self._subjects.descriptions.read(chunk.words) or last.rest.search(_TAKES_A_LIST)
            )
        is_its_object = (
            not lexicon.detail(last.rest)[0].after(english.AT) or last.verb.spell or last.verb.sense is Sense.CAST
        )
        is_its_object = is_its_object and bool(self._subjects.descriptions.read(chunk.words))
        return bool(
            head.who or is_its_object or chunk.words.match(_ADDS_TO_THE_LAST) or chunk.words.match(english.EXCEPT)
        )

    def _extend(self, chunk: Chunk) -> None:
        last = self.found[-1]
        if (
            not last.who
            and chunk.words.first in ("from", "by")
            and self._subjects.is_subject(chunk.words[1:], own=True)
        ):
            last.who = chunk.words[1:]
            return
        link = chunk.link if chunk.joints or (last.verb and last.verb.sense is Sense.GROUP) else chunk.link[:0]
        last.rest += link + chunk.words
        last.chunk = last.chunk.joined(chunk)
        last.terse &= bool(chunk.joints) or bool(last.verb and last.verb.is_verbatim)

    def _add(self, chunk: Chunk, head: Head) -> None:
        rest = self._without_what_follows(head) if not (head.verb and head.verb.is_verbatim) else head.rest
        if len(rest) < len(head.rest):
            end = head.rest.tokens[len(rest)].start
            chunk = replace(chunk, typed=Words(rest.source, tuple(each for each in chunk.typed if each.start < end)))
        heading = next((each for each in reversed(self.found) if each.heading and each.who), None)
        terse = head.terse and not self._waiting and (head.who or not heading or heading.terse)
        terse = terse and (
            head.verb is None
            or not head.verb.words.tokens[0].text.lower().endswith(("s", "ing"))
            or head.verb.words.line == head.verb.words.said.lower()
        )
        clause = Clause(chunk, head.who, head.verb, rest, head.negated, terse=bool(terse), conditions=self._waiting)
        clause.leads, clause.otherwise = (
            bool(self._waiting),
            self._otherwise or ("or" in chunk.joints and bool(self._open)),
        )
        clause.is_addressed_exactly = (
            clause.terse and not head.who and not any(each.who and not each.heading for each in self.found)
        )
        clause.next_turn, clause.grouped = self._next_turn, self._grouped
        comes_first = self._open and (chunk.joints == ("after",) or self._open.chunk.joints[-1:] == ("before",))
        opens = len(self.found) - 1 == self._sentence or self.found[-2:-1] and self.found[-2].heading
        if comes_first and self._open and (chunk.joints == ("after",) or opens):
            clause.who, self._open.who = self._open.who or clause.who, clause.who[:0]
            self.found.insert(-1, clause)
        else:
            self.found.append(clause)
        self._waiting, self._otherwise, self._grouped = [], False, False

    def _without_what_follows(self, head: Head) -> Words:
        """The words that belong to a verb. A purpose becomes a remark, and an order that runs on is read next."""
        rest, moving = head.rest, head.verb.sense in MOVING if head.verb else bool(head.rest.match(_BEGINS_A_MOVE))
        if head.verb is None and not moving:
            return rest
        if (
            head.verb
            and head.verb.sense is Sense.OWN
            and head.terse
            and head.verb.words.line == head.verb.words.said.lower()
        ):
            return rest
        for at, token in enumerate(rest):
            tail = rest[at:]
            if token.glued or self._subjects.descriptions.read(tail[1:] if token.word == "to" else tail):
                continue
            verb = self._subjects.lexicon.verb(tail[1:], spells=False) if token.word == "to" else None
            is_worth_going = verb and verb.sense in _WORTH_GOING_FOR and not self._next_turn
            is_the_point = verb and verb.sense is not Sense.GESTURE and not rest[:at].after(phrase(r"in|up|over"))
            if moving and (is_the_point or (is_worth_going and not tail.match(english.PURPOSE))):
                self._chunks.insert(0, Chunk(Pause.NONE, ("and",), tail[:1], tail[1:], tail[1:]))
            elif (verb and verb.sense not in (Sense.COVER, Sense.GESTURE)) or tail.match(english.PURPOSE):
                self.remarks.append(tail)
            elif self._runs_on(head, rest[:at], tail):
                self._chunks.insert(0, Chunk(Pause.NONE, ("then",), tail[:0], tail, tail))
            else:
                continue
            return rest[:at].without(phrase(r"(in|over there)$"))
        return rest

    def _runs_on(self, head: Head, before: Words, tail: Words) -> bool:
        """Whether another order begins here, though no comma says so."""
        takes_nothing = head.verb is not None and head.verb.sense in (
            Sense.STAY,
            Sense.COVER,
            Sense.RETREAT,
            Sense.ADVANCE,
        )
        if before[-1:].fullmatch(_BINDS_THE_NEXT) or not (before or takes_nothing):
            return False
        other = self._subjects.head(tail, addressed=True)
        if other.verb is None or other.verb.spell or other.verb.words.tokens[0].text.endswith("ing") or other.preamble:
            return False
        if other.who:
            return other.verb.sense is not Sense.GESTURE and other.who.first not in (
                "of",
                "who",
                "he",
                "she",
                "it",
                "they",
                "him",
                "her",
                "them",
                "i",
                "you",
            )
        return (
            bool(tail.match(_RUNS_ON) and before)
            and not before.search(english.WITH)
            and not before[-1:].line.startswith(("full", "double", "half"))
        )

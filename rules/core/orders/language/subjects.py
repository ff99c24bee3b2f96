"""Finding who a chunk is about, and where its verb begins."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.geometry.place_grammar import PLACE_WORDS
from rules.core.orders.language import english
from rules.core.orders.language.descriptions import Descriptions, Side
from rules.core.orders.language.lexicon import Lexicon, Verb
from rules.core.orders.language.verbs import MOVING, Sense
from rules.core.orders.language.words import Words, phrase
from rules.core.state.pieces import Piece

SPEAKER = phrase(r"i|we|you|me|us|myself")
CARRIED_ON = phrase(
    r"who|he|she|it|they|him|her|them|both( of them)?|each( of them)?|(all|each)( \d+)? of them|the 2 of them"
)
ALL = phrase(
    rf"({english.EVERYONE.pattern})( (of )?(my |our |the )?(figures|units|hunters|models|guys|men|troop|us|you))?"
    r"|(my |the )?whole \S+|every (figure|unit|hunter|model|one)|(we|you) all|my (warband|squad|team|crew|army|guys|men|troop)"
)
_LONGEST_SUBJECT = 16
_USING_ONES_OWN = phrase(r"use her")
_SENDING = ("take", "pull", "push", "roll", "get", "wave", "call")
_TO_BE = ("is", "are", "am", "'s", "be")
_BY_WHOM = phrase(r"with|(?<!away )from")
_BEFORE_AN_OBJECT = phrase(r"at|on|to|behind|near|with|over|of|by|beside|toward|from|the|my|their|our|between")
_TAKE_AN_OBJECT = MOVING - {Sense.CARRY, Sense.APPROACH, Sense.CLIMB} | {Sense.STAY}
_FOLLOWS_A_SUBJECT = phrase(
    rf"{'|'.join(PLACE_WORDS)}|->|up|down|left|right|next|near|by|out|over|\d\S*|[a-z]{{1,2}}\d+|where|still|twice|closer|a"
)


class Head(NamedTuple):
    """How a chunk begins. Any of its parts may be missing."""

    who: Words
    verb: Verb | None
    rest: Words
    negated: bool = False
    terse: bool = False
    """Nothing stands before or between its subject and its verb."""
    preamble: Words | None = None
    """Prose that came before the subject."""


@dataclass(frozen=True)
class Subjects:
    lexicon: Lexicon
    descriptions: Descriptions

    def head(self, words: Words, *, addressed: bool = False) -> Head:
        """With `addressed`, a figure's name came just before, so an object of the verb is not who acts."""
        if (left := words.match(english.LEFT_TO_THE_BOT)) and (who := self.leading(left.rest)):
            return Head(who, Verb(Sense.AUTO, left.words), words[:0])
        opened = None if words.match(_USING_ONES_OWN) else words.match(english.OPENERS)
        starts = [opened.rest, words] if opened and opened.rest else [words]
        found = [head for start in starts for head in self._splits(start, is_opened=start is not words)]
        # In `the thief carrying treasure runs`, the first verb only says which thief.
        head = next((each for each in found if not _is_participle(each)), found[0] if found else None)
        head = head or self._verbless(starts[0] if self.leading(starts[0]) else words)
        if addressed and not head.who:
            return head
        is_open = not head.who or (head.who.fullmatch(SPEAKER) and head.rest)
        later = self._after_preamble(words) if is_open and head.verb is None else None
        return later or self._with_object_as_subject(head)

    def _after_preamble(self, words: Words) -> Head | None:
        """`From her perch Ida shoots`, or `I signal the gunners to fire`."""
        for at in range(1, min(len(words), _LONGEST_SUBJECT)):
            before, who = words[:at], self.leading(words[at:])
            if (
                not who
                or who.line == "all"
                or who.fullmatch(SPEAKER)
                or who.fullmatch(CARRIED_ON)
                or before[-1:].fullmatch(_BEFORE_AN_OBJECT)
            ):
                continue
            if before.search(english.NEGATION) or self.lexicon.kit.at(before.after(SPEAKER), may_be_cut=False):
                return None
            head = self.head(words[at:], addressed=True)
            last = self.lexicon.verb(before[-1:], spells=False)
            if last and last.sense not in (*MOVING, Sense.GESTURE) and not head.verb:
                return None
            if head.who and (
                head.verb or head.rest[:1].fullmatch(_FOLLOWS_A_SUBJECT) or (head.rest and _is_narrated(head.rest))
            ):
                return head._replace(terse=False, preamble=before)
        return None

    def is_subject(self, words: Words, *, own: bool = False) -> bool:
        """Whether these name nothing but figures. One who is not the seat's `own` is refused later, by name."""
        first, *others = (part for each in words.split(english.EXCEPT) for part in listed(each))
        are_listed = self._is_one(first, own=own) and all(
            self._is_one(each, own=own) or _is_a_number(first, each) for each in others
        )
        return are_listed or self._is_one(words, own=own)

    def _is_one(self, words: Words, *, own: bool) -> bool:
        if any(words.fullmatch(each) for each in (SPEAKER, CARRIED_ON, ALL, english.EVERYONE_ELSE)):
            return True
        found = self.descriptions.read(words) if self.lexicon.has_figures else None
        if found is None or (found.anybody and not found.sort) or (own and found.side is Side.ENEMY):
            return False
        figures = [
            each
            for each in ([found.named] if found.named and found.number else found.things)
            if isinstance(each, Piece)
        ]
        return any(self.lexicon.is_own(each) if own else each.side or each.owner for each in figures)

    def _splits(self, words: Words, *, is_opened: bool) -> list[Head]:
        found = []
        for length in range(is_opened, min(len(words), _LONGEST_SUBJECT)):
            echo = bool(length) and words[length:].first in ("he", "she", "they", "i")
            verb, rest, negated = self._verb_after_auxiliaries(words[length + echo :])
            if verb and (not length or self.is_subject(words[:length])):
                terse = not is_opened and length + len(verb.words) + len(rest) == len(words)
                found.append(Head(words[:length], verb, rest, negated, terse))
                if not _is_participle(found[-1]) and (length or not self.is_subject(words[:1])):
                    break
        # In `Scout moves`, the first word is who, though it could be a verb.
        return found[1:] + found[:1] if len(found) > 1 and not found[0].who else found

    def _verb_after_auxiliaries(self, words: Words) -> tuple[Verb | None, Words, bool]:
        """The last verb of a run such as `is going to try to grab`. In `is going to the wall`, that is `going`."""
        verb, negation = self.lexicon.verb(words), words.match(english.NOT)
        lead = negation or words.match(english.AUXILIARIES)
        if lead and not (verb and len(verb.words) > len(lead.words)):
            later, rest, negated = self._verb_after_auxiliaries(lead.rest)
            is_a_place = lead.words.last == "to" and later and (later.spell or self.descriptions.read(lead.rest))
            is_passive = (
                lead.words.line in _TO_BE
                and later
                and later.words == lead.rest[: len(later.words)]
                and not _is_gerund(later)
            )
            if later and not is_passive and not (is_a_place and lead.words.first in ("go", "get", "to")):
                return later, rest, negated or bool(negation)
        return verb, words[len(verb.words) :] if verb else words, False

    def _verbless(self, words: Words) -> Head:
        who = self.leading(words)
        rest = words[len(who) :]
        said = rest.after(english.AUXILIARIES)
        is_kit = who and self.lexicon.kit.at(said, may_be_cut=False)
        return Head(
            who, None, rest[:0] if not said or rest.line in ("to", "first") else said if is_kit else rest, terse=True
        )

    def leading(self, words: Words) -> Words:
        """The subject that some words begin with. In `archer behind the wall`, the rest is where it goes."""
        lengths = [n for n in range(min(len(words), _LONGEST_SUBJECT), 0, -1) if self.is_subject(words[:n], own=True)]
        placed = [length for length in lengths if words[length:].match(_FOLLOWS_A_SUBJECT)]
        is_whole = lengths[:1] == [len(words)] and not (
            (found := self.descriptions.read(listed(words)[-1])) and found.beside
        )
        return words[: (lengths if is_whole else placed or lengths or [0])[0]]

    def _with_object_as_subject(self, head: Head) -> Head:
        """`Move the archer north` and `shoot with the archer` are orders for the archer."""
        if (head.verb and head.verb.is_verbatim) or (head.who and not head.who.fullmatch(SPEAKER)):
            return head
        if head.verb and (head.verb.sense in _TAKE_AN_OBJECT or head.verb.words.line in _SENDING):
            who = self.leading(head.rest)
            rest = head.rest[len(who) :]
            goes_to_it = not rest and head.verb.own and head.verb.sense is Sense.MOVE
            if who and not goes_to_it and rest.first != "via":
                verb = head.verb if head.verb.sense in _TAKE_AN_OBJECT else Verb(Sense.MOVE, head.verb.words)
                other = self.lexicon.verb(rest) if not rest.match(_FOLLOWS_A_SUBJECT) else None
                return Head(who, other or verb, rest[len(other.words) :] if other else rest, head.negated)
        is_cast = head.verb is None or head.verb.spell or head.verb.sense is Sense.CAST
        means = (
            head.rest.search(_BY_WHOM if is_cast else english.WITH)
            if not head.verb or head.verb.sense not in (Sense.GROUP, Sense.HELP, Sense.GUARD)
            else None
        )
        who = self.leading(means.rest) if means else head.rest[:0]
        if (
            means
            and who
            and not who.fullmatch(CARRIED_ON)
            and not who.fullmatch(SPEAKER)
            and (means.before or head.verb)
        ):
            is_kit = self.lexicon.kit.at(who.after(english.POSSESSIVE), may_be_cut=False)
            is_terse = head.terse and head.verb and head.verb.own and is_cast
            if not (is_kit or is_terse or who.first == "that"):
                return Head(who, head.verb, means.before + means.rest[len(who) :], head.negated)
        return head


def listed(words: Words) -> list[Words]:
    return [part for part in words.split(english.AND) if part] or [words]


def _is_a_number(first: Words, other: Words) -> bool:
    """The 2 of `thugs 1 and 2`."""
    return other.line.isdecimal() and first.said[-1].isdecimal()


def _is_narrated(words: Words) -> bool:
    """Whether these begin with what looks like a verb, as `lobs` does."""
    return words.first != "'s" and words.tokens[0].text.endswith("s") and not words.match(english.STATEMENT)


def _is_gerund(verb: Verb) -> bool:
    return verb.words.tokens[0].text.lower().endswith(("ing", "in"))


def _is_participle(head: Head) -> bool:
    if not (head.who and head.verb and _is_gerund(head.verb)):
        return False
    between = head.who.source[head.who.span[1] : head.verb.words.span[0]]
    return not between.strip() or "who" in between or "that" in between or head.who.last in ("who", "that", "'s")

"""How a chunk begins: who it is about, and where its verb is."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.orders.language.english import conditionals, directions, links, nouns, objects
from rules.core.orders.language.english.verbs import FIGHTING, MOVING, Sense
from rules.core.orders.language.lexing.kit import Sort
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.parsing.owners import Owned, owned_subject
from rules.core.orders.language.parsing.subjects import (
    CARRIED_ON,
    FOLLOWS_A_SUBJECT,
    LONGEST_SUBJECT,
    SPEAKER,
    Subjects,
)
from rules.core.orders.language.things.describing import Descriptions
from rules.core.orders.language.things.description import pieces_among
from rules.core.orders.language.words import Found, Words, phrase

_USING_ONES_OWN = phrase(r"use her")
_TO = phrase(r"(?<!next )(?<!close )(?<!nearest )to")
_LEFT_TO_YOU = phrase(r"(i )?(will )?leave (?P<who>.+?) (up )?to (you|the bot)")
_BY_WHOM = phrase(r"with|(?<!away )from")
_BEFORE_AN_OBJECT = phrase(r"at|on|to|behind|near|with|over|of|by|beside|toward|from|the|my|their|our|between")
SUBJECT_PRONOUNS = ("he", "she", "they", "i")
_AS_DOES = phrase(r"((as|so|neither|nor) )?(does|will|should)(?! you| we| i) (?P<who>.+)")
_BY = phrase(r"by")
_BEFORE_A_GERUND = phrase(r"(keep|carry|go) on|keep|continue|come")
_IT = phrase(r"it")
_NO_LONGER = phrase(r"was|were")
_IN_ORDER_TO = phrase(r"on|to")
_SENDING = ("take", "pull", "push", "roll", "get", "wave", "call", "rush")
_TO_BE = ("is", "are", "am", "'s", "be")
_MAY_GO_SOMEWHERE = ("go", "get", "to")
_BEFORE_A_PARTICIPLE = ("who", "that", "'s")
_MOST_AUXILIARIES = 12
_ADDS_NOTHING = ("to", "first", "do", "does")
_TAKE_AN_OBJECT = MOVING - {Sense.CARRY, Sense.APPROACH, Sense.CLIMB} | {Sense.STAY}
_DONE_WITH_OTHERS = (Sense.GROUP, Sense.HELP, Sense.GUARD)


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

    @property
    def sense(self) -> Sense | None:
        return self.verb.sense if self.verb else None

    @property
    def is_verbatim(self) -> bool:
        return self.verb is not None and self.verb.is_verbatim

    @property
    def only_names(self) -> bool:
        return bool(self.who) and not (self.verb or self.rest)


@dataclass(frozen=True)
class Heads:
    subjects: Subjects
    lexicon: Lexicon
    descriptions: Descriptions

    def read(self, words: Words, *, addressed: bool = False) -> Head:
        """With `addressed`, a figure's name came just before, so an object of the verb is not who acts."""
        return self._by_its_means(self._read(words, addressed=addressed))

    def _read(self, words: Words, *, addressed: bool) -> Head:
        if (left := words.match(links.LEFT_TO_THE_BOT)) and (who := self.subjects.leading(left.rest)):
            return Head(who, Verb(Sense.AUTO, left.words), words[:0])
        if (left := words.fullmatch(_LEFT_TO_YOU)) and self.subjects.is_subject(left["who"], own=True):
            return Head(left["who"], Verb(Sense.AUTO, left.words), words[:0])
        if (echo := words.fullmatch(_AS_DOES)) and self.subjects.is_subject(echo["who"], own=True):
            return Head(echo["who"], Verb(Sense.SAME, words[:1]), words[:0])
        if (owned := owned_subject(self.subjects, words)) and (of_its_owner := self._of_the_owner(owned)):
            return of_its_owner
        head = self._plain(words)
        if head.who.first == "nobody":
            return head._replace(verb=head.verb or Verb(Sense.STAY, words), negated=True)
        if head.sense is Sense.AUTO and not _is_specific(head.who) and (left_to_it := self._left_to_the_bot(words)):
            return Head(left_to_it, head.verb, words[:0])
        if addressed and not head.who:
            return head
        may_be_prose = head.verb is None and (not head.who or (head.who.fits(SPEAKER, _IT) and head.rest))
        if may_be_prose and (later := self._after_preamble(words)):
            return later
        if head.is_verbatim or (head.who and not head.who.fits(SPEAKER)):
            return head
        return self._of_who_is_sent(head) or self._of_who_is_used(head) or head

    def _of_the_owner(self, owned: Owned) -> Head | None:
        """What a weapon does is its owner's attack, and what a hand does to nothing is colour."""
        who, part, words, is_a_weapon = owned
        verb, rest, negated = self._verb_after_auxiliaries(words)
        if not is_a_weapon:
            if not any(self.descriptions.read(words[at:]) for at in range(1, len(words))):
                return Head(who, Verb(Sense.GESTURE, part), words)
            return Head(who, verb, rest, negated) if verb and verb.sense in (*FIGHTING, Sense.FETCH) else None
        means = part[:1].reading("with") + part
        if verb and verb.sense is Sense.HELP and not rest.without(directions.FROM_A_SIDE):
            return Head(who, Verb(Sense.ATTACK, verb.words), means, negated, preamble=rest or None)
        return Head(who, verb, rest + means, negated) if verb and verb.sense in FIGHTING else None

    def retargeted(self, rest: Words, target: Words) -> Words:
        """What follows a verb, with another target. Any spell that it names is kept."""
        if (way := rest.search(_TO)) and way.before and not target.match(objects.AT):
            return way.before + way.words + target
        spell = self.lexicon.kit.at(rest.after(objects.POSSESSIVE), may_be_cut=True)
        is_kept = spell and spell.sort is Sort.SPELL and not self.lexicon.kit.at(target)
        return spell.words + target if spell and is_kept else target

    def may_be_an_enemy(self, words: Words) -> bool:
        found = self.descriptions.read(words)
        return found is not None and not all(map(self.lexicon.is_own, pieces_among(found.things)))

    def _left_to_the_bot(self, words: Words) -> Words | None:
        """Who is meant in `could you choose for the others`."""
        tails = (words[at:] for at in range(1, len(words)) if words[:at].last in ("for", "with", "auto"))
        return next(
            (each for each in tails if not each.fits(SPEAKER) and self.subjects.is_subject(each, own=True)), None
        )

    def _plain(self, words: Words) -> Head:
        """A subject and then a verb, perhaps after an opener such as `I want`."""
        opener = None if words.match(_USING_ONES_OWN) else words.match(links.OPENERS)
        opened = opener.rest if opener else words[:0]
        if found := [*self._splits(opened, is_opened=True), *self._splits(words, is_opened=False)]:
            # In `the thief carrying treasure runs`, the first verb only says which thief.
            return next((each for each in found if not _is_participle(each)), found[0])
        return self._verbless(opened if self.subjects.leading(opened) else words)

    def _splits(self, words: Words, *, is_opened: bool) -> list[Head]:
        found = []
        for length in range(1 if is_opened else 0, min(len(words), LONGEST_SUBJECT)):
            who, after = words[:length], words[length:]
            is_echoed = who and after.first in SUBJECT_PRONOUNS
            verb, rest, negated = self._verb_after_auxiliaries(after[1:] if is_echoed else after)
            is_a_length = who.last.isdecimal() and after.first == "inch"
            if verb and not is_a_length and (not who or self.subjects.is_subject(who)):
                terse = not is_opened and len(verb.words) + len(rest) == len(after)
                found.append(Head(who, verb, rest, negated, terse))
                if not _is_participle(found[-1]) and (who or not self.subjects.is_subject(words[:1])):
                    break
        # In `Scout moves`, the first word is who, though it could be a verb.
        return found[1:] + found[:1] if found and not found[0].who else found

    def _verb_after_auxiliaries(self, words: Words, most: int = _MOST_AUXILIARIES) -> tuple[Verb | None, Words, bool]:
        """The last verb of a run such as `is going to try to grab`, what follows it, and whether it is negated."""
        verb, negation = self.lexicon.verb(words), words.match(links.NOT)
        if not verb and (spent := self.lexicon.leading_detail(words)):
            later = self.lexicon.verb(after := spent.rest.after(_IN_ORDER_TO), spells=False)
            if later and later.sense is not Sense.SAME:  # `Spends 2 AP moving north`
                return later, after[len(later.words) :] + spent.words, False
        if (goes_on := words.match(_BEFORE_A_GERUND)) and (later := self._gerund(goes_on.rest)):
            is_its_own_phrase = verb is not None and len(verb.words) >= len(goes_on.words + later.words)
            if not is_its_own_phrase:
                return later, goes_on.rest[len(later.words) :], False
        lead = negation or words.match(links.AUXILIARIES)
        if most and lead and not (verb and len(verb.words) > len(lead.words)):
            later, rest, negated = self._verb_after_auxiliaries(lead.rest, most - 1)
            if later and not (_is_passive(lead, later) or self._leads_to_a_place(lead, later)):
                return later, rest, negated or bool(negation)
        return verb, words[len(verb.words) :] if verb else words, False

    def _gerund(self, words: Words) -> Verb | None:
        verb = self.lexicon.verb(words)
        return verb if verb and verb.ends_in("ing") and verb.sense is not Sense.GESTURE else None

    def _by_its_means(self, head: Head) -> Head:
        """In `covers Wat by shooting Orm`, the order is to shoot."""
        by = head.rest.search(_BY) if head.verb and not head.is_verbatim else None
        verb = self._gerund(by.rest) if by else None
        if not (head.verb and by and verb) or (rest := by.rest[len(verb.words) :]).fits(nouns.THIRD_PERSON):
            return head
        return head._replace(verb=verb, rest=rest, terse=False, preamble=head.verb.words + by.before)

    def _leads_to_a_place(self, lead: Found, later: Verb) -> bool:
        """In `is going to the wall`, the verb is `going`, though Wall is a spell."""
        goes_to = lead.words.first in _MAY_GO_SOMEWHERE and lead.words.last == "to"
        is_only_a_name = later.spell and later.words == lead.rest
        return goes_to and bool(is_only_a_name or self.descriptions.read(lead.rest))

    def _verbless(self, words: Words) -> Head:
        who = self.subjects.leading(words)
        rest = words[len(who) :]
        said = rest.after(links.AUXILIARIES)
        if not said or rest.line in _ADDS_NOTHING:
            rest = rest[:0]
        elif who and self.lexicon.kit.at(said):
            rest = said
        return Head(who, None, rest, terse=True)

    def _after_preamble(self, words: Words) -> Head | None:
        """`From her perch Ida shoots`, or `I signal the gunners to fire`."""
        for at in range(1, min(len(words), LONGEST_SUBJECT)):
            before, who = words[:at], self.subjects.leading(words[at:])
            if not _is_specific(who) or who.line == "all" or before[-1:].fits(_BEFORE_AN_OBJECT):
                continue
            if before.search(conditionals.NEGATION) or self.lexicon.kit.at(before.after(SPEAKER)):
                return None
            head, last = self.read(words[at:], addressed=True), self.lexicon.verb(before[-1:], spells=False)
            if last and last.sense not in (*MOVING, Sense.GESTURE) and not head.verb:
                return None
            if before.search(_NO_LONGER):
                return None
            if head.who and (head.verb or head.rest[:1].fits(FOLLOWS_A_SUBJECT) or _is_narrated(head.rest)):
                return head._replace(terse=False, preamble=before)
        return None

    def _of_who_is_sent(self, head: Head) -> Head | None:
        """`Move the archer north` is an order for the archer."""
        verb = head.verb
        if verb and verb.sense is Sense.GROUP and verb.words[1:] and self.subjects.is_subject(head.rest, own=True):
            return Head(head.rest, verb, head.rest[:0])
        if verb is None or not (verb.sense in _TAKE_AN_OBJECT or verb.words.line in _SENDING):
            return None
        who = self.subjects.leading(head.rest)
        rest = head.rest[len(who) :]
        goes_to_it = rest.first == "via" or (not rest and verb.own and verb.sense is Sense.MOVE)
        if not who or goes_to_it or (who.fits(_IT) and not rest) or (verb.sense is Sense.CHARGE and not rest):
            return None
        other = self.lexicon.verb(rest)
        if other and (other.defers or not rest.match(FOLLOWS_A_SUBJECT)):
            return Head(who, other, rest[len(other.words) :], head.negated)
        return Head(who, verb if verb.sense in _TAKE_AN_OBJECT else Verb(Sense.MOVE, verb.words), rest, head.negated)

    def _of_who_is_used(self, head: Head) -> Head | None:
        """`Shoot with the archer` is an order for the archer."""
        verb = head.verb
        is_cast = verb is None or verb.spell or verb.sense is Sense.CAST
        is_short_syntax = head.terse and verb and verb.own and is_cast
        means = head.rest.search(_BY_WHOM if is_cast else objects.WITH)
        if means is None or is_short_syntax or head.sense in _DONE_WITH_OTHERS or not (means.before or verb):
            return None
        who = self.subjects.leading(means.rest)
        if not _is_specific(who) or who.first == "that" or self.lexicon.kit.at(who.after(objects.POSSESSIVE)):
            return None
        return Head(who, verb, means.before + means.rest[len(who) :], head.negated)


def _is_specific(who: Words) -> bool:
    """Whether it is a subject, and no pronoun."""
    return bool(who) and not who.fits(SPEAKER, CARRIED_ON)


def _is_narrated(words: Words) -> bool:
    """Whether these begin with what looks like a verb, as `lobs` does."""
    return words[:1].said.endswith("s") and words.first != "'s" and not words.match(links.STATEMENT)


def _is_gerund(verb: Verb) -> bool:
    return verb.ends_in("ing", "in")


def _is_passive(lead: Found, verb: Verb) -> bool:
    return lead.words.line in _TO_BE and verb.words == lead.rest[: len(verb.words)] and not _is_gerund(verb)


def _is_participle(head: Head) -> bool:
    if not (head.who and head.verb and _is_gerund(head.verb)):
        return False
    between = head.who.source[head.who.span[1] : head.verb.words.span[0]]
    return not between.strip() or "who" in between or "that" in between or head.who.last in _BEFORE_A_PARTICIPLE

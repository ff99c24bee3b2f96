"""Where one thing said ends and the next begins, when no punctuation says so."""

from itertools import chain
from typing import NamedTuple

from rules.core.orders.language.english import conditionals, directions, fillers, links, objects
from rules.core.orders.language.english.grammar import HIS
from rules.core.orders.language.english.verbs import FIGHTING, MOVING, Sense
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.parsing.chunks import Chunk, Pause
from rules.core.orders.language.parsing.heads import SUBJECT_PRONOUNS, Head, Heads
from rules.core.orders.language.words import Words, phrase

_BINDS_THE_NEXT = phrase(
    rf"{HIS}|the|a|an|that|enemy|nearest|at|on|to|toward|from|with|of|behind|by|near|for|into|in|and|between|can|is|'s"
    r"|who|as|they|he|she"
)
_RUNS_ON = phrase(r"shoot|cast|hit|attack|grab|reload|scan|move|charge|hold|search|trap|fire")
_FOR_THE_REST = phrase(r"rest (auto|hold)")
_BEGINS_A_MOVE = phrase(rf"to|->|{directions.HEADING.pattern}")
_NOWHERE_IN_PARTICULAR = phrase(r"in|up|over|out")
_LEFT_DANGLING = phrase(r"(in|over there|as)$")
_WORTH_GOING_FOR = frozenset(Sense) - {Sense.GESTURE, Sense.STAY, Sense.GUARD, Sense.SAME, Sense.AUTO}
_NEED_NO_OBJECT = (Sense.STAY, Sense.COVER, Sense.RETREAT, Sense.ADVANCE)
_NO_NEW_SUBJECT = ("of", "who", "he", "she", "it", "they", "him", "her", "them", "i", "you")
_SIZES_OF_MOVE = ("full", "double", "half", "one", "single")


class Overrun(NamedTuple):
    """A verb's words go on into something else: another `order`, or failing that a remark on its purpose."""

    kept: Words
    tail: Words
    order: Chunk | None = None


def order_start(heads: Heads, words: Words) -> int:
    """Where the order begins in `if he can see him shoot him`, or 0."""
    starts = [at for at in range(1, len(words)) if heads.read(words[at:]).verb and words[:at].last != "can"]
    conditions = (conditionals.POSSIBLE, conditionals.IMPOSSIBLE, *conditionals.TESTS.values())
    likeliest_first = chain(
        (at for at in starts if words[:at].line == "so"),
        (at for at in starts if at > 1 and words[at:].first in SUBJECT_PRONOUNS),
        (at for at in starts if words[:at].without(conditionals.NEGATION).fits(*conditions)),
        (at for at in starts if at > 1 and heads.read(words[at:]).who),
        (at for at in starts if words[:at].last == "cant"),
    )
    return next(likeliest_first, 0)


def find_overrun(heads: Heads, head: Head, *, next_turn: bool) -> Overrun | None:
    moving = head.sense in MOVING if head.verb else bool(head.rest.match(_BEGINS_A_MOVE))
    if _takes_all_its_words(head):
        return None
    if not (head.verb or moving):
        return _after_prose(heads, head)
    for at, token in enumerate(head.rest):
        before, tail = head.rest[:at], head.rest[at:]
        if token.glued or heads.descriptions.read(tail[1:] if token.word == "to" else tail):
            continue
        verb = heads.lexicon.verb(tail[1:], spells=False) if token.word == "to" else None
        if moving and verb and _is_what_it_goes_to_do(verb, before, tail, next_turn=next_turn):
            order = Chunk(Pause.NONE, ("and",), tail[:1], tail[1:], tail[1:])
        elif (verb and verb.sense not in (Sense.COVER, Sense.GESTURE)) or tail.match(fillers.PURPOSE):
            order = None
        elif _runs_on(heads, head, before, tail):
            order = Chunk(Pause.NONE, ("then",), tail[:0], tail, tail)
        else:
            continue
        return Overrun(before.without(_LEFT_DANGLING), tail, order)
    return None


def _after_prose(heads: Heads, head: Head) -> Overrun | None:
    """Whatever the first words of `Wat whistles Hob charges Orm` mean, the rest is not for Wat."""
    for at in range(1, len(head.rest)) if head.who else ():
        before, tail = head.rest[:at], head.rest[at:]
        if tail.tokens[0].glued or not heads.descriptions.is_a_name(tail[:1]) or heads.may_be_an_enemy(tail[:1]):
            continue
        if not (before.search(conditionals.NEGATION) or before.match(links.STATEMENT)) and _runs_on(
            heads, head, before, tail
        ):
            return Overrun(before, tail, Chunk(Pause.NONE, ("then",), tail[:0], tail, tail))
    return None


def _is_a_friend(heads: Heads, words: Words) -> bool:
    found = heads.descriptions.read(words)
    return found is not None and found.has_a_figure and heads.subjects.is_subject(words, own=True)


def _takes_all_its_words(head: Head) -> bool:
    verb = head.verb
    return verb is not None and (verb.is_verbatim or (verb.sense is Sense.OWN and head.terse and verb.is_uninflected))


def _is_what_it_goes_to_do(verb: Verb, way: Words, tail: Words, *, next_turn: bool) -> bool:
    """`Run up to grab it` orders the grabbing, where `run north to draw them off` only gives a reason."""
    is_the_point = verb.sense is not Sense.GESTURE and not way.after(_NOWHERE_IN_PARTICULAR)
    return is_the_point or (verb.sense in _WORTH_GOING_FOR and not next_turn and not tail.match(fillers.PURPOSE))


def _runs_on(heads: Heads, head: Head, before: Words, tail: Words) -> bool:
    """Whether another order begins at `tail`."""
    if before and tail.fits(_FOR_THE_REST):
        return True
    if tail.fits(objects.PARTICLE):
        return False
    is_meanwhile = before.last == "as" and _is_a_friend(heads, heads.subjects.leading(tail))
    is_negated = any(before[-length:].fits(links.NOT) for length in (1, 2, 3))
    if is_negated or (before[-1:].fits(_BINDS_THE_NEXT) and not is_meanwhile):
        return False
    if tail.match(links.NOT) and heads.read(tail, addressed=True).negated:
        return True
    if not (before or head.sense in _NEED_NO_OBJECT):
        return False
    other = heads.read(tail, addressed=True)
    if other.verb is None or other.verb.ends_in("ing") or other.preamble:
        return False
    if other.verb.spell and not (other.who and other.rest and other.verb.ends_in("s")):
        return False
    if other.who.first.isdecimal() and heads.descriptions.is_a_name(other.who[1:]):
        return False  # The number ends the last order: `back 2 Maud heals him`.
    if other.who:
        return other.sense is not Sense.GESTURE and other.who.first not in _NO_NEW_SUBJECT
    if head.sense in FIGHTING and before[1:] and _is_a_friend(heads, before[-1:]):
        return False  # The verb is that friend's, whatever joins them to the attack.
    is_a_noun = before.search(objects.WITH) or before.last.startswith(_SIZES_OF_MOVE) or before[-2:].first == "of"
    return bool(before and tail.match(_RUNS_ON)) and not is_a_noun

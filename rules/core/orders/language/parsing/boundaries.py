"""Where one thing said ends and the next begins, when no punctuation says so."""

from itertools import chain
from typing import NamedTuple

from rules.core.orders.language.english import conditionals, directions, fillers, objects
from rules.core.orders.language.english.grammar import HIS
from rules.core.orders.language.english.verbs import MOVING, Sense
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
_NOWHERE_IN_PARTICULAR = phrase(r"in|up|over")
_LEFT_DANGLING = phrase(r"(in|over there)$")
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
    if _takes_all_its_words(head) or not (head.verb or moving):
        return None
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
    if before[-1:].fits(_BINDS_THE_NEXT) or not (before or head.sense in _NEED_NO_OBJECT):
        return False
    other = heads.read(tail, addressed=True)
    if other.verb is None or other.verb.spell or other.verb.words.tokens[0].text.endswith("ing") or other.preamble:
        return False
    if other.who:
        return other.sense is not Sense.GESTURE and other.who.first not in _NO_NEW_SUBJECT
    is_a_noun = before.search(objects.WITH) or before.last.startswith(_SIZES_OF_MOVE)
    return bool(before and tail.match(_RUNS_ON)) and not is_a_noun

"""What a chunk that says something becomes: a heading, a clause, or more of the last clause."""

from dataclasses import replace

from rules.core.orders.language.english import conditionals, fillers, links
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.parsing.chunks import Chunk, Pause
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.continuing import continues, says_what_they_do
from rules.core.orders.language.parsing.heads import Head
from rules.core.orders.language.parsing.line import Line
from rules.core.orders.language.parsing.subjects import CARRIED_ON, SPEAKER
from rules.core.orders.language.words import Words, phrase

_COMMA = phrase(r",")
_AT_OR_ON = phrase(r"at|on")
_LONGEST_HEADING = 4
_SO_IT_FAILS = (conditionals.IMPOSSIBLE, conditionals.TESTS["fallen"])


def say(line: Line, chunk: Chunk) -> None:
    if not chunk.words.after(links.AUXILIARIES):
        return
    if chunk.is_before_colon and chunk.words.said.endswith(")"):
        chunk = _without_gloss(line, chunk)
    head = line.heads.read(chunk.words, addressed=line.is_addressed)
    if _is_a_name_before_colon(line, chunk, head):
        _place(line, chunk, Head(chunk.words, None, chunk.words[:0], terse=True))
    elif who := _introduced(line, chunk):
        line.clauses.append(Clause.heading_for(chunk, who))
    elif line.latest and _is_another_target(line, chunk, head):
        line.add(chunk, Head(chunk.words[:0], line.latest.verb, line.heads.retargeted(line.latest.rest, chunk.words)))
    else:
        _place(line, chunk, head)


def _place(line: Line, chunk: Chunk, head: Head) -> None:
    last, following, before_colon = line.open, line.following, chunk.is_before_colon
    if head.preamble:
        line.remarks.append(head.preamble)
    if head.only_names and chunk.typed.search(fillers.TOO):
        line.add(chunk, head._replace(verb=Verb(Sense.SAME, chunk.words)))
    elif head.only_names and (before_colon or not last or says_what_they_do(line.ahead)):
        terse = head.terse and before_colon
        line.clauses.append(Clause.heading_for(chunk, head.who, terse=terse, grouped=line.grouped))
        line.grouped = False
    elif following and (before_colon or following.pause is Pause.DASH) and _only_spends(line, chunk):
        line.ahead[0] = replace(chunk, words=following.words + chunk.words, typed=chunk.typed + following.typed)
    elif before_colon and head.verb and head.who and following and line.heads.read(following.words).who:
        line.remarks.append(chunk.typed)  # `I shout: Wat, run`
    elif before_colon and head.verb and following and not following.opens_sentence:
        line.ahead[0] = chunk.joined(replace(following, link=following.link[:0]))  # `Shoot: the troll`
    elif before_colon and not (head.verb or head.who) and following and _is_of_somebody_named(line, following):
        line.remarks.append(chunk.typed)  # `On the left: Wat runs`
    elif before_colon and not (head.verb or last) and len(chunk.words) <= _LONGEST_HEADING:
        line.clauses.append(Clause.heading_for(chunk, chunk.typed, terse=True))  # An unknown name, refused later.
    elif last and not (line.waiting or line.otherwise) and continues(line.heads, last, chunk, head):
        line.extend(chunk)
    else:
        line.add(chunk, head)


def _is_of_somebody_named(line: Line, chunk: Chunk) -> bool:
    head = line.heads.read(chunk.words, addressed=True)
    return bool(head.who and (head.verb or head.rest)) and not head.who.fits(SPEAKER, CARRIED_ON)


def _only_spends(line: Line, chunk: Chunk) -> bool:
    """The `2 AP` of `2 AP: shoot`."""
    return not line.heads.lexicon.detail(chunk.words)[0]


def _without_gloss(line: Line, chunk: Chunk) -> Chunk:
    """A heading without what is in its brackets, unless that helps to say who."""
    bare = chunk.words.without(_COMMA)
    if line.heads.descriptions.read(bare):
        return replace(chunk, words=bare)
    name, *gloss = chunk.words.split(_COMMA)
    line.remarks += filter(None, gloss)
    return replace(chunk, words=name)


def _is_a_name_before_colon(line: Line, chunk: Chunk, head: Head) -> bool:
    is_a_further_verb = head.verb and not head.who and line.open
    return chunk.is_before_colon and line.heads.subjects.is_subject(chunk.words) and not is_a_further_verb


def _introduced(line: Line, chunk: Chunk) -> Words | None:
    """The figure in `this is Wat` or `Wat here`."""
    said = chunk.words.fullmatch(fillers.INTRODUCTION)
    if said is None:
        return None
    who = said["who"] or said["speaker"]
    return who if line.heads.subjects.is_subject(who, own=True) else None


def _is_another_target(line: Line, chunk: Chunk, head: Head) -> bool:
    """The `Hob` of `shoot Wat, or else Hob`."""
    is_instead = line.otherwise or any(each.words.fits(*_SO_IT_FAILS) for each in line.waiting)
    return is_instead and not head.verb and line.heads.descriptions.read(chunk.words.after(_AT_OR_ON)) is not None

"""A change of mind, on the same line or a later one, as in `move right, no, make that left`."""

import re
from dataclasses import replace

from rules.core.orders.language.english import directions, fillers, nouns, objects
from rules.core.orders.language.english.verbs import MOVING, Sense
from rules.core.orders.language.parsing.chunks import Chunk, Pause
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.heads import Head
from rules.core.orders.language.parsing.line import Line
from rules.core.orders.language.parsing.subjects import CARRIED_ON
from rules.core.orders.language.words import Words

_ADDS_MORE = re.compile(r"[^.\n]*\b(also|too|as well|then|forgot|after that)\b", re.IGNORECASE)
_FOR_FRIENDS = (*MOVING, Sense.CAST, Sense.HEAL, Sense.GUARD, Sense.HELP)


def take_correction(line: Line, chunk: Chunk) -> bool:
    """If the chunk begins a correction, takes back what it corrects and has what replaces that read next."""
    found = _correction(line, chunk)
    if found is None:
        if chunk.opens_sentence and chunk.typed.search(fillers.INSTEAD) and not (line.waiting or line.otherwise):
            _take_back(line, _about(line, line.heads.read(chunk.words).who), chunk.words[:0])
        return False
    words, rest = found
    head = line.heads.read(rest)
    taken_back = [] if _only_adds(words) else _corrected(line, words, head, rest)
    _take_back(line, taken_back, words)
    who = next((each.who for each in taken_back if each.who), None)
    if taken_back and rest and not head.verb and not (head.who and head.rest):
        line.clauses.append(_amended(line, taken_back[-1], head, rest))
        return True
    if who and not _is_named(line, head.who):
        line.clauses.append(Clause.heading_for(chunk, who))
    if rest:
        line.read_next(Chunk(Pause.COMMA if taken_back else chunk.pause, (), words, rest, rest))
    return True


def _correction(line: Line, chunk: Chunk) -> tuple[Words, Words] | None:
    """The words that say so, and the chunk's worth that follows them. People break the phrase with commas."""
    said = sum((each.words for each in line.ahead[:2]), chunk.words)
    found = said.match(fillers.CORRECTION)
    if found is None:
        return None
    taken = chunk.words
    while line.ahead and (len(taken) < len(found.words) or (taken == found.words and not line.ahead[0].is_conditional)):
        if line.ahead[0].answer or (line.ahead[0].opens_sentence and taken.fits(fillers.MILD_CORRECTION)):
            break
        taken += line.ahead.pop(0).words
    return found.words, taken[len(found.words) :]


def _corrected(line: Line, correction: Words, head: Head, rest: Words) -> list[Clause]:
    """All that a figure was told, if it is named again, and otherwise the last clause."""
    last, is_mild = line.last_said, correction.fits(fillers.MILD_CORRECTION)
    is_a_new_target = head.only_names and last is not None and last.sense in _FOR_FRIENDS
    if not is_a_new_target and (about := _about(line, head.who)):
        return about
    is_a_detail = not (head.verb or head.who) and _is_a_detail(line, rest)
    if last is None or (is_mild and not (is_a_detail or head.only_names or (head.verb and not head.who))):
        return []
    return [last]


def _only_adds(correction: Words) -> bool:
    """`Sorry, Wat also moves`"""
    return correction.fits(fillers.MILD_CORRECTION) and bool(_ADDS_MORE.match(correction.typed_after))


def _is_a_detail(line: Line, words: Words) -> bool:
    is_a_place = words.match(directions.HEADING) or words.match(directions.LENGTH) or words.last[-1:].isdecimal()
    target = words.after(objects.AT)
    return bool(is_a_place or target.fits(nouns.THEMSELVES) or line.heads.descriptions.read(target))


def _is_named(line: Line, who: Words) -> bool:
    return line.heads.descriptions.read(who) is not None


def _about(line: Line, who: Words) -> list[Clause]:
    """The clauses so far that are for these figures alone."""
    read, about, is_theirs = line.heads.descriptions.read, [], False
    if (wanted := read(who)) is None:
        return []
    for clause in (clause for each in (*line.earlier, line) for clause in each.clauses):
        if clause.who and not clause.who.fits(CARRIED_ON):
            found = read(clause.who)
            is_theirs = found is not None and (found.things, found.number) == (wanted.things, wanted.number)
        if is_theirs and not clause.heading:
            about.append(clause)
    return about


def _take_back(line: Line, clauses: list[Clause], correction: Words) -> None:
    """Makes remarks of some clauses."""
    for each in (*line.earlier, line):
        each.clauses[:] = [clause for clause in each.clauses if not any(clause is gone for gone in clauses)]
    line.sentence = min(line.sentence, len(line.clauses))
    said = [clause.words for clause in clauses]
    if said and said[-1].typed_after.lstrip(" ,.-").startswith(correction[:1].said):
        said[-1] += correction
    line.remarks += said


def _amended(line: Line, old: Clause, head: Head, new: Words) -> Clause:
    """A new direction or distance replaces only its like. One's own figure is who acts, and all else a new target."""
    if head.only_names and old.who and old.sense not in _FOR_FRIENDS and not line.heads.may_be_an_enemy(new):
        return replace(old, who=new, terse=False)
    changed = next((each for each in (directions.HEADING, directions.LENGTH) if new.search(each)), None)
    rest = old.rest.without(changed) + new if changed else line.heads.retargeted(old.rest, new)
    return replace(old, rest=rest, terse=False)

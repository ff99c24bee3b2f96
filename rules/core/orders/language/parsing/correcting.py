"""A change of mind part-way through a line, as in `move right, no, make that left`."""

from dataclasses import replace

from rules.core.orders.language.english import directions, fillers
from rules.core.orders.language.parsing.chunks import Chunk, Pause
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.line import Line
from rules.core.orders.language.words import Words


def take_correction(line: Line, chunk: Chunk) -> bool:
    """If the chunk begins a correction, takes back the last clause and has what replaces it read next."""
    # People break the phrase with commas, so it may end in the next chunk.
    said = chunk.words + line.following.words if line.following else chunk.words
    found = said.match(fillers.CORRECTION) if line.clauses else None
    if found is None:
        return False
    words = found.words
    rest = (
        line.ahead.pop(0).words[len(words) - len(chunk.words) :]
        if len(words) > len(chunk.words)
        else chunk.words[len(words) :]
    )
    taken_back = _take_back(line, chunk, words)
    if taken_back and not rest and line.following and not line.following.opens_sentence:
        rest = line.ahead.pop(0).words
    if taken_back and rest and not line.heads.read(rest).verb:
        line.clauses.append(replace(taken_back, who=rest[:0], rest=_amended(line, taken_back.rest, rest), terse=False))
    elif rest:
        line.read_next(Chunk(Pause.COMMA, (), words, rest, rest))
    return True


def _take_back(line: Line, chunk: Chunk, correction: Words) -> Clause | None:
    """Makes a remark of the last clause, keeping only who it was for."""
    clause = line.clauses.pop() if line.latest else None
    line.sentence = min(line.sentence, len(line.clauses))
    line.remarks.append(clause.words + correction if clause else correction)
    if clause and clause.who:
        line.clauses.append(Clause.heading_for(chunk, clause.who))
    return clause


def _amended(line: Line, old: Words, new: Words) -> Words:
    """A new direction or distance replaces only its like. Anything else is a new target."""
    changed = next((each for each in (directions.HEADING, directions.LENGTH) if new.search(each)), None)
    return old.without(changed) + new if changed else line.heads.retargeted(old, new)

"""Wording for tables and what was rolled on them."""

from collections.abc import Iterable, Sequence

from data.tables.catalogue import Listing
from data.tables.notes import TableNote
from renderers.markdown import Markdown, clip, plain
from renderers.text import wording
from rules.core.tables.markup import Inline, Link, parts_of
from rules.core.tables.rolling import DeadLink, Linked, Outcome, Quantity, TableRoll
from rules.core.tables.table import RollTable, Row

_PAGE = 1_500
_PAGE_LINES = 30
_STEPS_SHOWN = 12
_ROWS_FOUND = 200


def result_text(roll: TableRoll) -> str:
    """The result alone, as plain text, with every sub-roll resolved."""
    return _resolved(roll.result)


def full_text(roll: TableRoll) -> str:
    """The result and whatever its rows say about it, as plain text."""
    return "\n".join([result_text(roll), *_details(roll)])


def rolls_message(rolls: Sequence[TableRoll], *, given: bool = False, brief: bool = False) -> Markdown:
    """The message for some rolls on a table.

    `given` owns up to faces that a player supplied. `brief` leaves out details and working.
    """
    shown = [
        (roll, result_text(roll), [] if brief else _details(roll), [] if brief else _steps(roll)) for roll in rolls
    ]
    draws = [
        step
        for roll in rolls
        for step in (roll, *roll.steps())
        if isinstance(step, TableRoll) and step.left is not None
    ]
    left = {draw.table.name: draw.left for draw in draws}
    shuffled = list(dict.fromkeys(draw.table.name for draw in draws if draw.shuffled))
    return wording().say("table_rolls", rolls[0].table, shown, given, left, shuffled)


def notes_text(notes: Iterable[TableNote]) -> Markdown:
    """A reader's notes, a line for each."""
    return Markdown("\n".join(f"- {wording().refusal(note)}" for note in notes))


def row_text(table: RollTable, row: Row) -> str:
    """A row as a reader would want it, with dice and links named rather than marked up."""
    return "".join(map(_unrolled, parts_of(table, row.text)))


def table_pages(table: RollTable) -> list[Markdown]:
    words = wording()
    lines = (
        words.say("table_row", row, row_text(table, row), "".join(map(_unrolled, parts_of(table, row.detail))))
        for row in table.rows
    )
    return _paged(words.say("table_heading", table), lines)


def search_pages(text: str, listings: Sequence[Listing], rows: Sequence[tuple[RollTable, Row]]) -> list[Markdown]:
    say = wording().say
    lines = [say("table_listing", listing) for listing in listings]
    lines += [say("table_found_row", table, row, row_text(table, row)) for table, row in rows[:_ROWS_FOUND]]
    if len(rows) > _ROWS_FOUND:
        lines.append(say("table_more_found", len(rows) - _ROWS_FOUND))
    return _paged(say("table_list_heading", text), lines or [say("table_none_found")])


def _paged(heading: Markdown, lines: Iterable[Markdown]) -> list[Markdown]:
    """Messages that each start with the heading and end on a whole line."""
    pages: list[list[str]] = [[]]
    for line in (clip(line, _PAGE) for line in lines):
        if pages[-1] and (len(pages[-1]) == _PAGE_LINES or sum(map(len, pages[-1])) + len(line) > _PAGE):
            pages.append([])
        pages[-1].append(line)
    return [
        wording().say("table_page", heading, Markdown("\n".join(page)), number, len(pages))
        for number, page in enumerate(pages, 1)
    ]


def _resolved(outcomes: Iterable[Outcome]) -> str:
    return "".join(map(_outcome, outcomes))


def _outcome(outcome: Outcome) -> str:
    match outcome:
        case Quantity():
            return str(outcome.total)
        case Linked():
            return ", ".join(map(result_text, outcome.rolls)) or plain(wording().say("table_no_rolls"))
        case DeadLink():
            return plain(wording().say("table_dead_link", outcome.name))
    return outcome


def _details(roll: TableRoll) -> list[str]:
    linked = [step for step in roll.steps() if isinstance(step, TableRoll) and step.detail]
    details = [_resolved(roll.detail), *(f"{result_text(step)}: {_resolved(step.detail)}" for step in linked)]
    return list(dict.fromkeys(filter(None, details)))


def _steps(roll: TableRoll) -> list[str]:
    steps = [
        f"{step.dice} = {step.total}" if isinstance(step, Quantity) else f"{step.table.name}: {step.total}"
        for step in roll.steps()
    ]
    return steps if len(steps) <= _STEPS_SHOWN else [*steps[:_STEPS_SHOWN], "…"]


def _unrolled(part: str | Inline | Link) -> str:
    if isinstance(part, Link):
        return f"→ {part.name}" if part.times == "1" else f"→ {part.name} ×{part.times}"
    return part.dice if isinstance(part, Inline) else part

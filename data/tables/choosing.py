"""Telling a file's roll tables from the steps, prices and paragraphs around them."""

import re

from data.tables.draft import Draft, Evidence, likely_dice, loose_text
from data.tables.faults import QUOTED
from data.tables.naming import unlinked
from data.tables.notes import SkippedPart, SkippedText, TableNote
from data.tables.ranges import Span, spans_of
from rules.core.model.refusals import OverLimit

MAX_SECTIONS = 1_000

_PROCEDURE = re.compile(r"\b(?:steps?|procedures?|how to|instructions?|sequence|contents)\b", re.IGNORECASE)
_LONG_DICE = (10, 12, 20, 30, 36, 50, 100)
"""So many numbered lines are a table on any page."""


def choose(drafts: list[Draft]) -> tuple[list[Draft], list[TableNote]]:
    """The drafts with the best evidence of being tables, and a note of everything else."""
    notes: list[TableNote] = [part for draft in drafts for part in draft.skipped]
    drafts = _joined([draft for draft in drafts if draft.rows])
    if sum(draft.evidence > Evidence.NONE for draft in drafts) > MAX_SECTIONS:
        raise OverLimit("tables, lists and sections in a file", MAX_SECTIONS)
    for draft in drafts:
        draft.evidence = _evidence(draft)
    # An author who draws tables as tables means something else by a numbered list.
    in_columns = any(draft.in_columns and draft.evidence is Evidence.ROLLS for draft in drafts)
    best = max((draft.evidence for draft in drafts), default=Evidence.NONE)
    needed = Evidence.ROLLS if in_columns else max(min(best, Evidence.NUMBERS), Evidence.LINES)
    skipped = [draft for draft in drafts if draft.evidence < needed]
    for draft in (draft for draft in skipped if draft.evidence > Evidence.LINES):
        name = draft.name or draft.subject or unlinked(draft.rows[0].text)
        notes.append(SkippedPart("table" if draft.in_columns else "list", name[:QUOTED], draft.rows[0].line))
    prose = [draft for draft in skipped if draft.evidence <= Evidence.LINES]
    titles = [(draft.title_line, draft.name) for draft in prose if draft.title_line and draft.name]
    if text := sorted([*titles, *(row[:2] for draft in prose for row in draft.rows)]):
        notes.append(
            SkippedText(tuple(dict.fromkeys(line for line, _ in text)), unlinked(text[0][1]).lstrip("# ")[:QUOTED])
        )
    return [draft for draft in drafts if draft.evidence >= needed], notes


def _evidence(draft: Draft) -> Evidence:
    if draft.evidence is Evidence.NONE:
        return draft.evidence
    if draft.fitting_hint or (draft.dice and (draft.evidence > Evidence.LINES or draft.fits(draft.dice))):
        return Evidence.ROLLS
    if draft.evidence is Evidence.NUMBERS and _PROCEDURE.search(draft.name):
        return Evidence.LIST
    is_long = draft.evidence is Evidence.NUMBERS and not draft.in_columns and len(draft.rows) in _LONG_DICE
    return Evidence.ROLLS if is_long else draft.evidence


def _joined(drafts: list[Draft]) -> list[Draft]:
    """The drafts, with any table that goes on after a heading or a page break joined into one."""
    joined: list[Draft] = []
    last: Draft | None = None
    for draft in drafts:
        if last and _goes_on(last, draft):
            last.rows += draft.rows
            last.evidence = max(last.evidence, draft.evidence)
            if draft.name not in ("", last.name):
                joined.append(loose_text([(draft.title_line, draft.name)]))
        else:
            joined.append(draft)
            last = last if draft.evidence <= Evidence.LINES else draft
    return joined


def _goes_on(before: Draft, after: Draft) -> bool:
    ends, starts = spans_of(before.rows[-1].roll or ""), spans_of(after.rows[0].roll or "")
    if (
        not any(map(Span.follows, starts[:1], ends[-1:]))
        or after.dice not in ("", before.dice)
        or (after.anchor and before.anchor)
    ):
        return False
    is_d66 = ends[-1].high == 10 and likely_dice(after.spans) == "d66"
    return not is_d66 and not (before.dice and before.fits(before.dice))

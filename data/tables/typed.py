"""Tables as people type them: `1-2. Fog` on each line, or a plain list with no rolls at all."""

import re
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from data.tables.blocks import Numbered
from data.tables.draft import Draft, DraftRow, Evidence, loose_text
from data.tables.headings import dice_in, is_result_heading, is_roll_heading, name_in
from data.tables.labels import BULLET, Label, label_of, labelled_lines
from data.tables.ranges import any_ranged, is_roll
from data.tables.titles import with_titles

_RULE = re.compile(r"[-=_*~ ]{3,}")
_HEADING = re.compile(r"#+\s+")
_DICE_IN_BRACKETS = re.compile(r"[(\[]\d*d[\d%]+(?:,[^()]{1,30})?[)\]]$", re.IGNORECASE)
_MANY_HEADINGS = 6
_MOST_COLUMNS = 6
_SHORT = 60
"""Lines of a wrapped paragraph are longer."""

_Labels = dict[int, Label]


class _Entry(NamedTuple):
    line: int
    label: Label
    texts: list[str]
    below: list[Numbered]
    """What stands apart between it and the next."""


def typed_drafts(lines: list[Numbered]) -> list[Draft]:
    lines = [(number, "" if _RULE.fullmatch(text.strip()) else text.rstrip()) for number, text in lines]
    groups: list[list[Numbered]] = [[]]
    for line in lines:
        if _HEADING.match(line[1]):
            groups.append([])
        groups[-1].append(line)
    if drafts := _headings_as_rows(groups):
        return drafts
    return [draft for group in groups if any(text for _, text in group) for draft in _under_one_heading(group)]


def _headings_as_rows(groups: list[list[Numbered]]) -> list[Draft]:
    """The drafts whose rows are headings.

    A long result is often one, such as `## 11. Acrobat`, over its description.
    """
    labels = {i: label for i, group in enumerate(groups) if i and (label := label_of(_HEADING.sub("", group[0][1], 1)))}
    if len(labels) < 2 or not all(before.leads_to(after) for before, after in pairwise(labels.values())):
        return []
    above = [line for group in groups[: min(labels)] for line in group]
    is_plain = any(not label.text or _is_ranged(label) for label in labels.values())
    if not (is_plain or len(labels) >= _MANY_HEADINGS or any(dice_in(text) for _, text in above)):
        return []
    rows = []
    for index, label in labels.items():
        body = "\n".join(text.strip() for _, text in groups[index][1:] if text)
        if len(labelled_lines(body.split("\n"))) > 1:
            return []  # These are the numbered sections of a page.
        rows.append(DraftRow(groups[index][0][0], label.text or body, body if label.text else "", label.roll))
    others = [
        line for index, group in enumerate(groups) if index > min(labels) and index not in labels for line in group
    ]
    return [*with_titles([Draft(rows=rows, evidence=Evidence.NUMBERS)], above), loose_text(others)]


def _under_one_heading(lines: list[Numbered]) -> list[Draft]:
    lines = _with_lone_rolls_joined(lines)
    texts = [text.strip() for _, text in lines]
    labels = _outermost(labelled_lines(texts), [text for _, text in lines])
    if len(labels) > 2 and all(label.roll == "1" and label.is_marked for label in labels.values()):
        # Markdown numbers such a list itself.
        labels = {index: label._replace(roll=str(roll)) for roll, (index, label) in enumerate(labels.items(), 1)}
    lines = [(number, text.strip()) for number, text in lines]
    return _numbered(lines, labels) if _is_numbered(texts, labels) else _list([line for line in lines if line[1]])


def _with_lone_rolls_joined(lines: list[Numbered]) -> list[Numbered]:
    """The lines with each lone roll joined to its result.

    Text copied from a PDF or a web page has each roll on a line of its own, or all of them before the results.
    """
    filled = (index for index, (_, text) in enumerate(lines) if text)
    runs = [(alone, list(run)) for alone, run in groupby(filled, lambda index: is_roll(lines[index][1]))]
    result_of: dict[int, int] = {}
    column_names: set[int] = set()
    for (alone, rolls), (_, results) in pairwise(runs):
        if alone and len(rolls) == 1:
            result_of[rolls[0]] = results[0]
        elif alone and len(results) - len(rolls) in (0, 1):
            column_names.update(results[: -len(rolls)])
            result_of |= dict(zip(rolls, results[-len(rolls) :], strict=True))
    if len(result_of) < max(2, sum(len(run) for alone, run in runs if alone) / 2):
        return lines
    joined = {roll: f"{lines[roll][1].strip(' .:')}: {lines[result][1].strip()}" for roll, result in result_of.items()}
    moved = {*result_of.values(), *column_names}
    return [(number, joined.get(index, text)) for index, (number, text) in enumerate(lines) if index not in moved]


def _outermost(labels: _Labels, lines: list[str]) -> _Labels:
    """The labels that are not indented. A numbered list that is indented under a row is part of that row."""
    kept: _Labels = {}
    margin, is_nested = None, False
    for index, label in labels.items():
        indent = len(lines[index].expandtabs(4)) - len(lines[index].expandtabs(4).lstrip())
        is_deeper = margin is not None and indent > margin + 1
        is_nested = is_deeper and (is_nested or (label.lowest <= 1 and index - 1 in kept))
        if not is_nested:
            kept[index], margin = label, indent
    return kept


def _is_numbered(lines: list[str], labels: _Labels) -> bool:
    """Whether the numbers are rolls, and not the start of results such as `3 wolves`."""
    if not labels:
        return False
    first = min(labels)
    mostly = len(labels) * 2 > sum(map(bool, lines[first:]))
    marked = sum(label.is_marked for label in labels.values())
    if marked > 1 or (marked and mostly):
        return True
    spans = [span for label in labels.values() for span in label.spans]
    has_ranges = any(map(_is_ranged, labels.values()))
    follow_on = sum(after.follows(before) for before, after in pairwise(spans))
    if follow_on == len(spans) - 1 > 2 or (follow_on == len(spans) - 1 > 0 and has_ranges):
        return True
    if not mostly or (len(labels) == 1 and first > 0) or (BULLET.match(lines[first]) and not has_ranges):
        return False
    rising = len(spans) > 1 and all((before.low or 0) < (after.low or 0) for before, after in pairwise(spans))
    if has_ranges and rising and len(labels) == sum(map(bool, lines[first:])):
        return True
    starts_at_one = bool(spans) and (spans[0].low or 0) <= 1
    return starts_at_one or follow_on > max(1, len(spans) / 3) or any(map(dice_in, lines[:first]))


def _numbered(lines: list[Numbered], labels: _Labels) -> list[Draft]:
    """The drafts in lines that start with rolls.

    Prose straight after a row is the rest of its result. Rolls that start again under a title start a table.
    """
    restarts = {after for before, after in pairwise(labels) if labels[after].lowest <= labels[before].lowest}
    titles = {index - 1 for index in restarts}
    titles |= {index - 1 for index in titles if dice_in(lines[index][1][:4]) and lines[index - 1][1][:1].isupper()}
    tables: list[tuple[list[Numbered], list[_Entry]]] = []
    pending: list[Numbered] = []
    in_result = False
    for index, (number, text) in enumerate(lines):
        if label := labels.get(index):
            starts_alike = bool(tables) and not in_result and label.lowest == tables[-1][1][0].label.lowest
            if not tables or (index in restarts and (pending or starts_alike)):
                tables.append((pending, []))
            else:
                tables[-1][1][-1].below.extend(pending)
            tables[-1][1].append(_Entry(number, label, [label.text], []))
            pending, in_result = [], True
        elif text and in_result and index not in titles:
            tables[-1][1][-1].texts.append(text)
        else:
            in_result = False
            pending += [(number, text)] if text else []
    tables[-1][1][-1].below.extend(pending)
    return [draft for above, entries in tables for draft in _numbered_drafts(above, entries, len(tables) == 1)]


def _numbered_drafts(above: list[Numbered], entries: list[_Entry], is_alone: bool) -> list[Draft]:
    """The drafts of one run of numbered rows.

    Paragraphs under most of the rows are their details. Under a few, they are headings or asides.
    """
    first = entries[0]
    if len(entries) == 1 and not is_alone and not first.label.is_marked and first.label.lowest > 1:
        return [loose_text([*above, (first.line, " ".join([first.label.roll, *first.texts])), *first.below])]  # A date.
    have_details = sum(bool(entry.below) for entry in entries) > max(1, len(entries) / 2)
    kept = max((len(entry.below) for entry in entries[:-1]), default=0) if have_details else 0
    rows = [
        DraftRow(line, " ".join(texts).strip(), "\n".join(text for _, text in below[:kept]), label.roll)
        for line, label, texts, below in entries
    ]
    is_ranged = any(_is_ranged(entry.label) for entry in entries)
    draft = Draft(rows=_in_one_column(rows), evidence=Evidence.ROLLS if is_ranged else Evidence.NUMBERS)
    return [*with_titles([draft], above), loose_text(line for entry in entries for line in entry.below[kept:])]


def _in_one_column(rows: list[DraftRow]) -> list[DraftRow]:
    """The rows as one column.

    A table printed in columns, as `1 Calm 4 Sullen`, has its next rolls within its first column's results.
    """
    done: list[DraftRow] = []
    while len(rows) > 1 and len(done) < len(rows) * _MOST_COLUMNS:
        last, split = Label(rows[-1].roll or "", "", False), []
        for row in rows:
            if not (found := _next_label(row.text, last)):
                break
            split.append(found)
            last = found[1]
        if len(split) < max(2, len(rows) - _MOST_COLUMNS, len(rows) * 2 / 3):
            break
        done += [row._replace(text=before) for row, (before, _) in zip(rows, split, strict=False)] + rows[len(split) :]
        rows = [DraftRow(row.line, label.text, roll=label.roll) for row, (_, label) in zip(rows, split, strict=False)]
    return done + rows


def _next_label(text: str, last: Label) -> tuple[str, Label] | None:
    """The text before the roll that follows `last`, and that roll."""
    for number in islice(re.finditer(r"(?<=\s)\d", text), 2 * _MOST_COLUMNS):
        if (label := label_of(text[number.start() :])) and label.text and last.leads_to(label):
            return text[: number.start()].strip(), label
    return None


def _is_ranged(label: Label) -> bool:
    return any_ranged(label.spans)


def _list(lines: list[Numbered]) -> list[Draft]:
    if not (lines := [line for line in lines if not BULLET.fullmatch(f"{line[1]} ")]):
        return []
    start, end = _first_item(lines), len(lines)
    bulleted = [index for index, (_, text) in enumerate(lines) if BULLET.match(text)]
    if (
        is_bulleted := bool(bulleted)
        and len(bulleted) * 2 >= end - bulleted[0]
        and (len(bulleted) > 1 or bulleted[0] <= start)
    ):
        # A blank line ends it.
        start, end = bulleted[0], bulleted[-1] + 1
        while end < len(lines) and lines[end][0] == lines[end - 1][0] + 1:
            end += 1
    items = [(number, BULLET.sub("", text)) for number, text in lines[start:end]]
    is_packed = len(items) > 2 and items[-1][0] - items[0][0] < len(items) and max(len(t) for _, t in items) <= _SHORT
    # A column of rolls whose results were left behind is refused, rather than rolled for its numbers.
    only_rolls = any(is_roll_heading(text) for _, text in lines[:start]) and all(is_roll(text) for _, text in items)
    rows = [DraftRow(number, "" if only_rolls else text) for number, text in items]
    draft = Draft(rows=rows, evidence=Evidence.LIST if is_bulleted or is_packed else Evidence.LINES)
    return [*with_titles([draft] if items else [], lines[:start]), loose_text(lines[end:])]


def _first_item(lines: list[Numbered]) -> int:
    """Where a plain list's items begin.

    A title must stand out from the items: by a heading mark, a colon, its dice or a blank line.
    """
    (number, first), *rest = lines
    set_apart = len(rest) > 1 and rest[0][0] - number > rest[1][0] - rest[0][0]
    only_one_with_dice = [text for _, text in lines if _DICE_IN_BRACKETS.search(text)] == [first]
    names_column = is_result_heading(first) or (is_roll_heading(first) and not (rest and not name_in(rest[0][1])))
    is_title = bool(_HEADING.match(first)) or first.endswith(":") or set_apart or only_one_with_dice or names_column
    return is_title + (is_title and bool(rest) and is_result_heading(rest[0][1]))

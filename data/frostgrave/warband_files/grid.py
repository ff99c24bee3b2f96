"""A warband in rows and columns. Each row is put as a typed line, by what its columns' headings say."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from data.cells import MAX_COLUMNS, Line
from rules.core.model.names import fold
from rules.frostgrave.profiles import STATS
from rules.frostgrave.rosters.reading.index import FIGURES, ITEMS, NameIndex
from rules.frostgrave.rosters.reading.phrases import Sort, phrases_of
from rules.frostgrave.rosters.reading.typed import MAX_LINE, TypedReader
from rules.frostgrave.rosters.reading.words import COLUMNS, FILLERS, LABELS, STATES

MOST_SPELLS = 40
"""More than any wizard knows, and so a list to choose from."""

_CASTERS = ("wizard", "apprentice", "captain")
_NUMBERED = re.compile(r"(?: name)?(?: \d+| gc| in)?$")
_LABELLED = (*STATS, "level", "experience", "cost", "gold", "school", "items", "injuries", "vault", "base")
_NUMERIC = (*STATS, "level", "experience", "cost", "gold", "count")
_NUMBER = re.compile(
    r"""free|[+−-]?\d+(?:[,.' ]\d{3})?(?:[.,]00?)?(?:"|x| ?(?:gc|gp|g|pts|xp|gold))?(?:/[+-]?\d+| ?\([+-]?\d+\))?""",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"^(\d+)(?:\.0+)?$")
_LISTED = re.compile(r"(?:\([^()]*\)|[^,])+")
_SPELL_COLUMNS = ("spell", "casting", "chosen")
_SUMMARIES = ("total", "games", "remaining", "starting")
_BLANKS = ("", "-", "–", "—", "#N/A", "###")
_UNMARKED = ("", "no", "n", "0", "false")


def heading_of(cell: str) -> str:
    """What a column under this heading holds, or "" if that is unknown."""
    word = fold(cell)
    plain = _NUMBERED.sub("", word)
    return COLUMNS.get(word) or COLUMNS.get(plain) or (plain if plain in _CASTERS else "")


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row is the columns' headings.

    One such as "Wizard, Maud, School, Witch" is not: it has as many values as headings.
    """
    filled = [cell for cell in cells[:MAX_COLUMNS] if cell.strip()]
    headings = [heading for cell in filled if (heading := heading_of(cell))]
    telling = set(headings) - {*_CASTERS, "row"}
    numbers = any(re.fullmatch(r"[+-]?[\d.,]+", cell.strip()) for cell in filled)
    mostly = 2 * len(headings) > len(filled) or (len(telling) > 2 and {"name", "type"} <= telling)
    return len(telling) > 1 and mostly and not numbers


def read_grid(rows: Sequence[Line], reader: TypedReader, index: NameIndex) -> None:
    header: list[str] = []
    rows, last = _upright(rows), 0
    for place, row in enumerate(rows):
        if row.number > last + 1:
            reader.read("", row.number)
        last = row.number
        if is_header(row.cells):
            header = _columns(row, rows[place + 1 :], reader, index)
        elif header and row.filled and not _heads_a_list(row):
            _read_row(row, header, reader, index)
        else:
            header = [] if row.filled else header
            shown = " | ".join(row.filled)
            reader.read(" | ".join(map(_one_line, row.filled)), row.number, shown)


def _heads_a_list(row: Line) -> bool:
    """Whether a row is one such as "Spells" alone, below which the columns mean something else."""
    return len(row.filled) == 1 and LABELS.get(fold(row.filled[0])) in ("spells", "vault", "base")


def _upright(rows: Sequence[Line]) -> Sequence[Line]:
    """The rows with a figure to each, turned round if the sheet gives each figure a column."""
    wide = [row for row in rows if len(row.filled) > 2 and heading_of(row.cell(0)) and not is_header(row.cells)]
    if not {"name", "type"} <= {heading_of(row.cell(0)) for row in wide}:
        return rows
    part = [row for row in rows if wide[0].number <= row.number <= wide[-1].number and row.filled]
    columns = zip_longest(*(row.cells for row in part), fillvalue="")
    turned = [Line(part[0].number, list(cells)) for cells in columns]
    return sorted([*(row for row in rows if row not in part), *turned], key=lambda row: row.number)


def _columns(row: Line, below: Sequence[Line], reader: TypedReader, index: NameIndex) -> list[str]:
    header = [heading_of(cell) for cell in row.cells[:MAX_COLUMNS]]
    body = list(below[: next((place for place, each in enumerate(below) if is_header(each.cells)), None)])
    for column, heading in enumerate(header):
        values = [value for each in body if (value := each.cell(column)) not in _BLANKS]
        if heading == "name" and "spell" not in header and _mostly(values, ("spell",), index):
            header[column] = "spell"
        elif heading in ("name", "") and "type" not in header and _mostly(values, FIGURES, index):
            header[column] = "type"
        elif heading == "type" and "name" not in header and header.count("type") > 1:
            header[column] = "type" if _mostly(values, FIGURES, index) else "name"
        elif not heading and not row.cell(column) and values and all(fold(value) == "x" for value in values):
            header[column] = "chosen"
        elif not heading and values and row.cell(column):
            header[column] = "reference"
            reader.description.leave_out(row.cell(column), row.number, "column")
    if "spell" in header and not {"name", *STATS, *_CASTERS} & set(header):
        # Beside spells, a type or a school is the spell's own.
        kinds = [column for column, each in enumerate(header) if each == "type"]
        beside = any(_mostly([each.cell(column) for each in body], FIGURES, index) for column in kinds)
        header = [each if beside or each not in ("type", "notes") else "reference" for each in header]
    return header


def _mostly(values: Sequence[str], kinds: Sequence[str], index: NameIndex) -> bool:
    sample = [value for value in values if value][:10]
    return 2 * sum(bool(index.exact(value[:100], kinds)) for value in sample) > len(sample)


def _is_label(cell: str) -> bool:
    word = fold(cell)
    return bool(word in LABELS or word in FILLERS or heading_of(word) or word.startswith(_SUMMARIES))


def _read_row(row: Line, header: Sequence[str], reader: TypedReader, index: NameIndex) -> None:
    """Reads a row: its spell, if the sheet has a column of those, and whatever else it holds."""
    cells = [
        (each, _one_line(cell)) for each, cell in zip_longest(header, row.stripped, fillvalue="") if cell not in _BLANKS
    ]
    values, shown = dict(reversed(cells)), " | ".join(row.filled)
    spell, unchosen = values.get("spell", ""), "chosen" in header and fold(values.get("chosen", "")) in _UNMARKED
    if (
        spell
        and not index.exact(spell, ("spell",))
        and (_is_label(spell) or ":" in spell or reader.finds_figure(spell))
    ):
        reader.read(" | ".join(cell for _, cell in cells), row.number, shown)
        return
    if all(cell in ("0", "+0") or (heading == "row" and cell.isdecimal()) for heading, cell in cells):
        return  # A row that is still to be filled in, with its formulas' results.
    if spell:
        own = (*_SPELL_COLUMNS, "reference", "row", *(() if "type" in header else ("school",)))
        _read_figure(
            [(heading, cell) for heading, cell in cells if heading not in own], row.number, shown, reader, index
        )
    elif not (unchosen and reader.finds_figure(values.get("type", ""))):
        _read_figure(
            [(heading, cell) for heading, cell in cells if heading != "chosen"], row.number, shown, reader, index
        )
    if spell and not unchosen:
        numbers = "".join(f" ({cell})" for heading, cell in cells if heading == "casting")
        section, reader.section = reader.section, "spells"
        reader.read(spell + numbers, row.number, shown)
        reader.section = section


def _read_figure(cells: list[tuple[str, str]], number: int, shown: str, reader: TypedReader, index: NameIndex) -> None:
    """Reads a figure, or else a line such as "School, Witch" or "Total, 175" that stands below the figures' rows."""
    values = dict(reversed(cells))
    kind, name = values.get("type", ""), values.get("name", "")
    if caster := next((each for each in _CASTERS if each in values), None):
        kind, name = caster, values[caster]
    is_typed = not caster and reader.finds_figure(kind)
    first = cells[0][1] if cells else ""
    if fold(first) in ("total", "totals") and "cost" in values and cells[0][0] != "cost":
        # The other columns' sums mean nothing.
        cells = [("", f"Total: {values['cost']}")]
    is_line = len(cells) == 1 or _is_label(first) or _is_label(kind) or (kind.isdecimal() and index.exact(first))
    if cells and not is_typed and is_line:
        reader.read(" | ".join(cell for _, cell in cells), number, shown)
        return
    if "items" in values and not (kind or name):
        # A table of items is the vault's, or that of the figure above it, as its own heading says.
        reader.read(f"{values.get('count', '')} {values['items']}".strip(), number, shown)
        cells = [each for each in cells if each != ("items", values["items"]) and each[0] != "cost"]
    odd = [(heading, cell) for heading, cell in cells if heading in _NUMERIC and not _NUMBER.fullmatch(cell)]
    if not is_typed and index.find(kind, ("school",)):
        kind, cells = "Wizard", [("school", kind), *cells]
    elif kind and not (is_typed or caster):
        reader.skip_figure(shown, number)
        return
    for heading, cell in odd:
        if STATES.get(fold(cell)) != "nobody":
            reader.description.leave_out(f"{heading.title()}: {cell}", number)
    cells = [(each, _without_remarks(cell, number, reader, index) if each == "notes" else cell) for each, cell in cells]
    details = [_detail(*each) for each in cells if each[0] not in ("type", "name") and each not in odd]
    # With an x, counts that happen to run 1, 2, 3 are not taken for numbering.
    count = "" if any(heading == "count" for heading, _ in odd) else _WHOLE.sub(r"\1x", values.get("count", ""))
    # A name with no type belongs to the heading above it, such as Wizard.
    quoted = '"{}"'.format(name.replace('"', '""')) if name else ""
    lead = ": ".join(filter(None, (f"{count} {kind}".strip() if kind else "", quoted)))
    if line := " | ".join(filter(None, (lead, *details))):
        reader.read(line, number, shown)


def _without_remarks(notes: str, number: int, reader: TypedReader, index: NameIndex) -> str:
    """A Notes cell without its remarks, which are listed. People put items and states there among them."""
    kept, remarks = list[str](), list[str]()
    for part in map(str.strip, _LISTED.findall(notes[:MAX_LINE])):
        phrases = phrases_of(part, index)
        wordy = any(each.sort in (Sort.TEXT, Sort.PROSE, Sort.REMARK) for each in phrases[:1])
        is_remark = (wordy and not index.find(phrases[0].text, ITEMS)) or any(
            each.is_one_of("soldier") for each in phrases
        )
        (remarks if is_remark else kept).append(part)
    if remarks:
        reader.description.leave_out(", ".join(remarks), number, "unheld")
    return ", ".join(kept)


def _detail(heading: str, cell: str) -> str:
    if heading in ("reference", "row", "count", *_CASTERS):
        return ""
    return f"{heading.title()}: {cell}" if heading in _LABELLED else cell


def _one_line(cell: str) -> str:
    return re.sub(r"\s*[\n;]\s*", ", ", re.sub(" +", " ", cell))

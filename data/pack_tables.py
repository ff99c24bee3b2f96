"""A pack's `[[table]]`, which adds a roll table or takes the place of some of a table's rows."""

from typing import Any

from data.table_files import written_row
from rules.core.content.entries import Entry
from rules.core.content.faults import Fault, validate
from rules.core.tables.table import RollTable, Row

_BESIDE_THE_NAME = ("rows", "dice", "note", "aliases")


def with_table_in_profile(fields: dict[str, Any]) -> dict[str, Any]:
    """A table may be written as the game's own are, with no `profile.` before its rows."""
    moved = {key: fields[key] for key in _BESIDE_THE_NAME if key in fields}
    if not moved or not isinstance(profile := fields.get("profile", {}), dict):
        return fields
    return {key: value for key, value in fields.items() if key not in moved} | {"profile": profile | moved}


def table_profile(name: str, typed: dict[str, Any], old: Entry | None, game_id: str | None) -> dict[str, Any]:
    """The whole table. Unless the dice change, totals that the typed rows leave out keep their rows."""
    before = old.profile if old else {}
    fields = {"game": game_id, **before, **typed, "name": name}
    if isinstance(rows := typed.get("rows"), list):
        own = [_row(place, row) for place, row in enumerate(rows)]
        kept = RollTable.model_validate(before).rows if old and fields["dice"] == before["dice"] else ()
        fields["rows"] = sorted([*own, *(part for row in kept for part in _left_of(row, own))], key=lambda row: row.low)
    table = validate(RollTable, fields)
    if not table.repeats:
        raise Fault(("repeats",), "a pack's table cannot be drawn from without repeats; add that one with /table add")
    return table.model_dump(mode="json", exclude_defaults=True)


def _row(place: int, written: object) -> Row:
    try:
        row = written_row(written) if isinstance(written, list) else validate(Row, written)
    except Fault as fault:
        raise Fault(("rows", place, *fault.path), fault.problem) from fault
    except ValueError as error:
        raise Fault(("rows", place), str(error)[:200]) from error
    if row.low > row.high:
        raise Fault(("rows", place), "its lowest roll must come first")
    return row


def _left_of(row: Row, others: list[Row]) -> list[Row]:
    """The stretches of a row that no other covers."""
    spans = [(row.low, row.high)]
    for other in others:
        halves = (((low, min(high, other.low - 1)), (max(low, other.high + 1), high)) for low, high in spans)
        spans = [(low, high) for pair in halves for low, high in pair if low <= high]
    return [row.model_copy(update={"low": low, "high": high}) for low, high in spans]

"""What a reader left out of a file, or settled on its author's behalf. Each is worded as refusals are."""

from dataclasses import field

from rules.core.model.refusals import Reason, Refusal


class TableNote(Refusal):
    pass


class Remark(TableNote):
    """A note about a table that was read. Its `name` is filled in once that is settled."""

    name: str = field(default="", kw_only=True)


class SkippedText(TableNote):
    """Lines that belong to no table."""

    lines: tuple[int, ...]
    example: str


class SkippedPart(TableNote):
    """A part of a file that was left out.

    `kind` is "table" or "list", if not for rolling on; "hidden", for a sheet; or "field" or "line", in JSON.
    """

    kind: str
    name: str
    line: int = 0


class SkippedFaultyTable(TableNote):
    name: str
    reason: Reason


class RepeatsTotals(Remark):
    """Foundry rolls again on these totals, which have no row. `dice` gives the same chances."""

    count: int
    written: str
    dice: str


class RowsShareTotals(Remark):
    total: int


class RowsNeedModifier(Remark):
    count: int
    dice: str


class FormulaChanged(Remark):
    written: str
    dice: str


class BlankRows(Remark):
    count: int


class UnreachableRows(Remark):
    count: int
    example: str


class DrawnRowsReturned(Remark):
    count: int


class TwoWayTable(Remark):
    row_dice: str
    column_dice: str


class DiceWorkedOut(Remark):
    """A table's dice were worked out from its ranges, which fit no die that people own."""

    dice: str


class KeepsHighest(Remark):
    written: str
    dice: str

"""Fitting a message's controls to a phone: short labels as buttons, and the others in one select."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.service.common.controls import Control
from bot.service.common.messages import in_rows
from renderers.actions import DETAIL, WARNING
from renderers.markdown import clip

MAX_LABEL = 38
_MAX_ROWS = 5
_MAX_LISTED = 25


class Row(NamedTuple):
    controls: Sequence[Control]
    is_select: bool = False


def arranged(rows: Sequence[Sequence[Control]]) -> list[Row]:
    """The rows to show. The first control stays a button, and the last row stays, since it leads to everything else."""
    first = next((control for row in rows for control in row), None)
    seen: set[str] = set()
    before: list[list[Control]] = []
    after: list[list[Control]] = []
    listed: list[Control] = []
    for row in rows:
        kept, count = [], len(listed)
        for control in row:
            if control.id in seen:
                continue
            seen.add(control.id)
            long = len(control.label) > MAX_LABEL
            if control.listed or (long and (control is not first or _loses_by_shortening(control.label))):
                listed.append(control)
            if not control.listed and (control is first or not long):
                kept.append(replace(control, label=shortened(control.label)))
        after += [kept] if kept else []
        if len(listed) > count:
            before, after = [*before, *after], []
    if len(before) + len(after) + bool(listed) > _MAX_ROWS:
        *most, last = [*before, *after]
        packed = in_rows([control for row in most for control in row])
        room = _MAX_ROWS - 1 - bool(listed or len(packed) >= _MAX_ROWS)
        before, after, listed = packed[:room], [last], [*(each for row in packed[room:] for each in row), *listed]
    select = [Row(listed[:_MAX_LISTED], is_select=True)] if listed else []
    return [*map(Row, before), *select, *map(Row, after)]


def _loses_by_shortening(label: str) -> bool:
    return label.startswith(WARNING) or len(label.partition(DETAIL)[0]) > MAX_LABEL


def shortened(label: str) -> str:
    """A label that fits a button. It gives up its other details, and then its figure's name, before its chance."""
    name, *details = label.split(DETAIL)
    chances = [detail for detail in details if detail.endswith("%")]
    ways = [(name, *details), (name, *chances)]
    if chances and not name.startswith(WARNING):
        ways.append((name.partition(": ")[2] or name, *chances))
    shorter = map(DETAIL.join, ways)
    return next((each for each in shorter if len(each) <= MAX_LABEL), clip(name, MAX_LABEL))

"""Finding the few terrain pieces that are near a point, by a coarse grid."""

from collections.abc import Sequence

from rules.core.geometry.survey import Prism

_CELL = 2.0


class Cells:
    """The pieces that come within `margin` of each cell. Many are kept at once, so cells that agree share a tuple."""

    def __init__(self, prisms: Sequence[Prism], margin: float, width: float, depth: float) -> None:
        self._margin = margin
        self._columns, self._rows = (int(side // _CELL) + 1 for side in (width, depth))
        cells: list[tuple[Prism, ...]] = [()] * (self._columns * self._rows)
        for prism in prisms:
            for row in _span(prism.north - margin, prism.south + margin, self._rows):
                for column in _span(prism.west - margin, prism.east + margin, self._columns):
                    cells[row * self._columns + column] += (prism,)
        shared: dict[tuple[Prism, ...], tuple[Prism, ...]] = {}
        self._cells = [shared.setdefault(cell, cell) for cell in cells]

    def any_near(self, x: float, y: float) -> bool:
        """Whether a piece is within the margin. A point off the board is looked up in the nearest cell."""
        column, row = int(x // _CELL), int(y // _CELL)
        if not (0 <= column < self._columns and 0 <= row < self._rows):
            column, row = min(max(column, 0), self._columns - 1), min(max(row, 0), self._rows - 1)
        for prism in self._cells[row * self._columns + column]:  # noqa: SIM110 (a generator would double its cost)
            if prism.near(x, y, self._margin):
                return True
        return False


def _span(low: float, high: float, count: int) -> range:
    first, last = (min(max(int(end // _CELL), 0), count - 1) for end in (low, high))
    return range(first, last + 1)

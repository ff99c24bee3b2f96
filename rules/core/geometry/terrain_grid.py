"""Finding the few terrain pieces that are near a point, by a coarse grid."""

from collections.abc import Sequence

from rules.core.geometry.prism import Prism

_CELL = 2.0


class TerrainGrid:
    """The pieces that come within `margin` of each cell, worked out as the cell is first asked about."""

    def __init__(self, prisms: Sequence[Prism], margin: float) -> None:
        self._prisms, self._margin = prisms, margin
        self._cells: dict[complex, tuple[Prism, ...]] = {}

    def in_cell(self, x: float, y: float) -> tuple[Prism, ...]:
        """At least those that are within the margin of the point."""
        cell = x // _CELL + y // _CELL * 1j
        if (prisms := self._cells.get(cell)) is None:
            prisms = self._cells[cell] = self._touching(cell * _CELL)
        return prisms

    def first_near(self, x: float, y: float) -> Prism | None:
        """The first piece that is within the margin."""
        for prism in self.in_cell(x, y):
            if prism.near(x, y, self._margin):
                return prism
        return None

    def _touching(self, corner: complex) -> tuple[Prism, ...]:
        west, north = corner.real - self._margin, corner.imag - self._margin
        east, south = corner.real + _CELL + self._margin, corner.imag + _CELL + self._margin
        return tuple(
            [
                prism
                for prism in self._prisms
                if prism.west <= east and prism.east >= west and prism.north <= south and prism.south >= north
            ]
        )

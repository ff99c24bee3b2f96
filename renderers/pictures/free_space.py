"""Finding free space for labels."""

from collections.abc import Iterable

from rules.core.geometry.space import Point

_CELL = 3


class FreeSpace:
    """Which parts of a picture are taken, as a row of bits for each few rows of pixels."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._rows = [0] * (size[1] // _CELL + 1)

    def take(self, centre: Point, size: Point) -> None:
        rows, bits = self._cells(centre, size)
        for row in rows:
            self._rows[row] |= bits

    def claim(self, size: Point, centres: Iterable[Point]) -> Point | None:
        """Takes the first of `centres` at which a box is free, once moved wholly inside the picture."""
        (width, height), across, down = self._size, size[0] / 2, size[1] / 2
        for x, y in centres:
            centre = min(max(x, across), width - across), min(max(y, down), height - down)
            rows, bits = self._cells(centre, size)
            if not any(self._rows[row] & bits for row in rows):
                self.take(centre, size)
                return centre
        return None

    def _cells(self, centre: Point, size: Point) -> tuple[range, int]:
        (left, right), (top, bottom) = _span(centre[0], size[0]), _span(centre[1], size[1])
        return range(top, min(bottom, len(self._rows))), (1 << right) - (1 << left)


def _span(middle: float, length: float) -> tuple[int, int]:
    return max(0, round((middle - length / 2) / _CELL)), max(0, round((middle + length / 2) / _CELL))

"""A bound on how many requests of one kind the bot has in hand."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.service.common.notices import TooBusy


class Capacity:
    def __init__(self) -> None:
        self._in_hand = 0

    @contextmanager
    def place(self, most: int) -> Iterator[None]:
        """Holds a place through the block, or refuses if `most` are taken."""
        if self._in_hand >= most:
            raise TooBusy
        self._in_hand += 1
        try:
            yield
        finally:
            self._in_hand -= 1

"""Line numbers for parsers that keep none."""

import json

from data.tables.faults import QUOTED

_LOOK_AHEAD = 20_000


class SourceLines:
    def __init__(self, source: str, first: int = 1) -> None:
        self._source = source
        self._position = 0
        self._line = first

    def next_holding(self, text: str) -> int:
        """The line that next holds some text, as written or escaped, after the last that was found."""
        for spelling in (f'"{text[:QUOTED]}', json.dumps(text[:QUOTED])[:-1], text[:QUOTED]):
            if (found := self._source.find(spelling, self._position, self._position + _LOOK_AHEAD)) >= 0:
                self._line += self._source.count("\n", self._position, found + 1)
                self._position = found + 1
                break
        return self._line

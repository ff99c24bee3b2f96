import json
from typing import NamedTuple


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def complaint(self):
        """The one line that bad input must give."""
        assert self.status == 2, self
        (line,) = self.err.splitlines()
        return line

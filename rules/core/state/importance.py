"""How much an event matters to somebody who reads only the day's post."""

from enum import IntEnum


class Importance(IntEnum):
    """A report tells the most important events first. From `NOTICE` up, none is ever left out."""

    WORKING = 0
    """A roll or a detail, whose result another event gives."""
    ROUTINE = 1
    """Counted, not told."""
    NOTICE = 2
    """Told in full and in its order, like a briefing or a GM's edit."""
    ORDER = 3
    """An order that was not carried out as it was written."""
    ARRIVAL = 4
    FIGHT = 5
    HARM = 6
    SPELL = 7
    CONTROL = 8
    """A figure changes sides, or is held or let go."""
    FALL = 9
    OBJECTIVE = 10

    @property
    def matters(self) -> bool:
        return self >= Importance.NOTICE

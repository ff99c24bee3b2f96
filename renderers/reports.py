"""Fitting what happened, and what happens next, into one message."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from renderers.markdown import Markdown, clip
from renderers.text import Wording
from rules.core.state.events import Event, Moved

log = logging.getLogger(__name__)


class EventAtStep(NamedTuple):
    step: int
    event: Event


@dataclass(frozen=True)
class Line:
    text: str
    minor: bool = False


def event_lines(words: Wording, events: Sequence[Event]) -> list[Line]:
    """Events as lines. One event that cannot be worded must not silence the rest."""
    lines = []
    for event in _joined_up(events):
        try:
            text = words.event(event)
        except Exception:
            log.exception("No wording for %s", event.tag)
            text = words.say("unworded_event", event.kind)
        if text:
            lines.append(Line(text, not event.importance.matters))
    return lines


def fit(words: Wording, lines: Sequence[Line], room: int) -> tuple[Markdown, bool]:
    """As many lines as there is room for, and whether any were left out.

    Routine lines go first, the earliest first. Then lines go from the middle, so that the player's own action and
    the latest news both stay.
    """
    kept = list(lines)
    if _length(kept) <= room:
        return _joined(kept), False
    room -= len(words.say("lines_left_out", len(lines) + 1)) + 1
    while _length(kept) > room and any(line.minor for line in kept):
        kept.remove(next(line for line in kept if line.minor))
    cut = len(kept)
    while _length(kept) > room and len(kept) > 1:
        cut = len(kept) // 3
        del kept[cut]
    kept = [Line(clip(line.text, max(room, 1))) for line in kept]
    kept.insert(cut, Line(words.say("lines_left_out", len(lines) - len(kept))))
    return _joined(kept), True


def _joined_up(events: Sequence[Event]) -> list[Event]:
    """The events with two moves in a row by one piece joined into one."""
    joined: list[Event] = []
    for event in events:
        last = joined[-1] if joined else None
        if type(event) is Moved and type(last) is Moved and (last.piece.id, last.how) == (event.piece.id, event.how):
            joined[-1] = event.model_copy(update={"path": last.path.then(event.path)})
        else:
            joined.append(event)
    return joined


def _length(lines: Sequence[Line]) -> int:
    return sum(len(line.text) + 1 for line in lines)


def _joined(lines: Sequence[Line]) -> Markdown:
    return Markdown("\n".join(line.text for line in lines))

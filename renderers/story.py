"""A run of events as a story: what matters, in order of importance, and a count of the rest.

The macro `story_<kind>(e, beat)` words an event in the past tense, with no dice. One that has none is told as the log
tells it, on a line of its own.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from renderers.markdown import Markdown, plain
from renderers.reports import EventAtStep, event_lines
from renderers.text import Wording
from rules.core.state.events import Attack, Event
from rules.core.state.importance import Importance
from rules.core.state.pieces import Ref

_LONGEST_PARAGRAPH = 450

log = logging.getLogger(__name__)


@dataclass
class Beat:
    """An event with what led to it and what came of it."""

    step: int
    event: Event
    before: Sequence[Event] = ()
    after: Sequence[Event] = ()
    """The rest of its step."""
    thread: list["Beat"] = field(default_factory=list)
    """The beats that are told as one with it, itself included."""

    @property
    def cause(self) -> Event | None:
        return next((event for event in reversed(self.before) if event.causes), None)

    def culprit(self, victim: Ref) -> Ref | None:
        """Who did this to a figure: the other party to the latest cause that bears on it."""
        for cause in (event for event in reversed(self.before) if event.causes):
            others = [ref for ref in cause.refs() if ref.id != victim.id]
            # A spell or a blast need not name all that it harms, but an attack does.
            reaches = len(others) < len(cause.refs()) or (cause is self.cause and not isinstance(cause, Attack))
            if reaches and others and others[0].side:
                return others[0]
        return None

    def led_to(self, *kinds: str) -> list[Event]:
        results = takewhile(lambda event: event.kind != self.event.kind, self.after)
        return [event for event in results if event.kind in kinds]


def story(
    words: Wording,
    events: Sequence[EventAtStep],
    named: Callable[[str, int], str],
    least: Importance = Importance.ROUTINE,
) -> list[str]:
    """The story's lines. `named` names the seats in some text as they were held at a step."""
    beats = [beat for beat in _beats(events) if beat.event.importance >= least]
    told = _threaded(beat for beat in beats if beat.event.importance.matters)
    # Notices that come first say why there is a post at all, such as a briefing or a missed deadline.
    opening = next((at for at, beat in enumerate(told) if beat.event.importance > Importance.NOTICE), len(told))
    ranked = [*told[:opening], *sorted(told[opening:], key=lambda beat: -beat.event.importance)]
    lines = []
    for (importance, storied), run in groupby(ranked, lambda beat: (beat.event.importance, _is_storied(words, beat))):
        sentences = [named(text, beat.step) for beat in run if (text := _sentence(words, beat))]
        lines += _paragraphs(words.say("story_mark", importance.name.lower()), sentences) if storied else sentences
    routine = Counter(beat.event.counted_as for beat in beats if beat.event.importance is Importance.ROUTINE)
    if routine:
        counts = [words.say(f"count_{what}", count) for what, count in routine.most_common()]
        lines.append(words.say("story_rest", counts, bool(lines)))
    return lines


def caption(words: Wording, events: Sequence[Event]) -> str:
    """The gist of one step in a plain sentence, or nothing if it has none."""
    beats = [beat for beat in _beats([EventAtStep(0, event) for event in events]) if beat.event.importance]
    lead = max(beats, key=lambda beat: (beat.event.importance, beat.event.causes), default=None)
    if lead is None:
        return ""
    lead.thread = [lead]
    return plain(_sentence(words, lead)).partition("\n")[0]


def _beats(events: Sequence[EventAtStep]) -> list[Beat]:
    beats: list[Beat] = []
    for step, same_step in groupby(events, lambda each: each.step):
        told = [event for _, event in same_step]
        beats += [Beat(step, event, told[:at], told[at + 1 :]) for at, event in enumerate(told)]
    return beats


def _threaded(beats: Iterable[Beat]) -> list[Beat]:
    """One beat for each thread: the last of its most important."""
    threads: dict[object, list[Beat]] = {}
    for at, beat in enumerate(beats):
        threads.setdefault(beat.event.thread or at, []).append(beat)
    leads = []
    for thread in threads.values():
        leads.append(max(reversed(thread), key=lambda beat: beat.event.importance))
        leads[-1].thread = thread
    return sorted(leads, key=lambda beat: beat.step)


def _is_storied(words: Wording, beat: Beat) -> bool:
    return words.can_say(f"story_{beat.event.kind}")


def _sentence(words: Wording, beat: Beat) -> str:
    if _is_storied(words, beat):
        try:
            return Markdown(" ".join(words.say(f"story_{beat.event.kind}", beat.event, beat).splitlines()))
        except Exception:
            log.exception("No story for %s", beat.event.tag)
    return Markdown("\n".join(line.text for line in event_lines(words, [each.event for each in beat.thread])))


def _paragraphs(mark: str, sentences: list[str]) -> list[str]:
    paragraphs: list[str] = []
    for sentence in dict.fromkeys(sentences):
        if paragraphs and len(paragraphs[-1]) + len(sentence) < _LONGEST_PARAGRAPH:
            paragraphs[-1] += f" {sentence}"
        else:
            paragraphs.append(f"{mark} {sentence}".lstrip())
    return paragraphs

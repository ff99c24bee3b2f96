"""Giving each table in a file a name of its own, and pointing links at those names."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence

from data.tables.draft import Draft, DraftRow
from data.text import tidy
from rules.core.model.names import MAX_NAME, fold

UNNAMED = "Table"

# Tidy text has no control characters, so nobody's own words can look like this.
_PENDING = re.compile("\x01([^\x01\x02\x03]*)\x02([^\x01\x02\x03]*)\x03")
_WHOLE_LINK = re.compile(rf"\[\[{_PENDING.pattern}[^\]]*\]\]")
_MARKS = re.compile("[\x01-\x03]")
_SQUARE_TO_ROUND = str.maketrans("[]", "()")


def pending_link(anchor: str, otherwise: str, times: str = "1") -> str:
    """A link to the table in this file that has `anchor`, whatever it comes to be called, or else to `otherwise`."""
    return f"[[\x01{anchor}\x02{otherwise}\x03{'' if times == '1' else f' x{{{times}}}'}]]"


def linkable(name: str) -> str:
    """A name that fits the limit and can stand in a link."""
    name = name.translate(_SQUARE_TO_ROUND)
    return textwrap.shorten(name, MAX_NAME, placeholder="…").strip("…") or " ".join(name.split())[:MAX_NAME].strip()


def name_tables(drafts: Sequence[Draft], stem: str) -> None:
    """Gives each draft a name of its own.

    `stem` is the file's name. Tables under one title are told apart by their columns, sections or numbers.
    """
    titles = Counter(fold(draft.name) for draft in drafts)
    subjects = Counter(fold(draft.subject) for draft in drafts) + titles
    sections = Counter((draft.section, draft.name) for draft in drafts)
    taken: set[str] = set()
    for draft in drafts:
        if len(drafts) == 1:
            wanted = [draft.name, stem, draft.subject]
        elif titles[fold(draft.name)] > 1 and fold(draft.name):
            own = draft.subject if subjects[fold(draft.subject)] == 1 else ""
            in_section = sections[draft.section, draft.name] == 1 and draft.section
            wider = f"{in_section}: {draft.name}" if in_section else f"{draft.name}: {draft.subject}"
            is_wider = in_section or fold(draft.subject) not in ("", fold(draft.name))
            wanted = [own, words_of(draft.anchor), linkable(wider) if is_wider else draft.name]
        else:
            wanted = [draft.name, draft.subject, words_of(draft.anchor), stem]
        draft.name = first = next(filter(fold, wanted), UNNAMED)
        number = 1
        while fold(draft.name) in taken:
            number += 1
            draft.name = f"{first[: MAX_NAME - 5].strip()} {number}"
        taken.add(fold(draft.name))


def resolve_links(drafts: Sequence[Draft]) -> None:
    anchored = {draft.anchor: draft for draft in drafts if draft.anchor}

    def resolved(text: str, origin: Draft) -> str:
        def name(link: re.Match[str]) -> str:
            target = anchored.get(link[1])
            return "again" if target is origin else target.name if target else linkable(link[2])

        # Tidying takes out the marks of any link that was cut in two.
        return tidy(_PENDING.sub(name, text)).strip()

    for draft in drafts:
        draft.rows = [
            DraftRow(line, resolved(text, draft), resolved(detail, draft), roll and unlinked(roll), unlinked(weight))
            for line, text, detail, roll, weight in draft.rows
        ]


def unlinked(text: str) -> str:
    """Text without its links, for a title or a note, where a link cannot be followed."""
    return _MARKS.sub("", _WHOLE_LINK.sub("", text))


def words_of(anchor: str) -> str:
    """An anchor in words: `city-events` and `CityEvents` as "City events" and "City Events".

    An id that a program made up gives none.
    """
    if not re.fullmatch(r"[^\W\d]+(?:-[^\W\d]+)*", anchor):
        return ""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", anchor[:MAX_NAME]).strip()
    return linkable(words[:1].upper() + words[1:])

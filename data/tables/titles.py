"""What the lines above a table give it: a name, dice and a note."""

import re
from collections.abc import Sequence

from data.tables.blocks import Numbered
from data.tables.draft import MAX_NOTE, NO_REPEATS, Draft, loose_text
from data.tables.headings import dice_in, name_in
from data.tables.naming import linkable, unlinked
from rules.core.model.names import MAX_NAME

_STARTS_WITH_DICE = re.compile(r"\d?d\d+\b", re.IGNORECASE)
_NAMES_DICE = re.compile(r"^\d?d\d+ [^.]*$|[(\[]\d?d\d+\b[^()]*[)\]]:?$", re.IGNORECASE)
_SAYS_TO_ROLL = re.compile(r"\W*(?:roll|throw)\b.{0,30}", re.IGNORECASE)


def with_titles(drafts: list[Draft], above: Sequence[Numbered]) -> list[Draft]:
    """The drafts, which stand side by side under these lines, and after them whatever of the lines went unused."""
    if not drafts:
        return [loose_text(above)]
    lines = [(number, unlinked(text)) for number, text in above if text]
    start = _title_index(lines)
    unused, lines = lines[:start], lines[start:]
    title_line, title = lines.pop(0) if lines and _is_title(lines[0][1]) else (0, "")
    texts = [text for _, text in lines]
    # A paragraph may speak of other dice, such as a monster's damage, so its dice count only if they fit the rows.
    orders = [*(text for text in texts[-1:] if _STARTS_WITH_DICE.match(text) and _is_title(text)), title]
    orders += [text for text in texts if not name_in(text) or _SAYS_TO_ROLL.fullmatch(text)]
    noted = [(number, text) for number, text in lines if name_in(text)]
    while len(noted) > 1 and sum(len(text) + 1 for _, text in noted) > MAX_NOTE:
        unused += noted[: len(noted) // 2]
        del noted[: len(noted) // 2]
    name = name_in(NO_REPEATS.sub("", title))
    for draft in drafts:
        draft.name = linkable(f"{name}: {draft.variant}") if name and draft.variant else name
        draft.title_line = title_line
        draft.note = " ".join(text for _, text in noted)
        draft.repeats = not NO_REPEATS.search(title)
        draft.dice = draft.dice or (next(filter(None, map(dice_in, orders)), "") if len(drafts) == 1 else "")
        draft.hinted_dice = list(filter(None, map(dice_in, [title, *texts])))
    return [*drafts, loose_text(unused)]


def _title_index(lines: list[Numbered]) -> int:
    """Which of the lines is the title.

    A short line that names dice, just above the rows, says more than the page's heading or its first line.
    """
    heading = max((index for index, (_, text) in enumerate(lines) if text.startswith("#")), default=None)
    for index in reversed(range(heading or 0, len(lines))[-3:]):
        number, text = lines[index]
        if len(text) <= MAX_NAME and name_in(text) and _NAMES_DICE.search(text) and not _SAYS_TO_ROLL.match(text):
            # Under a title, `d4 Feature` is the names of its columns.
            has_title = index and lines[index - 1][0] == number - 1 and _is_title(lines[index - 1][1])
            return index - 1 if has_title and _STARTS_WITH_DICE.match(text) else index
    if heading is None and len(lines) > 2 and not all(_is_title(text) for _, text in lines):
        last = lines[-1][1]
        return len(lines) - 1 if _is_title(last) and len(last) <= MAX_NAME and name_in(last) else 0
    return heading or 0


def _is_title(text: str) -> bool:
    is_sentence = text.endswith(".") and (text.count(" ") > 3 or text[0].islower())
    return text.startswith("#") or (len(text) <= 2 * MAX_NAME and not is_sentence)

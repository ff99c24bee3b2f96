"""Wording the entries that packs and scenarios add, whose own text is no proof of what they do."""

import re
from collections.abc import Iterator, Sequence

from data.describing.describer import Describer
from data.describing.folding import Folder
from data.describing.names import is_number, plain
from rules.core.content.entries import Content, Entry, Level
from rules.core.content.parts import PART

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def describer_for(game_id: str, content: Content, added: Sequence[Entry] = ()) -> Describer:
    """For rules that name the entries of some content, such as a scenario's."""
    known = {entry.id: entry.model_dump for entry in (*content.entries, *added)}
    doubted = {entry.id for entry in (*(each for each in content.of_kind(PART) if each.enforced), *added)}
    return Describer(game_id, known, doubted)


def with_wording(game_id: str, base: Content, entries: Sequence[Entry]) -> Iterator[Entry]:
    """Each entry with `enforced` filled in, and with that for its `text` too if it has none or an outdated one."""
    describer, folder = describer_for(game_id, base, entries), Folder(base, entries)
    latest = {entry.id: base[entry.id] for entry in entries if entry.id in base}
    for entry in entries:
        latest[entry.id] = _worded(entry, latest.get(entry.id), describer, folder)
        yield latest[entry.id]


def _worded(entry: Entry, old: Entry | None, describer: Describer, folder: Folder) -> Entry:
    if old and entry.by_hand == old.by_hand and old.level is Level.PROMPTED and entry.level is Level.AUTO:
        entry = entry.model_copy(update={"by_hand": ""})
    fields = folder.folded(entry)
    said, text = describer.entry(fields), entry.own_text
    if old and text == old.own_text:
        if said == describer.entry(folder.folded(old)) and not _is_outdated_by_numbers(entry, old):
            return entry.model_copy(update={"text": old.text, "enforced": old.enforced})
        # What the players must apply cannot be worded afresh, so it is kept: apart if that can be, or else in the text.
        by_hand = entry.by_hand or describer.by_hand_in(text)
        if entry.level is not Level.PROMPTED:
            text = ""
        elif by_hand:
            said, text = describer.entry(fields | {"by_hand": by_hand}), ""
            entry = entry.model_copy(update={"by_hand": by_hand})
    if text and not said and (entry.level in (Level.AUTO, Level.PROMPTED) or entry.kind == PART):
        said = describer.nothing
    return entry.model_copy(update={"text": text or said, "enforced": said})


def _is_outdated_by_numbers(entry: Entry, old: Entry) -> bool:
    """Whether its text gives a number of its profile that has since been changed."""
    changed = [value for key, value in old.profile.items() if is_number(value) and entry.profile.get(key) != value]
    return any(plain(value).lstrip("-") in _NUMBER.findall(old.own_text) for value in changed)

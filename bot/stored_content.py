"""Writing and opening the entries that are stored with a game, an export or a campaign."""

from collections.abc import Iterable

from bot.registry import family, game_for
from data.loader import load_content, released_entries
from rules.core.content.entries import Content, Entry
from rules.core.content.stored_format import StoredEntries, content_format, own_entries
from rules.core.model.formats import Format


def write_entries(game_id: str, entries: Iterable[Entry]) -> bytes:
    return StoredEntries(format=_format(game_id).current, entries=tuple(entries)).model_dump_json().encode()


def open_entries(game_id: str, document: bytes) -> tuple[Entry, ...]:
    if document.startswith(b"["):  # A game's content in format 1 was a bare list.
        document = b'{"entries":%s}' % document
    return _format(game_id).read(StoredEntries, document).entries


def write_content(game_id: str, content: Content) -> bytes:
    return write_entries(game_id, own_entries(content, load_content(family(game_id))))


def open_content(game_id: str, document: bytes) -> Content:
    """Today's built-in content, with the stored entries on top."""
    return with_entries(game_id, open_entries(game_id, document))


def with_entries(game_id: str, entries: Iterable[Entry]) -> Content:
    built_in, own = load_content(family(game_id)), list(entries)
    return built_in.plus(own) if own else built_in


def _format(game_id: str) -> Format:
    base = family(game_id)
    game = game_for(base)
    return content_format(load_content(base), released_entries(base), game.added_fields, game.old_rules)

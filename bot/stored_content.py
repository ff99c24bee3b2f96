"""Opening content that was stored, perhaps by an earlier release: a game's, an export's or a campaign's packs."""

from bot.registry import family, game_for
from data.loader import load_content, released_entries
from rules.core.content import Content
from rules.core.content_upgrade import upgraded


def up_to_date(game_id: str, stored: Content) -> Content:
    base = family(game_id)
    return upgraded(stored, load_content(base), released_entries(base), game_for(base).added_fields)


def open_content(game_id: str, document: bytes) -> Content:
    return up_to_date(game_id, Content.from_json(document))

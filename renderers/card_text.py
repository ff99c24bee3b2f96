"""What a card or a printed sheet says of an entry."""

from renderers.markdown import plain
from renderers.text import wording
from rules.core.content.entries import Entry


def card_text(entry: Entry) -> str:
    """Its text. A user's own comes after what is enforced, since a card may cut it short."""
    return plain(wording().say("card_text", entry)) if entry.own_text and entry.enforced else entry.text

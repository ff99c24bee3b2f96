"""A GM's private notes on a game or its campaign."""

from bot.service.common.controls import Control
from bot.service.common.messages import MAX_TEXT, Post
from bot.service.common.services import Services
from bot.service.games.session import Session
from bot.service.gm.notices import NoSuchNote
from bot.service.gm.speech import spoken
from bot.store import gm_notes
from renderers.paging import pages


async def change_notes(
    services: Services, session: Session, user_id: int, *, add: str, delete: int | None
) -> str | None:
    """Deletes the note with a number and adds another, both or neither. Returns the deleted note's text."""
    deleted = None
    async with services.database.transaction() as transaction:
        notes = await gm_notes.notes_at(transaction, session.record, user_id)
        if delete is not None:
            if not 1 <= delete <= len(notes):
                raise NoSuchNote(len(notes))
            await gm_notes.delete_note(transaction, notes[delete - 1])
            deleted = notes[delete - 1].text
        if add:
            await gm_notes.add_note(transaction, session.record, user_id, spoken(add))
    return deleted


async def page_of_notes(session: Session, user_id: int, wanted: int | None = None) -> Post:
    """The last page of their notes, unless another is wanted."""
    notes = await gm_notes.notes_at(session.database, session.record, user_id)
    written = pages((session.say("gm_note", number, note.text) for number, note in enumerate(notes, 1)), MAX_TEXT)
    if not written:
        return Post(session.say("no_gm_notes"))
    page = len(written) - 1 if wanted is None else min(wanted, len(written) - 1)
    turns = [
        Control(session.record.id, "notes", label, str(other))
        for label, other in (("Earlier", page - 1), ("Later", page + 1))
        if 0 <= other < len(written)
    ]
    return Post(written[page], rows=[turns] if turns else [])

"""A roster as a message: its cards, whether it can play, and what can be done with it next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.model.rosters import StoredRoster
from bot.registry import TITLES, game_for, presenter_for, wording_for
from bot.service.common.controls import Control, Emphasis
from bot.service.common.messages import MAX_TEXT, Post
from bot.service.common.render_queue import RenderQueue
from bot.service.rosters.notices import RosterLacksEntry
from bot.service.rosters.reading import Opened, missing_entries_refused
from bot.service.rosters.roster_service import RosterService
from bot.store import campaigns
from bot.store.database import Queries
from bot.store.rosters import channel_holding
from bot.store.uploads import load_uploads
from renderers.markdown import Markdown, clip, plain
from renderers.pictures.card import MAX_SHEET, draw_card, draw_sheet
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.model.names import find
from rules.core.rosters.roster import RosterNote

_MOST_SHEETS = 4
_MOST_WRITTEN = 900
_MOST_NOTES = 12


async def _whereabouts(database: Queries, kept: StoredRoster) -> Markdown:
    """Its game and campaign, and whatever has hold of it."""
    campaign = await campaigns.load_campaign(database, kept.campaign_id, kept.owner.guild_id)
    channel_id = await channel_holding(database, kept)
    return wording_for(kept.game).say("roster_whereabouts", kept, TITLES[kept.game], campaign, channel_id)


async def roster_lines(shelf: RosterService) -> list[Markdown]:
    """A line for each of a person's rosters, saying where it is."""
    say = wording().say
    return [say("roster_line", kept.name, await _whereabouts(shelf.database, kept)) for kept in await shelf.all()]


async def roster_post(
    shelf: RosterService, kept: StoredRoster, *, member: str = "", heading: str = "", buttons: bool = True
) -> Post:
    """`shelf` is the onlooker's. Only a roster's owner and its team get its buttons."""
    opened = await shelf.open(kept)
    uploads = await load_uploads(shelf.database, opened.roster.portraits.values())
    try:
        pictures = await shelf.services.service(RenderQueue).draw(
            partial(_pictures, opened, uploads, member), shelf.owner.user_id
        )
        written = "" if pictures else clip(opened.text(), _MOST_WRITTEN)
    except RosterLacksEntry:
        pictures, written = [], ""
    balances = opened.rules.balances(opened.roster)
    place = await _whereabouts(shelf.database, kept)
    text = wording_for(kept.game).say("roster_summary", kept, place, balances, opened.problems(), written)
    rows = [_controls(opened)] if buttons and any(each.id == kept.id for each in await shelf.all()) else []
    return Post("\n".join(filter(None, [heading, text])), pictures, [row for row in rows if row])


def with_notes(post: Post, game_id: str, notes: Sequence[RosterNote]) -> Post:
    """As many as a phone's screen and the message have room for. If that is not all, a file has them all."""
    words = wording_for(game_id)
    ordered = sorted(notes, key=lambda note: not note.lost)
    for shown in range(min(len(notes), _MOST_NOTES), -1, -1):
        text = f"{post.text}\n{words.say('roster_notes', ordered[:shown], len(notes) - shown)}".strip()
        if len(text) <= MAX_TEXT:
            break
    if shown == len(notes):
        return replace(post, text=text)
    listing = "\n".join(plain(words.say("roster_note_alone", note)) for note in ordered)
    file = Picture("notes.txt", listing.encode(errors="replace"), "Every note on how it was read")
    return replace(post, text=clip(text, MAX_TEXT), pictures=[*post.pictures, file])


def _pictures(opened: Opened, uploads: dict[str, bytes], member: str) -> list[Picture]:
    presenter, kept = presenter_for(opened.kept.game), opened.kept
    with missing_entries_refused():
        cards = presenter.roster_cards(opened.roster, opened.content, uploads)
    if member:
        return [draw_card(find(member, cards, lambda card: (card.title,)), presenter.theme)]
    sheets = [cards[first : first + MAX_SHEET] for first in range(0, len(cards), MAX_SHEET)]
    return [draw_sheet(kept.name, TITLES[kept.game], sheet, presenter.theme) for sheet in sheets[:_MOST_SHEETS]]


def _controls(opened: Opened) -> list[Control]:
    kept, controls = opened.kept, []
    if game_for(kept.game).workshop:
        label, emphasis = ("After the game", Emphasis.PRIMARY) if kept.sitting_due else ("Workshop", Emphasis.SECONDARY)
        controls.append(Control(0, "workshop", label, str(kept.id), emphasis=emphasis))
    if not opened.has_history and kept.held_by is None:
        controls.append(Control(0, "rewrite", "Edit as text", str(kept.id)))
    return controls

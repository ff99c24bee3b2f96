"""A roster as a message: its cards, whether it can play, and what can be done with it next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.model.rosters import StoredRoster
from bot.registry import TITLES, game_for, presenter_for, wording_for
from bot.service.common.controls import Control, Emphasis
from bot.service.common.messages import MAX_TEXT, Post
from bot.service.common.notices import DrawingTooFast
from bot.service.common.render_queue import RenderQueue
from bot.service.rosters.members import roles_of
from bot.service.rosters.notices import RosterLacksEntry
from bot.service.rosters.reading import OpenedRoster, missing_entries_refused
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


async def _whereabouts(database: Queries, stored: StoredRoster) -> Markdown:
    """A roster's game and campaign, and whatever holds it."""
    campaign = await campaigns.load_campaign(database, stored.campaign_id, stored.owner.guild_id)
    channel_id = await channel_holding(database, stored)
    return wording_for(stored.game).say("roster_whereabouts", stored, TITLES[stored.game], campaign, channel_id)


async def roster_lines(service: RosterService) -> list[Markdown]:
    """A line for each of a person's rosters, saying where it is."""
    say = wording().say
    return [
        say("roster_line", stored.name, await _whereabouts(service.database, stored)) for stored in await service.all()
    ]


async def roster_post(
    service: RosterService, stored: StoredRoster, *, member: str = "", heading: str = "", buttons: bool = True
) -> Post:
    """A roster as a message. `service` is the onlooker's. Only a roster's owner and its team get its buttons."""
    opened = await service.open(stored)
    uploads = await load_uploads(service.database, opened.roster.portraits.values())
    try:
        pictures = await _drawn(service, partial(_pictures, opened, uploads, member))
        written = "" if pictures else clip(opened.text(), _MOST_WRITTEN)
    except RosterLacksEntry:
        pictures, written = [], ""
    balances = opened.rules.balances(opened.roster)
    place = await _whereabouts(service.database, stored)
    text = wording_for(stored.game).say("roster_summary", stored, place, balances, opened.problems(), written)
    rows = [_controls(opened)] if buttons and any(each.id == stored.id for each in await service.all()) else []
    return Post("\n".join(filter(None, [heading, text])), pictures, [row for row in rows if row])


async def _drawn(service: RosterService, draw: Callable[[], list[Picture]]) -> list[Picture]:
    """A roster's pictures. Past a person's limit, one just changed has none, so that its news goes out."""
    try:
        return await service.services.service(RenderQueue).draw(draw, service.owner.user_id)
    except DrawingTooFast:
        if not service.services.changed_by_this_task:
            raise
        return []


def with_notes(post: Post, game_id: str, notes: Sequence[RosterNote]) -> Post:
    """A message with as many notes on a roster as a phone's screen and the message have room for.

    If that is not all, a file has them all.
    """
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


def _pictures(opened: OpenedRoster, uploads: dict[str, bytes], member: str) -> list[Picture]:
    presenter, stored = presenter_for(opened.stored.game), opened.stored
    with missing_entries_refused():
        cards = presenter.roster_cards(opened.roster, opened.content, uploads)
    if member:
        roles = roles_of(opened)
        card = find(member, cards, lambda card: tuple(filter(None, (card.title, roles.get(card.title)))))
        return [draw_card(card, presenter.theme)]
    sheets = [cards[first : first + MAX_SHEET] for first in range(0, len(cards), MAX_SHEET)]
    return [draw_sheet(stored.name, TITLES[stored.game], sheet, presenter.theme) for sheet in sheets[:_MOST_SHEETS]]


def _controls(opened: OpenedRoster) -> list[Control]:
    stored, controls = opened.stored, []
    if game_for(stored.game).workshop:
        label, emphasis = (
            ("After the game", Emphasis.PRIMARY) if stored.sitting_due else ("Workshop", Emphasis.SECONDARY)
        )
        controls.append(Control(0, "workshop", label, str(stored.id), emphasis=emphasis))
    if not opened.has_history and stored.held_by is None:
        controls.append(Control(0, "rewrite", "Edit as text", str(stored.id)))
    return controls

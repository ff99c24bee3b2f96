"""How every game command reaches its game: acknowledge, load, change, store, deliver."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

import discord

from bot.channels import kind_of_channel
from bot.model.game_record import Person
from bot.service.common import authority
from bot.service.common.confirming import require_current
from bot.service.common.controls import Control
from bot.service.common.messages import Post
from bot.service.common.work_queue import WorkQueue
from bot.service.delivery.outbox import Delivery, OutboxSender
from bot.service.games.game_service import GameService
from bot.service.games.session import Session
from bot.service.play import orders
from bot.service.reports.log_pages import private_news
from bot.service.reports.order_sheet import sheet_post
from bot.service.reports.posts import viewpoint_for
from bot.service.rosters.sitting_reports import sitting_report
from cogs.controls import buttons
from cogs.errors import explained
from cogs.messenger import DiscordMessenger
from cogs.names import DisplayNames
from cogs.outgoing import Outgoing
from cogs.replies import Interaction, dismiss, replace_tapped, reply, think
from renderers.reports import event_lines
from renderers.text import wording

_UNSENT = "unsent"

log = logging.getLogger(__name__)


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(id=user.id, name=user.display_name)


async def acknowledge(interaction: Interaction) -> None:
    """Acknowledges privately, so that a refusal can stay private.

    A report goes to the channel as a message of its own.
    """
    if interaction.response.is_done():
        return
    if interaction.message:
        await interaction.response.defer()
    else:
        await think(interaction, private=True)


@asynccontextmanager
async def looking(interaction: Interaction, control: Control | None = None) -> AsyncIterator[Session]:
    """The channel's game, or its last one, to read. It does not acknowledge, so a form or autocomplete can follow."""
    game_service = interaction.client.service(GameService)
    record_id = control.record_id if control else await game_service.find(interaction.channel_id, ended_too=True)
    session = await game_service.load(record_id, person_of(interaction.user))
    with session.wording_refusals():
        _admit(interaction, session, control)
        yield session


@asynccontextmanager
async def playing(
    interaction: Interaction,
    control: Control | None = None,
    *,
    ended_too: bool = False,
    answer: bool = True,
    once: bool = True,
) -> AsyncIterator[Session]:
    """The channel's game, to change.

    With `answer` off, the caller replies to the interaction itself. With `once` off, the change is harmless to
    repeat, and the interaction may go on to make another.
    """
    await acknowledge(interaction)
    game_service = interaction.client.service(GameService)
    record_id = control.record_id if control else await game_service.find(interaction.channel_id, ended_too=ended_too)
    async with interaction.client.service(WorkQueue).post(record_id):
        async with game_service.changing(
            record_id, person_of(interaction.user), interaction.id if once else None
        ) as session:
            _admit(interaction, session, control)
            yield session
        await publish(interaction, session, answer=answer)


async def publish(interaction: Interaction, session: Session, *, answer: bool = True) -> None:
    """Send what a stored post owes the channel, and tell its author anything that was for them alone."""
    if session.record.channel_id is None:
        await show_all(interaction, await sitting_report(session))
        return
    here = interaction if interaction.channel_id == session.record.channel_id else None
    interaction.client.service(DisplayNames).note(interaction)
    try:
        messenger = DiscordMessenger(interaction.client, here)
        delivery = await interaction.client.service(OutboxSender).deliver(session.record.id, messenger)
        interaction.extras[_UNSENT] = _what_went_wrong(delivery, here, interaction.client.display_name)
    except Exception:
        log.exception("Game %d could not word what it owes", session.record.id)
        interaction.extras[_UNSENT] = session.say("cannot_word")
    if answer and session.drafted:
        await show_sheet(interaction, session)
    elif answer:
        await tell_author(interaction, session)


def _what_went_wrong(delivery: Delivery, here: "Interaction | None", bot_name: str) -> str:
    """What to tell a post's author if its report did not go as usual."""
    words = wording()
    if failure := delivery.failure or delivery.closed_by:
        advice = words.say("how_to_let_me_post", failure, kind_of_channel(here and here.channel), bot_name)
        return words.say("cannot_post" if delivery.failure else "posted_as_reply", failure, advice)
    return words.say("report_refused", delivery.left_out) if delivery.left_out else ""


async def tell_author(
    interaction: Interaction, session: Session, more: str = "", rows: Sequence[Sequence[Control]] = ()
) -> None:
    """Tells a post's author its private side, if it has one."""
    private = [told.event for told in session.just_told()]
    lines: list[str] = [session.named(line.text) for line in event_lines(session.words, private)]
    lines += filter(None, [more, interaction.extras.get(_UNSENT)])
    paused = any(
        queue.paused for seat, queue in session.record.referee_state.queues.items() if seat in session.own_seats
    )
    resume = [
        Control(session.record.id, "resume", "Resume orders"),
        Control(session.record.id, "sheet", "Change orders"),
    ]
    # By now the post is stored, so whatever follows this must still happen.
    async with explained(interaction):
        if lines:
            await show(interaction, Post("\n".join(lines), rows=[*rows, resume] if paused else rows))
        else:
            await dismiss(interaction)


async def show_sheet(interaction: Interaction, session: Session) -> None:
    with session.wording_refusals():
        viewpoint = await viewpoint_for(session, session.seat)
        news = [] if orders.queue_of(session).prefilled else await private_news(session)
        draw = session.render_queue.allows(interaction.user.id)
        await show(
            interaction, await session.render_queue.draw(partial(sheet_post, session, viewpoint, news, draw=draw))
        )


async def show(interaction: Interaction, post: Post) -> None:
    """Shows a private message. From a button on a private message, it replaces that one."""
    view = buttons(post.rows)
    if interaction.message and interaction.message.flags.ephemeral:
        await replace_tapped(interaction, Outgoing(post.text, post.pictures, view))
    else:
        await reply(interaction, post.text, pictures=post.pictures, view=view)


async def show_all(interaction: Interaction, posts: Sequence[Post]) -> None:
    """As `show`, with each further post in a new private message."""
    await show(interaction, posts[0])
    for post in posts[1:]:
        await reply(interaction, post.text, pictures=post.pictures, view=buttons(post.rows))


def _admit(interaction: Interaction, session: Session, control: Control | None) -> None:
    """Refuses a command or a button that may not reach this game.

    Checked at the moment of the tap: a button proves nothing by existing.
    """
    record = session.record
    authority.require_here(record, interaction.user.id, interaction.guild_id, interaction.channel_id)
    interaction.client.service(DisplayNames).suggest(record)
    if control and control.confirms:
        require_current(control, record.position)
    elif control and control.seat:
        session.playing_as = authority.seat_for_button(record, session.own_seats, control.prompts)

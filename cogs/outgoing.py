"""A message on its way to Discord, and sending less of it when Discord refuses its content."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, Generic, Literal, TypeAlias, TypeVar

import discord
from discord.utils import MISSING

from bot.discord_codes import Code, Failure
from bot.discord_errors import failure_of
from bot.service.common.controls import Control
from renderers.actions import DETAIL
from renderers.markdown import clip, without_links
from renderers.pictures.picture import Picture
from renderers.text import wording

T = TypeVar("T")
Part: TypeAlias = Literal["links", "pictures", "buttons", "words"]

MAX_MESSAGE = 2000
SELECT_ID = "vp-select"

_MAX_OPTION = 100

log = logging.getLogger(__name__)


class PlainButton(discord.ui.Button[discord.ui.View]):
    """How a control looks. A tap on it is found by its id, and answered in `cogs.controls`."""

    def __init__(self, control: Control) -> None:
        style = discord.ButtonStyle[control.emphasis]
        super().__init__(label=control.label, custom_id=control.id, style=style)
        self.controls = [control]


class PlainSelect(discord.ui.Select[discord.ui.View]):
    """Controls as a list to pick from. Each option's value is its control's id."""

    def __init__(self, controls: Sequence[Control]) -> None:
        super().__init__(custom_id=SELECT_ID, placeholder="More choices…")
        for control in controls:
            name, _, details = control.label.partition(DETAIL)
            self.add_option(
                label=clip(name, _MAX_OPTION), value=control.id, description=clip(details, _MAX_OPTION) or None
            )
        self.controls = controls


@dataclass(frozen=True)
class Outgoing:
    """A message that is about to be sent.

    `pictures` may be any named files with descriptions. An `embed` shows one of them, and never holds the words.
    """

    text: str
    pictures: Sequence[Picture] = ()
    view: discord.ui.View = MISSING
    embed: discord.Embed = MISSING

    @property
    def controls(self) -> list[Control]:
        items = [getattr(item, "item", item) for item in (self.view.children if self.view else ())]
        return [each for item in items if isinstance(item, PlainButton | PlainSelect) for each in item.controls]


@dataclass(frozen=True)
class Sent(Generic[T]):
    result: T | None
    """None if nothing at all was taken."""
    left_out: tuple[Part, ...]


async def send_what_is_taken(
    message: Outgoing, send: Callable[[Outgoing], Awaitable[T]], last_resort: Callable[[], Outgoing]
) -> Sent[T]:
    """Leaves out one part after another, then falls back on fixed words. Any other failure is raised."""
    left_out: tuple[Part, ...] = ()
    while True:
        try:
            return Sent(await send(_with_note(message, left_out)), left_out)
        except discord.HTTPException as error:
            failure = failure_of(error)
            # Attach Files is a permission of its own.
            if not (failure is Failure.CONTENT or (failure is Failure.NO_PERMISSION and message.pictures)):
                raise
            log.warning("Discord refused a message with status %d, code %d", error.status, error.code)
            if plainer := _plainer(message, error.code):
                message, left_out = plainer[1], (*left_out, plainer[0])
            elif "words" in left_out:
                return Sent(None, left_out)
            else:
                message, left_out = last_resort(), (*left_out, "words")


def _plainer(message: Outgoing, code: int) -> tuple[Part, Outgoing] | None:
    unlinked = without_links(message.text, wording().say("link_left_out"))
    if code == Code.HARMFUL_LINK and unlinked != message.text:
        return "links", replace(message, text=unlinked)
    if message.pictures:
        return "pictures", replace(message, pictures=(), embed=MISSING)
    if message.view and message.view.children:
        return "buttons", replace(message, view=layout())
    return None


def _with_note(message: Outgoing, left_out: tuple[Part, ...]) -> Outgoing:
    """A message with a note of what was left out. The note never crowds out the message's own words."""
    if not left_out or "words" in left_out:
        return message
    text = f"{message.text}\n{wording().say('parts_refused', left_out)}".strip()
    return replace(message, text=text) if len(text) <= MAX_MESSAGE else message


class _Upload(discord.File):
    def close(self) -> None:
        """Closes the buffer too.

        discord.py leaves the buffer referring to itself, which would keep its picture until a collection.
        """
        super().close()
        self.fp.close()


def attachments(pictures: Sequence[Picture]) -> list[discord.File]:
    names = [picture.name for picture in pictures]
    return [
        _Upload(BytesIO(data), name if names.count(name) == 1 else f"{number}-{name}", description=alt)
        for number, (name, data, alt) in enumerate(((each.name, each.data, each.alt) for each in pictures), 1)
    ]


def layout(*items: discord.ui.Item[Any]) -> discord.ui.View:
    """A view of dynamic items, which are found by their ids: register their classes with `add_dynamic_items`."""
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    # A stopped view is still sent, but discord.py does not keep it in memory.
    view.stop()
    return view


def pinging(user_ids: Sequence[int]) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in dict.fromkeys(user_ids)]
    return discord.AllowedMentions(everyone=False, roles=False, users=users) if users else MISSING

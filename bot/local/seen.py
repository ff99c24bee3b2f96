"""What the simulated people saw, as plain values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from discord import ComponentType
from simcord.backend import Backend
from simcord.components import walk_components

from bot.local.limits import Payload
from bot.local.wire import Touched
from bot.local.world import World
from renderers.markdown import plain

_REFERENCE = re.compile(r"(?<!\\)<(?:(@!?|#|t:)(\d+)(?::\w)?|(/[^:>]+):\d+)>")
_CODE_BLOCK = re.compile(r"(?<!\\)```(?:\w*\n)?(.*?)\n?```", re.DOTALL)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    alt_text: str


@dataclass(frozen=True)
class Choice:
    name: str
    value: str | int | float


@dataclass(frozen=True)
class Form:
    title: str
    fields: dict[str, str]
    """Each label with its prefilled text."""


@dataclass(frozen=True)
class Post:
    """One message from the bot."""

    id: int
    place: str
    text: str
    """As it reads, embeds included: no markup, and mentions as `@player1`."""
    markdown: str = field(repr=False)
    only_for: str | None
    """The one seat that can see it, if it is private or a direct message."""
    edited: bool
    pinged: tuple[str, ...]
    buttons: tuple[str, ...]
    """The labels of those that can be pressed."""
    options: tuple[str, ...]
    files: tuple[File, ...]

    @property
    def private(self) -> bool:
        return self.only_for is not None


@dataclass(frozen=True)
class Seen:
    """Everything that followed one line of a script."""

    posts: tuple[Post, ...] = ()
    choices: tuple[Choice, ...] | None = None
    form: Form | None = None
    problems: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(post.text for post in self.posts)

    @property
    def markdown(self) -> str:
        return "\n".join(post.markdown for post in self.posts)

    @property
    def private(self) -> bool:
        """Whether something was sent, and none of it in public."""
        return bool(self.posts) and all(post.private for post in self.posts)

    @property
    def pinged(self) -> list[str]:
        return [seat for post in self.posts for seat in post.pinged]

    @property
    def buttons(self) -> list[str]:
        return [label for post in self.posts for label in post.buttons]

    @property
    def options(self) -> list[str]:
        return [label for post in self.posts for label in post.options]

    @property
    def files(self) -> list[File]:
        return [file for post in self.posts for file in post.files]

    @property
    def names(self) -> list[str]:
        """The autocomplete choices, as they are listed."""
        return [choice.name for choice in self.choices or ()]

    def by(self, seat: str) -> "Seen":
        """Only the posts that this seat can see."""
        return Seen(tuple(post for post in self.posts if post.only_for in {None, seat}))


def controls(components: list[Payload], kind: ComponentType) -> list[Payload]:
    """The buttons or menus that a person could use."""
    found = walk_components(components)
    return [each for each in found if each["type"] == kind.value and "custom_id" in each and not each.get("disabled")]


def label_of(control: Payload) -> str:
    return str(control.get("label") or (control.get("emoji") or {}).get("name", ""))


def read_post(touched: Touched, world: World, backend: Backend) -> Post:
    message = touched.message
    texts = [part["content"] for part in walk_components(message.components) if "content" in part]
    embedded = [line for embed in message.embeds for line in _embed_lines(embed)]
    markdown = "\n".join(filter(None, [message.content, *texts, *embedded]))
    readers = [seat for seat, user in world.users.items() if message.visible_to(user.id)]
    if recipients := backend.get_channel(message.channel_id).recipient_ids:
        readers = [world.seat_of(recipients[0])]
    menus = controls(message.components, ComponentType.string_select)
    return Post(
        id=message.id,
        place=world.place_name(message.channel_id),
        text=_as_read(markdown, world),
        markdown=markdown,
        only_for=readers[0] if len(readers) == 1 else None,
        edited=touched.edited,
        pinged=tuple(map(world.seat_of, touched.pinged)),
        buttons=tuple(map(label_of, controls(message.components, ComponentType.button))),
        options=tuple(label_of(option) for menu in menus for option in menu["options"]),
        files=tuple(
            File(file["filename"], backend.cdn.get(file["url"]) or b"", file["description"] or "")
            for file in message.attachments
        ),
    )


def _embed_lines(embed: Payload) -> Iterator[str]:
    yield embed.get("author", {}).get("name", "")
    yield embed.get("title", "")
    yield embed.get("description", "")
    for each in embed.get("fields", ()):
        yield f"{each['name']}: {each['value']}"
    yield embed.get("footer", {}).get("text", "")


def _as_read(markdown: str, world: World) -> str:
    seats = {user.id: seat for seat, user in world.users.items()}

    def resolved(found: re.Match[str]) -> str:
        if found[3]:
            return found[3]
        if found[1] == "t:":
            return f"{datetime.fromtimestamp(int(found[2]), UTC):%d %b %Y %H:%M} UTC"
        return f"#{world.place_name(int(found[2]))}" if found[1] == "#" else f"@{seats.get(int(found[2]), 'unknown')}"

    # Every second part is the inside of a code block, where markup shows as it is typed.
    parts = _CODE_BLOCK.split(markdown)
    read = "".join(part if index % 2 else plain(_REFERENCE.sub(resolved, part)) for index, part in enumerate(parts))
    return read.replace("\N{NO-BREAK SPACE}", " ")

"""What services need of Discord. `cogs/messenger.py` supplies it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from bot.discord_codes import Failure
from bot.model.game_record import GameRecord
from bot.service.common.messages import Post


@dataclass(eq=False)
class NotSent(Exception):
    """Discord refused a request, or could not be reached."""

    failure: Failure
    code: int = 0
    missing: bool = False
    """What the request was about no longer exists."""
    detail: str = ""


@dataclass(frozen=True)
class Report:
    """A message that a game owes its channel."""

    post: Post
    fallback: Post
    """Sent if Discord refuses the words. It holds nothing that anybody typed."""
    called: list[int]
    silent: bool
    nonce: str
    """It stops a retry from posting twice."""
    speaker: str = ""
    """Who speaks in it. The post's one picture is then their portrait."""


@dataclass(frozen=True)
class Receipt:
    message_id: int | None
    """None if Discord took nothing at all."""
    left_out: tuple[str, ...] = ()
    closed_by: Failure | None = None
    """Why the channel refused it, if it went as a reply to a command instead."""


class Pinning(Enum):
    """Whether the bot can pin in a channel, as far as it knows without asking."""

    POSSIBLE = auto()
    FORBIDDEN = auto()
    IMPOSSIBLE = auto()


class Messenger(Protocol):
    """What services can ask Discord to do. Every method that makes a request may raise `NotSent`."""

    @property
    def is_answering(self) -> bool:
        """Whether it is answering a command in the game's own channel, which proves that the channel exists."""

    @property
    def has_tapped(self) -> bool:
        """Whether it is answering a button on one of the channel's own messages."""

    async def send_report(self, record: GameRecord, report: Report) -> Receipt: ...

    async def replace_tapped(self, record: GameRecord, report: Report) -> bool:
        """Edits the game's own message, if a button there was tapped. Returns whether it did."""

    async def send_direct(self, user_id: int, text: str, *, silent: bool) -> None: ...

    def link_to(self, record: GameRecord, message_id: int) -> str: ...

    def pinning(self, record: GameRecord) -> Pinning: ...

    async def send_quietly(self, record: GameRecord, post: Post) -> int:
        """Sends a message that notifies nobody, and returns its id."""

    async def edit(self, record: GameRecord, message_id: int, post: Post) -> None: ...

    async def delete(self, record: GameRecord, message_id: int) -> None: ...

    async def pin(self, record: GameRecord, message_id: int) -> None: ...

    async def unpin(self, record: GameRecord, message_id: int) -> None: ...

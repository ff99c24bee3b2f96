"""What Discord's refusals mean, and so whether trying again can help."""

from enum import IntEnum, StrEnum
from http import HTTPStatus

import aiohttp
import discord

NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    EXPLICIT_CONTENT = 20009
    TOO_MANY_PINS = 30003
    TOO_MANY_EDITS = 30046
    TOO_LARGE = 40005
    MISSING_ACCESS = 50001
    CANNOT_MESSAGE_USER = 50007
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005
    BLOCKED_BY_AUTOMOD = 200000
    HARMFUL_LINK = 240000
    UPLOADS_LIMITED = 400001


class Failure(StrEnum):
    CONTENT = "content"
    """This message will never be taken, though another may."""
    CHANNEL_GONE = "channel_gone"
    LOCKED = "locked"
    NO_ACCESS = "no_access"
    NO_PERMISSION = "no_permission"
    PASSING = "passing"
    """A server error, a rate limit or a dropped connection. The request may even have been carried out."""

    @property
    def is_closed_channel(self) -> bool:
        """Nothing will be taken until somebody changes a setting."""
        return self in (Failure.LOCKED, Failure.NO_ACCESS, Failure.NO_PERMISSION)


_BY_CODE: dict[int, Failure] = {
    Code.UNKNOWN_CHANNEL: Failure.CHANNEL_GONE,
    Code.EXPLICIT_CONTENT: Failure.CONTENT,
    Code.TOO_MANY_EDITS: Failure.PASSING,
    Code.TOO_LARGE: Failure.CONTENT,
    Code.MISSING_ACCESS: Failure.NO_ACCESS,
    Code.CANNOT_MESSAGE_USER: Failure.NO_ACCESS,
    Code.THREAD_ARCHIVED: Failure.LOCKED,
    Code.THREAD_LOCKED: Failure.LOCKED,
    Code.BLOCKED_BY_AUTOMOD: Failure.CONTENT,
    Code.HARMFUL_LINK: Failure.CONTENT,
    Code.UPLOADS_LIMITED: Failure.CONTENT,
}
_BY_STATUS: dict[int, Failure] = {
    HTTPStatus.BAD_REQUEST: Failure.CONTENT,
    HTTPStatus.FORBIDDEN: Failure.NO_PERMISSION,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: Failure.CONTENT,
}


def failure_of(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    return _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, Failure.PASSING)


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def one_line(error: BaseException) -> str:
    return " ".join(str(error).split())[:300] or "it did not answer"

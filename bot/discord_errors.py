"""What Discord's refusals mean, and so whether trying again can help."""

from http import HTTPStatus

import aiohttp
import discord

from bot.discord_codes import Code, Failure

NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)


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

"""The error codes of Discord's that the bot knows, and the kinds of failure that they come to."""

from enum import IntEnum, StrEnum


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
        """Whether the channel will take nothing until somebody changes a setting."""
        return self in (Failure.LOCKED, Failure.NO_ACCESS, Failure.NO_PERMISSION)

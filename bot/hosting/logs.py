"""Logging that leaves out tokens and what players write."""

import logging
import re
import sys

from bot.settings import Settings

_HIDDEN = "[hidden]"
_SECRETS = (
    re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+"),
    re.compile(r"(input_value=).*(?=, input_type=)"),
)


class Redacting(logging.Formatter):
    """A log formatter that hides secrets and players' words.

    Those are the bot's token, the reply tokens in Discord's addresses, and the values that pydantic quotes.
    """

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in _SECRETS:
            text = secret.sub(rf"\1{_HIDDEN}", text)
        return text.replace(self._token, _HIDDEN)


def start_logging(settings: Settings, token: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Redacting(token))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # At DEBUG, discord.py logs whole messages and aiosqlite every value stored, so only our own code goes that low.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    # It announces every login before trying it, which would bury the one line that says why a login failed.
    logging.getLogger("discord.client").setLevel(max(level, logging.WARNING))

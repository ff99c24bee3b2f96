"""Stand-ins for messages that the page cannot show, so that the rest of the channel is still shown."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from simcord.backend.models import Message

_NOTICE = "*This message cannot be shown here. The terminal says why.*"

log = logging.getLogger(__name__)


class StandIns:
    def __init__(self) -> None:
        self._reported: set[int] = set()

    @contextmanager
    def swapped_into(self, messages: dict[int, Message], show: Callable[[Message], object]) -> Iterator[None]:
        """Replaces each message that `show` fails on, until the block ends. The bot and the history never see these."""
        originals = messages.copy()
        try:
            for message in originals.values():
                if shown := self._showable(message, show):
                    messages[message.id] = shown
                else:
                    del messages[message.id]
            yield
        finally:
            messages.clear()
            messages.update(originals)

    def _showable(self, message: Message, show: Callable[[Message], object]) -> Message | None:
        """As much of a message as can be shown.

        Its buttons are kept if they can be, since a game may be waiting on them.
        """
        notice = replace(message, content=_NOTICE, embeds=[])
        buttons_only = replace(message, content="", embeds=[], attachments=[])
        without_files = replace(notice, attachments=[])
        for attempt in (message, notice, without_files, replace(without_files, components=[]), buttons_only):
            try:
                show(attempt)
            except Exception:
                if message.id not in self._reported:
                    self._reported.add(message.id)
                    log.exception("The page cannot show this message: %r", message.content)
            else:
                return attempt
        return None

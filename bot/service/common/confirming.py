"""Asking before something that cannot be taken back.

A command and its button run the same code, which calls `confirm` just before the change. From the command it raises,
so nothing is stored and the question is shown with the button. From the button it returns:

    confirm(tapped, session.say("end_question"), Control(record.id, "end", "End the game"), record.position)
"""

import zlib
from dataclasses import replace

from bot.service.common.controls import AT_POSITION, Control, Emphasis
from bot.service.common.notices import StaleButton, Worded
from renderers.markdown import Markdown


class Undecided(Worded):
    """Nothing is done until one of these is tapped."""

    buttons: tuple[Control, ...]


class Unconfirmed(Undecided):
    pass


def confirm(tapped: Control | None, question: Markdown, button: Control, position: int) -> None:
    """Raises the question, unless its button was tapped at this position.

    `position` is any number that changes when the answer might. In a game it must be `GameRecord.position`.
    """
    if tapped is None or not tapped.confirms:
        raise Unconfirmed(question, (at_position(replace(button, emphasis=Emphasis.DANGER), position),))
    require_current(tapped, position)


def at_position(button: Control, position: int) -> Control:
    return replace(button, seat=AT_POSITION, prompt=position)


def require_current(tapped: Control, position: int) -> None:
    if not tapped.confirms or tapped.prompt != position:
        raise StaleButton


def revision_of(text: str) -> int:
    """A number that changes when a text does, to serve as the position of something outside a game."""
    return zlib.crc32(text.encode())

"""Finding the button or menu entry that a seat means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from discord import ComponentType
from simcord.backend.models import Message

from bot.local.lines import ScriptError
from bot.local.seen import controls, label_of

_LISTED = 25

Fit = Callable[[str, str], bool]
_CLOSE_FITS: tuple[Fit, ...] = (str.__eq__, str.startswith, lambda label, wanted: f" {wanted}" in label)
_LOOSE_FITS: tuple[Fit, ...] = (str.__contains__,)


@dataclass(frozen=True)
class Target:
    message: Message
    label: str
    custom_id: str
    value: str = ""


def buttons_on(message: Message) -> list[Target]:
    buttons = controls(message.components, ComponentType.button)
    return [Target(message, label_of(button), button["custom_id"]) for button in buttons]


def options_on(message: Message) -> list[Target]:
    menus = controls(message.components, ComponentType.string_select)
    return [
        Target(message, each["label"], menu["custom_id"], each["value"]) for menu in menus for each in menu["options"]
    ]


def choices_on(message: Message) -> list[Target]:
    return [*buttons_on(message), *options_on(message)]


def find_target(text: str, messages: Sequence[list[Target]], what: str) -> Target:
    """The best fit on the first message that has one. The middle of a word counts only when nothing else does."""
    wanted = _plainly(text)
    for fits in (_CLOSE_FITS, _LOOSE_FITS):
        for targets in messages:
            for fit in fits:
                if found := next((target for target in targets if fit(_plainly(target.label), wanted)), None):
                    return found
    labels = list(dict.fromkeys(target.label for targets in messages for target in targets))[:_LISTED]
    raise ScriptError(
        f"No {what} fits {text!r}. " + (f"There are: {' | '.join(labels)}" if labels else "There are none.")
    )


def _plainly(label: str) -> str:
    """A label in lower case and with plain spaces, since one copied from a page may have no-break spaces."""
    return " ".join(label.casefold().split())

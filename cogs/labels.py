"""Autocomplete's labels: how they are written, and reading one that a client sends in place of its value.

A label is either something that the command would take, or a name and then details, each after ` · `. A command is
given the value of the second kind, and never sees the label.
"""

import logging
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any

from discord import AppCommandOptionType, app_commands

from cogs.replies import Interaction
from renderers.actions import DETAIL
from renderers.markdown import clip

if TYPE_CHECKING:
    from bot.client import Veilpost

MAX_CHOICES = 25
MAX_CHOICE = 100

_NESTED = (AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value)
_CHANGEABLE = re.compile(r"(?:\b[A-Z]{1,2}|[-<>])?\d+(?:\.\d+)?")

log = logging.getLogger(__name__)


def choices(pairs: Sequence[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    """Autocomplete's choices from (label, value), within Discord's limits.

    Labels that are alike are told apart by their values.
    """
    fitting = list(dict.fromkeys(pair for pair in pairs if pair[0] and len(pair[1]) <= MAX_CHOICE))
    alike = Counter(clip(label, MAX_CHOICE) for label, _ in fitting)

    def shown(label: str, value: str) -> str:
        own = f"{DETAIL}{value}" if alike[clip(label, MAX_CHOICE)] > 1 and label != value else ""
        return clip(clip(label, max(MAX_CHOICE - len(own), 1)) + own, MAX_CHOICE)

    return [app_commands.Choice(name=shown(label, value), value=value) for label, value in fitting[:MAX_CHOICES]]


async def read_labels(interaction: Interaction) -> None:
    """Replaces each label among a command's options with its value, as that option's own list gives it."""
    command, options = interaction.command, _options(interaction)
    if not isinstance(command, app_commands.Command):
        return
    # discord.py has no public way to an option's autocomplete.
    completers = {each.display_name: each.autocomplete for each in command._params.values()}
    labels = [
        (options[name], complete, options[name]["value"])
        for name, complete in completers.items()
        if complete and name in options and _may_be_label(options[name]["value"])
    ]
    # All of them first, since one option's list may depend on another.
    for option, _, text in labels:
        _set(interaction, option, _head(text))
    for option, complete, text in labels:
        # Typing changes what is listed, so the label may be found only in the list as it first opens.
        value = _value_of(text, await _listed(interaction, complete, _head(text)))
        value = value or _value_of(text, await _listed(interaction, complete, ""))
        # The option that is being typed in keeps the label's head, to search by.
        if value in (None, text) or not option.get("focused"):
            _set(interaction, option, value or text)


async def _listed(
    interaction: Interaction,
    complete: Callable[[Interaction, str], Awaitable[list[app_commands.Choice[str]]]],
    typed: str,
) -> list[app_commands.Choice[str]]:
    """An option's choices. A fault in a list must not stop the command."""
    try:
        return await complete(interaction, typed)
    except Exception:
        log.exception("Interaction %s could not list an option", interaction.id)
        return []


def _may_be_label(value: object) -> bool:
    return isinstance(value, str) and len(value) <= MAX_CHOICE and (DETAIL in value or value.endswith("…"))


def _head(label: str) -> str:
    return label.partition(DETAIL)[0].removesuffix("…")


def _value_of(text: str, listed: Sequence[app_commands.Choice[str]]) -> str | None:
    """The value that a label stands for, or None for text that is neither, such as a new name with a dot of its own."""
    exact = [each for each in listed if each.value == text] or [each for each in listed if each.name == text]
    stale = [each for each in listed if each.name != each.value and _lasting(each.name) == _lasting(text)]
    return (exact or stale)[0].value if exact or len(stale) == 1 else None


def _lasting(label: str) -> tuple[str, str]:
    """A label without the numbers and squares in its details, which may have changed since it was shown."""
    head, _, details = label.partition(DETAIL)
    return head, _CHANGEABLE.sub("#", details)


def _options(interaction: Interaction) -> dict[str, dict[str, Any]]:
    data: dict[str, Any] = dict(interaction.data or {})
    options = data.get("options", [])
    while options and options[0]["type"] in _NESTED:
        options = options[0].get("options", [])
    return {option["name"]: option for option in options}


def _set(interaction: Interaction, option: dict[str, Any], value: str) -> None:
    option["value"] = value
    setattr(interaction.namespace, option["name"], value)


async def setup(bot: "Veilpost") -> None:
    bot.before_commands.append(read_labels)

"""Discord's limits that the simulator lets through. Each check yields one line for each breach."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from simcord.components import walk_components

Payload = dict[str, Any]

SECONDS_TO_ACKNOWLEDGE = 3
MAX_FILES = 10
MAX_FILE_BYTES = 10 * 1024 * 1024
MAX_ALT_TEXT = 1024
MAX_NONCE = 25
MAX_COMMANDS = 100
MAX_COMMAND_CHARACTERS = 8000
MAX_CHILDREN = 25
MAX_LABEL = 100
MAX_IN_A_COMPONENT = {"custom_id": 100, "label": 80, "title": 45, "placeholder": 100}

_SLASH_COMMAND = 1
_NAME = re.compile(r"[-_\w]{1,32}")


def tree_breaches(commands: Sequence[Payload]) -> Iterator[str]:
    slash = [command for command in commands if command.get("type", _SLASH_COMMAND) == _SLASH_COMMAND]
    if len(slash) > MAX_COMMANDS:
        yield f"There are {len(slash)} commands; Discord allows {MAX_COMMANDS}."
    for command in slash:
        if (size := _characters(command)) > MAX_COMMAND_CHARACTERS:
            yield f"/{command['name']} has {size} characters; Discord allows {MAX_COMMAND_CHARACTERS}."
        yield from _node_breaches(command, f"/{command['name']}")


def _characters(node: Payload) -> int:
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_characters, [*node.get("options", ()), *node.get("choices", ())]))


def _node_breaches(node: Payload, path: str) -> Iterator[str]:
    if not _NAME.fullmatch(node["name"]) or node["name"] != node["name"].lower():
        yield f"{path} needs a lower-case name of up to 32 characters."
    if not 1 <= len(node["description"]) <= MAX_LABEL:
        yield f"{path} needs a description of 1 to {MAX_LABEL} characters."
    if node.get("choices") and node.get("autocomplete"):
        yield f"{path} has both fixed choices and autocomplete."
    yield from choice_breaches(node.get("choices", ()), path)
    children = node.get("options", ())
    if len(children) > MAX_CHILDREN:
        yield f"{path} has {len(children)} options or subcommands; Discord allows {MAX_CHILDREN}."
    for name, count in Counter(child["name"] for child in children).items():
        if count > 1:
            yield f"{path} has {count} options called {name}."
    for child in children:
        yield from _node_breaches(child, f"{path} {child['name']}")


def choice_breaches(choices: Sequence[Payload], owner: str) -> Iterator[str]:
    if len(choices) > MAX_CHILDREN:
        yield f"{owner} has {len(choices)} choices; Discord allows {MAX_CHILDREN}."
    for choice in choices:
        if not 1 <= len(choice["name"]) <= MAX_LABEL or len(str(choice["value"])) > MAX_LABEL:
            yield f"{owner} has a choice whose name or value is not 1 to {MAX_LABEL} characters: {choice['name']!r}."


def component_breaches(body: Payload) -> Iterator[str]:
    """The limits that a message's components break.

    The simulator refuses these too, but the bot would then send the message without its buttons.
    """
    for component in walk_components(body):
        for field, most in MAX_IN_A_COMPONENT.items():
            if len(text := component.get(field) or "") > most:
                yield f"A {field} has {len(text)} characters; Discord allows {most}: {text!r}."


def file_breaches(attachments: Sequence[Payload]) -> Iterator[str]:
    if len(attachments) > MAX_FILES:
        yield f"A message has {len(attachments)} files; Discord allows {MAX_FILES}."
    for attachment in attachments:
        name, alt_text = attachment["filename"], attachment["description"] or ""
        if attachment["size"] > MAX_FILE_BYTES:
            yield f"{name} is {attachment['size']:,} bytes; Discord allows {MAX_FILE_BYTES:,}."
        if len(alt_text) > MAX_ALT_TEXT:
            yield f"{name} has {len(alt_text)} characters of alt text; Discord allows {MAX_ALT_TEXT}."
        if not alt_text and attachment["content_type"].startswith("image/"):
            yield f"{name} has no alt text."

"""Turning what a seat types into the values that Discord's app would send."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from discord import AppCommandOptionType as OptionType
from discord import ComponentType

from bot.local.limits import Payload
from bot.local.lines import ScriptError, first_word, split_values
from bot.local.seen import Form

_NESTED = {OptionType.subcommand.value, OptionType.subcommand_group.value}
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LOOKS_LIKE_A_NAME = re.compile(r"([a-z_-]+):")


@dataclass(frozen=True)
class TypedCommand:
    name: str
    options: dict[str, Payload]
    values: dict[str, str]


@dataclass(frozen=True)
class NameResolver:
    """Where the people, channels and files that a line names are found."""

    person: Callable[[str], object]
    channel: Callable[[str], object]
    folder: Path | None
    """None for the page, which may not name this machine's files."""

    def upload(self, text: str) -> tuple[str, bytes]:
        if self.folder is None:
            raise ScriptError("To attach a file, pick the command from the list that / opens, then choose the file.")
        path = Path(text.strip("\"'")).expanduser()
        if not path.exists():
            path = self.folder / path
        try:
            return path.name, path.read_bytes()
        except OSError as error:
            raise ScriptError(f"{text}: {error.strerror}.") from None


def read_command(text: str, commands: Sequence[Payload]) -> TypedCommand:
    path: list[str] = []
    rest, children = text.removeprefix("/"), commands
    while not path or any(child["type"] in _NESTED for child in children):
        word, rest = first_word(rest)
        known = {child["name"]: child for child in children}
        if word not in known:
            raise ScriptError(f"There is no /{' '.join([*path, word]).strip()}. Try: {', '.join(sorted(known))}.")
        path.append(word)
        children = known[word].get("options", [])
    name, options = " ".join(path), {option["name"]: option for option in children}
    return TypedCommand(name, options, _named_values(rest, list(options), f"/{name}"))


def _named_values(text: str, names: Sequence[str], owner: str, *, any_case: bool = False) -> dict[str, str]:
    """Each option's typed text, by name. Text before any name goes to the first option, as it does in Discord."""
    unnamed, values = split_values(text, names, any_case=any_case)
    if not unnamed:
        return values
    if not names or names[0] in values or _LOOKS_LIKE_A_NAME.match(unnamed):
        raise ScriptError(f"{owner} has no place for {unnamed!r}. It takes: {', '.join(names) or 'nothing'}.")
    return {names[0]: unnamed} | values


def option_value(option: Payload, text: str, around: NameResolver) -> object:
    if choices := option.get("choices"):
        return _chosen(text, {choice["name"]: choice["value"] for choice in choices})
    readers: dict[OptionType, Callable[[str], object]] = {
        OptionType.integer: int,
        OptionType.number: float,
        OptionType.boolean: _truth,
        OptionType.user: around.person,
        OptionType.mentionable: around.person,
        OptionType.channel: around.channel,
        OptionType.attachment: around.upload,
    }
    try:
        return readers.get(OptionType(option["type"]), str)(text)
    except ValueError:
        raise ScriptError(f"{option['name']} needs a number of the right kind, not {text!r}.") from None


def _truth(text: str) -> object:
    return _chosen(text, _TRUTH)


def _chosen(text: str, choices: dict[str, bool] | dict[str, object]) -> object:
    for name, value in choices.items():
        if text.casefold() in {name.casefold(), str(value).casefold()}:
            return value
    raise ScriptError(f"{text!r} is not one of: {', '.join(choices)}.")


def _fields(modal: Payload) -> dict[str, Payload]:
    """A form's inputs by label, whether each sits in a label or in a row."""
    fields = {}
    for holder in modal["components"]:
        for control in holder.get("components") or filter(None, [holder.get("component")]):
            fields[holder.get("label") or control["label"]] = control
    return fields


def read_form(modal: Payload) -> Form:
    return Form(modal["title"], {label: control.get("value") or "" for label, control in _fields(modal).items()})


def fill_form(modal: Payload, text: str, around: NameResolver) -> dict[str, object]:
    """A form's values, from what a seat typed.

    A field is named by its label, the label's first word or its id. The others keep what they were filled with.
    """
    fields = _fields(modal)
    first_words = {first_word(label)[0]: control for label, control in reversed(fields.items())}
    named = fields | first_words | {control["custom_id"]: control for control in fields.values()}
    values = {control["custom_id"]: prefilled for control in fields.values() if (prefilled := _prefilled(control))}
    for name, typed in _named_values(text, list(named), "The form", any_case=True).items():
        values[named[name]["custom_id"]] = _field_value(named[name], typed, around)
    return values


def _prefilled(control: Payload) -> object:
    ticked = [option["value"] for option in control.get("options", ()) if option.get("default")]
    if control["type"] == ComponentType.radio_group.value:
        return next(iter(ticked), None)
    return ticked or control.get("value") or control.get("default")


def _field_value(control: Payload, text: str, around: NameResolver) -> object:
    options = {option["label"]: option["value"] for option in control.get("options", ())}
    match ComponentType(control["type"]):
        case ComponentType.text_input:
            return text.replace("\\n", "\n")
        case ComponentType.file_upload:
            return around.upload(text)
        case ComponentType.checkbox:
            return _truth(text)
        case ComponentType.radio_group:
            return _chosen(text, options)
        case ComponentType.user_select:
            return [around.person(seat.strip()) for seat in text.split(";")]
        case _:
            return [_chosen(label.strip(), options) for label in text.split(";")]

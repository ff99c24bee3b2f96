"""Reading a game's options as people type them."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from rules.core.content.entries import Content
from rules.core.content.scenario_entries import SCENARIO, choice_of, find_scenario
from rules.core.game.definition import Game
from rules.core.model.names import find, fold
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import Text, TextKey, problem_of, text_key
from rules.core.state.game_state import Options

_UNSET = ("none", "off", "no", "unlimited")
_MOST_LISTED = 40
_AROUND_EQUALS = re.compile(r"\s*[=:]\s*")
_BETWEEN = re.compile(r"[,;]|\s+(?=[\w-]+=)")


class BadOption(Refusal):
    name: str
    value: str
    problem: Text


def typed_option(field: str) -> str:
    return field.replace("_", "-")


def split_options(texts: Iterable[str]) -> dict[str, str]:
    """`quota=3, tutorial` as names and values. A name alone switches that option on."""
    parts = [part for text in texts for part in _BETWEEN.split(_AROUND_EQUALS.sub("=", text)) if part.strip()]
    pairs = (part.strip().partition("=") for part in parts)
    return {name: value if equals else "true" for name, equals, value in pairs}


def option_suggestions(game: Game[Any], typed: str, content: Content | None = None) -> list[str]:
    """Ways to finish the last of some comma-separated options."""
    done, comma, last = typed.rpartition(",")
    settings = list(game.presets)
    for field in game.options_type.model_fields:
        values = scenario_choices(content) if field == SCENARIO and content else option_values(game, field)
        settings += [f"{typed_option(field)}={value}" for value in values or [""]]
    return [f"{done}{comma} {setting}".strip() for setting in settings if fold(last) in fold(setting)]


def option_values(game: Game[Any], field: str) -> list[str]:
    """Every value of an option that has a fixed few."""
    annotation = game.options_type.model_fields[field].annotation
    values: list[object] = []
    for part in (annotation, *get_args(annotation)):
        if part is bool:
            values += ["on", "off"]
        elif get_origin(part) is Literal:
            values += get_args(part)
        elif isinstance(part, type) and issubclass(part, Enum):
            values += [member.value for member in part]
    return list(dict.fromkeys(map(str, values)))


def scenario_choices(content: Content) -> list[str]:
    return [choice_of(entry) for entry in content.of_kind(SCENARIO)]


def read_options_in(
    game: Game[Any], content: Content, changes: Mapping[str, object], base: Options | None = None
) -> Options:
    """As `read_options`, with a scenario that the content has. One that is newly chosen brings its own options."""
    options = read_options(game, changes, base)
    if SCENARIO not in game.profiles:
        return options
    typed = getattr(options, SCENARIO)
    entry, chosen = find_scenario(content, typed), game.chosen_scenario(content, options)
    if entry is None or chosen is None:
        choices = ", ".join(scenario_choices(content)[:_MOST_LISTED])
        raise BadOption(SCENARIO, typed[:40], text_key("core.no-such-scenario", choices=choices))
    if chosen.options and (base is None or typed != getattr(base, SCENARIO)):
        options = read_options(game, changes, read_options(game, split_options([chosen.options]), base))
    choice = choice_of(entry)
    return options if getattr(options, SCENARIO) == choice else options.model_copy(update={SCENARIO: choice})


def read_options(game: Game[Any], changes: Mapping[str, object], base: Options | None = None) -> Options:
    """`base`, or the defaults, with some options changed. A preset's name stands for its options."""
    values = base.model_dump(exclude_unset=True) if base else {}
    fields = game.options_type.model_fields
    for name, value in changes.items():
        known = find(
            str(value) if fold(name) == "preset" else name, [*fields, *game.presets], lambda key: (typed_option(key),)
        )
        if known in fields:
            values[known] = _typed_value(game, known, value)
        else:
            values |= game.presets[known]
    try:
        return game.options_type.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        field = str(fault["loc"][0]) if fault["loc"] else ""
        problem = _range_of(fields.get(field)) or problem_of(fault)
        raise BadOption(typed_option(field), str(values.get(field, ""))[:40], problem) from error


def _range_of(field: FieldInfo | None) -> TextKey | None:
    """Both of a number's bounds, where pydantic would name only the one that was passed."""
    ends = (
        [getattr(each, end) for end in ("ge", "le") for each in field.metadata if hasattr(each, end)] if field else []
    )
    return text_key("core.whole-number-between", least=ends[0], most=ends[1]) if len(ends) == 2 else None


def _typed_value(game: Game[Any], field: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    annotation = game.options_type.model_fields[field].annotation
    for choice in option_values(game, field):
        if fold(choice) == fold(value):
            return int(choice) if choice.isdecimal() else choice
    return None if fold(value) in _UNSET and type(None) in get_args(annotation) else value

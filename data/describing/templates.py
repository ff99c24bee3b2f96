"""The templates of `language.toml`, whose first lines explain them."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

_SHARED = re.compile(r"\{@([\w-]+)\}")
_TOKEN = re.compile(r"(\{[^{}]*\}|[\[\]|])")
_BLANK = re.compile(r"\{([\w-]+)(?:(\?)([^{}]*)|(?::([@\w-]+))?(?:=([^{}]+))?)\}")


class Blank(NamedTuple):
    field: str
    style: str
    default: str | None


class Test(NamedTuple):
    """Says nothing, but the field must be written: as `wanted`, if that is given."""

    field: str
    wanted: str


class Choices(NamedTuple):
    options: "list[Template]"


Template: TypeAlias = list[str | Blank | Test | Choices]


def parse(text: str, shared: Mapping[str, str]) -> Template:
    while "{@" in text:
        text = _SHARED.sub(lambda found: shared[found[1]], text)
    whole: Template = []
    open_choices = [Choices([whole])]
    for token in filter(None, _TOKEN.split(text)):
        options = open_choices[-1].options
        if token == "[":
            open_choices.append(Choices([[]]))
            options[-1].append(open_choices[-1])
        elif token == "|":
            options.append([])
        elif token == "]":
            open_choices.pop()
        elif found := _BLANK.fullmatch(token):
            field, is_test, wanted, style, default = found.groups()
            options[-1].append(Test(field, wanted) if is_test else Blank(field, style or "", default))
        else:
            options[-1].append(token)
    if len(open_choices) != 1 or len(open_choices[0].options) != 1:
        raise ValueError(f"unbalanced brackets in {text}")
    return whole


def blanks_in(template: Template) -> Iterator[Blank | Test]:
    for part in template:
        if isinstance(part, Choices):
            for option in part.options:
                yield from blanks_in(option)
        elif not isinstance(part, str):
            yield part

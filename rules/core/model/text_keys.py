"""How a rule refers to words without holding any: by a key into a word list, `data/<owner>/words.toml`.

A rule puts a `TextKey` in an event, a refusal, a question or a tally, and the renderer words it. A name that players
will type, such as a piece's, is looked up at once with `Content.word`, and is then like any other name in the content.
"""

from functools import cache
from typing import NoReturn, TypeAlias

from pydantic import Field
from pydantic_core import ErrorDetails

from rules.core.model.base import Frozen, Number


class TextKey(Frozen):
    """A reference to some wording.

    `text_key` is `<owner>.<name>`, and `args` fill its blanks. Logs hold both, so neither is ever renamed.
    """

    text_key: str = Field(pattern=r"^[a-z-]+\.[a-z0-9-]+$")
    args: "dict[str, str | Number | TextKey]" = Field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(self.text_key)

    def __str__(self) -> NoReturn:
        raise TypeError(f"{self.text_key} must be worded before it is shown")


Text: TypeAlias = str | TextKey
"""A plain string is shown as it is: a name from the content, what somebody typed, or what an older release stored."""


def text_key(key: str, /, **args: Text | Number) -> TextKey:
    return TextKey(text_key=key, args=args) if args else _without_args(key)


@cache
def _without_args(key: str) -> TextKey:
    return TextKey(text_key=key)


class InvalidValue(ValueError):
    """What a model's validator raises, if people may read the fault."""

    def __init__(self, problem: TextKey) -> None:
        super().__init__(repr(problem))
        self.problem = problem


def problem_of(fault: ErrorDetails) -> Text:
    """A validator's own account of a fault, or else pydantic's."""
    error = fault.get("ctx", {}).get("error")
    return error.problem if isinstance(error, InvalidValue) else fault["msg"]

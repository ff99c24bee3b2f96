"""Wording a `TextKey` from its owner's word list: `data/core/words.toml`, or the one in a game's folder."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from rules.core.model.text_keys import Text, TextKey


def worded(text: Text) -> str:
    """A text's words, which are not yet escaped."""
    if isinstance(text, str):
        return text
    owner, _, name = text.text_key.partition(".")
    args = {blank: worded(value) if isinstance(value, TextKey) else value for blank, value in text.args.items()}
    return word_list(owner)[name].format_map(args)


def all_worded(document: Any) -> Any:  # noqa: ANN401
    """A JSON document with each key that is stored in it replaced by its words."""
    if isinstance(document, list):
        return [all_worded(each) for each in document]
    if not isinstance(document, dict):
        return document
    if isinstance(document.get("text_key"), str):
        return worded(TextKey.model_validate(document))
    return {name: all_worded(each) for name, each in document.items()}


@cache
def word_list(owner: str) -> dict[str, str]:
    return tomllib.loads((files("data") / owner.replace("-", "_") / "words.toml").read_text(encoding="utf-8"))

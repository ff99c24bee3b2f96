"""Wording a `TextKey` from its owner's word list: `data/core/words.toml`, or the one in a game's folder."""

import tomllib
from functools import cache
from importlib.resources import files

from rules.core.model.text_keys import Text, TextKey


def worded(text: Text) -> str:
    """Plain text, which is not yet escaped."""
    if isinstance(text, str):
        return text
    owner, _, name = text.text_key.partition(".")
    args = {blank: worded(value) if isinstance(value, TextKey) else value for blank, value in text.args.items()}
    return word_list(owner)[name].format_map(args)


@cache
def word_list(owner: str) -> dict[str, str]:
    return tomllib.loads((files("data") / owner.replace("-", "_") / "words.toml").read_text(encoding="utf-8"))

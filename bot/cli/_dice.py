"""Dice as a command-line argument."""

from typing import Annotated

import typer

LEADING_MINUS = {"ignore_unknown_options": True}
"""Context settings that let `-d6+10` through as dice."""

DiceWords = Annotated[
    list[str], typer.Argument(metavar="EXPR", help="Dice as players type them, such as '2d6+3 fire'.")
]


def dice_text(words: list[str]) -> str:
    """The command's words as one dice expression. A mistyped option must not become part of its comment."""
    for word in words:
        if word.startswith("--") and word[2:4].isalpha():
            raise typer.BadParameter(f"there is no option {word}. Try --help.")
    return " ".join(words)

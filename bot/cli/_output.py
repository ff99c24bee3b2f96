"""Printing a command's result for a person or for a program."""

import json
from typing import Annotated

import typer

from renderers.markdown import Markdown, plain

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]


def show(value: object, text: str, as_json: bool) -> None:
    """Prints `value` as JSON, or else `text`, which loses its markup if it is `Markdown`."""
    if as_json:
        typer.echo(json.dumps(value))
    else:
        typer.echo(plain(text) if isinstance(text, Markdown) else text)

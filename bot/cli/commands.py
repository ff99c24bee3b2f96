"""`veilpost commands`: the slash-command reference, written from the tree so that it cannot go stale."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import typer

from bot.client import Veilpost
from bot.settings import Settings

app = typer.Typer()

_HEADING = """# Commands

Written by `veilpost commands`. Options in brackets may be left out.
"""
_NESTED = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)


@app.command()
def commands() -> None:
    """Print the slash-command reference as Markdown."""
    typer.echo(reference(asyncio.run(_payloads())), nl=False)


def reference(payloads: list[dict[str, Any]]) -> str:
    rows = [row for payload in sorted(payloads, key=lambda each: each["name"]) for row in _rows(payload, "/")]
    return "\n".join([_HEADING, "| Command | Does | Options |", "|---|---|---|", *rows, ""])


def _rows(command: dict[str, Any], prefix: str) -> Iterator[str]:
    options = command.get("options", [])
    if any(option["type"] in _NESTED for option in options):
        for child in sorted(options, key=lambda each: each["name"]):
            yield from _rows(child, f"{prefix}{command['name']} ")
        return
    cells = [f"`{prefix}{command['name']}`", command["description"], "<br>".join(map(_option, options))]
    yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _option(option: dict[str, Any]) -> str:
    name = f"`{option['name']}`" if option.get("required") else f"[`{option['name']}`]"
    choices = ", ".join(choice["name"] for choice in option.get("choices", []))
    return f"{name} {option['description']}" + (f" ({choices})" if choices else "")


async def _payloads() -> list[dict[str, Any]]:
    with TemporaryDirectory() as folder:
        async with Veilpost(Settings(db=Path(folder) / "empty.db")) as bot:
            await bot.load()
            return bot.command_payloads()

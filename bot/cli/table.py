"""`veilpost table`: the games' tables, and a check of one's own before it is uploaded."""

from pathlib import Path
from random import SystemRandom
from typing import Annotated

import typer

from bot.cli._output import AsJson, show
from data.tables.catalogue import Links, builtin_listings, builtin_table, find_listing
from data.tables.export import as_document
from data.tables.reading import MAX_MEGABYTES, read_tables
from renderers.markdown import Markdown, plain
from renderers.tables import full_text, notes_text, rolls_message, table_pages
from renderers.text import wording
from rules.core.dice.faces import parse_faces
from rules.core.dice.source import RandomDice
from rules.core.tables.checks import check_links
from rules.core.tables.rolling import roll_table

app = typer.Typer(help="List or roll the games' tables, or check a file of your own.")

Game = Annotated[str | None, typer.Option(help="The game to look in first.")]


@app.command("list")
def list_tables(as_json: AsJson = False) -> None:
    """List every table of every game."""
    listings = builtin_listings()
    value = [{"name": x.label, "game": x.game, "book": x.book, "dice": x.dice, "rows": x.rows} for x in listings]
    show(value, "\n".join(f"{x.game:<15}{x.dice:<7}{x.rows:>5} rows  {x.label}" for x in listings), as_json)


@app.command()
def roll(
    name: Annotated[list[str], typer.Argument(help="The table, or game/table.")],
    faces: Annotated[str, typer.Option(help="The first dice, such as 3,4. The rest are random.")] = "",
    count: Annotated[int, typer.Option(min=1, help="How many times.")] = 1,
    modifier: Annotated[int, typer.Option(help="Added to the table's own dice.")] = 0,
    game: Game = None,
    as_json: AsJson = False,
) -> None:
    """Roll a table, with its sub-tables and quantities."""
    table = builtin_table(find_listing(" ".join(name), game))
    dice = RandomDice(SystemRandom())
    rolls = roll_table(table, Links(), dice, count=count, modifier=modifier, faces=parse_faces(faces))
    value = {"name": table.name, "game": table.game, "text": "\n".join(map(full_text, rolls))}
    show(value | {"totals": [rolled.total for rolled in rolls]}, rolls_message(rolls), as_json)


@app.command()
def check(
    file: Path,
    dice: Annotated[str, typer.Option(help="The dice, if the file does not say.")] = "",
    as_json: AsJson = False,
) -> None:
    """Show how a file reads as a table, or say what is wrong with it."""
    with file.open("rb") as opened:
        tables, notes = read_tables(opened.read(MAX_MEGABYTES * 2**20 + 1), file.name, dice=dice)
    links = Links(tables)
    dead = [name for table in tables for name in check_links(table, links)]
    first, *others = (as_document(table) | {"dice": table.dice} for table in tables)
    value = first | {"others": others, "notes": [plain(wording().refusal(note)) for note in notes]}
    pages = [] if as_json else [page for table in tables for page in table_pages(table)]
    show(
        value,
        Markdown("\n".join([*pages, notes_text(notes), wording().say("table_dead_links", dead)]).strip()),
        as_json,
    )

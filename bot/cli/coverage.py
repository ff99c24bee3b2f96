"""`veilpost coverage`: how far the bot enforces each entry of each book."""

from collections import Counter, defaultdict

import typer

from bot.cli._output import AsJson, show
from data.games import game_ids
from data.loader import load_content
from rules.core.content.entries import Level

app = typer.Typer()


@app.command()
def coverage(as_json: AsJson = False) -> None:
    """Count each book's entries by how far the bot enforces them. With --json, list them."""
    counted = [(game, entry) for game in game_ids() for entry in load_content(game).entries if entry.counted]
    books: dict[str, Counter[Level]] = defaultdict(Counter)
    for game, entry in counted:
        books[f"{game}: {entry.book}"][entry.level] += 1
    width = max(map(len, books), default=0)
    lines = [" " * width + "".join(f"{level:>11}" for level in Level)]
    lines += [f"{book:<{width}}" + "".join(f"{count[level]:>11}" for level in Level) for book, count in books.items()]
    value = [{"game": game, "book": e.book, "kind": e.kind, "name": e.name, "level": e.level} for game, e in counted]
    show(value, "\n".join(lines), as_json)

"""`veilpost reference`: the rule language's reference, written from its models so that it cannot go stale."""

import typer

from bot.registry import TITLES, game_for
from data.rule_reference.page import reference as written

app = typer.Typer()


@app.command()
def reference() -> None:
    """Print the reference of the rule language as Markdown."""
    typer.echo(page(), nl=False)


def page() -> str:
    return written({game_id: (title, game_for(game_id)) for game_id, title in TITLES.items()})

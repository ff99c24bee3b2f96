"""`veilpost rule`: look up anything in any game."""

from typing import Annotated

import typer

from bot.cli._output import AsJson, show
from data.catalogue import Found, look_up
from renderers.lookup import entry_page, entry_text
from renderers.markdown import plain

app = typer.Typer()

_MATCHES = 25
_ALSO_SHOWN = 5


@app.command()
def rule(
    name: Annotated[list[str], typer.Argument(help="Its name, or game/name. Near spelling will do.")],
    game: Annotated[str | None, typer.Option(help="The game to look in first.")] = None,
    as_json: AsJson = False,
) -> None:
    """Look up an ability, trait, spell, item, creature, procedure or ruling."""
    best, *others = look_up(" ".join(name), game)[:_MATCHES]
    value = [_described(found) for found in (best, *others)] if as_json else None
    show(value, entry_page(best, others[:_ALSO_SHOWN]), as_json)


def _described(found: Found) -> dict[str, object]:
    fields = found.entry.model_dump(mode="json", include={"name", "kind", "book", "level", "provenance", "unconfirmed"})
    ruling = found.ruling.text if found.ruling else None
    return fields | {"game": found.game, "text": plain(entry_text(found)), "ruling": ruling}

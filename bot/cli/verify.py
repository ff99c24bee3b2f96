"""`veilpost verify`: check an exported game's dice."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli._output import AsJson, show
from bot.registry import wording_for
from bot.service.exports import verifying
from bot.service.exports.archive import MAX_UNPACKED_MEGABYTES, MEGABYTE, unpack
from renderers.markdown import plain

app = typer.Typer()

FAILED = 1


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="The file that /game export gave for a finished game.")],
    as_json: AsJson = False,
) -> None:
    """Check every die of a finished game against its sealed seed. Exits 1 if anything has been altered."""
    with file.open("rb") as stream:
        game_file = unpack(stream.read(MAX_UNPACKED_MEGABYTES * MEGABYTE + 1))
    verdict, words = verifying.verify(game_file), wording_for(game_file.archive.game)
    value = {
        "verified": not verdict.faults,
        "game": game_file.archive.game,
        "fork": verdict.fork,
        "commitments": verdict.commitments,
        "dice": verdict.dice,
        "void": verdict.void,
        "supplied": [{"step": step, "sides": die.sides, "face": die.face} for step, die in verdict.supplied],
        "replayed": verdict.replayed,
        "faults": [plain(words.say("file_fault", fault)) for fault in verdict.faults],
    }
    show(value, words.say("file_verdict", game_file.game.title, verdict), as_json)
    if verdict.faults:
        raise typer.Exit(FAILED)

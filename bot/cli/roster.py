"""`veilpost roster`: a check of a roster's file before it is uploaded."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli._output import AsJson, show
from bot.registry import find_game_id, wording_for
from bot.service.common.wording import in_words_of
from bot.service.games.roster_rules import roster_rules
from bot.service.rosters import files
from data.loader import load_content
from renderers.markdown import plain

app = typer.Typer(help="Check a roster's file as /roster import would.")


@app.callback()
def _group() -> None:
    """Without this, Typer would make its only command the whole of it."""


@app.command()
def check(
    file: Path,
    game: Annotated[str, typer.Option(help="Its game, if the file does not say.")] = "",
    as_json: AsJson = False,
) -> None:
    """Show how a file reads as a roster, what was not carried over, and whether it can play."""
    with file.open("rb") as opened:
        data = opened.read(files.MAX_FILE_BYTES + 1)
    files.check_size(len(data))
    given = files.read_file(data)
    game_id = files.game_of(given, game and find_game_id(game))
    rules, content, words = roster_rules(game_id), load_content(game_id), wording_for(game_id)
    with in_words_of(game_id):
        reading, _ = files.read_roster(game_id, given, content, "", files.name_from(file.name))
    roster = reading.roster
    problems = [words.refusal(problem) for problem in rules.problems(roster, content)]
    notes = [words.say("roster_note_alone", note) for note in reading.notes]
    balances = dict(rules.balances(roster))
    figures = zip(rules.members(roster), rules.types(roster, content), strict=True)
    value = {
        "name": roster.name,
        "game": game_id,
        "legal": not problems,
        "figures": [{"name": name, "type": kind} for name, kind in figures],
        "spells": list(rules.spells(roster, content)),
        "notes": [plain(note) for note in (*notes, *problems)],
        "problems": [plain(problem) for problem in problems],
        **balances,
        "roster": roster.model_dump(mode="json", exclude_defaults=True),
    }
    show(
        value,
        words.say("roster_checked", roster.name, rules.write(roster, content), balances, notes, problems),
        as_json,
    )

"""The games that Veilpost plays. Each is imported the first time that somebody wants it."""

from functools import cache
from importlib import import_module
from typing import Any

from data.loader import game_folder
from data.roster_formats import RosterFormats
from renderers.presenter import Presenter
from renderers.text import Wording, wording
from rules.core.game.definition import Game
from rules.core.model.names import find

TITLES = {
    "ghost-front": "Ghost Front",
    "frostgrave": "Frostgrave",
    "nightmares": "When Nightmares Come",
    "ghost-legions": "Ghost Legions",
    "ghost-star": "Ghost Star",
    "freeform": "Freeform table",
}
PLAIN_GAME = "freeform"
"""The game with a board and no rules."""
RULED_TITLES = {game_id: title for game_id, title in TITLES.items() if game_id != PLAIN_GAME}
"""The games that have rules, and so can have rosters and quick rolls."""
TUTORIAL_GAME = "ghost-front"
"""The one that `/help` has a newcomer try."""
WORKSHOP = "/workshop"
"""Added to a game's id, this names the sitting in which its rosters are built."""


def find_game_id(text: str) -> str:
    return find(text, TITLES, lambda game_id: (game_id, TITLES[game_id]))


def family(game_id: str) -> str:
    """The game whose content and wording a game or its workshop uses."""
    return game_id.removesuffix(WORKSHOP)


@cache
def game_for(game_id: str) -> Game[Any]:
    game: Game[Any] = import_module(f"rules.{_package(game_id)}.game").GAME
    return game.workshop if game.workshop and game_id.endswith(WORKSHOP) else game


@cache
def presenter_for(game_id: str) -> Presenter[Any]:
    presenter: Presenter[Any] = import_module(f"renderers.{_package(game_id)}.presenter").PRESENTER
    return presenter


@cache
def roster_formats_for(game_id: str) -> RosterFormats | None:
    """A game's readers of other programs' roster files, or None if it reads only its own lines of text."""
    if not (game_folder(game_id) / "rosters.py").is_file():
        return None
    formats: RosterFormats = import_module(f"data.{_package(game_id)}.rosters").FORMATS
    return formats


def wording_for(game_id: str) -> Wording:
    return wording(family(game_id))


def _package(game_id: str) -> str:
    if family(game_id) not in TITLES:
        raise LookupError(f"{game_id} is not a game")
    return family(game_id).replace("-", "_")

"""Setting up the two tiny games: for the engine alone, or for the whole bot."""

from importlib.resources import files
from pathlib import Path

from renderers.presenter import Presenter
from renderers.text import Wording
from rules.core.game.actions import Edit
from rules.core.geometry.space import at
from tests.support.playtest import Playtest
from tests.support.tiny.duel import DUEL
from tests.support.tiny.tower import CONTENT, TOWER

_FOLDERS = [files("renderers") / "templates", Path(__file__).parent / "templates"]
WORDS = Wording(_FOLDERS, "cm")


class Shove(Edit, tag="tests.shove"):
    piece: str
    x: float
    y: float

    def change(self, game, context):
        context.piece(self.piece).position = at(self.x, self.y)


def tower(players=2, **options):
    return Playtest(TOWER, CONTENT, WORDS).begin(players, **options)


def duel(**options):
    return Playtest(DUEL, CONTENT, WORDS).begin(2, **options)


def install(monkeypatch, game):
    """The bot's `freeform` games play this game instead."""
    for module in ("games.game_service", "games.session"):
        for name, stand_in in {
            "game_for": lambda _: game,
            "presenter_for": lambda _: Presenter(game),
            "wording_for": lambda _: WORDS,
            "load_content": lambda _: CONTENT,
        }.items():
            monkeypatch.setattr(f"bot.service.{module}.{name}", stand_in, raising=False)

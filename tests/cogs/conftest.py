import pytest

from tests.support.tiny.games import install
from tests.support.tiny.tower import TOWER


@pytest.fixture
async def tower(driver, monkeypatch):
    """The tiny game Tower under way in the real bot: player1 is Red, player2 is Blue, and gm only referees."""
    install(monkeypatch, TOWER)
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\nplayer1: /game start")
    return driver

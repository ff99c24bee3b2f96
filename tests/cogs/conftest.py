import pytest

from tests.support.tiny.tables import install
from tests.support.tiny.tower import TOWER


@pytest.fixture
async def tower(table, monkeypatch):
    """The tiny game Tower under way in the real bot: player1 is Red, player2 is Blue, and gm only referees."""
    install(monkeypatch, TOWER)
    await table.play("gm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\nplayer1: /game start")
    return table

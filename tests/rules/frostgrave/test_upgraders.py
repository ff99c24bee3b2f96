"""A battle that the first release stored opens with its climbers, low walls and summonings converted."""

import json

from rules.core.engine.snapshot import Snapshot
from rules.core.geometry.board import Tag
from rules.frostgrave.game import GAME
from tests.support.frostgrave import ME, PAL, act, block, duel


def test_it_is_converted_as_it_opens_and_plays_on():
    terrain = [block("Ledge", 21, 21.5, 4, 4, 5), block("Low", 8, 8, 3, 0.4, 0.7, (Tag.DIFFICULT, Tag.COVER))]
    play = duel(None, ME.but(spells=("imp-spell",)), PAL, terrain=terrain)
    act(play, "Me: cast imp at 10,24", 15)
    pal, stored = play.piece("Pal"), json.loads(play.referee.snapshot.to_json(GAME)) | {"format": 1}
    del stored["state"]["summoners"]
    stored["state"]["footholds"] = {pal.id: {"spot": pal.position.model_dump(), "height": 2.5}}
    play.referee.snapshot = Snapshot.from_json(GAME, json.dumps(stored).encode())
    assert play.piece("Pal").position.z == 2.5
    assert play.state.summoners == {play.piece("Imp").id: "p1"}
    assert Tag.HEAVY in play.state.board.piece("low").tags
    act(play, "Pal: move on Ledge")
    assert play.piece("Pal").position.surface == "ledge"

"""A battle that the first release stored opens with its climbers, low walls, summonings and warbands converted."""

import json
from dataclasses import asdict

import pytest

from rules.core.engine.snapshot import Snapshot
from rules.core.geometry.board import Tag
from rules.frostgrave.figures import figures_of
from rules.frostgrave.game import GAME
from tests.support.frostgrave import ME, PAL, act, block, duel
from tests.support.playtest import Playtest


def test_it_is_converted_as_it_opens_and_plays_on():
    terrain = [block("Ledge", 21, 21.5, 4, 4, 5), block("Low", 8, 8, 3, 0.4, 0.7, (Tag.DIFFICULT, Tag.COVER))]
    play = duel(None, ME.but(spells=("imp-spell",)), PAL, terrain=terrain)
    act(play, "Me: cast imp at 10,24", 15)
    pal, stored = play.piece("Pal"), json.loads(play.referee.snapshot.to_json(GAME)) | {"format": 1}
    del stored["state"]["summoners"]
    stored["state"]["footholds"] = {pal.id: {"spot": asdict(pal.position), "height": 2.5}}
    play.referee.snapshot = Snapshot.from_json(GAME, json.dumps(stored).encode())
    assert play.piece("Pal").position.z == 2.5
    assert play.state.summoners == {play.piece("Imp").id: "p1"}
    assert Tag.HEAVY in play.state.board.piece("low").tags
    act(play, "Pal: move on Ledge")
    assert play.piece("Pal").position.surface == "ledge"


@pytest.mark.parametrize(("thieves", "bears"), [(3, 1), (4, 0)])
def test_a_warband_that_was_not_stored_is_made_from_its_figures(thieves, bears):
    """Eight soldiers leave no place for a companion."""
    play = Playtest(GAME)
    lines = f"""School: Witch
    Spells: Animal Companion, Fog, Poison Dart, Grenade, Bone Dart, Leap, Heal, Glow
    Wizard: Maud
    Soldiers: 4 Thugs, {thieves} Thieves"""
    play.begin(rosters=[GAME.rosters.read(lines, play.content, "Coven"), GAME.rosters.ready(play.content)[0]], table=24)
    stored = json.loads(play.referee.snapshot.to_json(GAME)) | {"format": 1}
    del stored["state"]["brought"]
    stored["state"]["warbands"] = {}
    play.referee.snapshot = Snapshot.from_json(GAME, json.dumps(stored).encode())
    assert [soldier.profile for soldier in play.state.brought["p1"].soldiers] == ["thug"] * 4 + ["thief"] * thieves
    play.do("done", *[10] * bears)
    assert [piece.profile for piece in figures_of(play.world, "p1")].count("bear") == bears

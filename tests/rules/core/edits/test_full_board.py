"""At a limit, what the rules would add is left out, the channel is told, and play goes on."""

import math

import pytest
import shapely

from bot.registry import game_for
from data.scenario_files import validated
from data.words import worded
from rules.core.edits.pieces import RemovePiece
from rules.core.edits.placeable import placeables
from rules.core.edits.terrain import AddTerrain, TerrainDescription
from rules.core.engine.gm_play import force_next_phase
from rules.core.engine.snapshot import Snapshot
from rules.core.geometry.board import MAX_TERRAIN
from rules.core.model.base import GM
from rules.core.simulation.scenario_trial import load
from rules.core.state.events import LeftOut
from rules.core.state.pieces import MAX_PIECES
from rules.frostgrave.actions.gm import SpringTrap
from rules.frostgrave.events import Appeared
from rules.frostgrave.game import GAME as FROSTGRAVE
from rules.frostgrave.magic.breaches import leave_remnants
from rules.nightmares.events import GroupArrived
from tests.rules.core.edits.test_ranges import play_a_round, under_way
from tests.support.meddling import fill_board, fill_terrain
from tests.support.playtest import Playtest


def in_play(play):
    return sum(piece.out is None for piece in play.state.pieces.values())


def test_hidden_pieces_count_toward_the_limit():
    play = under_way("nightmares")
    fill_board(play)
    with play.arrange() as context:
        for piece in context.in_play("marker"):
            piece.seen_by = (GM,)
    play.events.clear()
    play_a_round(play)
    assert in_play(play) == MAX_PIECES
    assert play.last(LeftOut).limit == MAX_PIECES
    assert not any(isinstance(event, GroupArrived) for event in play.events)


def test_the_nexus_opens_once_there_is_room():
    play = under_way("nightmares")
    with play.arrange() as context:
        for point in context.in_play("point"):
            point.counters["clues"] = 1
        for monster in context.in_play("monster"):
            context.delete(monster)
    fill_board(play)
    play_a_round(play)
    assert not play.state.nexus_opened
    assert any("The Nexus** is left out" in line for line in play.lines)
    play.edit(RemovePiece(piece="Filler 1"))
    play_a_round(play)
    assert play.state.nexus_opened


def test_a_trap_adds_neither_creature_nor_smoke():
    play = under_way("frostgrave", scenario="tutorial")
    fill_board(play)
    fill_terrain(play)
    for trap in play.content.of_kind("trap"):
        if {step.word for step in FROSTGRAVE.vocabulary.steps_on(trap)} & {"encounter", "release", "patch"}:
            events = play.edit(SpringTrap(target=f"Tam with {trap.name}"), run_on=False)
            assert any(isinstance(event, LeftOut) for event in events)
            assert not any(isinstance(event, Appeared) for event in events)
    assert {worded(event.what) for event in play.events if isinstance(event, LeftOut)} == {
        "figures and tokens",
        "terrain pieces",
    }
    assert (in_play(play), len(play.state.board.terrain)) == (MAX_PIECES, MAX_TERRAIN)


@pytest.mark.parametrize("game_id", ["frostgrave", "ghost-front", "nightmares", "ghost-legions", "freeform"])
def test_a_scenario_spawns_as_many_as_fit(game_id):
    game = game_for(game_id)
    play = Playtest(game).begin(game.seating(game.options_type()).fewest)
    while not play.state.round:
        force_next_phase(play.referee, sensibly=True)
    entry = next(each.entry for each in placeables(game, play.content) if each.entry)
    fill_board(play, spare=2 * game.pieces_in(play.world, entry))
    trigger = {"when": "every round", "spawn": entry.id, "count": 5, "at": "C3"}
    load(play.referee, validated({"name": "Horde", "game": game_id, "trigger": [trigger]}))
    play.run_on()
    assert (in_play(play), play.last(LeftOut).count) == (MAX_PIECES, 3)
    play_a_round(play)


def test_terrain_that_is_cut_again_and_again_can_still_be_stored():
    play = under_way("frostgrave", scenario="tutorial")
    play.edit(AddTerrain(form=TerrainDescription(at="E5", name="Keep", size="8x8")))
    with play.arrange() as context:
        for bite in range(12):
            keep = context.board.piece("keep")
            shape = shapely.Polygon(keep.outline)
            edge = shape.exterior.interpolate(bite / 12, normalized=True)
            assert leave_remnants(context, keep, shapely.get_parts(shape.difference(edge.buffer(0.5))))
    assert Snapshot.from_json(play.game, play.referee.snapshot.to_json(play.game)).state == play.state
    assert 64 - 12 * math.pi * 0.5**2 < shapely.Polygon(play.state.board.piece("keep").outline).area < 62

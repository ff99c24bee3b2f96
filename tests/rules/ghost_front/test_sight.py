"""Sight is traced between the centres of the bases, and nowhere else (lines 264 and 586 of the book)."""

import pytest

from rules.core.engine.snapshot import Snapshot
from rules.core.game.measuring import measure
from rules.core.geometry.board import Board
from rules.core.geometry.sight import sight
from rules.core.geometry.space import at
from rules.core.model.refusals import NoSight
from rules.core.scenarios.loading import _resized
from rules.ghost_front.events import EntityActed
from rules.ghost_front.game import GAME
from rules.ghost_front.player.positions import to_fire
from tests.support.ghost_front.field import SHORT, Field
from tests.support.playtest import Playtest


def cornered(east=15.1, **options):
    """A building between Ann and Wisp, whose centres are at x = 15. Their eastern flanks pass it."""
    return Field(**options).terrain("solid opaque", (east - 2, 17), (4, 1), height=6)


@pytest.mark.parametrize("order", ["hit Wisp", "harpoon Wisp", "throw Wisp", "trap Wisp"])
def test_a_building_between_the_centres_stops_every_action_that_needs_sight(order):
    field = cornered().give("Ann", "panic-grenade")
    with pytest.raises(NoSight):
        (field.threshold() if "trap" in order else field).do(f"Ann: {order}")


def test_a_building_beside_the_line_between_the_centres_stops_nothing():
    assert cornered(east=14.9).do("Ann: hit Wisp", 3).locks == [("Ann", "Wisp")]


def test_a_rival_is_not_shot_along_a_flank():
    with pytest.raises(NoSight):
        cornered(mode="skirmish").put("Wisp", 28, 8).put("Rex", 15, 14).do("Ann: hit Rex")


def test_a_lock_does_not_hold_along_a_flank():
    assert cornered().lock("Ann", SHORT).end_round().locks == []


def test_an_entity_does_not_see_along_a_flank():
    assert cornered().without("Bob", "Cal", "Dee").haunt().play.last(EntityActed).instinct == "seeks"


def test_the_automatic_player_does_not_stand_where_only_a_flank_shows():
    field = cornered()
    assert to_fire(field.play.world, field["Ann"], field["Wisp"], SHORT).of(field["Ann"].body) is None


def test_measuring_agrees():
    field = cornered()
    found = measure(GAME, field.play.world, "Ann", "Wisp", field["Ann"])
    assert (found.blocker, found.threats.shooters) == ("Block 1", ())


def test_a_hunter_who_is_hidden_already_need_not_move_to_hide():
    assert cornered().do("Ann: move hide from Wisp").point("Ann") == (15, 20)


@pytest.mark.parametrize("chosen", ["random", "village"])
def test_every_board_of_a_mission_is_sighted_so(chosen):
    play = Playtest(GAME).begin(map=chosen)
    stored = Snapshot.from_json(GAME, play.referee.snapshot.to_json(GAME)).state.board
    assert not any(board.flank_sight for board in (play.state.board, stored, _resized(stored, "36", None)))


def test_other_games_keep_their_flanks():
    field = cornered()
    board = Board(width=30, depth=30, terrain=field.state.board.terrain)
    assert sight(board, field["Ann"].body, field["Wisp"].body).clear


def test_measuring_from_a_height_looks_past_one_piece():
    field = cornered()
    with field.play.arrange() as context:
        context.piece(field["Ann"].id).position = at(15, 20, 1)
    assert measure(GAME, field.play.world, "Ann", "Wisp", field["Ann"]).blocker is None

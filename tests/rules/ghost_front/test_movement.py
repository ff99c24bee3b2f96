"""The six types of terrain, contact and harpoons."""

import pytest

from rules.core.geometry.place_refusals import PlaceOutOfReach
from rules.core.geometry.space import at
from rules.core.model.refusals import NoSight, Refusal
from rules.core.offers.binding import bind
from rules.core.offers.intent import intend
from rules.ghost_front.game import GAME
from rules.ghost_front.refusals import CannotBeHarpooned, StaysOnBoard
from tests.support.ghost_front.field import CONTACT_Y, SHORT, Field
from tests.support.ghost_front.scenarios import LOCKED


def belt(tags, y, height=0):
    """A band 2" deep right across the board."""
    return Field().terrain(tags, (15, y), (30, 2), height)


def test_touching_difficult_ground_halves_the_whole_move():
    assert belt("difficult", 22).do("Ann: move S 6").point("Ann") == (15, 23)
    with pytest.raises(PlaceOutOfReach):
        belt("difficult", 22).do("Ann: move 15,25")


def test_a_move_stops_short_of_difficult_ground_when_that_gets_further():
    assert belt("difficult", 26).do("Ann: move S 6").point("Ann") == (15, pytest.approx(24.6, abs=0.2))


def test_halvings_do_not_compound():
    field = belt("difficult", 22).give(None, "gravity-warp-weather")
    assert field.do("Ann: dash S 6").point("Ann") == (15, 23)


def test_dangerous_ground_is_risked_on_crossing_and_on_activating():
    field = belt("dangerous", 22).do("Ann: move S 2", 1)
    assert (field.mind(), field.again().do("Ann: done", 1).mind(), field.again().do("Ann: done", 2).mind()) == (7, 6, 6)


def test_blocking_terrain_stops_sight_and_a_ruin_stops_it_only_right_through():
    for tags in ("solid opaque", "screen cover"):
        with pytest.raises(NoSight):
            belt(tags, 17, height=3).do("Ann: hit Wisp")
    assert not belt("screen cover", 14, height=3).do("Ann: hit Wisp", 3).locks
    assert belt("screen cover", 20, height=3).do("Ann: hit Wisp", 3).locks == LOCKED


def roof(height=2):
    return Field().terrain("solid opaque walkable", (15, 22.5), (8, 4), height)


def test_a_climb_needs_agility_but_a_dash_does_not():
    assert roof().do("Ann: move on Block 1", 4)["Ann"].position.z == 2
    fallen = roof().do("Ann: move on Block 1", 3)
    assert (fallen["Ann"].position.z, fallen.mind()) == (0, 7)
    assert roof(1).do("Ann: dash on Block 1")["Ann"].position.z == 1


def test_terrain_over_three_inches_cannot_be_climbed():
    with pytest.raises(Refusal):
        roof(3.5).do("Ann: move on Block 1")


def test_from_a_height_one_piece_of_terrain_is_overlooked():
    field = roof().terrain("solid opaque", (15, 17), (8, 1), height=6)
    field["Ann"].position = at(15, 21, 2, "Block 1")
    assert field.do("Ann: hit Wisp", 3).locks == LOCKED


def test_moving_into_contact_costs_mental_health_but_staying_there_does_not():
    assert Field().do("Ann: move to Wisp").mind() == 7
    assert Field().put("Ann", 15, CONTACT_Y).do("Ann: hit Wisp", 3).mind() == 8


def test_nobody_leaves_the_board():
    with pytest.raises(StaysOnBoard):
        Field().do("Bob: move off south edge")


def test_a_harpoon_holds_an_entity_within_three_inches_until_it_runs_out():
    field = Field().do("Ann: harpoon Wisp", 4, 2).put("Ann", 15, 5).haunt(3)
    assert 11 <= field.point("Wisp")[1] <= 11.3
    assert (len(field.end_round().state.tethers), len(field.end_round().state.tethers)) == (1, 0)


def test_a_harpoon_must_come_before_any_lock():
    with pytest.raises(CannotBeHarpooned):
        Field().lock("Bob", SHORT).do("Ann: harpoon Wisp")


@pytest.mark.parametrize(
    ("place", "written"),
    [
        ("toward 15.2,23.3", "move toward H12"),
        # This is 10.5" from Wisp, but the middle of the square is 9.7": too near for Long Range.
        ("toward 15.2,25.8", "move toward 15.2,25.8"),
        ("15.2,23.3", "move 15.2,23.3"),
    ],
)
def test_an_order_is_written_with_a_square_where_that_is_no_worse(place, written):
    assert bind(GAME, Field().play.world, "p1", intend("move", Field()["Ann"], to=place)).words == written


def test_a_square_is_not_used_where_it_would_lose_the_shot_at_a_rival_who_holds_a_lock():
    # Rex is 10.6" from the point, and 9.8" from the middle of its square.
    field = Field(mode="skirmish").put("Rex", 4.2, 23).lock("Rex", SHORT)
    order = intend("move", field["Ann"], to="toward 15.8,23")
    assert bind(GAME, field.play.world, "p1", order).words == "move toward 15.8,23"
    field.state.locks.clear()
    assert bind(GAME, field.play.world, "p1", order).words == "move toward H12"

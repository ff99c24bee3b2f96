import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from renderers.text import wording
from rules.core.geometry import place_refusals as refused
from rules.core.geometry.board import Board, Tag
from rules.core.geometry.mover import Mover
from rules.core.geometry.places import PLACE_WORDS, position_text, route, spot
from rules.core.geometry.sight import sight
from rules.core.geometry.space import at
from rules.core.model.refusals import AmbiguousName, OverLimit, Refusal, UnknownName
from tests.support.terrain import BUILDING, Named, board_with, box, figure

BOARD = board_with(
    box("Shed", 2, 10, 6, 14, BUILDING, 1),
    box("Wall 1", 11, 13, 15, 13.5, height=1),
    box("Wall 2", 20, 20, 26, 26),
    box("Mud", 12, 2, 16, 6, (Tag.DIFFICULT,), 0),
)
NAMES = Named({"T2": figure(9, 14), "Ghoul": figure(13, 19), "North Star": figure(5, 9), "Thug 1": figure(28, 2)})
MOVER = Mover(BOARD, figure(9, 9), 6, obstacles=list(NAMES.bodies.values()))


@pytest.mark.parametrize(
    ("texts", "end"),
    [
        (("F4", "f4", "to F4", "at f 4", "into square F4", " F4. ", "F4 level 1", "Ｆ４"), at(11, 7)),
        (("12.5,8", "12.5, 8", "(12.5, 8)", '12.5", 8"', "to 12.5,8"), at(12.5, 8)),
        (("N 4", "north 4", "4 N", '4" north', "4in north", "NORTH 4”", "north 10.16cm", "4n", "4 north"), at(9, 5)),
        (("NE 4", "4 NE", "north-east 4", "4 inches north east", "ne4"), at(11.83, 6.17)),
        (("north", "toward north", "north 50", "away from T2", "away from the t2"), at(9, 3)),
        (("2.5 away from T2", "north 2,5", "north 2½"), at(9, 6.5)),
        (("T2", "t2", "toward T2", "towards T2", "to the T2"), at(9, 13)),
        (("within 2 of T2", 'within 2" of T2', "2 toward T2"), at(9, 11)),
        (("north star", "North Str", "north s"), at(6, 9)),
        (("toward N5", "toward 29,9"), at(15, 9)),
        (("C6", "C6 level 2", "on C6", "5,11 height 1"), at(5, 11, 1, "Shed")),
    ],
)
def test_ways_of_typing_a_place(texts, end):
    moving = Mover(BOARD, MOVER.body, 7, obstacles=MOVER.obstacles) if end.z else MOVER
    assert {text: route(text, moving, NAMES).path.end for text in texts} == dict.fromkeys(texts, end)


def test_a_label_wins_over_a_square_unless_the_square_is_forced():
    board, names = Board(width=48, depth=48), Named({"T2": figure(9, 14)})
    assert spot("T2", board, None, names) == at(9, 14)
    assert spot("square T2", board, None, names) == at(39, 3)


def test_a_far_square_is_refused_with_the_distance_but_a_far_figure_is_approached():
    with pytest.raises(refused.PlaceOutOfReach) as caught:
        route("N5", MOVER, NAMES)
    # Column N begins at x = 26, and the figure is at x = 9.
    assert (caught.value.cost, caught.value.allowance) == (pytest.approx(17, abs=0.15), 6)
    assert "toward N5" in wording().refusal(caught.value)
    assert not route("ghoul", MOVER, NAMES).arrived
    assert route("T2", MOVER, NAMES).arrived


def test_reaching_any_part_of_a_square_is_enough():
    assert route("H5", Mover(BOARD, MOVER.body, 5.2), NAMES).path.end == at(14.2, 9)


def test_waypoints_are_visited_in_order():
    for text in ("11,7 via 11,9", "via 11,9 to 11,7", "F4 via F5", "north 2 via east 2"):
        assert route(text, MOVER, NAMES).path.points == ((9, 9), (11, 9), (11, 7))
    assert route("E4 via F5 and F4", MOVER, NAMES).path.cost == route("E4 via F5, F4", MOVER, NAMES).path.cost == 6
    with pytest.raises(refused.PlaceOutOfReach) as caught:
        route("E5 via I5", MOVER, NAMES)
    assert caught.value.cost == pytest.approx(8 + 7, abs=0.15)


def test_terrain_is_a_landmark():
    assert route("wall 1", MOVER, NAMES).path.cost == pytest.approx(20**0.5 - 0.5, abs=0.02)
    assert route("nearest wall", MOVER, NAMES) == route("wall 1", MOVER, NAMES)
    assert route("on the shed", MOVER, NAMES).path.end.surface == "Shed"
    assert route("into the mud", MOVER, NAMES).path.end == at(12.5, 5.5)


def test_cover_is_taken_against_the_wall_and_hiding_is_out_of_sight():
    ghoul = NAMES.exact("ghoul")
    covered = sight(BOARD, ghoul, MOVER.body.moved_to(route("cover from ghoul", MOVER, NAMES).path.end))
    assert (covered.clear, covered.by_target) == (True, {"Wall 1"})
    hidden = route("hide from thug", Mover(BOARD, figure(18, 22), 6), NAMES).path.end
    assert not sight(BOARD, NAMES.exact("thug 1"), figure(*hidden.point)).clear


def test_leaving_needs_the_edge_to_be_reached():
    near = Mover(board_with(), figure(4, 9), 6)
    leaving, heading = route("off nearest edge", near, NAMES), route("off the north edge", near, NAMES)
    assert (leaving.path.end, leaving.leaves) == (at(0.5, 9), True)
    assert (heading.path.end, heading.leaves, heading.arrived) == (at(4, 3), False, False)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("", refused.UnreadablePlace),
        ("12", refused.UnreadablePlace),
        ("off sideways", refused.UnreadablePlace),
        ("Z9", refused.PlaceOffBoard),
        ("A0", refused.PlaceOffBoard),
        ("-1,4", refused.PlaceOffBoard),
        ("F4 level 2", refused.NoSuchLevel),
        ("L12", refused.NoRoomAtPlace),
        ("9,14", refused.NoRoomAtPlace),
        ("hide from north star", refused.NoShelterInReach),
        ("wall", AmbiguousName),
        ("dragon", UnknownName),
        ("x" * 301, OverLimit),
        ("A1" + " via B2" * 9, OverLimit),
    ],
)
def test_a_bad_place_is_refused_in_words(text, refusal):
    with pytest.raises(refusal) as caught:
        route(text, MOVER, NAMES)
    assert wording().refusal(caught.value)


def test_a_spot_is_moved_out_of_a_wall_unless_told_not_to():
    assert spot("20.2,23", BOARD, MOVER.body, NAMES) == at(19.5, 23)
    assert spot("20.2,23", BOARD, MOVER.body, NAMES, standing=False) == at(20.2, 23)
    with pytest.raises(refused.PlaceNeedsFigure):
        spot("north 4", BOARD, None, NAMES)


def test_position_text_names_exactly_that_position():
    spots = MOVER.reachable(60)
    assert any(position.surface for position in spots)
    for position in spots:
        text = position_text(position)
        assert route(text, MOVER, NAMES).path.end == spot(text, BOARD, MOVER.body, NAMES) == position


NUMBERS = ("0", "4", "2.5", "-3", "nan", "inf", "1e999", "9" * 120, "٣", "²", "4,4", f"{'9' * 99},1", '3"')
WORDS = (
    *PLACE_WORDS,
    *NUMBERS,
    "from",
    "of",
    "edge",
    "level",
    "height",
    "F4",
    "C6",
    "T2",
    "shed",
    "mud",
    "wall 2",
    ",",
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.one_of(st.text(max_size=20), st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join)))
def test_any_text_gives_a_legal_place_or_a_worded_refusal(text):
    for attempt in (lambda: route(text, MOVER, NAMES).path.end, lambda: spot(text, BOARD, MOVER.body, NAMES)):
        try:
            outcome = Mover(BOARD, MOVER.body, 6).can_stand(attempt())
        except Refusal as refusal:
            outcome = wording().refusal(refusal)
        assert outcome

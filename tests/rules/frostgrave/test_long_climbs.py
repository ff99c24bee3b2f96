"""Climbing costs 2" for each 1", over as many moves as it takes, and water may be jumped."""

import pytest

from rules.core.geometry.board import Tag
from rules.core.state.events import Moved
from rules.frostgrave.battle.forced_moves import shove
from rules.frostgrave.battle.treasure import drop_all
from tests.support.frostgrave import MARK, ME, PAL, act, block, duel, end_turn, observe, refused, script

UP = "Pal: move on Ledge"


def ledge(height):
    """Its south face touches PAL."""
    return block("Ledge", 21, 21.5, 4, 4, height)


@pytest.mark.parametrize(
    ("climber", "height", "reached"),
    [
        (PAL, 3, [3]),
        (PAL.but(stats={"move": 4}), 2, [2]),
        (PAL.but(carrying=True), 2, [1, 1, 2]),  # Move 3 pays for one inch, and 1.5 for none.
        (PAL, 4, [3, 4]),
        (PAL, 4.5, [3, 4, 4.5]),  # The second move's 3 pays for one inch, and the last half needs a whole 2.
        (PAL.but("expert-climber"), 7.5, [6, 7.5]),
    ],
)
def test_a_climber_is_as_high_as_it_has_paid_for(climber, height, reached):
    play = duel(None, climber, terrain=[ledge(height)])
    heights = []
    for number in range(len(reached)):
        if number == 2:
            end_turn(play)
        act(play, UP)
        heights.append(play.piece("Pal").position.z)
    assert heights == reached


def test_a_climber_drops_from_three_inches_unhurt():
    script([PAL], UP, "Pal: move S 0.5", terrain=[ledge(6)], Pal={"z": 0, "y": 24.5, "lost": 0})()


@pytest.mark.parametrize(("height", "reached"), [(5, [0]), (8, [6, 5])])
def test_a_figure_climbs_down_until_it_is_safe_to_drop(height, reached):
    play = duel(None, PAL.but(y=23, z=height), terrain=[ledge(height)])
    for z in reached:
        act(play, "Pal: move toward 21,26")
        assert (play.piece("Pal").position.z, observe(play, "Pal")["lost"]) == (z, 0)


def test_a_climber_is_seen_over_a_wall_that_hid_its_feet():
    screen, archer = block("Screen", 21, 27, 6, 0.5, 1.5), MARK.but(profile="archer", x=21, y=34)
    shot = ("Mark: hit Pal", 17, 2)
    script([PAL, archer], refused(shot[0]), UP, shot, terrain=[ledge(6), screen], Pal={"z": 3, "lost": 9})()


def test_a_climber_who_is_pushed_falls_and_its_treasure_lands_at_the_foot():
    play = duel(None, PAL.but("expert-climber", stats={"move": 8}, carrying=True), terrain=[ledge(6)])
    act(play, UP)
    with play.arrange() as context:
        drop_all(context, context.piece(play.piece("Pal").id))
    assert (play.piece("Pal").position.z, play.piece("Treasure 9").position.z) == (4, 0)
    with play.arrange() as context:
        shove(context, context.piece(play.piece("Pal").id), 180, 1, "thrown")
    assert [observe(play, "Pal")[key] for key in ("z", "y", "lost")] == [0, 25, 6]


def test_a_climber_keeps_its_hold_as_fog_rises_and_falls_when_its_wall_goes():
    me = ME.but(x=15, y=28, spells=("fog",))
    play = script([PAL, me], UP, ("Me: cast fog at 10,28", 15), terrain=[ledge(6)], Pal={"z": 3})()
    with play.arrange() as context:
        context.remove_terrain("ledge")
    assert play.piece("Pal").position.z == 0


def test_a_climber_can_be_caught_on_the_wall():
    foe = MARK.but(x=24, y=25, stats={"move": 10})
    steps = UP, "Mark: move to Pal", ("Mark: hit Pal", 12, 5)
    script([PAL, foe], *steps, terrain=[ledge(6)], Mark={"z": 3}, Pal={"lost": 4})()


def test_a_slow_creature_climbs_to_its_prey():
    zombie = MARK.but(profile="zombie", seat=None, x=21, y=26, stats={"move": 4})
    play = duel(None, zombie, ME.but(x=21, y=22.4, z=2), terrain=[ledge(2)])
    end_turn(play)  # 2" to the wall, and 4" for the climb, of the 6" in a turn.
    assert play.piece("Mark").position.z == 2


@pytest.mark.parametrize(("start", "order"), [({"y": 25.9, "z": 1}, ""), ({"y": 26.5}, " via 21,25.9 height 1")])
def test_a_gap_is_jumped_whether_or_not_the_move_began_on_the_ground(start, order):
    roofs = [block("Near", 21, 25, 4, 2, 1), block("Far", 21, 21.5, 4, 2, 1)]  # They are 1.5" apart.
    play = duel(None, PAL.but(stats={"move": 7}, **start), terrain=roofs)
    act(play, f"Pal: move to 21,22 height 1{order}")
    assert "jump" in [leg.kind for leg in play.last(Moved).path.legs]
    assert play.piece("Pal").position.surface == "far"


@pytest.mark.parametrize(("start", "kinds"), [(26, ["walk", "jump", "walk"]), (24, ["walk", "walk"])])
def test_a_stream_is_jumped_only_after_a_run_up(start, kinds):
    stream = block("Stream", 18, 22, 36, 1.5, 0, (Tag.WATER,))
    play = duel(None, PAL.but(y=start), terrain=[stream])
    act(play, "Pal: move N 6")
    assert [leg.kind for leg in play.last(Moved).path.legs][: len(kinds)] == kinds
    assert (play.piece("Pal").position.y == start - 6) == ("jump" in kinds)

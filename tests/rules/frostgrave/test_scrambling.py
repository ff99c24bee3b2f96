"""Climbing costs 2" for each 1", over as many moves as it takes, and water may be jumped."""

import pytest

from rules.core.events import Moved
from rules.core.geometry.board import Tag
from tests.support.frostgrave import MARK, ME, PAL, act, block, duel, end_turn, ends_turn, script

UP = "Pal: move on Ledge"


def ledge(height):
    """Its south face touches PAL."""
    return block("Ledge", 21, 21.5, 4, 4, height)


@pytest.mark.parametrize(
    ("climber", "height", "moves"),
    [
        (PAL, 3, 1),  # 6 of 6.
        (PAL.but(stats={"move": 4}), 2, 1),  # 4 of 4.
        (PAL.but(carrying=True), 2, 2),  # 4 of 3 + 1.5.
        (PAL, 4, 2),  # 8 of 6 + 3.
        (PAL, 5, 3),  # 10 of 6 + 3, and the next turn's 6.
    ],
)
def test_a_climb_takes_as_many_moves_as_it_costs(climber, height, moves):
    play = duel(None, climber, terrain=[ledge(height)])
    heights = []
    for number in range(moves):
        if number == 2:
            end_turn(play)
        act(play, UP)
        heights.append(play.piece("Pal").position.z)
    assert heights == [0] * (moves - 1) + [height]


def test_a_climber_who_steps_away_starts_again():
    script([PAL], UP, "Pal: move S 0.5", ends_turn(), UP, terrain=[ledge(4)], Pal={"z": 0})()


def test_a_slow_creature_climbs_to_its_prey():
    zombie = MARK.but(profile="zombie", seat=None, x=21, y=26, stats={"move": 3})
    play = duel(None, zombie, ME.but(x=21, y=22.4, z=2), terrain=[ledge(2)])
    while play.state.round < 3:  # 2" to the wall and 4" for the climb, at 4.5" a turn.
        end_turn(play)
    assert play.piece("Mark").position.z == 2


@pytest.mark.parametrize(("start", "kinds"), [(26, ["walk", "jump", "walk"]), (24, ["walk", "walk"])])
def test_a_stream_is_jumped_only_after_a_run_up(start, kinds):
    stream = block("Stream", 18, 22, 36, 1.5, 0, (Tag.WATER,))
    play = duel(None, PAL.but(y=start), terrain=[stream])
    act(play, "Pal: move N 6")
    assert [leg.kind for leg in play.last(Moved).path.legs][: len(kinds)] == kinds
    assert (play.piece("Pal").position.y == start - 6) == ("jump" in kinds)

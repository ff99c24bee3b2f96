"""A search leaves out what is far away and guesses low at climbs. Neither may change what it finds."""

import math
from random import Random

import numpy as np
import pytest

from rules.core.geometry.fans import Fan
from rules.core.geometry.legs import Mobility
from rules.core.geometry.levels import Traveller, levels
from rules.core.geometry.survey import survey
from rules.core.geometry.waypoints import network
from tests.support.terrain import battlefield, ruined_city

MOBILITIES = [Mobility(), Mobility(max_fall=3, jump=4), Mobility(climb=1, water=None), Mobility(climb=None)]


@pytest.fixture(params=[battlefield, ruined_city])
def surveyed(request):
    return survey(request.param(1))


def ellipses(board, count=30):
    rng = Random(0)
    for _ in range(count):
        one, other = (complex(rng.uniform(0, board.width), rng.uniform(0, board.depth)) for _ in range(2))
        yield one, other, abs(one - other) + rng.uniform(0, 6)


@pytest.mark.parametrize("radius", [0.25, 1.5])
@pytest.mark.parametrize("mobility", MOBILITIES)
def test_no_waypoint_within_reach_is_left_out_and_no_climb_costs_less_than_is_guessed(surveyed, mobility, radius):
    found = network(surveyed, Traveller(radius, 1.25, mobility))
    every = found.near(0j, 0j, math.inf)
    assert every.size
    for one, other, span in ellipses(surveyed.board):
        wanted = every[abs(every["entry"] - one) + abs(every["entry"] - other) <= span]
        assert set(wanted.tolist()) <= set(found.near(one, other, span).tolist())
    rise = every["exit_z"] - every["entry_z"]
    guess = abs(every["exit"] - every["entry"]) + np.maximum(rise * found.rise_cost, -rise * found.drop_cost)
    assert (guess <= every["toll"] + 1e-9).all()


@pytest.mark.parametrize("mobility", MOBILITIES)
def test_a_walk_costs_the_same_without_the_ground_that_is_far_from_it(surveyed, mobility):
    for level in levels(surveyed, Traveller(0.5, 1.25, mobility)).values():
        for one, other, span in ellipses(surveyed.board):
            fan = Fan(one, np.array([other, (one + other) / 2]))
            assert level.going.near(one, other, span).costs(fan) == pytest.approx(level.going.costs(fan))

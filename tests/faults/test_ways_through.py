"""A search that gave up never says that there is no way."""

import math
from dataclasses import replace

import pytest

from rules.core.geometry import search
from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.place_refusals import NoWayToPlace, SearchGaveUp
from rules.core.geometry.places import route
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import Body, at
from tests.support.terrain import Named, ruined_city

START, FAR = (2, 20), (38, 20)


def wall(x, y, depth):
    outline = rectangle((x, y), 1, depth)
    return Terrain(id=f"w{x}", name=f"Wall {x}", look=Look.WALL, outline=outline, tags=(Tag.SOLID, Tag.COVER), height=9)


def mover_among(*walls, allowance=math.inf):
    return Mover(Board(width=40, depth=40, unit="in", square=2, terrain=walls), Body(at(*START), 0.5, 1.5), allowance)


def slalom(allowance=math.inf):
    return mover_among(wall(10, 12, 24), wall(20, 28, 24), wall(30, 12, 24), allowance=allowance)


@pytest.fixture
def effort(monkeypatch):
    def allow(exact, greedy):
        monkeypatch.setattr(search, "_EFFORT", exact)
        monkeypatch.setattr(search, "_GREEDY_EFFORT", greedy)

    for cached in (search.cheapest, search.affordable):
        cached.cache_clear()
    yield allow
    for cached in (search.cheapest, search.affordable):
        cached.cache_clear()


async def test_a_long_way_across_a_crowded_board_is_found(script):
    played = await script("false-no-way-through")
    assert "Knight moves" in played.after("/move to:71,71", 0).text
    assert "no way through" not in played.everything.text


def test_the_greedy_search_goes_round_walls_too(effort):
    effort(1, 10**7)
    path = route("38,20", slalom(), Named()).path
    round_bare_corners = 2 * math.hypot(7.5, 4) + 2 * math.hypot(9, 8) + 3
    assert path.end.point == FAR
    assert round_bare_corners < path.cost < 1.1 * round_bare_corners


def test_giving_up_is_said_to_be_that(effort):
    effort(1, 30_000)
    with pytest.raises(SearchGaveUp):
        route("38,20", slalom(), Named())
    with pytest.raises(SearchGaveUp):
        slalom().to(at(*FAR))


@pytest.mark.parametrize("text", ["toward 38,20", "off east edge", "Wall 30"])
def test_a_move_that_may_fall_short_gets_nearer_and_does_not_claim_to_arrive(effort, text):
    effort(1, 30_000)
    found = route(text, slalom(), Named())
    assert (found.path.end.x > START[0] + 5, found.arrived, found.leaves) == (True, False, False)


def test_a_monster_still_closes_in(effort):
    effort(1, 30_000)
    assert slalom(6).approach(Body(at(*FAR), 0.5)).cost == pytest.approx(6, abs=0.1)


def test_a_wall_from_edge_to_edge_is_still_no_way_through():
    with pytest.raises(NoWayToPlace):
        route("38,20", mover_among(wall(20, 20, 40)), Named())


def test_a_place_that_is_shut_in_is_known_to_be_without_searching_a_whole_city(effort):
    effort(2_000_000, 0)
    board = ruined_city(1)
    walker = Mover(board, Body(at(0.6, 0.6), 0.5, 1.5), math.inf, Mobility(climb=None))
    goal = at(35.4, 35.4)
    guards = [Body(at(*point), 0.5, 1.5) for point in ((34.3, 35.4), (34.5, 34.5), (35.4, 34.3))]
    assert walker.can_stand(goal)
    assert replace(walker, obstacles=guards).look_for([goal]) == (None, False)

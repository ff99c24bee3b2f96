"""Rough ground, water and climbs cost 2" for each inch or part of one (rulebook line 31, ruling 13)."""

import pytest

from rules.core.geometry.board import Tag
from rules.core.state.events import Moved
from rules.frostgrave.events import Fought, StatRolled
from tests.support.frostgrave import FOE, MARK, PAL, act, block, duel, end_turn, rough, script


def strip(ahead, depth, tag=Tag.DIFFICULT, name="Strip"):
    """Right across the board, starting this far north of PAL's centre."""
    return block(name, 18, 24 - ahead - depth / 2, 40, depth, 0, (tag,))


@pytest.mark.parametrize(
    ("move", "ground", "covered"),
    [
        (6, [strip(1, 1.2)], 3.2),  # 1, then 4 for the strip, then 1.
        (6, [strip(1, 1)], 5),
        (6, [strip(2, 0.5)], 4.5),
        (6, [strip(1, 0.3), strip(2, 0.3, name="Other")], 2.6),  # Two stretches: 1 + 2 + 0.7 + 2 + 0.3.
        (6, [strip(1, 0.4), strip(1.4, 0.4, name="Other")], 4.8),  # They touch, so they are one.
        (6, [strip(1, 0.4), strip(1.4, 0.4, Tag.WATER, "Other")], 4.8),
        (5, [strip(-1, 20)], 2),  # The last 1" of movement buys nothing.
        (6, [strip(4.5, 3)], 4.5),
    ],
)
def test_part_of_an_inch_costs_a_whole_one(move, ground, covered):
    script([PAL.but(stats={"move": move})], "Pal: move N 12", terrain=ground, Pal={"y": round(24 - covered, 1)})()


def test_a_stretch_runs_on_round_a_bend():
    play = duel(None, PAL, terrain=[rough(21, 24)])
    act(play, "Pal: move to 22.5,22.5 via 21,22.5")
    assert (play.last(Moved).path.length, play.last(Moved).path.cost) == (3, 6)


def test_a_route_goes_round_a_corner_that_would_cost_a_whole_inch():
    play = duel(None, PAL, terrain=[block("Corner", 22.9, 22, 4, 0.4, 0, (Tag.DIFFICULT,))])
    act(play, "Pal: move to 21,19")
    assert play.last(Moved).path.cost == pytest.approx(5, abs=0.05)


@pytest.mark.parametrize(
    ("climber", "height", "cost"), [(PAL, 1.2, 4), (PAL, 1, 2), (PAL.but("expert-climber"), 1.2, 1.2)]
)
def test_a_climb_is_paid_for_in_whole_inches(climber, height, cost):
    play = duel(None, climber, terrain=[block("Ledge", 21, 21.5, 4, 4, height)])
    act(play, "Pal: move on Ledge")
    assert [leg.cost for leg in play.last(Moved).path.legs if leg.kind == "climb"] == [cost]


@pytest.mark.parametrize(("outside", "wet"), [(0.2, False), (0, False), (-0.2, True)])
def test_one_test_says_who_is_in_water(outside, wet):
    pool = block("Pool", 21 + outside + 2, 24, 4, 20, 0, (Tag.WATER,))
    fighting = duel(None, PAL, FOE.but(x=20, y=24), terrain=[pool])
    act(fighting, "Pal: hit Foe", *[20] * wet, 12, 5)
    assert fighting.last(Fought).roll.bonus == 2 - 2 * wet
    assert any(isinstance(event, StatRolled) for event in fighting.events) == wet
    walking = duel(None, PAL, terrain=[pool])
    act(walking, "Pal: move to 21,21", *[20] * wet)
    assert (walking.last(Moved).path.cost > 3) == wet


@pytest.mark.parametrize(("traits", "covered"), [((), 3), (("levitate",), 6)])
def test_a_wandering_creature_pays_for_rough_ground(traits, covered):
    bear = MARK.but(*traits, profile="bear", seat=None, y=18)
    hidden = [block("North", 3, 33, 6, 0.5), block("East", 33, 3, 6, 0.5)]
    play = duel(None, bear, terrain=[rough(18, 18, 30), *hidden])
    end_turn(play)
    first = next(event for event in play.events if isinstance(event, Moved))
    assert first.path.length == pytest.approx(covered, abs=0.02)

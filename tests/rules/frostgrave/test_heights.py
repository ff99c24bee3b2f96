"""Spells and falls on upper floors, and against figures that are part of the way up a wall."""

import math

import pytest

from rules.core.geometry.board import Tag
from rules.core.model.refusals import NoSight
from rules.core.state.events import Moved
from rules.frostgrave.actions.gm import SpringTrap
from rules.frostgrave.battle.forced_moves import shove
from rules.frostgrave.refusals import BadSpot
from tests.support.frostgrave import MARK, ME, PAL, act, block, duel, observe, refused, script

LEDGE = block("Ledge", 21, 21.5, 4, 4, 8)
"""Its south face touches PAL."""
UP = "Pal: move on Ledge"
FLOOR = block("Floor", 18, 21, 12, 12, 0.2, (Tag.WALKABLE,), 2.8)


def wizard(*spells, **changes):
    return ME.but(spells=spells, **changes)


@pytest.mark.parametrize("spell", ["wall", "fog"])
def test_what_is_raised_on_a_floor_stands_on_it(spell):
    figures = [wizard(spell, z=3), MARK.but(profile="archer", z=3)]
    script(figures, (f"Me: cast {spell} at 18,21 height 3", 15), refused("Mark: hit Me", NoSight), terrain=[FLOOR])()


def test_nobody_leaps_through_a_floor():
    order = "Me: cast leap on Pal to 21,24.2 height 3"
    script([wizard("leap"), PAL], refused(order, BadSpot), terrain=[FLOOR])()


@pytest.mark.parametrize("height", [1, 3, 4, 5.5])
def test_a_ramp_costs_about_its_length_at_any_slope(height):
    foot = 18 + (36 - height**2) ** 0.5
    figures = [wizard("bridge", y=30), PAL.but(y=foot, stats={"move": 12})]
    steps = (f"Me: cast bridge at 21,17.8 height {height} to 21,26", 15), f"Pal: move to 21,17.8 height {height}"
    play = script(figures, *steps, terrain=[block("Tower", 21, 16, 4, 4, height)], Pal={"z": height})()
    assert play.last(Moved).path.cost == pytest.approx(6.2, abs=0.7)


def test_all_of_a_bridge_is_in_sight():
    terrain = [block("Screen", 18, 26, 12, 0.5, 9), block("Tower", 18, 12, 4, 4, 4)]
    script([wizard("bridge", y=30)], refused("Me: cast bridge at 18,28 to 18,13 height 4", NoSight), terrain=terrain)()


@pytest.mark.parametrize("steps", [[], [UP]])
def test_a_wall_nudges_aside_whoever_it_would_bury(steps):
    figures = [wizard("wall", x=21, y=30), PAL.but(stats={"move": 4})]
    play = script(figures, *steps, ("Me: cast wall at 21,24", 15), terrain=[LEDGE], Pal={"z": 0})()
    assert play.piece("Pal").position.y >= 24.73


def test_a_climber_does_not_fall_on_top_of_a_figure_below():
    play = script([PAL, ME.but(x=21, y=26)], UP, "Me: move to 21,24", terrain=[LEDGE])()
    with play.arrange() as context:
        shove(context, context.piece(play.piece("Pal").id), 0, 1, "push")
    assert math.dist(play.piece("Pal").position.point, (21, 24)) >= 0.98


def test_a_flier_reaches_a_climber():
    play = script([PAL, MARK.but("flying", x=25, y=25)], UP, "Mark: move to Pal", terrain=[LEDGE], Mark={"z": 3})()
    act(play, "Mark: hit Pal", 12, 5)
    assert observe(play, "Pal")["lost"] == 4


def test_a_second_climber_stops_below_the_first():
    figures = [PAL, ME.but(x=21, y=25, stats={"move": 12})]
    script(figures, UP, "Me: move to 21,24", "Me: move toward 21,23.4 height 8", terrain=[LEDGE], Me={"z": 1})()


def test_the_rest_of_a_climb_is_offered():
    play = script([PAL], UP, terrain=[LEDGE])()
    assert "on Ledge" in [intent.arguments.get("to") for intent in play.legal()]


@pytest.mark.parametrize(
    ("piece", "z", "y"),
    [
        (block("Step", 21, 24, 2, 2, 1), 1, 14),
        (block("Kerb", 21, 22, 4, 0.4, 0.4), 0, 14),
        (block("Kerb", 21, 22, 4, 0.4, 0.8), 0, 22.7),
        (block("Heap", 21, 21, 4, 2, 0.8, (Tag.DIFFICULT, Tag.COVER)), 0, 22.5),
        (block("Heap", 21, 21, 4, 2, 0.5, (Tag.DIFFICULT, Tag.COVER)), 0, 14),
    ],
)
def test_a_throw_is_stopped_only_by_what_is_over_half_an_inch_high(piece, z, y):
    play = duel(None, PAL.but(z=z), terrain=[piece])
    with play.arrange() as context:
        shove(context, context.piece(play.piece("Pal").id), 0, 10, "thrown")
    assert play.piece("Pal").position.y == pytest.approx(y, abs=0.06)


def test_one_who_is_swapped_with_a_climber_takes_its_hold():
    script(
        [wizard("transpose", y=28), PAL], UP, ("Me: cast transpose at Pal with Me", 15), terrain=[LEDGE], Me={"z": 3}
    )()


def test_one_who_is_blown_off_a_tower_falls():
    step = ("Me: cast implode/explode at 18,18.9 height 6 with explode", 19, 2)
    figures = [wizard("malcor-implode-explode", y=32), MARK.but(y=18, z=6)]
    script(figures, step, terrain=[block("Tower", 18, 18, 2, 2, 6)], Mark={"z": 0, "lost": 9})()


def test_suggestion_may_lead_a_figure_down_a_safe_drop():
    step = ("Me: cast suggestion at Mark to 18,19.5", 15, 2)
    figures = [wizard("suggestion"), MARK.but(z=2.5)]
    script(figures, step, terrain=[block("Step", 18, 16.5, 2, 2, 2.5)], Mark={"z": 0, "y": 19.5})()


def test_a_climber_falls_all_the_way_into_a_pit():
    play = script([PAL], UP, terrain=[LEDGE])()
    play.edit(SpringTrap(target="Pal with pit trap"), 1)
    assert (play.piece("Pal").position.z, observe(play, "Pal")["lost"]) == (0, 10)


def test_a_bridge_that_is_aimed_at_a_tower_slopes_from_its_rim_to_the_caster():
    steps = ("Me: cast bridge at Tower", 15), "Me: move on Tower"
    script([wizard("bridge", y=23)], *steps, terrain=[block("Tower", 18, 16, 4, 4, 4)], Me={"z": 4})()

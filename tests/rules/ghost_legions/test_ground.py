"""Terrain and other units, as they bear on moves, charges, retreats and cover."""

from random import Random

import pytest
import shapely

from rules.core.edits.pieces import HidePiece
from rules.core.edits.terrain import AddTerrain, TerrainDescription
from rules.core.model.refusals import NoSight
from rules.core.state.events import Moved
from rules.ghost_legions.battle.ground import Box, Ground
from rules.ghost_legions.events import MeleeFought, VolleyFired
from rules.ghost_legions.game import GAME
from tests.support.legions import formation_faults, members, staged, terrain

SWORDS = ("Line: 4 foot, sword", 20, 40)
RIFLES = ("Line: 4 foot, rifle", 20, 40)
MOB = ("Mob: 4 foot", 20, 34)


def depths(play, name):
    return [figure.position.y for figure in members(play.state, play.piece(name))]


def beaten(*others, land=()):
    play = staged([SWORDS, *others], [MOB], land=land)
    play.do("Line: charge Mob", 6, *[6] * 8)
    assert formation_faults(play.state) == []
    return play


def needed(play):
    play.do("Line: shoot Mob", 2)
    return play.last(VolleyFired).needs


def with_gm_terrain(play, look, at, size, **fields):
    play.edit(AddTerrain(form=TerrainDescription(look=look, at=at, size=size, **fields)))
    return play


class TestFallingBack:
    """Line 115, with rulings 19, 20 and 36."""

    def test_it_does_not_pass_through_a_building(self):
        play = beaten(land=[terrain("building", (25, 30), 44, 1)])
        # The building's near face is at 30.5, and a base reaches 0.75 from its centre.
        assert all(31.2 <= y <= 32 for y in depths(play, "Mob"))

    def test_it_does_not_pass_through_enemies(self):
        play = beaten(("West: 10 foot", 3, 29), ("East: 10 foot", 23.6, 29))
        assert min(depths(play, "Mob")) > 29

    def test_it_passes_through_friends(self):
        play = staged([SWORDS], [MOB, ("West: 10 foot", 3, 30), ("East: 10 foot", 23.6, 30)])
        play.do("Line: charge Mob", 6, *[6] * 8)
        assert depths(play, "Mob") == [26] * 4

    def test_it_goes_round_a_small_building_to_its_full_distance(self):
        play = beaten(land=[terrain("building", (21, 30), 4, 2)])
        assert (depths(play, "Mob"), play.last(Moved).path.length > 8) == ([26] * 4, True)

    def test_it_slides_off_a_building_that_stands_where_it_would_end(self):
        play = beaten(land=[terrain("building", (23, 26), 3, 3)])
        assert all(y == pytest.approx(26, abs=2.6) for y in depths(play, "Mob"))

    def test_with_its_back_to_a_wall_it_slides_along_it(self):
        assert beaten(land=[terrain("building", (23, 23), 40, 20)]).piece("Mob").out is None

    def test_with_no_way_out_it_is_destroyed_though_there_is_room_beyond(self):
        yard = [terrain("building", (23, 32.5), 12, 1), *(terrain("building", (x, 35), 1, 6) for x in (18.4, 27.6))]
        play = beaten(land=yard)
        assert (play.piece("Mob").out, play.state.score_1) == ("trapped", 1)


class TestMoving:
    def test_a_hidden_enemy_is_not_driven_through(self):
        """Ruling 20."""
        play = staged([("Tank", 20, 42)], [("West: 10 foot", 3, 35), ("East: 10 foot", 23.6, 35)])
        for name in ("West", "East"):
            play.edit(HidePiece(piece=name))
        play.do("Tank: run north", 4)
        assert play.piece("Tank").position.y > 35

    def test_a_charge_takes_a_further_figure_if_the_nearest_cannot_be_touched(self):
        """Line 91. A friend stands 1.1 cm in front of the target's near end, and no base may end within 1 cm of it."""
        play = staged([("Tank", 20, 44), ("Friends: 5 foot", 16, 36.6)], [("Mob: 10 foot", 16, 34)])
        play.do("Tank: charge Mob", 4)
        assert (play.last(MeleeFought).target.name, formation_faults(play.state)) == ("Mob", [])

    def test_overlapping_woods_cost_no_more_than_one(self):
        """Ruling 19's option: 4 cm of the 10 cost double."""
        woods = [terrain("woods", (x, 35), 10, 4) for x in (20, 21)]
        play = staged([SWORDS], [], land=woods, rough_ground=True)
        assert Ground(play.world, play.piece("Line")).cost((20, 40), (20, 30)) == pytest.approx(14)


class TestTerrainThatTheGmAdds:
    @pytest.mark.parametrize("look", ["hill", "wall", "sandbags", "crates", "wreck", "bridge", "floor", "ruin"])
    def test_only_buildings_and_rocks_stop_a_unit(self, look):
        """Ruling 19."""
        play = with_gm_terrain(staged([SWORDS], []), look, "24,35", "40x3")
        play.do("Line: move north", 4)
        assert depths(play, "Line") == [28] * 4

    @pytest.mark.parametrize(("look", "tags"), [("building", None), ("rock", None), ("floor", "walkable")])
    def test_nobody_ends_in_what_cannot_be_entered(self, look, tags):
        play = with_gm_terrain(staged([SWORDS], []), look, "26,28", "6x6", tags=tags)
        play.do("Line: move north", 4)
        points = [figure.position.point for figure in members(play.state, play.piece("Line"))]
        assert not [(x, y) for x, y in points if 23 < x < 29 and 25 < y < 31]

    @pytest.mark.parametrize(
        ("look", "needs"), [("ruin", 5), ("crater", 5), ("rubble", 5), ("woods", 4), ("crates", 4), ("hill", 3)]
    )
    def test_stone_and_trenches_are_hard_cover_and_wood_is_soft(self, look, needs):
        """Lines 81 to 85."""
        assert needed(with_gm_terrain(staged([RIFLES], [("Mob: 4 foot", 20, 25)]), look, "23,25", "12x6")) == needs

    def test_a_hill_hides_what_is_beyond_it(self):
        """Ruling 26."""
        with pytest.raises(NoSight):
            needed(with_gm_terrain(staged([RIFLES], [("Mob: 4 foot", 20, 25)]), "hill", "23,32", "20x4"))


class TestCover:
    """Lines 81 to 85, with rulings 27 and 28."""

    @pytest.mark.parametrize(("shooters_y", "needs"), [(36.25, 3), (37, 4)])
    def test_a_hedge_that_the_shooter_touches_is_no_cover_though_the_target_touches_it_too(self, shooters_y, needs):
        hedge = terrain("hedge", (23, 35), 14, 1)
        play = staged([(RIFLES[0], 20, shooters_y)], [("Mob: 4 foot", 20, 33.75)], land=[hedge])
        measured = GAME.sight(play.world.board, play.piece("Line").body, play.piece("Mob").body)
        assert (needed(play), measured.cover) == (needs, (hedge,) if needs == 4 else ())

    def test_nor_is_the_building_that_the_shooter_leans_round(self):
        corner = terrain("building", (25.5, 38), 10, 2.5)
        assert needed(staged([("Line: 3 foot, 1 rifle", 20, 39.8)], [("Mob: 10 foot", 19, 25)], land=[corner])) == 3

    @pytest.mark.parametrize(("y", "needs"), [(24.8, 4), (25.2, 3)])
    def test_a_figure_is_in_a_wood_when_its_centre_is(self, y, needs):
        assert needed(staged([RIFLES], [("Mob: 4 foot", 20, y)], land=[terrain("woods", (23, 20), 14, 10)])) == needs

    @pytest.mark.parametrize(("x", "needs"), [(12, 5), (13, 5), (27, 3)])
    def test_the_gaps_in_a_friendly_unit_are_part_of_it(self, x, needs):
        assert needed(staged([RIFLES, ("Friends: 10 foot", x, 35)], [("Mob: 4 foot", 20, 30)])) == needs


def test_a_unit_that_seeks_cover_ends_where_its_rules_count_it():
    """The edge of a base in a wood is not enough: its centre must be."""
    play = staged([RIFLES], [("Mob: 4 foot", 20, 20)], land=[terrain("woods", (23, 42.3), 14, 4)])
    play.do("Line: run cover from Mob", 6)
    assert play.piece("Line").position.y > 40.3


def test_a_box_meets_just_the_lines_that_touch_it():
    rng, box = Random(0), Box(3, 4, 8, 6)
    for _ in range(300):
        start, end = ((rng.uniform(0, 10), rng.uniform(0, 10)) for _ in range(2))
        assert box.meets(start, end) == shapely.box(*box).intersects(shapely.LineString([start, end]))

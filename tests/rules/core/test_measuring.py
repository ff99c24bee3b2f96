"""A threat to charge needs a route. Each expected value is a move from the rulebook against a length worked by hand."""

import pytest

from rules.core.game.measuring import measure
from rules.core.geometry.board import Tag
from tests.support import frostgrave, legions
from tests.support.frostgrave import MARK, ME, block, duel, rough
from tests.support.ghost_front.field import Field
from tests.support.nightmares.street import NEAR, foe, street
from tests.support.terrain import box


def chargers(play, name, place=None):
    """Where the figure stands, or at another place."""
    return measure(play.game, play.world, name, place or name, play.piece(name)).threats.chargers


class TestFrostgrave:
    """Mark moves 6", and there are 5" between his base and Me's."""

    NEAR_ME = ME.but(y=23)

    @pytest.mark.parametrize(
        ("terrain", "threatens"),
        [
            ([], True),
            ([block("Post", 18, 20, 1, 0.5, 9)], True),  # Round it is under 5.5".
            ([block("Wall", 18, 20, 12, 0.5, 2)], False),  # Over it is more than 3.5" of walking and 4" for the climb.
            ([block("Wall", 18, 20, 12, 0.5, 9, (Tag.SOLID,))], False),
            ([block("Scree", 18, 20, 20, 1, 0, (Tag.DIFFICULT,))], True),  # 4", and 1" at double cost.
            ([block("Scree", 18, 20, 20, 2, 0, (Tag.DIFFICULT,))], False),  # 3", and 2" at double cost.
        ],
    )
    def test_walls_and_rough_ground_count(self, terrain, threatens):
        assert chargers(duel(None, self.NEAR_ME, MARK, terrain=terrain), "Me") == ("Mark",) * threatens

    @pytest.mark.parametrize(("trait", "threatens"), [("flying", True), ("large", False)])
    def test_a_flier_crosses_what_would_slow_a_walker(self, trait, threatens):
        play = duel(None, self.NEAR_ME, MARK.but(trait), terrain=[rough(18, 20)])
        assert chargers(play, "Me") == ("Mark",) * threatens

    @pytest.mark.parametrize(("gap", "threatens"), [(1.5, True), (4.5, False)])
    def test_a_jump_between_roofs_counts(self, gap, threatens):
        # The longest jump is 4", and the way down and up again costs 14".
        roofs = [block("North", 18, 16, 4, 5, 5), block("South", 18, 21 + gap, 4, 5, 5)]
        play = duel(None, ME.but(y=23.4, z=5), MARK.but(y=16.5, z=5), terrain=roofs)
        assert chargers(play, "Me") == ("Mark",) * threatens

    def test_a_friend_who_fills_a_doorway_shields_those_behind(self):
        walls = [block(name, x, 20, 10, 0.5, 9, (Tag.SOLID,)) for name, x in (("West", 12.3), ("East", 23.7))]
        guard = frostgrave.PAL.but(x=18, y=20)
        assert chargers(duel(None, self.NEAR_ME, MARK, terrain=walls), "Me") == ("Mark",)
        assert chargers(duel(None, self.NEAR_ME, MARK, guard, terrain=walls), "Me") == ()

    def test_a_figure_does_not_shield_the_place_that_it_would_move_to(self):
        walls = [block(name, x, 20, 10, 0.5, 9, (Tag.SOLID,)) for name, x in (("West", 12.3), ("East", 23.7))]
        play = duel(None, ME.but(y=20), MARK, terrain=walls)
        assert chargers(play, "Me", "18,23") == ("Mark",)
        assert play.piece("Me").position.y == 20

    def test_a_figure_in_contact_is_a_threat_whatever_is_round_it(self):
        assert chargers(duel(None, ME.but(y=18), MARK, terrain=[rough(18, 20)]), "Me") == ("Mark",)


@pytest.mark.parametrize(("width", "threatens"), [(0.5, True), (12, False)])
def test_a_ghost_front_entity_goes_round_what_it_cannot_climb(width, threatens):
    field = Field().terrain("solid opaque", (15, 17), (width, 0.5), height=6)
    assert chargers(field.play, "Ann") == ("Wisp",) * threatens


@pytest.mark.parametrize(("tags", "threatens"), [("cover", True), ("difficult", False)])
def test_a_ghost_front_hunters_move_is_halved_by_difficult_ground(tags, threatens):
    field = Field(mode="skirmish").put("Wisp", 28, 8).put("Rex", 15, 14).terrain(tags, (15, 17), (20, 1))
    assert chargers(field.play, "Ann") == ("Rex",) * threatens


@pytest.mark.parametrize(("south", "threatens"), [(10, True), (60, False)])
def test_a_nightmare_cannot_charge_through_a_wall_from_edge_to_edge(south, threatens):
    play = street(None, None, foe("vermin", NEAR), terrain=[box("wall", 14, 0, 15, south, height=9)])
    assert chargers(play, "Ann") == ("Foe",) * threatens


@pytest.mark.parametrize(("width", "threatens"), [(1, True), (40, False)])
def test_a_legions_unit_charges_its_15_cm_round_a_building(width, threatens):
    building = legions.terrain("building", (22, 35), width, 2)
    play = legions.staged([("Line: 4 foot, sword", 20, 40)], [("Mob: 4 foot", 20, 30)], land=[building])
    assert chargers(play, "Line") == ("Mob",) * threatens

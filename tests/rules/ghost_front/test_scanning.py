"""Where a scan puts things, and what tools allow. Lines are the book's."""

import math
from itertools import combinations

import pytest

from data.loader import load_content, read_entries
from rules.ghost_front.battle.contacts import landing
from rules.ghost_front.game import GAME
from tests.support.ghost_front.entity_scenarios import reveals
from tests.support.ghost_front.field import Field
from tests.support.playtest import Playtest


def test_an_entity_appears_three_inches_from_the_rim_of_its_token():
    # Lines 37 and 205; ruling 10. The token's radius is 0.5" and the entity's 0.8".
    field = reveals(Field().put("Wisp", 2, 2))
    assert math.dist(field.point("Hollow Walker"), (16, 20)) == pytest.approx(3 + 0.5 + 0.8, abs=0.02)


@pytest.mark.parametrize("wall", [(17.1, 20), (16, 21.1), (16, 18.9)])
def test_an_entity_that_appears_in_place_touches_the_scanner_beside_a_wall_too(wall):
    # Line 205.
    field = reveals(Field().terrain("solid opaque", wall, (1, 8) if wall[1] == 20 else (8, 1), 6), placement=1)
    assert (field.gap("Ann", "Hollow Walker"), field.mind()) == (0, 7)


@pytest.mark.parametrize("chosen", ["random", "village", "salient", "rail yard"])
@pytest.mark.parametrize("players", [2, 3])
def test_contacts_start_well_apart_and_away_from_the_edges(chosen, players):
    # Line 524; ruling 2.
    options = {"map": chosen, "weather": "none", "mode": "skirmish", "secondaries": False}
    world = Playtest(GAME).begin(players, faces=(1, 1, 6), **options).world
    points = [contact.position.point for contact in world.on_board("contact")]
    assert len(points) == 5
    assert min(math.dist(*pair) for pair in combinations(points, 2)) >= 10
    assert all(world.board.contains(point, 6.5) for point in points)


def test_a_ghostmarker_gives_no_shot_to_a_comrade_who_is_holding_their_breath():
    # Line 179.
    field = Field().give("Ann", "ghostmarker-shell").put("Bob", 16.5, 20).do("Bob: hold breath", 6)
    assert field.do("Ann: hit Wisp", 6).charges(name="Bob") == 3


def test_combat_instinct_gives_no_hit_to_a_hunter_who_may_only_move():
    # Line 508.
    field = Field().give("Ann", "combat-instinct")
    field.state.turn_for(field["Ann"]).move_only = True
    assert field.do("Ann: move to Wisp").charges("close-combat") == 3


def with_pack(text):
    return Field(Playtest(GAME, load_content(GAME.id).plus(read_entries(f'book = "B"\nlevel = "auto"\n{text}', "p"))))


def test_any_medic_may_recover():
    # Lines 210 and 518.
    field = with_pack(
        '[[archetype]]\nname = "Nurse"\n'
        'profile = { hunter_class = "medic-class", move = 6, combat = 0, toughness = 4, agility = 4 }'
    )
    assert field.archetype("Ann", "nurse").shaken("Ann", 4).do("Ann: recover").mind() == 7


def test_what_shields_a_hunter_does_not_depend_on_the_name_of_what_harms_them():
    # Line 163. A Sanity Filter stops the burst alone.
    field = with_pack(
        '[[weather]]\nname = "enraged"\n'
        'react = [{ on = "round-start", do = [{ sap = { who = "everyone", loss = 1 } }] }]'
    )
    assert field.give(None, "enraged").give("Ann", "sanity-filter").end_round().mind() == 7


def test_a_witness_may_be_near_any_entity():
    # Line 78. Ann is 4.7" from Wisp, and sees the new one from much further.
    field = Field(mode="skirmish").objective("witness").contact(24, 2)
    assert field.rival("Rex: scan", 4, 1).score() == 2


def test_a_token_is_not_left_where_no_hunter_can_get_to():
    # Ruling 15. Walls 6" tall shut off the north-west 10" of the board.
    field = Field().contact(12, 5).terrain("solid opaque", (10, 5.25), (1, 10.5), 6)
    field.terrain("solid opaque", (5.25, 10), (10.5, 1), 6)
    assert 11 <= landing(field.play.world, field["Blip"], 270, 4).x < 11.5

"""The expert's rough map and odds, against the rules' own."""

from itertools import product
from random import Random
from statistics import mean

import pytest

from rules.core.geometry.sight import sight_blocker
from rules.core.geometry.space import Body
from rules.core.model.tally import Tally
from rules.frostgrave.battle.movement import mover_for
from rules.frostgrave.battle.rolls import contest
from rules.frostgrave.game import GAME
from rules.frostgrave.player.expert.ground import ground_of
from rules.frostgrave.player.expert.odds import toll
from tests.support.playtest import Playtest


@pytest.mark.parametrize(
    ("mine", "theirs", "health", "criticals", "melee"),
    list(product((0, 5), (2, 7), (3, 10), (True, False), (True, False))),
)
def test_the_odds_of_an_attack_match_a_count_of_every_pair_of_dice(mine, theirs, health, criticals, melee):
    blows = []
    for face, other in product(range(1, 21), repeat=2):
        result = contest(Tally().plus("", mine).on(face), Tally().plus("", theirs).on(other), criticals=criticals)
        if result > 0 or (melee and result == 0):
            blows.append(max(0, face + mine - 11) + 5 * (criticals and face == 20))
    counted = (
        len(blows),
        sum(0 < health - each <= 4 < health for each in blows),
        sum(each >= health for each in blows),
        sum(each for each in blows if each < health),
    )
    found = toll(mine - theirs, mine - 11, health, criticals=criticals, melee=melee)
    assert found == pytest.approx([each / 400 for each in counted])


@pytest.fixture(scope="module")
def city():
    world = Playtest(GAME).begin(2, seed=4, run_on=False).world
    ground = ground_of(world.board)
    return world, ground, ground.squares.only(ground.squares.heights == 0)


def test_the_map_sees_what_the_rules_see(city):
    world, ground, squares = city
    some = squares.only(Random(0).sample(range(squares.size), 40))
    bodies = [Body(some.position(index), 0.5, 1.25) for index in range(some.size)]
    seen = ground.sees(some, some, 99)
    wrong = [
        seen[row, column] != (sight_blocker(world.board, bodies[row], bodies[column]) is None)
        for row, column in product(range(some.size), repeat=2)
    ]
    assert 0.05 < seen.mean() < 0.6
    assert mean(map(int, wrong)) < 0.01


def test_the_maps_walks_are_close_to_the_rules_paths(city):
    world, ground, squares = city
    piece = world.commanded_by("p1")[0]
    mover, walks = mover_for(world, piece, 99), ground.walks_from(int(ground.spots([piece.position]).cells[0]))
    paths = {index: mover.to(squares.position(index)) for index in Random(0).sample(range(squares.size), 20)}
    errors = [abs(walks[squares.cells[index]] / path.cost - 1) for index, path in paths.items() if path]
    assert len(errors) > 15
    assert mean(errors) < 0.1

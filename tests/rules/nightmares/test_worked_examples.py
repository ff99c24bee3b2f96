"""The worked examples and exact chances that the rulings give."""

from fractions import Fraction

import pytest

from data.loader import load_content
from rules.core.model.refusals import OutOfRange
from rules.core.model.tally import Tally
from rules.nightmares.battle.action_dice import full_pool
from rules.nightmares.battle.pieces import standalone_hunter
from rules.nightmares.battle.rolls import chance, doing, every_roll
from rules.nightmares.events import BlowMissed, BlowStruck, Defended, GroupArrived, GroupBarred
from rules.nightmares.game import GAME
from rules.nightmares.setup.narrative import winning_chance
from rules.nightmares.state import Crew
from tests.support.nightmares import hunter_scenarios, kit_scenarios, spawn_scenarios
from tests.support.nightmares.street import (
    COVER,
    NEAR,
    OBSTRUCTION,
    change,
    foe,
    health,
    hunter,
    spawning,
    street,
    wall,
)
from tests.support.playtest import Playtest


def totals(events):
    return [event.roll.tally.total for event in events if isinstance(event, BlowStruck | BlowMissed | Defended)]


def test_1_derived_values():
    world, piece = standalone_hunter(load_content("nightmares"), hunter(body=6, mind=8, spirit=10, ability="pack-rat"))
    assert [world.stat(piece, name) for name in ("move", "slots", "extraction", "resolve", "charges")] == [
        3,
        4,
        4,
        5,
        5,
    ]
    assert full_pool(world, piece) == [10, 8, 6]


def test_2_cover_counts_on_both_rolls():
    ann = hunter("Ann", "machine-pistol", honed={"machine-pistol": 1})
    play = street(None, ann, foe("horde", NEAR), terrain=[wall((16.2, 12), COVER)])
    assert totals(play.do("Ann: hit Foe", 6, 3, 2)) == [4, 4, 3]
    assert health(play, "Foe") == 0


def long_shot(gap):
    walls = [wall((6, 12), OBSTRUCTION), wall((10, 12), OBSTRUCTION)]
    return street(None, hunter("Ann", "pistol"), foe("horde", (3 + gap, 12)), place=(2, 12), terrain=walls)


def test_3_long_range_and_obstructions_stack():
    assert totals(long_shot(14).do("Ann: hit Foe", 9)) == [3]
    assert totals(long_shot(14).do("Ann: hit Foe", 10, 6)) == [4, 6 - 2]
    with pytest.raises(OutOfRange):
        long_shot(16.1).do("Ann: hit Foe")


def test_4_aim_helps_both_rolls():
    play = street(None, hunter("Ann", "pistol"), foe("terror", NEAR))
    play.do("Ann: aim d8", 4)
    assert totals(play.do("Ann: hit Foe spending d6", 3, 6)) == [4, 3]


def test_5_the_caller_counts_in_concentrate_fire():
    friends = [(hunter("Bo", "pistol"), (12, 14)), (hunter("Cy", "pistol"), (12, 10))]
    play = street(None, hunter("Ann", "pistol"), foe("terror", NEAR), friends=friends)
    assert totals(play.do("Ann: concentrate Foe", 4, 2, 7)) == [5, 3]
    assert "d6" not in play.piece("Bo").counters


@pytest.mark.parametrize(
    "example",
    [
        spawn_scenarios.two_blocked_hits_bring_dread,
        spawn_scenarios.terror_once_for_each_kind,
        hunter_scenarios.steady_against_terror,
        kit_scenarios.burns_until_a_pass,
    ],
)
def test_6_to_8_dread_terror_and_burn(example):
    example(Playtest(GAME))


def test_9_a_closed_portal_is_rolled_again_only_once():
    play = street()
    change(play, "Portal 1", "closed")
    change(play, "Portal 3", "closed")
    spawning(play, 1, 3, 3, 2)
    assert (play.last(GroupBarred).name, play.last(GroupArrived).site) == ("Crawler", "Portal 2")
    assert [piece.name for piece in play.world.on_board("monster")] == ["Ghoul"]


@pytest.mark.parametrize(
    ("sides", "expected"),
    [(6, "1/2 1/3 1/6 0 3/4"), (8, "5/8 1/2 3/8 1/8 55/64"), (10, "7/10 3/5 1/2 3/10 91/100")],
)
def test_exact_chances(sides, expected):
    world, weaver = standalone_hunter(load_content("nightmares"), hunter())
    plain = [chance(world, doing(weaver), sides, Tally().plus("penalty", -each)) for each in (0, 1, 2, 4)]
    assert [*plain, chance(world, doing(weaver, "cast"), sides, Tally())] == list(map(Fraction, expected.split()))
    rolls = every_roll(world, doing(weaver, "cast"), sides, Tally())
    assert (len(rolls), sum(roll.critical == 2 for roll in rolls), sum(roll.fumble for roll in rolls)) == (
        sides**2,
        1,
        1,
    )


def test_five_hunters_on_one_die():
    play = Playtest(GAME).begin(rosters=[Crew(name="Crew", hunters=[hunter(name) for name in "ABCDE"])])
    chances = [winning_chance(play.world, each) for each in ("mind", "body", "spirit")]
    assert chances == [Fraction(1, 2), Fraction(11875, 16384), Fraction(20923, 25000)]

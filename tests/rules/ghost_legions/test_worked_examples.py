"""The worked examples and exact chances that go with the rulings."""

import pytest

from rules.core.offers.binding import bind
from rules.core.orders.reading import read_action
from rules.ghost_legions.actions.unit_orders import Move
from rules.ghost_legions.events import MeleeFought, SavesRolled, VolleyFired
from rules.ghost_legions.game import GAME
from rules.ghost_legions.refusals import NoApToShoot
from tests.support.legions import hits_on, size, staged, terrain

MUSKETS = ("Line: 10 foot, musket", 20, 40)
SECTION = ("Section: 5 foot, 4 rifles, 1 MG", 20, 45)


def forecast(play, text):
    return bind(GAME, play.world, "p1", read_action(GAME, play.world, "p1", text)).forecast()


def test_1_ten_muskets_on_three_ap_roll_seven_dice_and_kill_nobody_yet():
    play = staged([MUSKETS], [("Mob: 10 foot", 20, 28.5)])
    play.do("Line: shoot Mob", 3, 1, 2, 3, 3, 4, 5, 6)
    assert (len(play.last(VolleyFired).dice), hits_on(play, "Mob"), size(play, "Mob")) == (7, 5, 10)


def test_2_exactly_half_in_soft_cover_counts():
    play = staged([SECTION], [("Mob: 6 foot", 20, 25)], land=[terrain("woods", (21.5, 24.5), 6, 3)])
    play.do("Section: shoot Mob", 4, 3, 3, 4, 4, 5, 6, 1)
    volley = play.last(VolleyFired)
    assert (volley.fp.total, len(volley.dice), volley.needs, volley.hits) == (9, 7, 4, 4)


def test_3_only_weapons_in_range_count():
    play = staged([SECTION], [("Mob: 6 foot", 20, 8.5)])
    play.do("Section: shoot Mob", 2)
    assert (play.last(VolleyFired).fp.total, len(play.last(VolleyFired).dice)) == (5, 4)


def test_4_hard_cover_and_friends_do_not_stack_and_hits_add_up():
    ours = [("Line: 5 foot, rifle", 20, 45), ("Screen: 5 foot", 20, 35)]
    play = staged(ours, [("Mob: 5 foot", 20, 25)], land=[terrain("ruin", (24, 25), 12, 4)], hits={"Mob": 2})
    play.do("Line: shoot Mob", 3, 4, 5, 5, 6)
    assert (play.last(VolleyFired).needs, play.last(VolleyFired).hits, hits_on(play, "Mob")) == (5, 3, 5)


def test_5_every_save_removes_its_hit():
    play = staged([("Line: 8 foot, light", 20, 40)], [], hits={"Line": 5})
    play.do("Line: activate", 4)
    assert list(play.referee.questions["p1"].choices) == ["0", "1", "2", "3", "4"]
    play.answer("2", 5, 4, 1)
    assert (size(play, "Line"), hits_on(play, "Line"), play.state.activation.ap) == (6, 0, 2)


@pytest.mark.parametrize(("line", "ap", "distance"), [("Line: 5 foot", 4, 12), ("Line: 5 cavalry", 3, 15)])
def test_6_the_bonus_is_a_centimetre_for_each_ap(line, ap, distance):
    play = staged([(line, 20, 40)], [])
    play.do("Line: move north", ap)
    assert play.piece("Line").position.point == (20, 40 - distance)


def test_6_four_ap_buy_six_centimetres_and_a_volley_but_no_more():
    play = staged([MUSKETS], [("Mob: 10 foot", 20, 20)])
    play.do("Line: move north", 4)
    play.do("shoot Mob")
    assert (play.piece("Line").position.y, play.last(VolleyFired).ap) == (34, 1)

    play = staged([MUSKETS], [("Mob: 10 foot", 20, 20)])
    play.do("Line: activate", 4)
    play.do("run north 7")
    with pytest.raises(NoApToShoot):
        play.do("shoot Mob")


def test_7_hits_over_six_are_saved_as_the_round_ends():
    play = staged([("Line: 7 foot, medium", 20, 40)], [("Mob: 3 foot", 20, 10)], hits={"Line": 9}, reserves=False)
    with play.arrange() as context:
        context.state.turn = None
    play.run_on(4, 3, 2)
    assert (len(play.last(SavesRolled).dice), size(play, "Line"), hits_on(play, "Line")) == (3, 5, 6)


def test_8_equal_power_and_equal_hits_go_to_the_defender():
    play = staged([("Horse: 4 cavalry, sword, shield, armour", 25, 40)], [("Line: 10 foot, musket, bayonet", 20, 30)])
    play.do("Horse: charge Line", 4, 3, 3, 2, 6, 3, 3, 3, 4, 5, 1, 2, 2, 1, 6)
    melee = play.last(MeleeFought)
    assert (melee.attack.mp.total, melee.defence.mp.total, melee.hit) == (20, 20, False)
    assert (hits_on(play, "Horse"), hits_on(play, "Line")) == (3, 3)
    retreat = [event for event in play.events if event.kind == "moved"][-1]
    assert (retreat.piece.name, retreat.path.length) == ("Horse", pytest.approx(8, abs=0.02))


def test_9_eight_centimetres_holds_and_a_contested_objective_pays_nobody():
    ours, theirs = [("Line: 3 foot", 20, 38.75)], [("Mob: 3 foot", 28.85, 30)]
    play = staged(ours, theirs, objectives=[(20, 30), (29, 36)], reserves=False)
    with play.arrange() as context:
        context.state.turn, context.state.score_1, context.state.score_2 = None, 5, 5
    play.run_on()
    assert (play.state.outcome.scores, play.state.outcome.winners) == ({"p1": 6, "p2": 5}, ("p1",))


def test_the_chances_of_example_1():
    play = staged([MUSKETS], [("Mob: 10 foot", 20, 28.5)])
    play.do("Line: activate", 3)
    chances = [chance for _, chance in forecast(play, "shoot Mob").outcomes]
    assert sum(hits * chance for hits, chance in enumerate(chances)) == pytest.approx(14 / 3)
    assert chances[7] == pytest.approx(128 / 2187)
    assert sum(chance * (1 / 3) ** hits for hits, chance in enumerate(chances)) == pytest.approx(78125 / 4782969)


def test_foot_on_the_deployment_line_reach_the_centre_half_the_time():
    play = staged([("Line: 3 foot", 30, 50.75)], [], objectives=[(30, 30)])
    assert forecast(play, "Line: move within 8 of objective 1").chance == pytest.approx(1 / 2)


def test_a_unit_at_half_strength_routs_one_time_in_six():
    play = staged([("Line: 3 foot", 30, 50)], [])
    with play.arrange() as context:
        context.piece(play.piece("Line").id).stats["strength"] = 6
    assert Move(play.world, "p1", play.piece("Line")).chance_that(lambda _: True) == pytest.approx(5 / 6)


def test_the_chance_of_a_charge_counts_the_roll_and_the_melee():
    play = staged([("Car: soft vehicle, MP 5", 20, 40)], [("Truck: soft vehicle, MP 5", 20, 27)])
    # 9 cm takes 2 AP and the fight 1, so 3+. Of three dice at 3+ against three at 4+, more hits come up 110/216.
    assert forecast(play, "Car: charge Truck").chance == pytest.approx(4 / 6 * (6 * 1 + 12 * 4 + 8 * 7) / 216)

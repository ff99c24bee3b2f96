from rules.core.engine.stand_in import sensible_intent
from rules.core.offers.binding import bind
from rules.core.state.game_state import Skill
from rules.ghost_legions.battle.shooting import targets_of
from rules.ghost_legions.events import HitsBoughtOff, MeleeFought, VolleyFired
from rules.ghost_legions.game import GAME
from tests.support.legions import staged, terrain


def sensible(play):
    play.referee.own_state.skills = {"p1": Skill.NORMAL}
    return play


def acted(play, *faces):
    sensible(play).orders("Line: auto", *faces)
    return play


def test_it_activates_the_unit_with_most_hits():
    play = staged([("Line: 4 foot", 20, 40), ("Other: 4 foot", 40, 40)], [], hits={"Line": 1, "Other": 2})
    assert sensible_intent(sensible(play).referee, "p1").actor == play.piece("Other").handle


def test_it_keeps_an_ap_only_if_it_has_a_target():
    for y, bought in ((30, 2), (10, 3)):
        play = acted(staged([("Line: 4 foot, bow", 20, 40)], [("Mob: 9 foot", 20, y)], hits={"Line": 5}), 3)
        assert play.last(HitsBoughtOff).bought == bought


def test_it_charges_only_with_the_higher_mp():
    theirs = [("Strong: 9 foot", 20, 36), ("Weak: 3 foot", 20, 47)]
    assert acted(staged([("Line: 4 foot, sword", 20, 40)], theirs), 6).last(MeleeFought).target.name == "Weak"


def test_it_makes_for_an_objective_that_nobody_of_its_side_holds():
    ours = [("Line: 4 foot", 30, 45), ("Holder: 3 foot", 42, 45)]
    play = acted(staged(ours, [], objectives=[(46, 45), (30, 15)]), 4)
    assert play.piece("Line").position.point == (30, 33)


def test_it_stays_on_its_objective_and_fires_where_it_expects_most_hits():
    theirs = [("Near: 9 foot", 20, 28), ("Exposed: 9 foot", 40, 50)]
    land = [terrain("ruin", (28, 28), 20, 3)]
    play = acted(staged([("Line: 4 foot, rifle", 20, 40)], theirs, objectives=[(20, 44)], land=land), 4)
    assert (play.last(VolleyFired).target.name, play.last(VolleyFired).ap) == ("Exposed", 4)


def test_targets_are_ranked_by_cover_then_distance_and_leave_out_those_unseen():
    """With the same Fire Power at each, open ground needs 3, a hedge 4 and a ruin 5."""
    spots = {"Hidden": (30, 37), "Ruined": (20, 30), "Hedged": (42, 30), "Near": (30, 17), "Far": (41, 19)}
    land = [terrain("building", (31, 34), 8, 1), terrain("ruin", (21, 30), 6, 3), terrain("hedge", (43, 30), 6, 3)]
    theirs = [(f"{name}: 3 foot", *spot) for name, spot in spots.items()]
    play = staged([("Line: 3 foot, rifle", 30, 30)], theirs, land=land, reserves=False)
    view = play.referee.view("p1")
    assert [each.name for each in targets_of(view, view.named("Line")[0])] == ["Near", "Far", "Hedged", "Ruined"]


def rolled(ap):
    play = staged([("Line: 4 foot, rifle", 20, 45)], [("Mob: 9 foot", 40, 30)], objectives=[(20, 15)])
    play.do("Line: activate", ap)
    return play, GAME.likely(play.world, "p1")


def test_a_moves_button_gives_the_distance_that_it_will_really_go():
    # 3 AP would run 9 cm, but one is kept for a volley and the other two go 2 cm each.
    play, buttons = rolled(3)
    forecast = bind(GAME, play.world, "p1", buttons[0]).forecast()
    assert (forecast.distance, forecast.caution) == (4, "keeps-ap")


def test_with_one_ap_and_a_target_the_buttons_shoot_or_run():
    _, buttons = rolled(1)
    assert buttons[0].verb == "hit"
    assert {button.verb for button in buttons} == {"hit", "run", "done"}

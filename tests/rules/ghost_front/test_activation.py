"""Turn order, instability, Stunned and the end of a hunter."""

import pytest

from rules.core.offers.refusals import CannotActNow, NotYourTurn
from rules.ghost_front.events import InstabilityRolled, OrderOverridden
from rules.ghost_front.refusals import AlreadyMoved, BreathHeld, OutsideDeployment, TooLateToDeploy
from tests.support.ghost_front.field import CONTACT_Y, LONG, SHORT, Field
from tests.support.ghost_front.scenarios import LOCKED, retaliates


def test_a_teammate_acts_while_another_is_half_way_through():
    field = Field(seats=("p1", "p2")).do("Ann: move S 1").do("Bob: move N 6", seat="p2")
    with pytest.raises(CannotActNow):
        field.do("Cal: done")
    assert len(field.do("hit Wisp", 3).do("hit Wisp", 3, seat="p2").locks) == 2


def test_there_is_one_move_and_it_comes_first():
    field = Field().do("Ann: move S 1")
    with pytest.raises(AlreadyMoved):
        field.do("Ann: dash S 1")
    with pytest.raises(CannotActNow):
        field.do("Ann: hit Wisp", 1).do("Ann: move S 1")


def test_an_activation_ends_by_itself_when_nothing_more_can_be_done():
    field = Field().without("Wisp").contact(1, 1).do("Ann: move S 1")
    assert field.state.turn(field["Ann"]).done


def test_held_breath_allows_only_calm_actions_and_wards_off_ranged_attacks():
    field = Field().lock("Ann", SHORT)
    field["Ann"].counters[LONG] = 0
    with pytest.raises(BreathHeld):
        field.do("Ann: hold breath", 3).do("Ann: hit Wisp with bayonet")
    assert field.do("Ann: reload").charges(LONG) == 3
    assert field.stats("Wisp", move=0).haunt(6).mind() == 8
    assert field.put("Ann", 15, CONTACT_Y).haunt(6, 3).mind() == 7


def test_rivals_take_turns_with_one_hunter_each():
    field = Field(mode="skirmish").do("Ann: done")
    with pytest.raises(NotYourTurn):
        field.do("Bob: done")
    field.do("Rex: done", seat="p2").do("Bob: done").do("Sam: done", seat="p2").do("Cal: done").do("Dee: done")
    assert field.end_round(3, 3, 2, 5).state.initiative == ["rivals", "squad"]


def test_hunters_may_be_rearranged_in_their_zone_until_one_acts():
    field = Field().do("Ann: deploy 10,28")
    assert field.point("Ann") == (10, 28)
    with pytest.raises(OutsideDeployment):
        field.do("Ann: deploy 10,26")
    with pytest.raises(TooLateToDeploy):
        field.do("Bob: done").do("Ann: deploy 12,28")


def test_hallucinations_overrule_the_order_and_say_so():
    field = Field().put("Bob", 25, 20).shaken("Ann", 3).do("Ann: hit Wisp", 2, 4)
    assert (field.point("Ann"), field.charges(), field.state.turn(field["Ann"]).done) == ((21, 20), 3, True)
    assert field.play.last(OrderOverridden).verb == "hit"
    assert "does not hit as ordered" in "".join(field.play.lines)


def test_a_lucid_hunter_acts_as_ordered():
    assert Field().shaken("Ann", 3).do("Ann: hit Wisp", 2, 5, 3).locks == LOCKED


def test_paranoia_fires_the_last_weapon_through_walls_and_leads_to_hallucinations():
    field = Field().do("Ann: hit Wisp", 1).again().terrain("solid opaque", (10, 24), (1, 10), height=6)
    field.shaken("Ann", 3).do("Ann: done", 1, 3, 4)
    assert (field.mind("Cal"), field["Cal"].statuses, field.charges()) == (7, ["stunned"], 1)
    assert field.again().do("Ann: done", 5).play.last(InstabilityRolled).dice == (5,)


def test_paranoia_with_no_weapon_used_closes_and_brawls():
    field = Field().put("Bob", 20, 20).shaken("Ann", 3).do("Ann: done", 1, 6, 2)
    assert (field.gap("Ann", "Bob"), field.mind("Bob")) == (0, 6)


@pytest.mark.parametrize(
    ("dice", "lost", "stunned"),
    [
        ((4, 3), (0, 1), ["Rex"]),
        ((3, 3), (0, 0), ["Ann", "Rex"]),
        ((1, 6), (3, 0), ["Ann"]),
        ((1, 1), (1, 1), ["Ann", "Rex"]),
    ],
)
def test_brawls(dice, lost, stunned):
    field = Field(mode="skirmish").put("Rex", 16, 20).do("Ann: hit Rex", *dice)
    assert (8 - field.mind(), 8 - field.mind("Rex")) == lost
    assert [name for name in ("Ann", "Rex") if field[name].statuses] == stunned


@pytest.mark.parametrize(("agility", "hit"), [("printed", True), ("nimble", False)])
def test_the_number_to_shoot_a_hunter(agility, hit):
    field = Field(mode="skirmish", agility=agility).stats("Rex", agility=3).do("Ann: hit Rex", 2, *[2] * hit)
    assert bool(field["Rex"].statuses) is hit


@pytest.mark.parametrize(("damage", "lost"), [(3, 0), (4, 1)])
def test_cover_raises_a_hunters_toughness_against_damage(damage, lost):
    # DMG 2 against Toughness 5, which is 6 behind one piece of cover.
    field = Field(mode="skirmish").put("Rex", 15, 2).give("Rex", "tesla-lance", slot=LONG).terrain("cover")
    field.rival("Rex: hit Ann", 3, damage)
    assert (field["Ann"].statuses, 8 - field.mind()) == (["stunned"], lost)


def test_a_storm_jams_a_weapon_that_is_fired_at_a_hunter():
    field = Field(mode="skirmish").give(None, "electrostatic-storm").do("Ann: hit Rex", 1)
    assert field.charges(LONG) == 0


def test_a_hunter_who_is_stunned_half_way_through_loses_the_rest():
    field = Field(seats=("p1", "p2")).put("Bob", 15, 24).shaken("Bob", 3).do("Ann: move S 1")
    field.do("Bob: done", 1, 5, 2, seat="p2")
    assert "stunned" in field["Ann"].statuses
    with pytest.raises(CannotActNow):
        field.do("Ann: hit Wisp")


def stunned():
    field = Field()
    field["Ann"].set_status("stunned")
    return field


def test_recovering_from_a_stun():
    assert stunned().do("Ann: hit Wisp", 5, 3).locks == LOCKED
    staggering = stunned().do("Ann: hit Wisp", 4)
    assert (staggering.charges(), staggering.do("Ann: move S 2").point("Ann")) == (3, (15, 22))
    down = stunned().do("Ann: move S 2", 3)
    assert (down.point("Ann"), down.end_round().do("Ann: hit Wisp", 3).locks) == ((15, 20), LOCKED)


def test_at_no_mental_health_a_hunter_dies_on_a_one_and_otherwise_flees():
    assert retaliates(Field().shaken("Ann", 1), 3, 1)["Ann"].out == "killed"
    field = retaliates(Field().shaken("Ann", 1), 3, 2, 10)
    assert (field["Ann"].out, field.bears("Ann", "unstable-focus"), field.locks) == ("fled", True, [])


def test_a_squad_with_only_an_immune_hunter_left_has_lost():
    field = Field().without("Bob", "Cal")
    del field["Dee"].counters["mental-health"]
    retaliates(field.shaken("Ann", 1), 3, 1).step()
    assert (field.state.outcome.ending, field.state.outcome.winners) == ("routed", ())

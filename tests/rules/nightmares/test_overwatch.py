"""Overwatch: any one action, on the better of two dice, for Hunters and Atrocities (line 127, ruling 15)."""

import pytest

from rules.core.game.actions import Proceed
from rules.core.geometry.place_refusals import UnreadablePlace
from rules.core.model.refusals import UnknownName
from rules.core.offers.refusals import MissingArgument
from rules.core.state.effect import Effect
from rules.nightmares.events import ActionTried, BlowMissed, BlowStruck, MoveRolled, SpellCast
from rules.nightmares.refusals import Hindered, Unsuitable
from tests.support.nightmares.street import (
    AT_POINT,
    change,
    dice,
    foe,
    foe_acts,
    health,
    hunter,
    next_turn,
    street,
    where,
)

FAR = (1, 12)
"""A Free Move from here ends 4" from Ann."""


def watching(order, ann=None, *foes, **extras):
    play = street(None, ann, *(foes or [foe("vermin", FAR)]), **extras)
    play.do(f"Ann: overwatch {order}")
    return play


def test_a_spell_keeps_the_better_die_with_no_two_dice_bonus():
    play = watching("cast arcane bolt weight 2")
    foe_acts(play, 1, 4, 5)
    assert (play.last(SpellCast).roll.dice, health(play, "Foe")) == ((10, 8), 0)
    assert (play.piece("Ann").counters["charges"], play.piece("Ann").effect("watching")) == (3, None)


def test_a_move_is_rolled_and_goes_away_from_the_enemy():
    play = watching("move")
    foe_acts(play, 1, 4, 1)
    assert where(play) == (16, 12)
    assert next(each for each in play.events if isinstance(each, MoveRolled)).roll.dice == (10, 8)


def test_a_move_out_of_melee_draws_the_free_attack():
    play = watching("to move N", None, foe("vermin", (7, 12)))
    foe_acts(play, 1, 4, 4, 4, 1)
    assert (where(play), health(play)) == ((12, 8), 3)


def test_a_search_finds_its_clue():
    play = watching("search", None, foe("vermin", (9, 22)), place=AT_POINT)
    change(play, "Zed", "down", health=0)
    foe_acts(play, 2, 4, 1)
    assert play.state.clues == 1


def test_a_snare_stops_the_creature_in_mid_activation():
    play = watching("throw snare", hunter("Ann", "snare", calling="wright"), foe("terror", FAR))
    foe_acts(play, 5, 1)
    assert (play.last(ActionTried).roll.dice, where(play, "Foe")) == ((10, 8), (7, 12))


def test_a_repellant_turns_it_round_for_the_rest_of_its_activation():
    play = watching("throw repellant at 8,12", hunter("Ann", "repellant", calling="wright"))
    foe_acts(play, 5, 1, 4)
    assert where(play, "Foe") == (1, 12)


def test_a_dazzled_creature_still_loses_its_next_activation():
    play = watching("throw dazzler", hunter("Ann", "dazzler", calling="wright"))
    foe_acts(play, 5, 1, 1)
    assert (bool(play.piece("Foe").effect("stunned")), "prone" in play.piece("Foe").statuses) == (True, True)


def test_first_aid_and_reloading():
    play = street(None, hunter("Ann", "bandages"), foe("vermin", FAR))
    change(play, "Ann", health=3, d10=0)
    play.do("Ann: overwatch use bandages")
    foe_acts(play, 4, 1, 1)
    assert health(play) == 4
    play = street(None, hunter("Ann", "crossbow"), foe("vermin", FAR))
    play.do("Ann: hit Foe", 1)
    play.do("Ann: overwatch reload")
    foe_acts(play, 1, 4, 1)
    assert play.piece("Ann").effect("crossbow").memory["chores"] == 0


def test_an_attack_can_be_kept_for_one_foe_and_one_weapon():
    play = watching(
        "hit Foe 2 with shotgun", hunter("Ann", "pistol", "shotgun"), foe("vermin", (2, 12)), foe("vermin", (1, 1))
    )
    foe_acts(play, 1)
    foe_acts(play, 1, 1, 1)
    missed = play.last(BlowMissed)
    assert (missed.target.name, missed.weapon, missed.how) == ("Foe 2", "Shotgun", "overwatch")


def test_it_can_wait_until_the_enemy_is_near():
    play = watching("cast shockwave when within 2", None, foe("horde", FAR))
    foe_acts(play, 4, 4, 1)
    assert (where(play, "Foe"), play.last(SpellCast).spell, health(play)) == ((11, 12), "Shockwave", 4)


def test_any_two_dice_can_be_set_aside():
    play = watching("spending d6 and d8", hunter("Ann", "pistol"))
    assert dice(play) == [10]
    foe_acts(play, 4, 1, 1)
    assert play.last(BlowStruck).roll.dice == (8, 6)


def test_a_wound_strips_a_die_that_was_set_aside():
    # Ruling 7. The one that is left has no Two Dice Bonus.
    ann = hunter("Ann", "knife", calling="warden")
    play = watching("", ann, foe("vermin", (7, 12)), foe("vermin", (12, 5)))
    play.stand("overwatch", "no")
    foe_acts(play, 4, 1)
    play.stand("overwatch", "yes")
    foe_acts(play, 4, 1)
    assert play.last(BlowStruck).roll.dice == (8,)


def test_a_watcher_who_is_knocked_down_gets_up():
    play = watching("")
    change(play, "Ann", "prone")
    foe_acts(play, 1)
    assert "prone" not in play.piece("Ann").statuses


def test_fire_is_not_thrown_at_a_friend_unless_by_standing_order():
    def friend_after(policy, *faces):
        play = watching("throw firebomb", hunter("Ann", "firebomb"), friends=[(hunter("Bo"), (8, 12))])
        play.stand("overwatch", policy)
        foe_acts(play, *faces)
        return health(play, "Bo")

    assert (friend_after("sensible", 1), friend_after("yes", 5, 1, 1, 6)) == (4, 3)


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        ("dance", UnknownName),
        ("cast fireball", UnknownName),
        ("hit Dragon", UnknownName),
        ("hit with bazooka", UnknownName),
        ("spending d10 d10", UnknownName),
        ("move 3 4 5 6", (UnreadablePlace, UnknownName)),
        ("cast", MissingArgument),
        ("reload", Hindered),
        ("cast deja vu", Unsuitable),
    ],
)
def test_a_slip_is_refused_as_the_order_is_given(order, refusal):
    with pytest.raises(refusal):
        watching(order)


def test_the_obsessed_may_keep_it_for_anything_but_a_fight():
    play = watching("move", hunter(scars=["obsessed"]))
    foe_acts(play, 4, 1, 1)
    assert where(play) == (16, 12)


def test_a_watch_that_a_stored_game_holds_is_an_attack():
    play = street(None, hunter("Ann", "pistol"), foe("vermin", FAR))
    with play.arrange() as context:
        context.piece("hunter-1").effects.append(Effect(definition="watching", memory={"dice": [10, 8]}))
    foe_acts(play, 1, 4, 1)
    assert health(play, "Foe") == 0


def snared_atrocity():
    play = street(None, None, foe("atrocity", (16, 12)))
    change(play, "Foe", effects=["snared"])
    foe_acts(play)
    next_turn(play)
    return play


def test_an_atrocity_keeps_it_with_dice_that_it_cannot_use():
    play = snared_atrocity()
    play.do("Ann: move to Foe", 1, 4, 4)
    assert (play.last(BlowStruck).roll.dice, play.last(BlowStruck).how, health(play)) == ((10, 8), "overwatch", 3)


def test_its_watch_lapses_when_the_dark_spawn_next_act():
    play = snared_atrocity()
    play.do("Ann: move W")
    play.do("Ann: done")
    assert play.piece("Foe").effect("watching")
    play.do("Zed: done", run_on=False)
    play.run(Proceed())
    assert play.piece("Foe").effect("watching") is None

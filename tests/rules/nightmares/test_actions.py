"""Dice, moving, melee, terrain and the options that change them."""

import pytest

from data.words import worded
from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import at
from rules.core.model.refusals import OutOfRange, UnknownName
from rules.core.offers.binding import bind
from rules.core.offers.intent import Intent
from rules.core.offers.refusals import CannotActNow, Forbidden
from rules.core.state.effect import Effect
from rules.nightmares.events import BlowStruck, Defended, DreadRolled, Drifted
from rules.nightmares.figures import adjacent_foes
from rules.nightmares.game import GAME
from rules.nightmares.refusals import Hindered, ShortOf, Unsuitable
from tests.support.nightmares.street import (
    AT_POINT,
    BESIDE,
    CONCEALMENT,
    COVER,
    NEAR,
    change,
    dice,
    foe,
    foe_acts,
    health,
    hunter,
    next_turn,
    street,
    wall,
    where,
)

GUNNER = hunter("Ann", "pistol", "knife", ability="stone-cold")


def forecast(play, verb, words):
    return bind(GAME, play.world, "p1", Intent(verb=verb, actor="Ann", words=words)).forecast()


def test_attacks_take_the_best_die_and_moves_the_free_move_then_the_worst():
    play = street(None, GUNNER, foe("vermin", NEAR))
    play.do("Ann: move W 1")
    play.do("Ann: move W 1", 3)
    assert (dice(play), where(play)) == ([10, 8], (11, 12))
    play.do("Ann: hit Foe", 1)
    assert dice(play) == [8]


def test_a_hunter_finishes_before_the_next_and_by_itself_when_spent():
    play = street(friends=[(hunter("Bo"), (3, 12))])
    play.do("Ann: move E 1")
    with pytest.raises(CannotActNow):
        play.do("Bo: move E 1")
    for _ in range(3):
        play.do("Ann: move E 1", 1)
    assert "acted" in play.piece("Ann").statuses


def test_a_critical_move_goes_an_inch_further():
    play = street()
    play.do("Ann: move E spending d8", 8)
    assert where(play) == (17, 12)


def test_paid_moves_need_no_roll_with_the_option():
    assert [event.kind for event in street(rolled_moves=False).do("Ann: move E spending d6")] == ["moved"]


def test_a_critical_interact_earns_a_bonus_die_that_cannot_chain():
    play = street(None, hunter(calling="wright", skills=["sherlock"]), place=AT_POINT)
    play.do("Ann: scan Point 1", 10, 10)
    assert play.piece("Ann").counters["bonus"] == 2
    play.do("Ann: scan Point 1", 6, 6)
    assert (play.piece("Ann").counters["bonus"], dice(play)) == (1, [8, 6])


def test_two_ones_fail_whatever_the_bonus_and_end_the_activation():
    play = street(None, hunter("Ann", "flashlight", calling="wright"), place=AT_POINT)
    play.do("Ann: scan", 1, 1)
    assert (play.state.clues, dice(play), "acted" in play.piece("Ann").statuses) == (0, [], True)


@pytest.mark.parametrize(("option", "caution", "left"), [(False, "hopeless", 1), (True, None, 0)])
def test_a_roll_that_cannot_reach_four(option, caution, left):
    play = street(None, GUNNER, foe("vermin", (23, 12)), top_face_succeeds=option)
    assert forecast(play, "hit", "Foe with pistol spending d6").caution == caution
    play.do("Ann: hit Foe with pistol spending d6", 6, *[1] * option)
    assert health(play, "Foe") == left


def test_the_forecast_of_an_attack_is_exact():
    outcomes = {
        worded(name): chance
        for name, chance in forecast(street(None, GUNNER, foe("horde", NEAR)), "hit", "Foe").outcomes
    }
    # Faces 4 to 9 meet a defence that fails on 1 to 4 of 8, and a 10 one that fails on 1 to 5.
    assert outcomes["gets through"] == pytest.approx(0.6 * 4 / 8 + 0.1 * 5 / 8)
    assert outcomes["miss"] == pytest.approx(0.3)


def test_wounds_strip_the_best_die_at_once():
    play = street(None, None, foe("vermin", BESIDE, "self-defense", "tenacious"))
    play.do("Ann: hit Foe spending d6", 4, 6, 1)
    assert dice(play) == [8]


def test_disengaging_is_rolled_and_draws_a_blow_at_minus_one():
    play = street(None, GUNNER, foe("vermin", BESIDE))
    play.do("Ann: move W", 3)
    assert where(play) == (12, 12)
    play.do("Ann: move W", 4, 4, 4)
    assert (where(play), health(play), play.piece("Ann").counters["free"]) == ((8, 12), 3, 1)


@pytest.mark.parametrize("order", ["move N", "scan", "overwatch", "hit Foe 3"])
def test_what_two_foes_forbid(order):
    play = street(None, GUNNER, foe("vermin", BESIDE), foe("vermin", (11, 12)), foe("vermin", NEAR))
    with pytest.raises(Hindered):
        play.do(f"Ann: {order}")


def test_mobbing_counts_for_both_sides():
    play = street(None, GUNNER, foe("horde", BESIDE), friends=[(hunter("Bo"), (14, 12))])
    play.do("Ann: hit Foe", 4, 5)
    assert health(play, "Foe") == 0
    play = street(None, GUNNER, foe("vermin", BESIDE), foe("vermin", (11, 12)), foe("vermin", (12, 11)))
    foe_acts(play, 4, 5)
    assert health(play) == 3


def test_a_scrum_pairs_off_as_a_turn_begins():
    play = street(None, GUNNER, foe("vermin", BESIDE), foe("vermin", (11, 12)), friends=[(hunter("Bo"), (14, 12))])
    next_turn(play)
    rivals = {name: [each.name for each in adjacent_foes(play.world, play.piece(name))] for name in ("Ann", "Bo")}
    assert rivals == {"Ann": ["Foe 2"], "Bo": ["Foe"]}


def test_shooting_into_melee():
    def scene(**options):
        return street(None, GUNNER, foe("vermin", NEAR), friends=[(hunter("Bo"), (18, 12))], **options)

    with pytest.raises(Unsuitable):
        scene().do("Ann: hit Foe")
    play = scene(shoot_into_melee=True)
    play.do("Ann: hit Foe", 5, 4)
    assert (health(play, "Foe"), health(play, "Bo")) == (1, 3)


@pytest.mark.parametrize(
    ("tags", "height", "to_hit", "defence"), [(COVER, 0, -2, 1), (COVER, 1, -2, -1), (CONCEALMENT, 1, -1, -1)]
)
def test_height_drops_terrain_a_step(tags, height, to_hit, defence):
    play = street(None, GUNNER, foe("horde", NEAR), terrain=[wall((16.3, 12), tags).model_copy(update={"height": 1.1})])
    with play.arrange() as context:
        context.piece("hunter-1").position = at(12, 12, height)
    play.do("Ann: hit Foe", 7, 8)
    assert (play.last(BlowStruck).roll.tally.bonus, play.last(Defended).roll.tally.bonus) == (to_hit, defence)


def test_a_maps_railing_costs_an_inch():
    railing = next(
        each for each in street(map="Parking Lot").content["parking-lot"].profile["features"] if each["look"] == "wire"
    )
    strip = Terrain(
        id="r",
        name="Railing",
        look=Look.WIRE,
        outline=rectangle((14, 12), railing["box"][3], 20),
        tags=railing["tags"],
        height=railing["height"],
    )
    play = street(terrain=[strip])
    play.do("Ann: move E")
    assert where(play)[0] == pytest.approx(12 + 4 - 1, abs=0.1)


def test_prone_costs_the_worst_die_and_only_the_worst_penalty_counts():
    play = street(None, GUNNER, foe("vermin", BESIDE))
    change(play, "Ann", "prone")
    with pytest.raises(Hindered):
        play.do("Ann: hit Foe")
    play.do("Ann: stand")
    assert dice(play) == [10, 8]
    change(play, "Foe", "prone", prone=3)
    play.do("Ann: cast shockwave", 4, 4)
    assert play.piece("Foe").counters["prone"] == 4


def test_aim_is_lost_to_anything_but_an_attack():
    play = street()
    play.do("Ann: aim", 4)
    play.do("Ann: move E")
    assert play.piece("Ann").effect("aiming") is None


@pytest.mark.parametrize(
    ("options", "face", "left"), [({}, 4, 0), ({"printed_tenacious": True}, 4, 1), ({"as_printed": True}, 8, 0)]
)
def test_tenacious(options, face, left):
    play = street(None, GUNNER, foe("horde", BESIDE, "tenacious"), **options)
    play.do("Ann: hit Foe", 4, 1)
    play.do("Ann: hit Foe", face, 1)
    assert health(play, "Foe") == left


def test_overwatch_keeps_the_better_die_and_obeys_a_standing_order():
    def watched(policy):
        play = street(None, GUNNER, foe("vermin", (1, 12)))
        play.stand("overwatch", policy)
        play.do("Ann: overwatch")
        return play

    play = watched("sensible")
    foe_acts(play, 1, 4, 1)
    assert (health(play, "Foe"), play.last(BlowStruck).roll.dice) == (0, (10, 8))
    play = watched("no")
    foe_acts(play, 1)
    next_turn(play)
    assert (health(play, "Foe"), play.piece("Ann").effect("watching")) == (1, None)


def test_a_missed_throw_drifts_and_tall_terrain_casts_a_shadow():
    block = Terrain(
        id="b",
        name="Block",
        look=Look.BUILDING,
        outline=rectangle((12, 10), 3, 1),
        tags=(Tag.SOLID, Tag.OPAQUE),
        height=3,
    )
    play = street(None, hunter("Ann", "firebomb", "firebomb"), terrain=[block])
    with pytest.raises(Unsuitable):
        play.do("Ann: throw firebomb at 12,8")
    with pytest.raises(OutOfRange):
        play.do("Ann: throw firebomb at 21,12")
    assert forecast(play, "throw", "firebomb at 12,5").roll.bonus == -3
    play.do("Ann: throw firebomb at 12,19", 4, 5)
    assert play.last(Drifted).distance == 3


def test_a_light_doubles_sight_in_the_dark():
    play = street(None, hunter("Ann", "crossbow", "flashlight"), foe("vermin", (15, 12)), place=(2, 12))
    with play.arrange() as context:
        context.add_effect(Effect(definition="dark"))
    play.do("Ann: hit Foe", 4, 1)
    assert health(play, "Foe") == 0


@pytest.mark.parametrize(("options", "result"), [({}, None), ({"printed_dread": True}, "Freeze")])
def test_a_dread_total_of_seven(options, result):
    play = street(None, GUNNER, foe("horde", BESIDE), **options)
    change(play, "Ann", hits=4)
    foe_acts(play, 4, 6, 5, 4, 6)
    assert [event.result for event in play.events if isinstance(event, DreadRolled)] == [result]


def test_a_misfire_spends_its_charges_and_three_spells_limits_the_rest():
    play = street(None, hunter(spells=["arcane-bolt", "revive", "shockwave"]), foe("vermin", NEAR), three_spells=True)
    with pytest.raises(UnknownName):
        play.do("Ann: cast barrier at N 2")
    play.do("Ann: cast arcane bolt on Foe weight 3", 2, 3)
    play.do("Ann: cast arcane bolt on Foe", 2, 3)
    with pytest.raises(ShortOf):
        play.do("Ann: cast shockwave")


def test_the_armour_options():
    play = street(None, hunter("Ann", *["protective-gear"] * 3), foe("vermin", BESIDE), armour_limit=3)
    foe_acts(play, 4, 1)
    assert health(play) == 4
    atrocity = street(None, None, foe("atrocity", NEAR), atrocity_armour=8, atrocity_wounds=3).piece("Foe")
    assert (atrocity.stats["die"], atrocity.counters["health"]) == (8, 3)


@pytest.mark.parametrize(
    ("secret", "barred", "allowed"),
    [("bloodthirsty", "heal on Ann", "arcane bolt on Foe"), ("obsessed", "arcane bolt on Foe", "heal on Ann")],
)
def test_a_dark_secret_limits_spells_as_it_does_other_actions(secret, barred, allowed):
    play = street(None, hunter(scars=[secret]), foe("vermin", NEAR))
    change(play, "Ann", health=3)
    with pytest.raises(Forbidden):
        play.do(f"Ann: cast {barred}")
    play.do(f"Ann: cast {allowed}", 2, 3)
    assert play.piece("Ann").counters["charges"] == 4


def test_a_thrown_contraption_uses_up_the_bonus_that_it_took():
    play = street(None, hunter("Ann", "snare", calling="wright"), foe("vermin", NEAR))
    change(play, "Ann", effects=["raging"])
    play.do("Ann: throw snare at Foe", 3)
    assert play.piece("Foe").effect("snared")
    assert not play.piece("Ann").effect("raging")


def test_each_figure_under_a_spray_has_only_its_own_cover():
    sheltered, exposed = foe("vermin", (18, 12)), foe("vermin", (14, 12))
    play = street(
        None, hunter("Ann", "torch-sprayer", calling="warden"), sheltered, exposed, terrain=[wall((17, 12), COVER)]
    )
    with play.arrange() as context:
        # Burn has a defence of its own, which takes no notice of Cover.
        ann = context.piece(play.piece("Ann").id)
        ann.effects = [effect for effect in ann.effects if effect.definition != "burn"]
    play.do("Ann: hit Foe with torch sprayer", 7, 2, 2)
    assert (health(play, "Foe"), health(play, "Foe 2")) == (1, 0)


def test_a_spray_passes_over_a_figure_that_an_earlier_victims_burst_has_slain():
    mites = foe("void-mite", (14, 12)), foe("void-mite", (15.1, 12))
    play = street(None, hunter("Ann", "torch-sprayer", calling="warden"), *mites, foe("vermin", (22, 22)))
    play.do("Ann: hit Foe with torch sprayer", 7, 1, 1)
    assert [piece.id for piece in play.state.pieces.values() if piece.kind == "monster" and not piece.out] == [
        "monster-3"
    ]


def test_no_button_offers_a_shot_that_cannot_hit():
    # At long range a D6 needs an 8.
    play = street(None, hunter("Ann", "pistol"), foe("vermin", (23, 12)))
    change(play, "Ann", d10=0, d8=0, charges=0)
    assert "hit" not in [intent.verb for intent in GAME.likely(play.world, "p1")]


@pytest.mark.parametrize(("depth", "inches"), [(1, 5), (3, 3)])
def test_fast_on_their_feet_ignores_obstacles_but_not_difficult_ground(depth, inches):
    # Lines 43 and 123. Of a Move of 5", the first inch is clear, and the other four buy two in the mud.
    outline = rectangle((13 + depth / 2, 12), depth, 24)
    mud = Terrain(id="m", name="Mud", look=Look.MUD, outline=outline, tags=(Tag.DIFFICULT,))
    play = street(None, hunter(ability="fast-on-their-feet"), terrain=[mud])
    play.do("Ann: move E")
    assert where(play)[0] == pytest.approx(12 + inches, abs=0.1)


def test_the_dark_limits_a_throw_as_it_does_any_ranged_attack():
    # Lines 139 and 577.
    play = street(None, hunter("Ann", "firebomb"))
    with play.arrange() as context:
        context.add_effect(Effect(definition="dark"))
    with pytest.raises(Unsuitable):
        play.do("Ann: throw firebomb at 19,12")
    assert forecast(play, "throw", "firebomb at 18,12").roll.bonus == -1


def test_a_fleeing_hunter_suffers_a_free_attack_from_each_melee_that_it_leaves():
    # Ruling 30. The first Move ends beside Foe 2.
    play = street(None, None, foe("vermin", (11, 12)), foe("vermin", (6, 13)), place=(10, 12))
    change(play, "Ann", hits=4)
    events = foe_acts(play, 4, 6, 2, 1, 1)
    assert [each.attacker.name for each in events if getattr(each, "how", "") == "parting"] == ["Foe", "Foe 2"]


@pytest.mark.parametrize(("face", "more"), [(1, (4, 4, 4)), (2, ())])
def test_dread_does_not_move_a_hunter_who_cannot_move(face, more):
    play = street(None, None, foe("vermin", (1, 12), "flurry"))
    change(play, "Ann", effects=["snared"], hits=4)
    foe_acts(play, 4, 6, 6, face, *more)
    assert where(play) == (12, 12)

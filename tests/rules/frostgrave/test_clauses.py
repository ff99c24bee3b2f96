"""Clauses that are easily left out."""

import math

import pytest

from data.loader import load_content
from rules.core.geometry.board import Tag
from rules.core.model.refusals import OutOfRange
from rules.core.state.effect import Effect
from rules.core.state.events import Moved
from rules.frostgrave.battle.shooting import UNLOADED
from rules.frostgrave.events import Noted, Shot, SpellRolled, StatRolled
from rules.frostgrave.game import GAME
from rules.frostgrave.moments import Situation
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import Phase, Slot
from tests.support.frostgrave import (
    FOE,
    MARK,
    ME,
    PAL,
    RIVAL,
    act,
    block,
    duel,
    end_turn,
    ends_turn,
    hurt,
    observe,
    pool,
    refused,
    script,
)
from tests.support.playtest import Playtest


def happened(play, event_type):
    return [event for event in play.events if isinstance(event, event_type)]


@pytest.mark.parametrize("arrow", ["pacts-wraith-arrow", "pacts-arrow-of-piercing", "wild-true-sight-arrow"])
@pytest.mark.parametrize("nocked", [False, True])
def test_a_magic_arrow_needs_no_quiver_but_is_one_shot(arrow, nocked):
    play = duel(None, ME.but(items=("bow", arrow)), MARK)
    if nocked:
        act(play, f"Me: use {play.content[arrow].name}")
    act(play, "Me: hit Mark", 15, 2)
    assert play.last(Shot).hit
    end_turn(play)
    refused("Me: hit Mark", Unable)(play)


def test_an_archer_with_a_quiver_keeps_its_magic_arrow():
    play = script([ME.but(items=("bow", "quiver", "pacts-wraith-arrow")), MARK], "Me: hit Mark")()
    assert play.piece("Me").effect("pacts-wraith-arrow").spent == 0


def test_a_javelin_is_no_quiver():
    figures = [ME.but(items=("bow", "thaw-javelin")), MARK]
    script(figures, refused("Me: hit Mark with bow", Unable), ("Me: hit Mark with javelin", 15, 2), **hurt(Mark=5))()


@pytest.mark.parametrize(("summoner", "kills"), [("Rival", ["imp"]), ("Me", [])])
def test_a_summoned_creature_earns_experience_for_all_but_its_summoner(summoner, kills):
    archer = PAL.but(profile="archer")
    play = duel(None, ME.but(spells=("imp-spell",)), RIVAL.but(spells=("imp-spell",)), archer)
    act(play, f"{summoner}: cast imp at 21,16", 15)
    act(play, "Pal: hit Imp", 20, 2)
    assert (observe(play, "Imp")["out"], play.state.reports["p1"].kills) == ("down", kills)


def test_starfire_bolt_stops_at_the_chosen_point():
    figures = [ME.but(spells=("malcor-starfire-bolt",)), MARK, PAL.but(x=18, y=10)]
    script(figures, ("Me: cast starfire bolt at Mark", 15, 10, 5), **hurt(Mark=4, Pal=0))()


@pytest.mark.parametrize(("effects", "shots"), [(("poisoned",), 0), ((), 1)])
def test_a_creature_spends_an_action_to_reload(effects, shots):
    play = duel(None, ME, MARK.but(*effects, profile="crossbowman", seat=None))
    with play.arrange() as context:
        context.piece(play.piece("Mark").id).set_status(UNLOADED)
    end_turn(play)
    assert ([note.what for note in happened(play, Noted)], len(happened(play, Shot))) == (["reloaded"], shots)
    assert not happened(play, Moved)


def test_a_creature_with_nobody_in_range_moves_instead_of_reloading():
    play = duel(None, ME, MARK.but(profile="bear", seat=None, y=2, items=("magazine-pistol",)))
    with play.arrange() as context:
        context.piece(play.piece("Mark").id).set_status(UNLOADED)
    end_turn(play)
    assert (len(happened(play, Moved)), play.piece("Mark").statuses) == (2, [UNLOADED])


def grouped():
    play = duel(None, ME.but(spells=("bone-dart",)), PAL, MARK)
    with play.arrange() as context:
        slot = Slot(nearby=[play.piece("Pal").id], escorts_left=3)
        context.state.phase, context.state.slots = Phase.WIZARD, {"p1": slot}
    return play


def test_a_whole_group_moves_before_any_of_it_acts():
    play = grouped()
    for order in ("Me: group with Pal", "Me: move N 1"):
        play.do(order)
    assert {intent.actor for intent in play.legal()} == {play.piece("Pal").handle}
    play.do("Pal: move N 1")
    play.do("Me: cast bone dart at Mark", 15, 2, 19)
    assert play.last(SpellRolled).cast


def test_written_orders_for_a_group_take_turns():
    play = grouped()
    play.orders("Me: group with Pal, move N 1, cast bone dart at Mark; Pal: move N 1, move N 1")
    told = [(type(event), event.refs()[0].name) for event in happened(play, Moved | SpellRolled)]
    assert told == [(Moved, "Me"), (Moved, "Pal"), (SpellRolled, "Me"), (Moved, "Pal")]


BEAUTIFUL = RIVAL.but(x=18, y=16)
BETWEEN = PAL.but(x=18.87, y=16.5)
"""It fights both MARK and BEAUTIFUL."""


@pytest.mark.parametrize(
    ("attacker", "others", "order"),
    [
        (ME.but(profile="archer"), [MARK, BETWEEN], "Me: hit Mark"),
        (ME.but(spells=("bone-dart",)), [MARK, BETWEEN], "Me: cast bone dart at Mark"),
        (ME.but(spells=("grenade",)), [MARK], "Me: cast grenade at Mark"),
    ],
)
def test_beauty_is_tested_by_any_shot_that_could_hit_its_caster(attacker, others, order):
    play = duel(None, attacker, BEAUTIFUL, *others)
    with play.arrange() as context:
        context.piece(play.piece("Rival").id).effects.append(Effect(definition="beauty", memory={"roll": 15}))
    act(play, order, 2)
    assert [(roll.why, roll.passed) for roll in happened(play, StatRolled)] == [("Beauty", False)]
    assert not happened(play, Shot | SpellRolled)
    refused(order, Unable)(play)


@pytest.mark.parametrize(("height", "arrives"), [(2, True), (4, False)])
def test_a_leap_is_measured_over_what_it_clears(height, arrives):
    # Over a block 2" deep, midway along 8": twice the hypotenuse of 3" and its height, plus 2". So 9.2", or 12".
    figures = [ME.but(spells=("leap",)), PAL]
    play = script(figures, ("Me: cast leap on Pal to 21,16", 15), terrain=[block("Keep", 22, 20, 3, 2, height)])()
    assert (play.piece("Pal").position.point == (21, 16)) == arrives


def bounds(play):
    xs, ys = zip(*play.state.board.terrain[-1].outline, strict=True)
    return min(xs), max(xs), min(ys), max(ys)


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("wall at 18,20", (15, 21, 19.75, 20.25)),
        ("wall at 18,20 to 18,2", (17.75, 18.25, 14, 20)),
        ("wall at 18,20 to 20,20", (14, 20, 19.75, 20.25)),
        ("fog at 18,20 to 30,20", (18, 24, 19.5, 20.5)),
    ],
)
def test_a_wall_or_fog_lies_as_its_caster_wishes(order, expected):
    assert bounds(script([ME.but(spells=("wall", "fog"))], (f"Me: cast {order}", 15))()) == expected


def test_all_of_a_fog_is_within_24_inches():
    script([ME.but(spells=("fog",), y=27)], refused("Me: cast fog at 18,7 to 18,0", OutOfRange))()


TOWER = block("Tower", 21, 16, 4, 4, 4)
"""Its south face is 6" north of PAL."""
RAMP = ("Me: cast bridge at 21,17 height 4 to 21,24", 15)


def test_a_bridge_is_a_ramp_that_is_climbed_at_full_speed():
    figures = [ME.but(spells=("bridge",), y=30), PAL.but(y=22.5)]
    script(figures, "Pal: move on Tower", terrain=[TOWER], Pal={"z": 1})()
    script(figures, RAMP, "Pal: move on Tower", terrain=[TOWER], Pal={"z": 4})()


def test_a_bridge_that_goes_drops_whoever_is_on_it():
    figures = [ME.but(spells=("bridge",), y=30), PAL.but(y=22.5)]
    steps = RAMP, "Pal: move to 21,18.5 height 4", ends_turn(2)
    script(figures, *steps, terrain=[TOWER], Pal={"z": 0, "lost": 6})()


def test_a_bridge_carries_figures_over_mud():
    mud = block("Mud", 21, 20, 20, 12, 0, (Tag.DIFFICULT,))
    steps = ("Me: cast bridge at 21,18.2 to 21,24", 15), "Pal: move N 6"
    script([ME.but(spells=("bridge",)), PAL], *steps, terrain=[mud], Pal={"y": 18})()


@pytest.mark.parametrize(("foe", "lost"), [("vampire", 2), ("red-vampire", 2), ("blood-vampire-hunter", 0)])
def test_silver_bullets_know_a_vampire_by_what_it_is(foe, lost):
    play = duel(None, ME.but(items=("magazine-silver-bullets",)), FOE.but(profile=foe))
    shot = Situation(piece=play.piece("Me"), other=play.piece("Foe"), tags=frozenset(("firearm",)))
    assert play.world.tally("damage", shot).total == lost


def test_a_packs_mutation_works_whatever_its_id():
    content = load_content("frostgrave")
    claws = next(entry for entry in content.of_kind("mutation") if "strikes" in entry.profile)
    play = Playtest(GAME, content.plus([claws.changed(id="rime-claws", profile={"strikes": 2})]))
    script([PAL.but("rime-claws"), FOE], ("Pal: hit Foe", 12, 5), **hurt(Foe=6))(play)


def test_a_circle_of_protection_keeps_out_a_leaping_zombie():
    figures = [ME.but(spells=("circle-of-protection",)), RIVAL.but(spells=("leap",)), MARK.but(profile="zombie", y=18)]
    steps = ("Me: cast circle of protection", 15), "Me: move S 4", ("Rival: cast leap on Mark to 18,24", 15)
    assert math.dist(script(figures, *steps)().piece("Mark").position.point, (18, 24)) >= 1.98


def test_only_one_of_two_magic_swords_is_in_use():
    me = ME.but(x=21, items=("magic-hand-weapon-1-fight", "magic-hand-weapon-1-damage"))
    script([me, FOE], ("Me: hit Foe", 12, 5), **hurt(Foe=5))()


def test_one_magic_arrow_goes_with_one_shot():
    archer = ME.but(items=("bow", "quiver", "pacts-stunning-arrow", "magazine-arrow-of-force"))
    script([archer], "Me: use stunning arrow", refused("Me: use arrow of force", Unable))()


def test_a_rule_for_bows_and_crossbows_leaves_out_javelins():
    figures = [ME.but(items=("thaw-javelin",)), MARK.but(items=("robes-of-arrow-turning",))]
    script(figures, ("Me: hit Mark", 15, 2), **hurt(Mark=5))()


def test_a_blinded_figure_throws_no_cocktail():
    blinded = ME.but("blinding-light", items=("explosive-cocktail",))
    script([blinded, MARK], refused("Me: use explosive cocktail at Mark", Unable))()


def test_a_kill_by_a_rune_or_by_a_pushed_fall_earns_experience():
    wolf = MARK.but(profile="wolf", seat=None, health=1)
    rune = script(
        [ME.but(spells=("explosive-rune",)), wolf], ("Me: cast explosive rune at 18,21", 15), ends_turn(15, 2)
    )()
    tower = [block("Tower", 18, 17, 1, 1, 4), block("Perch", 18, 24, 1, 1, 4)]
    push = script([ME.but(spells=("push",), z=4), wolf.but(z=4)], ("Me: cast push at Mark", 15, 10, 2), terrain=tower)()
    assert rune.state.reports["p1"].kills == push.state.reports["p1"].kills == ["wolf"]


def test_an_aquatic_creature_stops_at_the_shore():
    play = duel(None, ME, MARK.but("aquatic", profile="bear", seat=None), terrain=[pool(18, 17)])
    end_turn(play)
    assert 18.5 < play.piece("Mark").position.y < 19


def test_a_shot_ends_the_potion_of_invisibility_but_not_the_spell():
    archer = ME.but(profile="archer", items=("potion-of-invisibility",))
    drunk = script([archer, MARK], "Me: use potion of invisibility", "Me: hit Mark")()
    bespelled = script([archer.but("invisibility"), MARK], "Me: hit Mark")()
    assert [bool(play.piece("Me").effect("invisibility")) for play in (drunk, bespelled)] == [False, True]


def test_true_sight_shows_its_own_side_too():
    step = ("Me: cast true sight", 15)
    play = script([ME.but(spells=("true-sight-spell",)), PAL.but("invisibility")], step)()
    assert not play.piece("Pal").effect("invisibility")


@pytest.mark.parametrize(("move", "laden"), [(9, 4.5), (8, 4.5), (6, 4), (10, 5)])
def test_the_elixir_of_speed_stops_at_9_before_treasure_halves_it(move, laden):
    play = duel(None, PAL.but("elixir-of-speed", carrying=True, stats={"move": move}))
    assert play.world.stat(play.piece("Pal"), "move") == laden

"""Mutations that are left to players, written as a pack. The numbers are the rulebook's.

A thug has Fight +2 and Armour 10. Damage is the winning total less Armour.
"""

from types import SimpleNamespace

import pytest

from rules.core.geometry.space import at
from rules.core.model.refusals import Refusal
from rules.frostgrave.battle.contact import can_see
from rules.frostgrave.battle.damage import lose_health
from rules.frostgrave.battle.fury import quarry
from rules.frostgrave.figures import SPELL, counted
from rules.frostgrave.moments import GameStart
from rules.frostgrave.mutations import lookup
from rules.frostgrave.mutations.edits import Mutate
from rules.frostgrave.mutations.onset import apply_new_mutations
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.frostgrave import FOE, MARK, ME, PAL, act, block, observe
from tests.support.frostgrave_packs import WithPack, home_from
from tests.support.playtest import Playtest
from tests.support.postgame import band, member, sit, things, veterans

WITH = WithPack("mutation_hooks.toml")
content, board, sits, fights = WITH.content, WITH.board, WITH.sits, WITH.fights


@pytest.mark.parametrize(
    ("foe", "hated"),
    [
        (MARK.but(profile="wizard"), True),
        (MARK.but(profile="apprentice"), True),
        (MARK.but("spellcaster"), True),
        (MARK.but("mutation-857"), True),
        (MARK, False),
    ],
)
def test_every_sort_of_spellcaster_is_hated(foe, hated):
    play = board(PAL.but("mutation-737"), foe)
    assert (quarry(play.world, play.piece("Pal")) is not None) == hated


def miracle_workers(**fields):
    hurt = member("App", "apprentice", effects=["lost-toes", "lost-eye"])
    return veterans(apprentice=hurt, soldiers=[member("Doc", effects=["mutation-989"])], **fields)


@pytest.mark.parametrize(("injury", "left"), [("lost toes", "lost-eye"), ("lost eye", "lost-toes")])
def test_a_miracle_cures_any_one_injury(injury, left):
    play = sits(miracle_workers(report={}), 11)
    with pytest.raises(Refusal):
        play.do("use miracle wielder for mend App smashed jaw")
    play.do(f"use miracle wielder for mend App {injury}")
    assert band(play).apprentice.effects == [left]


def test_a_figure_that_sat_out_the_game_is_absent_from_it():
    with pytest.raises(AssertionError, match="faces were not used"):
        sits(miracle_workers(report={"absent": ["Doc"]}), 11)


def test_a_figure_that_will_miss_the_next_game_was_not_absent_from_this_one():
    play = sits(miracle_workers(report={"down": ["Doc"]}), 6, 11)  # 5-8 is Badly Wounded.
    play.do("use miracle wielder for mend App lost eye")
    assert (band(play).named("Doc").absent, band(play).apprentice.effects) == (True, ["lost-toes"])


def settled(warband):
    warband.unsettled = []
    return warband


def test_a_soul_bond_holds_from_game_to_game_and_through_a_renaming():
    pair = veterans(apprentice=None, soldiers=[member("Tom", effects=["mutation-157"])])
    home = settled(home_from(fights(pair)))
    home.soldiers += [member(f"Thug {number}") for number in range(6)]
    home.rename(home.wizard, "Magus")
    play = fights(home)
    for name, bonded in [*((f"Thug {number}", False) for number in range(6)), ("Magus", True)]:
        with play.arrange() as context:
            lose_health(context, context.piece(play.piece(name).id), 99, "test")
        assert (play.piece("Tom").out is not None) == bonded


def test_a_soul_bond_finds_another_once_its_comrade_has_left():
    tom = member("Tom", effects=["mutation-157"], memories={"mutation-157": {"mate": "member:Dick"}})
    play = fights(veterans(apprentice=None, soldiers=[tom]))
    with play.arrange() as context:
        lose_health(context, context.piece(play.piece("Wiz").id), 99, "test")
    assert play.piece("Tom").out


def test_a_tattoo_keeps_its_spell():
    first = fights(veterans(soldiers=[member("Tom", effects=["mutation-811"])]))
    spell = first.piece("Tom").effect("mutation-811").memory["spell"]
    home = settled(home_from(first))
    assert home.named("Tom").memories == {"mutation-811": {"spell": spell}}
    home.named("Tom").memories["mutation-811"]["spell"] = other = "heal" if spell == "push" else "push"
    assert fights(home).piece("Tom").effect("mutation-811").memory["spell"] == other


@pytest.mark.parametrize(
    ("effects", "faces", "gained"), [((), (10, 3, 7), 37), (("undead",), (10, 3, 7, 10, 4, 3), 43)]
)
def test_the_undead_roll_again_for_undead(effects, faces, gained):
    play = board(PAL.but(*effects))
    play.run(Mutate(target="Pal"), *faces)
    assert [each for each in observe(play, "Pal")["effects"] if "mutation" in each] == [f"mutation-{gained}"]


def test_an_undead_member_rolls_again_for_undead():
    play = sit(
        veterans(soldiers=[member("Tom", effects=["undead"])]), play=Playtest(WORKSHOP, content()), mutations_at_start=1
    )
    play.do("mutate Tom", 10, 3, 7, 10, 4, 3)
    assert band(play).named("Tom").effects == ["undead", "mutation-43"]


@pytest.mark.parametrize(("effects", "gained"), [([], "mutation-37"), (["undead"], "mutation-38")])
def test_a_roster_is_not_given_a_mutation_that_it_would_roll_again(effects, gained):
    thirty_seventh = SimpleNamespace(choice=lambda entries: entries[36])
    warband = veterans(soldiers=[member("Tom", effects=effects)])
    assert lookup.give(content(), warband, "Tom", "", thirty_seventh).id == gained


@pytest.mark.parametrize(("terrain", "hides"), [((), False), ((block("Wall", 13, 22, 7, 0.5, height=4),), True)])
def test_a_stealthy_figure_moves_only_to_where_no_enemy_sees_it(terrain, hides):
    play = board(ME.but("mutation-41"), MARK, terrain=terrain)
    with play.arrange() as context:
        context.announce(GameStart())
    me = observe(play, "Me")
    assert ((me["x"], me["y"]) != (18, 24), can_see(play.world, play.piece("Mark"), play.piece("Me"))) == (
        hides,
        not hides,
    )


def test_a_magic_weapon_is_dulled_and_never_broken():
    play = board(PAL.but("mutation-393", items=("magic-hand-weapon-1-damage",)), FOE)
    for faces, lost in [((12, 5), 5), ((1, 1), 5), ((1, 1), 5), ((12, 5), 9)]:
        with play.arrange() as context:
            context.state.activated, context.state.activations, context.state.active = [], {}, None
            context.piece(play.piece("Foe").id).position = at(FOE.x, FOE.y)
        act(play, "Pal: hit Foe", *faces)
        assert observe(play, "Foe")["lost"] == lost


def test_an_ordinary_weapon_breaks():
    play = board(PAL.but("mutation-393"), FOE)
    act(play, "Pal: hit Foe", 1, 1)
    assert not play.piece("Pal").effect("hand-weapon")


def test_a_dulled_weapon_goes_home():
    sword = "magic-hand-weapon-1-damage"
    play = fights(veterans(soldiers=[member("Tom", "thug", sword, effects=["mutation-393"])]))
    with play.arrange() as context:
        tom, foe = (context.piece(play.piece(name).id) for name in ("Tom", "Foe"))
        foe.position = at(tom.position.x + 1, tom.position.y)
    act(play, "Tom: hit Foe", 1, 1)
    assert any("loses its magic" in line for line in play.lines)
    assert home_from(play).named("Tom").items == things(sword)


def test_inherent_magic_knows_every_spell_that_is_cast_in_a_game():
    play = board(PAL.but("mutation-857"))
    with play.arrange() as context:
        apply_new_mutations(context)
    known = counted(play.piece("Pal"), SPELL)
    assert {known[each] for each in ("heal", "leap", "bone-dart", "time-walk")} == {19}
    assert "brew-potion" not in known

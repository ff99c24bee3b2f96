"""Entries drawn at random from those that are left to players, written as a pack. The numbers are the rulebook's.

A thug has Move 6, Fight +2, Armour 10 and Will -1, and a wizard Fight +2 and Will +4. An archer has Shoot +2.
A Rat Swarm has Fight +0 and Armour 6. Damage is the winning total less Armour.
"""

import pytest

from rules.core.model.refusals import Refusal
from rules.frostgrave.events import Fought
from rules.frostgrave.home.legality import outfit_problems
from tests.rules.frostgrave.test_hooks import SLIT, criticals
from tests.support.frostgrave import ARCHER, FOE, MARK, ME, PAL, RIVAL, Figure, act, block, end_turn
from tests.support.frostgrave_packs import WithPack, home_from
from tests.support.postgame import band, member, things, veterans

WITH = WithPack("drawn.toml")
content, board, sits, fights = WITH.content, WITH.board, WITH.sits, WITH.fights
RATS = FOE.but(profile="fireheart-rat-swarm", health=60)
HRUT = Figure("Hrut", "red-hrut-warrior", 18, 17, None)
MOVER = PAL.but(profile="magazine-telekinetic")


def lost(play, name):
    return play.piece(name).stats["health"] - play.piece(name).counters["health"]


def stat(play, name, value):
    return play.world.stat(play.piece(name), value)


def spot(play, name):
    return round(play.piece(name).position.x, 1), round(play.piece(name).position.y, 1)


def refuses(play, order):
    with pytest.raises(Refusal):
        act(play, order)


def next_turn(play):
    turn = play.state.round
    while play.state.round == turn:
        play.do("done", seat=next(iter(play.state.slots)))


def signs(play):
    return [each for each in play.state.pieces.values() if each.kind in ("sign", "marker") and each.position]


@pytest.mark.parametrize(
    ("figures", "order", "faces", "losses"),
    [
        ([PAL, RATS], "Pal: hit Foe", (18, 1), {"Foe": 6}),
        ([PAL, RATS], "Pal: hit Foe", (5, 12), {"Pal": 4}),
        ([ARCHER, RATS.but(y=15)], "Pal: hit Foe", (18, 1), {"Foe": 3}),
        ([ME.but(spells=("grenade",)), RATS.but(y=15)], "Me: cast grenade at 21,16", (15, 8, 1), {"Foe": 15}),
        ([ME.but(spells=("bone-dart",)), RATS.but(y=15)], "Me: cast bone dart at Foe", (15, 10, 1), {"Foe": 9}),
        ([ME.but(items=()), RATS.but(x=18)], "Me: hit Foe", (8, 1), {"Foe": 4}),
    ],
)
def test_blows_on_a_swarm(figures, order, faces, losses):
    act(play := board(*figures), order, *faces)
    assert {name: lost(play, name) for name in losses} == losses


def test_a_swarm_pours_through_a_slit_and_climbs_freely():
    act(play := board(RATS.but(x=18, y=18), terrain=SLIT), "Foe: move 18,24")
    assert spot(play, "Foe") == (18, 24)
    act(play := board(RATS.but(x=18, y=18), terrain=[block("Tower", 18, 22, 30, 6, 4)]), "Foe: move 18,20")
    assert play.piece("Foe").position.z == 4


@pytest.mark.parametrize(("prey", "found"), [(ME, True), (PAL.but(name="Me", x=18), False), (ME.but(y=30.5), False)])
def test_a_hrut_senses_spellcasters_within_twelve_inches(prey, found):
    end_turn(play := board(HRUT, prey, terrain=[block("Wall", 18, 21, 3, 0.5, 9)]))
    assert (spot(play, "Hrut")[1] > 21.5) == found, play.lines


@pytest.mark.parametrize(("prey", "found"), [(ME, True), (PAL.but(name="Me", x=18), False)])
def test_a_hrut_engages_an_invisible_spellcaster(prey, found):
    end_turn(play := board(HRUT, prey.but("invisibility")))
    assert (play.piece("Me").effect("invisibility") is None) == found, play.lines


def test_a_hrut_blinks_when_hurt():
    act(play := board(HRUT, ARCHER), "Pal: hit Hrut", 15, 1)
    x, y = spot(play, "Hrut")
    assert (lost(play, "Hrut"), round(abs(complex(x - 18, y - 17)))) == (5, 6)


def test_a_telekinetic_shifts_a_token_once_in_place_of_its_move():
    play = board(MOVER, MARK.but(x=30), tokens=[(21, 12)])
    act(play, "Pal: use shift treasure on T1 to 21,15")
    assert spot(play, "T1") == (21, 15)
    refuses(play, "Pal: use shift self at 25,24")
    act(play, "Pal: move E 2")
    assert play.piece("Pal").id in play.state.activated


def test_a_telekinetic_shifts_itself_and_still_acts():
    play = board(MOVER.but(items=("bow", "quiver")), MARK)
    act(play, "Pal: use shift self at 25,24")
    assert spot(play, "Pal") == (25, 24)
    act(play, "Pal: hit Mark", 15, 1)
    assert (lost(play, "Mark"), play.piece("Pal").id in play.state.activated) == (5, True)


def test_a_telekinetic_acts_and_then_shifts():
    play = board(MOVER.but(items=("bow", "quiver")), MARK)
    act(play, "Pal: hit Mark", 15, 1)
    act(play, "Pal: use shift self at 25,24")
    assert (spot(play, "Pal"), play.piece("Pal").id in play.state.activated) == ((25, 24), True)


def test_a_telekinetic_has_limits():
    play = board(MOVER, tokens=[(21, 12), (15, 16)], terrain=[block("Wall", 17, 20, 4, 0.5, 9)])
    refuses(play, "Pal: use shift treasure on T2 to 18,16")
    act(play, "Pal: use shift treasure on T1 to 21,17")
    end_turn(play)
    act(play, "Pal: use shift self at 28,24")
    assert (spot(play, "T1"), spot(play, "Pal")) == ((21, 15), (25, 24))


def test_a_telekinetic_shifts_the_central_token_but_no_carried_one():
    play = board(MOVER, MARK.but(carrying=True), tokens=[(21, 12)])
    with play.arrange() as context:
        context.piece(play.piece("T1").id).statuses.append("central")
    refuses(play, "Pal: use shift treasure on T9 to 18,19")
    act(play, "Pal: use shift treasure on T1 to 21,15")
    assert spot(play, "T1") == (21, 15)


def test_a_telekinetic_is_proof_against_mind_control():
    refuses(board(MOVER, RIVAL.but(spells=("mind-control",))), "Rival: cast mind control at Pal")


def test_a_cyclops_adds_five_to_one_casting_roll():
    play = board(ME.but("mutation-646", spells=("strength",)), PAL)
    act(play, "Me: cast strength on Pal", 5)
    end_turn(play)
    act(play, "Me: cast strength on Me", 5)
    assert (stat(play, "Pal", "fight"), stat(play, "Me", "fight")) == (4, 2)


def test_a_cyclops_soldier_saves_one_will_roll_and_is_easier_to_shoot():
    play = board(ME.but(spells=("fools-gold",)), MARK.but("mutation-646", carrying=True), ARCHER)
    act(play, "Me: cast fools gold at Mark to 18,20", 14, 10)
    assert "passed" in " ".join(play.lines)
    act(play, "Pal: hit Mark", 12, 12)
    assert lost(play, "Mark") == 4
    end_turn(play)
    act(play, "Me: cast fools gold at Mark to 18,20", 14, 10)
    assert spot(play, "T9") == (18, 20)


@pytest.mark.parametrize(("face", "left"), [(7, 0), (8, 1)])
def test_the_necklace_makes_one_circle_that_may_fade_from_the_next_turn(face, left):
    play = board(PAL.but(x=18, items=("fireheart-necklace-of-protection",)), MARK.but(profile="ghoul"))
    act(play, "Pal: use necklace of protection")
    act(play, "Mark: move S 6")
    assert spot(play, "Mark")[1] <= 22
    end_turn(play)
    assert len(signs(play)) == 1
    refuses(play, "Pal: use necklace of protection")
    act(play, "Mark: done")
    assert not play.world.has(play.piece("Pal"), "ward")
    end_turn(play, face)
    assert len(signs(play)) == left, play.lines


def staff(face):
    wizard = member("Wiz", "wizard", "red-staff-of-the-illusionist")
    play = sits(veterans(wizard=wizard, report={}))
    play.do("use staff of the illusionist", face)
    return ME.but(
        fights(band(play)).piece("Wiz").effect(wizard.items[0].id), spells=("fools-gold", "illusionary-soldier")
    )


@pytest.mark.parametrize(("unlocking", "x"), [(13, 22), (14, 24)])
def test_the_staff_throws_gold_further_once_unlocked(unlocking, x):
    act(play := board(staff(unlocking), MARK.but(carrying=True)), "Me: cast fools gold at Mark to 26,17", 15, 2)
    assert spot(play, "T9") == (x, 17)


def test_the_staff_keeps_two_illusions_at_a_cost():
    play, wills = board(staff(14)), []
    for soldier in ("barbarian", "knight"):
        act(play, f"Me: cast illusionary soldier at {soldier}", 15)
        wills.append(stat(play, "Me", "will"))
        end_turn(play)
    assert wills == [4, 2]
    refuses(play, "Me: cast illusionary soldier at thief")


@pytest.mark.parametrize(("down", "faces", "gold"), [([], [17], 500), ([], [18], 600), (["Tom"], [20, 18], 600)])
def test_a_gem_on_eighteen(down, faces, gold):
    play = sits(veterans(soldiers=[member("Tom", effects=["mutation-768"])], report={"down": down}), *faces)
    assert band(play).gold == gold


@pytest.mark.parametrize("number", [768, 906])
def test_the_dead_roll_no_die(number):
    with pytest.raises(AssertionError, match="faces were not used"):
        sits(veterans(soldiers=[member("Tom", effects=[f"mutation-{number}"])], report={"down": ["Tom"]}), 1, 20)


def test_no_gem_from_a_figure_that_stayed_at_home():
    warband = home_from(fights(veterans(soldiers=[member("Tom", effects=["mutation-768"], absent=True)])))
    with pytest.raises(AssertionError, match="faces were not used"):
        sits(warband, 20)


def miracle(face, fallen="Tom"):
    hurt = member("App", "apprentice", effects=["lost-toes", "lost-eye"])
    soldiers = [member("Doc", effects=["mutation-906"]), member("Tom")]
    return sits(veterans(apprentice=hurt, soldiers=soldiers, report={"down": [fallen]}), 1, face)


@pytest.mark.parametrize(("injury", "left"), [("lost toes", "lost-eye"), ("lost eye", "lost-toes")])
def test_a_miracle_worker_cures_one_chosen_injury(injury, left):
    (play := miracle(15)).do(f"use miracle worker for {injury} App")
    assert band(play).apprentice.effects == [left]
    with pytest.raises(Refusal):
        play.do(f"use miracle worker for {left.replace('-', ' ')} App")


@pytest.mark.parametrize("fallen", ["Tom", "Wiz"])
def test_a_miracle_worker_raises_the_dead(fallen):
    (play := miracle(19, fallen)).do(f"use miracle worker for revive {fallen}")
    home = band(play)
    assert ([each.absent for each in home.soldiers], home.interlude.wizard_dead) == ([False, False], False)


@pytest.mark.parametrize(("face", "wish"), [(14, "lost eye App"), (18, "revive Tom")])
def test_a_miracle_needs_its_roll(face, wish):
    with pytest.raises(Refusal):
        miracle(face).do(f"use miracle worker for {wish}")


def test_a_mine_spares_its_maker_alone():
    play = board(PAL.but("mutation-824"), MARK.but(x=21), ME.but(x=23))
    act(play, "Pal: use detonating excrement")
    assert play.piece("Pal").id in play.state.activated
    end_turn(play)
    act(play, "Pal: move W 2")
    refuses(play, "Pal: use detonating excrement")
    act(play, "Mark: move S 2")
    assert len(signs(play)) == 1
    act(play, "Mark: move S 2", 10, 1, 10, 1)
    assert ([lost(play, name) for name in ("Mark", "Me", "Pal")], signs(play)) == ([5, 5, 0], [])


def test_four_mines_at_most():
    play = board(PAL.but("mutation-824"))
    for _ in range(4):
        act(play, "Pal: use detonating excrement")
        next_turn(play)
    refuses(play, "Pal: use detonating excrement")
    assert len(signs(play)) == 4


def rage():
    play = fights(veterans(soldiers=[member("Tom", effects=["mutation-859"])]))
    while play.state.round == 0:
        play.do("done", seat=next(iter(play.state.slots)))
    return play


def test_rage_gives_strength_and_costs_will_for_good():
    act(play := rage(), "Tom: use damaging rage")
    assert (stat(play, "Tom", "fight"), stat(play, "Tom", "will")) == (4, -2)
    play = fights(band(sits(home_from(play))))
    assert (stat(play, "Tom", "fight"), stat(play, "Tom", "will")) == (2, -2)


def test_rage_kills_at_minus_five():
    play = rage()
    for _ in range(4):
        assert play.piece("Tom").position
        act(play, "Tom: use damaging rage")
        end_turn(play)
    assert band(sits(home_from(play), 20)).soldiers == []


@pytest.mark.parametrize(
    ("face", "move", "wanted"),
    [(20, 6, (7, 12)), (20, 7, (7, 12)), (20, 8, (8, 12)), (19, 6, (6, 12)), (1, 6, (6, 10))],
)
def test_enchant_armour_criticals(face, move, wanted):
    play = board(ME.but(spells=("enchant-armour",)), PAL.but(profile="infantryman", stats={"move": move}))
    criticals(play)
    act(play, "Me: cast enchant armour on Pal", face)
    assert (stat(play, "Pal", "move"), stat(play, "Pal", "armour")) == wanted


def test_the_pentangle_adds_to_the_sale_of_lost_scrolls():
    for scroll, price in (("scroll:malcor-collapse", 40), ("scroll:heal", 30)):
        play = sits(veterans(vault=things("malcor-book-of-the-pentangle", scroll)))
        play.do("sell scroll")
        assert band(play).gold == 500 + price


@pytest.mark.parametrize(("spell", "roll"), [("malcor-break-armour", 13), ("petrify", 14)])
def test_the_pentangle_in_the_vault_makes_lost_scrolls_count_as_thirteen(spell, roll):
    brought = fights(veterans(vault=things("malcor-book-of-the-pentangle"))).piece("App").effects
    reader = ME.but(*[each for each in brought if each.inline], items=tuple(things(f"scroll:{spell}")))
    play = board(reader, MARK.but("light-armour"))
    act(play, f"Me: cast {content()[spell].name} at Mark")
    assert any(f"vs {roll}" in line for line in play.lines), play.lines


@pytest.mark.parametrize(("face", "y"), [(10, 17), (11, 23)])
def test_horrific(face, y):
    act(play := board(ME.but("pacts-horrific"), MARK), "Mark: move to Me", face)
    assert spot(play, "Mark") == (18, y)


def test_the_construct_hammer_goes_on_one_new_construct_for_good():
    play = fights(veterans("animate-construct", vault=things("folio-construct-hammer")))
    play.do("done", 20, 20)
    play.do("done", seat="p2")
    home = band(sits(home_from(play)))
    assert (home.vault, sum(each.effects == ["fitted-hammer"] for each in home.soldiers)) == ([], 1)
    assert len([each for each in play.state.pieces.values() if each.effect("fitted-hammer")]) == 1


def test_the_construct_hammer_fits_no_small_or_old_construct():
    old = [member("Tom", "medium-construct")]
    play = fights(veterans("animate-construct", apprentice=None, soldiers=old, vault=things("folio-construct-hammer")))
    play.do("prepare animate construct")
    play.answer("Small Construct", 20)
    play.do("done")
    play.do("done", seat="p2")
    home = band(sits(home_from(play)))
    assert (len(home.vault), [each.effects for each in home.soldiers]) == (1, [[], []])


def test_a_fitted_hammer_is_magic_and_two_handed():
    play = board(PAL.but("fitted-hammer", profile="medium-construct"), FOE.but("immune-to-normal-weapons"))
    act(play, "Pal: hit Foe", 12, 5)
    assert lost(play, "Foe") == 7


def test_a_trophy_hunter_will_not_serve_beside_horns():
    ranks = [member("Hunter", "wild-trophy-hunter"), member("Tom", effects=["horns"])]
    faults = [[each.why for each in outfit_problems(veterans(soldiers=ranks[:n]), content())] for n in (1, 2)]
    assert faults == [[], ["will-not-serve"]]


def test_the_talisman_lets_elemental_hammer_fall_on_a_construct():
    caster, golem = ME.but(spells=("elemental-hammer",)), PAL.but(profile="medium-construct")
    refuses(board(caster, golem, FOE), "Me: cast elemental hammer on Pal")
    play = board(caster.but(items=("fireheart-hammer-talisman",)), golem, FOE)
    act(play, "Me: use hammer talisman")
    refuses(play, "Me: cast elemental hammer on Foe")
    act(play, "Me: cast elemental hammer on Pal", 15)
    act(play, "Pal: hit Foe", 12, 5)
    assert lost(play, "Foe") == 10


@pytest.mark.parametrize(("beast", "victim"), [("jungle-wasp", "Me"), ("island-tick", "Me"), ("wolf", "Pal")])
def test_the_root_keeps_off_wasps_and_ticks(beast, victim):
    play = board(
        Figure("Beast", beast, 10, 10, None),
        PAL.but(x=13, y=10, items=("archipelago-deloean-root",)),
        ME.but(x=10, y=17),
    )
    act(play, "Pal: use deloean root")
    end_turn(play, 5, 5)
    assert play.last(Fought).target.name == victim

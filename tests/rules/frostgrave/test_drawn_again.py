"""A second draw of entries that are left to players, written as a pack. The numbers are the rulebook's.

A thug has Move 6, Fight +2, Armour 10 and Will -1, and a wizard Fight +2 and Will +4. An archer has Shoot +2.
Damage is the winning total less Armour.
"""

import pytest

from rules.core.model.refusals import Refusal
from rules.core.state.effect import Effect
from rules.frostgrave.events import Shot, SpellRolled
from rules.frostgrave.home.legality import outfit_problems
from tests.rules.frostgrave.test_drawn_entries import lost, next_turn, refuses, signs, spot, stat
from tests.rules.frostgrave.test_hooks import SLIT
from tests.support.frostgrave import ARCHER, FOE, MARK, ME, PAL, RIVAL, Figure, act, block, end_turn, rough
from tests.support.frostgrave_packs import WithPack, home_from
from tests.support.postgame import band, member, things, veterans

WITH = WithPack("drawn_again.toml")
content, board, sits, fights = WITH.content, WITH.board, WITH.sits, WITH.fights
COUNT = Figure("Count", "blood-lord-dantes-vampire", 18, 17, None, health=None)
MIST = PAL.but("mutation-821")


def begun(warband):
    play = fights(warband)
    while play.state.round == 0:
        play.do("done", seat=next(iter(play.state.slots)))
    return play


def asks(play, seat):
    play.stand("choosing", "ask", seat=seat)


def faults(*soldiers):
    return [each.why for each in outfit_problems(veterans(soldiers=list(soldiers)), content())]


def profiles(play):
    return [each.profile for each in play.state.pieces.values() if each.position]


@pytest.mark.parametrize(
    ("traits", "faces", "losses"),
    [(["undead"], (12, 5), (0, 6)), ([], (12, 5), (0, 4)), (["undead"], (5, 12), (3, 0)), ([], (5, 12), (4, 0))],
)
def test_the_mark_of_life_against_undead(traits, faces, losses):
    act(play := board(PAL.but("pacts-mark-of-life"), FOE.but(*traits)), "Pal: hit Foe", *faces)
    assert (lost(play, "Pal"), lost(play, "Foe")) == losses


@pytest.mark.parametrize(("face", "holds", "branded"), [(14, True, True), (11, True, False), (10, False, True)])
def test_the_mark_of_life_on_will_rolls(face, holds, branded):
    play = board(ME.but(spells=("fools-gold",)), MARK.but("pacts-mark-of-life", carrying=True))
    act(play, "Me: cast fools gold at Mark to 18,20", 14, face)
    assert (spot_of_token(play) != (18, 20), bool(play.piece("Mark").effect("pacts-mark-of-life"))) == (holds, branded)


def spot_of_token(play):
    return play.piece("T9").position and spot(play, "T9")


def test_glitter_dust_is_free_and_blocks_sight_until_the_next_activation():
    play = board(PAL.but(x=18, y=20, items=("wild-glitter-dust",)), ME, MARK.but(profile="archer", y=12))
    act(play, "Pal: use glitter dust")
    act(play, "Pal: move E 2")
    act(play, "Pal: move E 2")
    refuses(play, "Mark: hit Me")
    end_turn(play)
    assert len(play.state.board.terrain) == 1
    act(play, "Pal: move E 1")
    assert not play.state.board.terrain


@pytest.mark.parametrize(("step", "loss"), [("move E 0.8", 0), ("move E 1.4", 5)])
def test_glitter_dust_shields_whoever_is_in_it(step, loss):
    dusty = PAL.but(items=("wild-glitter-dust",), stats={"fight": 0})
    play = board(dusty, RIVAL.but(x=24, y=18, spells=("grenade",)))
    act(play, "Pal: use glitter dust")
    act(play, f"Pal: {step}")
    act(play, "Rival: cast grenade at 22.5,23", 15, 12, 5)
    assert lost(play, "Pal") == loss, play.lines


def kennel(*ranks):
    wizard, soldiers = member("Wiz", "wizard", effects=list(ranks)), [member("Rex", "war-hound"), member("Tom")]
    return sits(veterans("pits-animal-mutation", wizard=wizard, soldiers=soldiers, report={}))


@pytest.mark.parametrize(("gain", "value"), [("move", 9), ("fight", 2), ("armour", 11)])
def test_animal_mutation_once_for_each_animal(gain, value):
    (play := kennel("master-beastcrafter")).do(f"cast animal mutation for {gain} Rex", 20)
    game = fights(band(play))
    assert (stat(game, "Rex", gain), stat(game, "Rex", "will")) == (value, -3)
    with pytest.raises(Refusal):
        sits(home_from(game)).do("cast animal mutation for carrying Rex")


def test_animal_mutation_needs_the_rank_and_may_teach_carrying():
    with pytest.raises(Refusal):
        kennel("novice-beastcrafter").do("cast animal mutation for move Rex")
    (play := kennel("master-beastcrafter")).do("cast animal mutation for carrying Rex", 20)
    hound = PAL.but(profile="war-hound")
    refuses(board(hound, tokens=[(21, 23.2)]), "Pal: take T1")
    act(play := board(hound.but(*band(play).soldiers[0].effects), tokens=[(21, 23.2)]), "Pal: take T1")
    assert not play.piece("T1").position
    assert play.world.has(play.piece("Pal"), "animal")


def test_tookroot_cancels_scars_for_five_games():
    wizard = member("Wiz", "wizard", "malcor-tookroot-5", effects=["psychological-scars"] * 2)
    warband, wills = veterans(wizard=wizard, apprentice=None, soldiers=[]), []
    for _ in range(6):
        wills.append(stat(play := begun(warband), "Wiz", "will"))
        warband = band(sits(home_from(play)))
    assert wills == [4] * 5 + [2]


@pytest.mark.parametrize(("spell", "losses"), [("elemental-bolt", (9, 0)), ("bone-dart", (0, 7))])
def test_elemental_reflection(spell, losses):
    play = board(ME.but(spells=(spell,)), MARK.but("mutation-965"))
    act(play, f"Me: cast {content()[spell].name} at Mark", 15, 12, 1)
    assert (lost(play, "Me"), lost(play, "Mark")) == losses


def test_elemental_reflection_may_go_to_anyone_in_sight():
    hidden = block("Wall", 25, 20, 0.5, 20, 9)
    play = board(ME.but(spells=("elemental-bolt",)), MARK.but("mutation-965"), PAL, FOE.but(x=28), terrain=[hidden])
    asks(play, "p2")
    act(play, "Me: cast elemental bolt at Mark", 15)
    with pytest.raises(Refusal):
        play.answer("Foe", seat="p2")
    play.answer("Pal", 12, 1, seat="p2")
    assert (lost(play, "Pal"), lost(play, "Mark")) == (9, 0)


def tattoo(play):
    return play.piece("Tom").effect("mutation-845")


def test_the_tattoo_keeps_its_spell():
    play = begun(veterans(soldiers=[member("Tom", effects=["mutation-845"])]))
    first, warband = tattoo(play).memory["spell"], band(sits(home_from(play)))
    assert tattoo(begun(warband)).memory["spell"] == first
    assert not any("Draining Word Tattoo:" in line for line in begun(warband).lines)


@pytest.mark.parametrize(
    ("named", "event", "total"),
    [("strength", None, 12), ("heal", None, 15), ("strength", "killed", 15), ("strength", "word", 12)],
)
def test_the_tattoo_drains_one_spell_while_on_the_table(named, event, total):
    bearer = FOE.but(Effect(definition="mutation-845", memory={"spell": named}), health=1)
    play = board(ME.but(spells=("strength",)), PAL, bearer, RIVAL.but(spells=("draining-word",)))
    if event == "killed":
        act(play, "Pal: hit Foe", 12, 5)
    if event == "word":
        act(play, "Rival: cast draining word at strength", 18)
    act(play, "Me: cast strength on Me", 15)
    assert play.last(SpellRolled).roll.total == total


def test_a_scroll_of_nightmare_costs_the_rival_twenty_in_this_game():
    play = begun(veterans(wizard=member("Wiz", "wizard", "pits-scroll-of-nightmare")))
    assert home_from(play).wizard.items == []
    assert play.state.reports["p2"].scenario_experience == -20


@pytest.mark.parametrize(("ranks", "fee"), [([], 200), (["novice-beastcrafter"], 100)])
def test_the_book_hires_one_werewolf(ranks, fee):
    play = sits(veterans(wizard=member("Wiz", "wizard", effects=ranks), vault=things("dark-book-of-the-werewolf")))
    play.do("hire werewolf")
    assert band(play).gold == 500 - fee
    for order in ("hire werewolf", "buy book of the werewolf"):
        with pytest.raises(Refusal):
            play.do(order)
    play.do("sell book of the werewolf")
    assert (band(play).gold, faults(member("Wolf", "dark-werewolf", "potion-of-healing"))) == (1000 - fee, ["slots"])


@pytest.mark.parametrize(("gold", "left", "stays"), [(20, 0, 1), (19, 19, 0)])
def test_a_werewolf_quits_unpaid(gold, left, stays):
    home = home_from(play := begun(veterans(gold=gold, soldiers=[member("Wolf", "dark-werewolf")])))
    home = band(sits(home))
    assert (home.gold, len(home.soldiers), profiles(play).count("dark-werewolf")) == (left, stays, stays)


def trapped():
    play = board(PAL.but(profile="wild-trapper"), MARK.but(x=21, y=20))
    act(play, "Pal: use set traps")
    act(play, "Pal: move E 5")
    return play


@pytest.mark.parametrize(("face", "x"), [(13, 20), (14, 18)])
def test_a_snare_takes_the_next_activation(face, x):
    act(play := trapped(), "Mark: move S 5", face)
    act(play, "Mark: move W 1")
    next_turn(play)
    act(play, "Mark: move W 2")
    assert (spot(play, "Mark"), signs(play)) == ((x, 25), [])
    next_turn(play)
    act(play, "Mark: move W 2")
    assert spot(play, "Mark") == (x - 2, 25)


def test_a_trap_may_wound_instead():
    asks(play := trapped(), "p1")
    act(play, "Mark: move S 5")
    play.answer("Spikes", seat="p1")
    assert lost(play, "Mark") == 1


def test_three_traps_and_one_trapper():
    play = board(PAL.but(profile="wild-trapper"))
    for _ in range(3):
        act(play, "Pal: use set traps")
        next_turn(play)
    refuses(play, "Pal: use set traps")
    assert [each.radius for each in signs(play)] == [0.5] * 3
    assert faults(member("Tom", "wild-trapper"), member("Dick", "wild-trapper"))


def test_the_book_of_bones_raises_one_plain_skeleton_in_a_game():
    play = board(ME.but("thaw-book-of-bones", spells=("raise-zombie",)))
    asks(play, "p1")
    act(play, "Me: cast raise zombie", 15)
    assert {"skeleton", "zombie"} & set(profiles(play)) == {"skeleton"}
    next_turn(play)
    refuses(play, "Me: cast raise zombie")


@pytest.mark.parametrize(
    ("wish", "kind", "gold"), [("Skeleton", "skeleton", 500), ("Armoured", "armoured-skeleton", 470)]
)
def test_the_book_of_bones_before_a_game(wish, kind, gold):
    asks(play := fights(veterans("raise-zombie", apprentice=None, vault=things("thaw-book-of-bones"))), "p1")
    play.do("prepare raise zombie", 15)
    play.answer(wish)
    play.do("done")
    play.do("done", seat="p2")
    assert (kind in profiles(play), band(sits(home_from(play))).gold) == (True, gold)


def spells(play):
    return [each.spell for each in play.events if isinstance(each, SpellRolled)]


@pytest.mark.parametrize(("dead", "second", "needed"), [(True, "Psychic Leech", 8), (False, "Bone Dart", 8)])
def test_dantes_calls_a_bat_and_then_leeches_or_darts(dead, second, needed):
    zombie = [Figure("Husk", "zombie", 10, 5, None, stats={"move": 0})] * dead
    play = board(COUNT.but(stats={"move": 2}), ME, PAL.but(x=19.5, y=21), *zombie)
    end_turn(play, 6)
    assert (spells(play), profiles(play).count("blood-blood-drinker-bat")) == (["Call Blood-Drinker Bat"], 1)
    assert spot(play, "Count")[1] < 15.5
    act(play, "Me: done")
    end_turn(play, needed)
    assert (spells(play)[1:], play.last(SpellRolled).cast) == ([second], True)
    if dead:
        act(play, "Me: done")
        end_turn(play, 8)
    assert play.last(Shot).target.name == "Me", play.lines


def test_dantes_gazes_when_engaged():
    end_turn(play := board(COUNT, PAL.but(x=18, y=18)), 10, 1)
    assert (spells(play), play.piece("Pal").controller) == (["Hypnotic Gaze"], None), play.lines


def test_dantes_pushes_back_and_never_forces_combat():
    act(play := board(COUNT, PAL.but(x=18, y=18)), "Pal: hit Count", 1, 10)
    assert spot(play, "Pal") == (18, 19)
    act(play := board(COUNT, PAL.but(x=15, y=18.5)), "Pal: move E 6")
    assert spot(play, "Pal") == (21, 18.5)


def test_dantes_halves_normal_damage_and_cannot_be_controlled():
    refuses(board(COUNT, ME.but(spells=("control-undead",))), "Me: cast control undead at Count")
    act(play := board(COUNT, PAL.but(x=18, y=18)), "Pal: hit Count", 17, 1)
    assert lost(play, "Count") == 3


def test_golem_flesh_improves_one_construct():
    ranks = [member("Tom", "medium-construct"), member("Dick")]
    play = sits(veterans(soldiers=ranks, vault=things("pacts-golem-flesh"), report={}))
    with pytest.raises(Refusal):
        play.do("use golem flesh for fight Dick")
    play.do("use golem flesh for fight Tom")
    assert (stat(fights(band(play)), "Tom", "fight"), band(play).vault) == (4, [])


@pytest.mark.parametrize("item", ["red-ivory-hand", "ivory-staff"])
@pytest.mark.parametrize(
    ("faces", "walls", "y", "loss"),
    [((4, 12), [], 12, 0), ((4, 13), [], 17, 0), ((4, 1), [block("Wall", 18, 14, 6, 1)], 15, 3)],
)
def test_the_ivory_hand(item, faces, walls, y, loss):
    play = board(ME.but(spells=("push",), items=(item,)), MARK, terrain=walls)
    act(play, "Me: cast push at Mark", 15, *faces)
    assert (round(spot(play, "Mark")[1]), lost(play, "Mark")) == (y, loss), play.lines


def test_a_fall_does_not_pass_for_being_stopped_short():
    ledge = block("Ledge", 18, 17, 2, 2, 1)
    play = board(ME.but(spells=("push",), items=("red-ivory-hand",)), MARK.but(z=1), terrain=[ledge])
    act(play, "Me: cast push at Mark", 15, 4, 1)
    assert (spot(play, "Mark")[1] < 13, lost(play, "Mark")) == (True, 0), play.lines


def test_the_ivory_hand_is_fixed_to_a_staff():
    (play := sits(veterans(vault=things("red-ivory-hand"), report={}))).do("use ivory hand")
    assert (band(play).gold, band(play).vault) == (0, things("ivory-staff"))


@pytest.mark.parametrize(
    ("traits", "loss"),
    [([], 4), (["demon"], 5), (["demon", "immune-to-normal-weapons"], 5), (["immune-to-normal-weapons"], 0)],
)
def test_blessed_charms(traits, loss):
    act(play := board(PAL.but(items=("magazine-blessed-charms",)), FOE.but(*traits)), "Pal: hit Foe", 12, 5)
    assert lost(play, "Foe") == loss


def test_blessed_charms_need_antlers_and_no_slot():
    assert faults(member("Tom", "magazine-rangifer-herdsman", "magazine-blessed-charms", "potion-of-healing")) == []
    assert faults(member("Tom", "thug", "magazine-blessed-charms")) == ["wrong-bearer"]


def test_the_potion_stays_aboard_and_cancels_one_injury():
    potion, hurt = "archipelago-potion-of-regeneration", member("App", "apprentice", effects=["lost-toes", "lost-eye"])
    play = sits(veterans(apprentice=hurt, vault=things(potion), report={}))
    play.do("use potion of regeneration for mend App lost-toes")
    assert (band(play).apprentice.effects, band(play).vault) == (["lost-eye"], [])
    assert faults(member("Tom", "thug", potion)) == ["wrong-bearer"]


def misted(*figures, **more):
    act(play := board(*figures, **more), "Pal: use mist form")
    return play


def test_mist_drops_treasure_and_can_only_move_until_it_turns_back():
    kit = ("potion-of-healing", "wild-glitter-dust", "bow", "quiver")
    play = misted(MIST.but(profile="wizard", carrying=True, lost=6, items=kit, spells=("heal",)), MARK)
    for order in ("take T9", "hit Mark", "cast heal on Pal", "use potion of healing", "use glitter dust"):
        refuses(play, f"Pal: {order}")
    act(play, "Pal: use mist form")
    assert play.piece("T9").position
    assert play.piece("Pal").id in play.state.activated
    end_turn(play)
    act(play, "Pal: use potion of healing")
    assert lost(play, "Pal") == 1


@pytest.mark.parametrize("terrain", [SLIT, [rough(18, 20)]])
def test_mist_passes_gaps_and_rough_ground(terrain):
    play = misted(MIST.but(x=18, y=18), terrain=terrain)
    act(play, "Pal: move 18,24")
    assert spot(play, "Pal") == (18, 24)


@pytest.mark.parametrize(("traits", "loss"), [([], 0), (["magic-attack"], 4)])
def test_mist_is_hurt_only_by_magic_and_never_held(traits, loss):
    play = misted(MIST, FOE.but(*traits), MARK.but(x=24, y=25.5))
    refuses(play, "Pal: hit Foe")
    act(play, "Foe: hit Pal", 12, 5)
    end_turn(play)
    act(play, "Pal: move E 6")
    assert (lost(play, "Pal"), spot(play, "Pal")) == (loss, (27, 24))


def test_a_vampire_in_the_ranks():
    act(play := board(PAL.but(profile="red-vampire"), FOE), "Pal: hit Foe", 1, 18)
    assert lost(play, "Pal") == 0
    with pytest.raises(Refusal):
        sits(veterans()).do("hire vampire")


@pytest.mark.parametrize(
    ("face", "arrow"),
    [
        (4, "wraith-arrow"),
        (5, "arrow-of-demon-slaying"),
        (12, "stunning-arrow"),
        (13, "arrow-of-piercing"),
        (17, "soulseeker-arrow"),
    ],
)
def test_magic_ammunition_is_rolled_for(face, arrow):
    (play := sits(veterans(vault=things("pacts-magic-ammunition"), report={}))).do("use magic ammunition", face)
    assert band(play).vault == things(f"pacts-{arrow}")


def test_a_soulseeker_meets_will_and_armour_twelve():
    play = board(ARCHER.but(items=("pacts-soulseeker-arrow",)), MARK.but(stats={"armour": 14}))
    act(play, "Pal: use soulseeker arrow")
    act(play, "Pal: hit Mark", 14, 15)
    assert (lost(play, "Mark"), play.piece("Pal").effect("pacts-soulseeker-arrow")) == (4, None)


@pytest.mark.parametrize(("shooter", "loss"), [("archer", 7), ("crossbowman", 9)])
def test_an_arrow_of_piercing_strikes_three_in_a_line(shooter, loss):
    file = [MARK.but(name=f"Mark{name}", x=21, y=20 - 2 * index) for index, name in enumerate("ABCD")]
    play = board(PAL.but(profile=shooter, items=("pacts-arrow-of-piercing",)), *file)
    act(play, "Pal: use arrow of piercing at 21,10", *(15, 1) * 3)
    assert [lost(play, each.name) for each in file] == [loss] * 3 + [0]
    assert play.piece("Pal").effect("pacts-arrow-of-piercing") is None
    assert play.piece("Pal").statuses == ["unloaded"] * (shooter == "crossbowman")


def test_an_arrow_of_piercing_does_not_spare_a_friend():
    play = board(ARCHER.but(items=("pacts-arrow-of-piercing",)), ME.but(x=21, y=20), MARK.but(x=21))
    act(play, "Pal: use arrow of piercing at 21,10", *(15, 1) * 2)
    assert (lost(play, "Me"), lost(play, "Mark")) == (7, 7)


def test_an_arrow_of_piercing_with_no_quiver():
    bowman = ME.but(items=("bow", "pacts-arrow-of-piercing"))
    act(play := board(bowman, MARK, FOE.but(x=18, y=14)), "Me: use arrow of piercing at 18,10", *(15, 1) * 2)
    assert (lost(play, "Mark"), lost(play, "Foe")) == (5, 5)
    act(play := board(bowman, MARK), "Me: hit Mark", 15, 1)
    assert (lost(play, "Mark"), play.piece("Me").effect("pacts-arrow-of-piercing")) == (5, None)


def test_a_beast_master_calls_once_a_turn():
    play = board(PAL.but("mutation-731"))
    act(play, "Pal: use beast master")
    wild = [each for each in play.state.pieces.values() if each.kind == "creature"]
    assert wild
    assert all(each.controller is None for each in wild)
    assert min(*wild[0].position.point, *(36 - each for each in wild[0].position.point)) <= 1
    with play.arrange() as context:
        context.state.activations, context.state.active = {}, None
    refuses(play, "Pal: use beast master")
    next_turn(play)
    act(play, "Pal: use beast master")
    assert sum(each.kind == "creature" for each in play.state.pieces.values()) > len(wild)

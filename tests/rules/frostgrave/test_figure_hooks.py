"""What the language can say of creatures, soldiers, spells and casting criticals. The numbers are the rulebook's.

A thug has Fight +2 and Armour 10, and a wizard Will +4. A Rat Swarm has Fight +0 and Armour 6.
"""

import pytest

from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.shapes import rectangle
from rules.frostgrave.battle.deployment import check_deployment, nearest_in_zone
from rules.frostgrave.events import Fought
from rules.frostgrave.figures import PACK as POTIONS
from rules.frostgrave.figures import counted
from rules.frostgrave.game import GAME
from rules.frostgrave.moments import Situation
from rules.frostgrave.postgame.levels import improvable
from tests.rules.frostgrave.test_drawn_entries import lost, spot, stat
from tests.support.frostgrave import FOE, ME, PAL, RIVAL, act
from tests.support.frostgrave_packs import WithPack
from tests.support.playtest import Playtest
from tests.support.postgame import band, member, things, veterans

WITH = WithPack("figure_hooks.toml")
content, board, sits, fights = WITH.content, WITH.board, WITH.sits, WITH.fights
RATS = FOE.but(profile="fireheart-rat-swarm", health=60)


def critical_fights(warband):
    return fights(warband, casting_criticals=True)


def lay(play, look, centre, tags=(), **shape):
    with play.arrange() as context:
        outline = rectangle(centre, 4, 4)
        context.add_terrain(Terrain(id=look, name=look, look=look, outline=outline, tags=tags, **shape))


def absorbs(face, **options):
    play = sits(veterans("absorb-knowledge", report={}), **options)
    play.do("cast absorb knowledge", face)
    return play, band(play).experience - 40  # Playing a game earns 40.


@pytest.mark.parametrize(
    ("face", "criticals", "earned", "kept"),
    [(20, True, 50, 1), (19, True, 40, 0), (20, False, 40, 0), (1, False, 0, 0)],
)
def test_a_critical_amends_a_spell_that_is_cast_after_a_game(face, criticals, earned, kept):
    play, gain = absorbs(face, casting_criticals=criticals)
    assert (gain, len(band(play).wizard.kept)) == (earned, kept)
    assert earned != 50 or "50" in next(line for line in play.lines if "xperience" in line or "XP" in line), play.lines


def test_a_fumble_after_a_game_costs_will_in_the_next():
    play, gain = absorbs(1, casting_criticals=True)
    assert any("-1 Will" in line for line in play.lines), play.lines
    play.do("settle")
    assert (gain, stat(critical_fights(band(play)), "Wiz", "will")) == (0, 3)


@pytest.mark.parametrize(("face", "doses"), [(20, 2), (19, 1)])
def test_a_critical_amends_a_step_that_rolls_before_a_game(face, doses):
    play = critical_fights(veterans("brew-potion", apprentice=None))
    play.do("done", face)
    assert sum(counted(play.piece("Wiz"), POTIONS).values()) == doses


@pytest.mark.parametrize(("face", "animal"), [(20, "magazine-white-gorilla"), (19, "bear")])
def test_a_critical_opens_another_companion(face, animal):
    play = critical_fights(veterans("animal-companion", apprentice=None, soldiers=[]))
    play.do("done", face)
    assert [each.profile for each in play.state.warbands["p1"].soldiers] == [animal]


@pytest.mark.parametrize(("face", "times"), [(20, 1), (19, 0)])
def test_a_critical_adds_steps_to_a_spell_that_is_cast_before_a_game(face, times):
    play = critical_fights(veterans("reveal-secret", apprentice=None))
    play.do("done", face)
    assert sum("A third vision" in line for line in play.lines) == times


@pytest.mark.parametrize(
    ("foe", "effects", "bonus"),
    [(RATS, (), 2), (RATS, ("wild-antlers",), 2), (FOE, (), 0), (FOE, ("wild-antlers",), 1)],
)
def test_nobody_is_unarmed_against_a_swarm(foe, effects, bonus):
    play = board(PAL.but(*effects), foe)
    with play.arrange() as context:
        piece = context.state.pieces[play.piece("Pal").id]
        piece.effects = [each for each in piece.effects if each.definition != "hand-weapon"]
    act(play, "Pal: hit Foe", 9, 1)
    assert next(each for each in play.events if isinstance(each, Fought)).roll.total == 9 + bonus


@pytest.mark.parametrize(("foe", "face", "damage"), [(RATS, 18, 6), (RATS, 7, 6), (RATS, 4, 0), (FOE, 11, 8)])
def test_elemental_hammer_shares_the_limit_on_its_blow(foe, face, damage):
    play = board(PAL.but("elemental-hammer"), foe)
    act(play, "Pal: hit Foe", face, 1)
    assert lost(play, "Foe") == damage


def test_the_invisible_can_be_seen_on_a_condition():
    play = board(PAL.but("red-sense-magic"), FOE.but("invisibility"), RIVAL.but("invisibility"))
    aims = [Situation(piece=play.piece("Pal"), other=play.piece(name)) for name in ("Foe", RIVAL.name)]
    assert [bool(play.world.forbidder("target", each)) for each in aims] == [True, False]


def test_misstep_keeps_a_soldier_in_its_deployment_area():
    rivals = veterans(name="Rivals", wizard=member("Foe", "wizard"), apprentice=None, soldiers=[member("Dupe")])
    rosters = [veterans("malcor-misstep", apprentice=None), rivals]
    play = Playtest(GAME, content()).begin(rosters=rosters, table=24, encounters=False, books="all")
    before = spot(play, "Dupe")
    play.do("done", 20)
    play.do("done", seat="p2")
    assert spot(play, "Dupe")[0] < before[0] - 5
    check_deployment(play.world, "p2", play.piece("Dupe"), play.piece("Dupe").position)


@pytest.mark.parametrize(("edge", "nearest"), [(0, (8, 5.5)), (180, (8, 30.5)), (270, (5.5, 14)), (90, (30.5, 14))])
def test_a_deployment_area_is_six_inches_deep_on_any_edge(edge, nearest):
    play = board(ME)
    with play.arrange() as context:
        context.state.edges = {"p1": edge, "p2": (edge + 180) % 360}
    assert nearest_in_zone(play.world, "p1", (8, 14), 0.5) == pytest.approx(nearest)


@pytest.mark.parametrize("water", [True, False])
def test_a_beaten_foe_is_dropped_in_the_nearest_water(water):
    play = board(PAL.but("ducking"), FOE)
    x, y = spot(play, "Foe")
    if water:
        lay(play, Look.WATER, (x + 8, y), (Tag.WATER,))
    act(play, "Pal: hit Foe", 9, 1)
    assert spot(play, "Foe") == (x + 6.5 * water, y)


@pytest.mark.parametrize(("east", "base", "seen"), [(0, 3, False), (2.3, 3, True), (0, 0, True)])
def test_only_cover_overhead_hides_a_figure_from_above(east, base, seen):
    play = board(PAL.but("wild-elevated-view"), FOE)
    x, y = spot(play, "Foe")
    lay(play, Look.FLOOR, (x + east, y), base=base, height=0.2)
    assert play.world.has(Situation(piece=play.piece("Pal"), other=play.piece("Foe")), "senses") == seen


@pytest.mark.parametrize(("down", "eaten"), [([], 4), (["Hunter"], 6)])
def test_a_trophy_hunter_eats_supplies_only_after_falling(down, eaten):
    soldiers = [member("Hunter", "wild-trophy-hunter")]
    play = sits(veterans(soldiers=soldiers, vault=things("supply-train"), report={"down": down}), *[20] * len(down))
    play.do("settle")
    assert band(play).counters == {"supplies": -eaten}


@pytest.mark.parametrize(("face", "level"), [(20, 10), (18, 9)])
def test_a_spell_hears_by_how_much_it_failed_after_a_game(face, level):
    play = sits(veterans("thaw-lichdom", school="necromancer", level=10, report={}))
    play.do("cast lichdom", face)
    assert band(play).level == level


def test_a_lich_has_other_limits_on_its_stats():
    wizard = member("Wiz", "wizard", boosts={"health": 6, "will": 4})
    play = sits(veterans("thaw-lichdom", school="necromancer", wizard=wizard, report={}))
    assert improvable(play.world, band(play).wizard) == ["fight", "shoot"]
    play.do("cast lichdom", 20)
    assert improvable(play.world, band(play).wizard) == ["health", "will"]

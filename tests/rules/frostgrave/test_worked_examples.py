"""Cases worked out by hand from the rules."""

import pytest

from rules.frostgrave.battle.damage import fall
from rules.frostgrave.events import Fought, Shot, SpellRolled
from rules.frostgrave.figures import is_wounded
from rules.frostgrave.rosters.warband import Report
from tests.support.frostgrave import FOE, MARK, ME, PAL, act, block, duel, observe


def test_a_two_handed_blow_leaves_a_thug_wounded():
    play = duel(None, PAL.but(profile="barbarian"), FOE.but(health=10))
    act(play, "Pal: hit Foe", 12, 9)
    fought = play.last(Fought)
    assert (fought.roll.total, fought.against.total, play.piece("Foe").counters["health"]) == (16, 11, 2)
    assert is_wounded(play.world, play.piece("Foe"))


def test_a_thief_who_beats_a_knight_does_no_damage_but_may_push():
    play = duel(None, PAL.but(profile="thief"), FOE.but(profile="knight"))
    act(play, "Pal: hit Foe winning push", 11, 5)
    assert (observe(play, "Foe")["lost"], observe(play, "Foe")["y"]) == (0, 22)


@pytest.mark.parametrize(("their_help", "mine"), [(1, 2), (0, 4)])
def test_support_cancels_out(their_help, mine):
    helpers = [PAL.but(name="Left", x=20, y=23), PAL.but(name="Right", x=22, y=23)]
    play = duel(None, PAL, FOE, *helpers, *[FOE.but(name="Behind", y=25)] * their_help)
    act(play, "Pal: hit Foe", 5, 5)
    assert (play.last(Fought).roll.bonus, play.last(Fought).against.bonus) == (2 + mine, 2)


def test_a_tied_shot_misses_and_unloads_the_crossbow():
    hedge = block("Hedge", 18, 17.7, 3, 0.4, 1.1, ("cover",))
    play = duel(None, ME.but(profile="crossbowman"), MARK, terrain=[hedge])
    act(play, "Me: hit Mark", 13, 11)
    shot = play.last(Shot)
    assert (shot.roll.total, shot.against.total, shot.hit) == (15, 15, False)
    assert play.piece("Me").statuses == ["unloaded"]


@pytest.mark.parametrize(("spent", "short", "lost", "painful"), [("0", 9, 1, 1), ("5", 4, 5, 0)])
def test_failure_damage_is_read_after_empowering(spent, short, lost, painful):
    play = duel(None, ME.but(profile="apprentice", spells=("glow",)), MARK)
    with play.arrange() as context:
        context.piece(play.piece("Me").id).counters["spell:glow"] = 14
    act(play, "Me: cast glow at Mark", 7)
    play.answer(spent)
    rolled = play.last(SpellRolled)
    assert (rolled.needed - rolled.roll.total, observe(play, "Me")["lost"]) == (short, lost)
    assert play.state.reports["p1"].painful_failures == painful


@pytest.mark.parametrize(("height", "damage"), [(5, 7), (2.9, 0), (3, 0)])
def test_falling(height, damage):
    play = duel(None, PAL)
    with play.arrange() as context:
        fall(context, context.piece(play.piece("Pal").id), height)
    assert observe(play, "Pal")["lost"] == damage


@pytest.mark.parametrize(("tokens", "experience"), [(2, 260), (4, 300)])
def test_experience(tokens, experience):
    report = Report(casts=[("glow", 10)] * 9 + [("heal", 6)], treasure=["ordinary"] * tokens, kills=["wolf"] * 12)
    assert report.experience == experience

"""The 20 traps, sprung on a thug: Move 6, Fight +2, Will -1."""

import math

import pytest

from rules.core.state.events import Moved
from rules.frostgrave.actions.gm import SpringTrap
from rules.frostgrave.events import TrapSprung
from rules.frostgrave.game import GAME
from tests.support.enforcement import assert_enforced
from tests.support.frostgrave import (
    FOE,
    MARK,
    ME,
    PAL,
    RIVAL,
    core_entries,
    duel,
    end_turn,
    ends_turn,
    hurt,
    refused,
    script,
)

TRAPS = {}
BOWMAN = MARK.but(profile="archer")
STUCK = refused("Pal: move N 1")


def trap(entry, figures, faces, *steps, before=(), **expected):
    """Its row on the d20 is its place in this file."""
    row = len(TRAPS) + 1

    def spring(play):
        # Switched off, a trap rolls no dice of its own, and the script must still go on to show the difference.
        play.edit(SpringTrap(target="Pal"), row, *(faces if play.content[entry].react else ()))

    TRAPS[entry] = script(figures, *before, spring, *steps, **expected)


def _on_the_roster(play):
    with play.arrange() as context:
        context.state.members[play.piece("Pal").id] = "Pal"


trap("caltrops", [PAL], [7], "Pal: move N 20", Pal={"y": 20})
trap("cement-spray", [PAL], [7], refused("Pal: take T1"), tokens=[(21, 23.1)])
trap("death-from-above", [PAL], [2], Skeleton={"team": "wild"}, Skeleton_2={"team": "wild"})
trap("disease", [PAL], [11], before=[_on_the_roster], then=lambda p: p.state.reports["p1"].sick == ["Pal"])
trap("explosive-rune-trap", [PAL, ME.but(x=19)], [10, 5, 11, 5], **hurt(Pal=5, Me=6))
trap("mind-maze", [PAL, FOE.but(y=20)], [12], STUCK, ("Foe: move to Pal", 2), Foe={"done": True, "lost": 0})
trap(
    "nullwave",
    [PAL, RIVAL.but(spells=("glow",))],
    [9],
    before=[("Rival: cast glow at Pal", 19)],
    Pal={"effects": ["hand-weapon"]},
    Rival={"lost": 1},
)
trap("personal-demon", [PAL], [], then=lambda p: p.world.stat(p.piece("Minor Demon"), "will") == 10)
trap("phosphorescent-spray", [PAL, BOWMAN], [9], ("Mark: hit Pal", 10, 5), **hurt(Pal=5))
trap("pick-pocket", [PAL.but(carrying=True)], [9], Treasure_9={"out": "lost"})
trap("pit-trap", [PAL], [7], *["Pal: move N 20"] * 2, Pal={"lost": 6, "y": 23})  # 6 + 3, less 8 to climb.
trap("poison-dart-trap", [PAL], [4, 2], Pal={"lost": 0, "effects": ["hand-weapon", "poisoned"]})
trap("siren", [PAL, MARK.but(seat=None, x=21, y=10)], [], Mark={"y": 16})
trap("smoke-bomb", [PAL, BOWMAN], [12], STUCK, refused("Mark: hit Pal"))
trap("spring-loaded-axe", [PAL], [10, 5], **hurt(Pal=5))
trap("teleport-pad", [PAL], [4], then=lambda p: abs(math.dist(p.piece("Pal").position.point, (21, 24)) - 9) < 0.02)
trap("time-slip", [PAL], [12], ends_turn(8), Pal={"placed": False, "out": None})
trap("wall-of-force", [PAL], [14, 13, 5], then=lambda p: p.last(Moved).path.length == 5, **hurt(Pal=3))
trap("whispers", [PAL.but(x=18)], [14], Pal={"x": 18, "y": 30})
trap(
    "willsap",
    [PAL.but(stats={"will": 4}), RIVAL.but(spells=("steal-health",))],
    [9],
    ("Rival: cast steal health at Pal", 14, 13),
    **hurt(Pal=3),
)


@pytest.mark.parametrize("entry", TRAPS)
def test_a_trap_is_enforced(entry):
    assert_enforced(GAME, entry, TRAPS[entry])


def test_every_trap_has_a_scenario():
    assert core_entries("trap") == set(TRAPS)


def test_a_figure_lost_in_time_comes_back_where_it_was():
    play = TRAPS["time-slip"]()
    with play.arrange() as context:
        context.state.phase, context.state.slots, context.state.to_come = "end", {}, []
    play.run_on(9)
    assert play.piece("Pal").position.point == (21, 24)


def test_a_thief_has_two_more_against_a_trap_and_the_gm_may_name_it():
    play = duel(None, PAL.but(profile="thief"))
    play.edit(SpringTrap(target="Pal with caltrops"), 5)
    assert not play.piece("Pal").effect("caltrops")


def test_a_natural_1_for_initiative_springs_a_trap_on_the_enemy_wizard():
    play = duel(None, ME, RIVAL, traps=True)
    end_turn(play, 1, 10, 15, 10, 5)
    assert (play.last(TrapSprung).target.name, play.last(TrapSprung).name) == ("Rival", "Spring-loaded Axe")


def test_a_player_who_asks_to_may_pick_the_victim():
    play = duel(None, ME, RIVAL, MARK, traps=True)
    play.referee.own_state.standing["p1"] = {"springing": "ask"}
    end_turn(play, 1, 10)
    play.answer("Mark", 15, 10, 5)
    assert play.last(TrapSprung).target.name == "Mark"


def test_an_opponent_who_asks_to_may_lead_the_victim_of_whispers():
    play = duel(None, PAL)
    play.referee.own_state.standing["p2"] = {"leading": "ask"}
    play.edit(SpringTrap(target="Pal with whispers"), 2)
    play.answer("W", seat="p2")
    assert play.piece("Pal").position.point == (15, 24)

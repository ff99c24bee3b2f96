"""Whatever holds a figure holds it against every way of being moved."""

import pytest

from rules.frostgrave.events import Noted
from tests.support.frostgrave import FOE, MARK, ME, PAL, act, duel, observe, script

WAYS = {
    "push": ("at Mark", 15, 15, 2),
    "blink": ("at Mark", 15, 2),
    "suggestion": ("at Mark to 18,15", 15, 2),
    "transpose": ("at Mark with Me", 15, 2),
    "malcor-implode-explode": ("at 18,14 with explode", 19, 2),
    "malcor-sound-wave": ("at Mark", 19, 15, 2),
}


def cast(spell, target):
    words, *faces = WAYS[spell]
    play = duel(None, ME.but(spells=(spell,), y=26.5), target)
    act(play, f"Me: cast {play.content[spell].name} {words}", *faces)
    return play


@pytest.mark.parametrize("spell", [spell for spell in WAYS if spell != "suggestion"])
def test_a_rooted_figure_stays(spell):
    assert cast(spell, MARK).piece("Mark").position.point != (18, 17)
    play = cast(spell, MARK.but("rooted"))
    assert (play.piece("Mark").position.point, play.piece("Me").position.point) == ((18, 17), (18, 26.5))
    assert play.last(Noted).what == "held-fast"


@pytest.mark.parametrize("spell", WAYS)
def test_the_rooted_mutation_refuses_once(spell):
    mark = cast(spell, MARK.but("mutation-227")).piece("Mark")
    assert (mark.position.point, mark.effect("mutation-227").spent) == ((18, 17), 1)


def test_latching_on_holds_only_against_the_push_after_a_fight():
    assert cast("push", MARK.but("wild-latch-on")).piece("Mark").position.y < 17


def gripped(*spells):
    play = duel(None, ME.but(spells=("bones-of-the-earth",)), PAL.but(profile="wizard", spells=spells), MARK)
    act(play, "Me: cast bones of the earth at Mark", 15)
    return play


def test_the_skeletal_hand_cannot_be_pushed_from_its_victim():
    play = gripped("push")
    before = play.piece("Skeletal Hand").position
    act(play, "Pal: cast push at Skeletal Hand", 15, 15, 2)
    assert play.piece("Skeletal Hand").position == before
    act(play, "Mark: hit Skeletal Hand", 15, 2)
    assert "bones-of-the-earth" not in observe(play, "Mark")["effects"]


def test_the_hand_lets_go_of_a_victim_that_magic_moves():
    play = gripped("push")
    act(play, "Pal: cast push at Mark", 15, 15, 2)
    assert "bones-of-the-earth" not in observe(play, "Mark")["effects"]


def test_both_have_arrived_before_a_swap_sets_anything_off():
    seer, illusion = FOE.but("true-sight", x=15, y=20, seat=None), PAL.but("illusionary-soldier")
    for order in ("at Foe with Pal", "at Pal with Foe"):
        step = (f"Me: cast transpose {order}", 15)
        script([ME.but(spells=("transpose",)), seer, illusion], step, Pal={"out": None, "x": 15}, Foe={"x": 21})()

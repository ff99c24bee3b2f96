from random import Random

import pytest

from bot.service.common.notices import Worded
from bot.service.rolls.quick_rolls import QuickRoll
from rules.core.game.quick_rolls import QuickOptions


def quick(line, *faces):
    return QuickRoll("hit", QuickOptions(target=line), faces).resolve({"ghost-legions": None}, None, Random(0))[1].text


@pytest.mark.parametrize("line", ["fp 10 ap 3", "10 3", "10 muskets, 3 AP in the open", "volley: 10fp 3ap"])
def test_a_volley(line):
    assert "7 dice at 3+ (open ground), rolling 🎲1 🎲2 🎲3 🎲3 🎲4 🎲5 🎲6: **5 hits**" in quick(
        line, 1, 2, 3, 3, 4, 5, 6
    )


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("4 rifles 1 mg 4 ap soft cover", "7 dice at 4+"),
        ("fp 5 ap 3 hard cover through friends", "4 dice at 5+"),
        ("1 bazooka 3 rifles 1 ap vs armoured", "FP 5 "),
    ],
)
def test_weapons_and_cover(line, said):
    assert said in quick(line)


def test_a_melee():
    text = quick("4 figures 20 mp vs 10 figures 20 mp", 3, 3, 2, 6, 3, 3, 3, 4, 5, 1, 2, 2, 1, 6)
    assert "Won by **Defender**, carrying 3 hits against 3" in text


def test_a_machine_and_old_hits():
    text = quick("melee vehicle mp 9 vs figures 3 mp 3 hits 4", 1, 1, 1, 1, 1, 1, 6, 6, 6)
    assert "Won by **Attacker**, carrying 3 hits against 4" in text


@pytest.mark.parametrize("line", ["", "fp 10", "fp 10 ap 7", "fp 999999 ap 1", "knight vs thug", "4 figures vs 4 8"])
def test_what_cannot_be_read_is_refused(line):
    with pytest.raises(Worded):
        quick(line)

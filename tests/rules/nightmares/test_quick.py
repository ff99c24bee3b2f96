from random import Random

import pytest

from data.loader import load_content
from renderers.text import wording
from rules.core.game.quick_rolls import QuickOptions
from rules.core.game.scratch import blank, scratch_dice
from rules.core.model.refusals import Refusal
from rules.nightmares.game import GAME


def roll(verb, line, *faces):
    dice_supply = scratch_dice(Random(0), faces)
    context = blank(GAME, load_content("nightmares"), dice_supply)
    GAME.quick_rolls[verb].roll(context, QuickOptions(target=line), None)
    assert not dice_supply.supplied
    return "\n".join(wording("nightmares", sides=False).event(told.event) for told in context.told)


@pytest.mark.parametrize(
    ("verb", "line", "faces", "said"),
    [
        ("hit", "damage 1 rof 2 vs horde, cover", (6, 3, 2), ["-2 Cover = 4, hit", "= 4, unhurt", "= 3, 💀"]),
        ("hit", "d6 pistol aimed vs terror", (3, 6), ["D6 🎲3 +1 Aim = 4", "= 3, 💀"]),
        ("hit", "pistol vs horde, long range, 2 obstructions", (9,), ["= 3, miss"]),
        ("hit", "Mara vs ghoul", (2, 7, 7), ["Hunting rifle", "D10 🎲2 🎲7", "Marksman"]),
        ("hit", "ghoul vs hunter, gear 1", (5, 3, 2), ["D8 🎲5", "= 4, unhurt", "= 3, 🩸"]),
        ("hit", "d8 speciality knife vs vermin", (1, 1), ["Critical Fail"]),
        ("hit", "firebomb vs hunter", (5, 5, 2, 6), ["-2 Burn = 0, 🩸", "= 4, unhurt"]),
        ("cast", "arcane bolt weight 2 d8 vs horde", (2, 4, 5), ["D8 🎲2 🎲4, it works", "= 3, 💀"]),
        ("cast", "elemental fury vs vermin", (4, 4, 4), ["= 3, 💀"]),
        ("cast", "barrier", (2, 3), ["misfire"]),
        ("scan", "d8 flashlight wright", (1, 2), ["D8 🎲1 🎲2 +2 Flashlight = 4, success"]),
        ("scan", "", (3,), ["D10 🎲3, no luck"]),
    ],
)
def test_a_line_is_rolled_by_the_games_own_rules(verb, line, faces, said):
    text = roll(verb, line, *faces)
    assert [part for part in said if part not in text] == []


@pytest.mark.parametrize(
    ("verb", "line", "said"),
    [
        ("hit", "shotgun", "Name the target"),
        ("hit", "d12 vs horde", "a D6, a D8 or a D10"),
        ("hit", "bazooka vs horde", "bazooka"),
        ("hit", "rof 999 vs horde", "1 to 10"),
        ("cast", "d8", "Name the spell"),
        ("cast", "revive weight 3", "2 to 2"),
    ],
)
def test_a_bad_line_says_what_would_work(verb, line, said):
    with pytest.raises(Refusal) as refused:
        roll(verb, line)
    assert said in wording("nightmares").refusal(refused.value)


@pytest.mark.parametrize("creature", [entry.name for entry in load_content("nightmares").of_kind("creature")])
def test_any_creature_can_fight_with_no_board(creature):
    assert f"attacks **{creature}**" in roll("hit", f"axe rof 10 aimed vs {creature} modifier 3")
    assert "attacks **Hunter**" in roll("hit", f"{creature} vs hunter modifier 3")

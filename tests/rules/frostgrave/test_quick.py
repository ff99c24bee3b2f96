"""Rolls with no game in the channel."""

from random import Random

import pytest

from data.loader import load_content
from renderers.text import wording
from rules.core.game.quick_rolls import QuickOptions
from rules.core.game.scratch import blank, scratch_dice
from rules.core.model.refusals import Refusal
from rules.frostgrave.game import GAME

CONTENT = load_content("frostgrave")


def roll(verb, line, *faces, roster=None):
    context = blank(GAME, CONTENT, scratch_dice(Random(0), faces))
    GAME.quick_rolls[verb].roll(context, QuickOptions(target=line), roster)
    return "\n".join(wording("frostgrave", sides=False).event(told.event) for told in context.told)


@pytest.mark.parametrize(
    ("verb", "line", "faces", "said"),
    [
        ("hit", "fight 4 two-handed vs thug", (12, 9), "takes 8 damage"),
        ("hit", "+4 damage 2 vs f2 a10 h10", (12, 9), "Health 2, wounded"),
        ("hit", "Thief v. knight", (11, 5), "**Knight** takes no damage"),
        ("hit", "thug support 2 vs thug support 1", (5, 5), "+2 support = 9"),
        ("hit", "crossbowman shoots thug light cover", (13, 11), "= 15: miss"),
        ("hit", "shoot 2 vs fight 1, armour 11", (15, 2), "takes 6 damage"),
        ("hit", "treasure hunter vs ice toad", (2, 12), "takes 6 damage"),
        ("cast", "glow neutral apprentice", (7,), "failed by 9"),
        ("cast", "14 apprentice empower 5", (7,), "failed by 4"),
        ("cast", "bone drt", (10,), "casts *Bone Dart*"),
        ("trap", "", (11,), "Pit Trap"),
        ("trap", "pit trap on thug", (7,), "takes 6 damage"),
        ("trap", "move 6", (1, 8), "= 14 vs 14, passed"),
    ],
)
def test_a_typed_line_is_resolved(verb, line, faces, said):
    assert said in roll(verb, line, *faces)


def test_a_spell_uses_the_number_in_the_rollers_warband():
    assert "vs 14" in roll("cast", "elemental bolt", 3, roster=GAME.rosters.ready(CONTENT)[0])


@pytest.mark.parametrize(
    ("verb", "line"),
    [("hit", "knight"), ("hit", "knight vs zzyzx"), ("cast", ""), ("cast", "zzyzx"), ("trap", "locks 2")],
)
def test_what_cannot_be_read_is_refused(verb, line):
    with pytest.raises(Refusal) as refusal:
        roll(verb, line)
    assert wording("frostgrave").refusal(refusal.value)

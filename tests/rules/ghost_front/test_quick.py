"""Scan, hit and trap with no game."""

from random import Random

import pytest

from data.loader import load_content
from renderers.text import wording
from rules.core.game.quick_rolls import QuickOptions
from rules.core.game.scratch import blank, scratch_dice
from rules.core.model.typed_numbers import UnreadNumbers
from rules.ghost_front.game import GAME
from rules.ghost_front.quick import QuickClash, QuickNeeds, QuickOutOfBounds
from rules.ghost_front.refusals import TooMuchCover
from rules.ghost_front.rosters.rules import SQUADS

CONTENT = load_content(GAME.id)


def roll(verb, line, *faces, roster=None):
    context = blank(GAME, CONTENT, scratch_dice(Random(0), faces))
    GAME.quick_rolls[verb].roll(context, QuickOptions(target=line), roster)
    return "\n".join(wording(GAME.id).event(told.event) for told in context.told)


@pytest.mark.parametrize(
    ("verb", "line", "faces", "expected"),
    [
        ("scan", "", (4, 2, 3, 4, 3), "**Hollow Walker** appears: Size 2, Toughness 4, Trap 3"),
        ("scan", "+1 unstable", (2, 1), "in contact with the scanner"),
        ("scan", "", (3, 2, 5), 'Move it 9" toward'),
        ("scan", "+3", (1, 1, 6), 'place new contacts 4" toward'),
        ("scan", "Scout", (3,), "+1 Recon Master = 4 vs 4: confirmed"),
        ("hit", "combat +1 toughness 4 cover 1 unsuitable", (4,), "= 4 vs Toughness 5 (4 +1 cover): miss"),
        ("hit", "+1 vs 4", (3,), "🎲3 +1 Combat = 4 vs Toughness 4: hit"),
        ("hit", "2 5 1 very suitable", (3,), "+1 Very Suitable = 6 vs Toughness 6 (5 +1 cover): hit"),
        ("hit", "sniper vs hollow walker, long range", (2,), "(Aether Rifle): 🎲2 +2 Combat +1 Very Suitable = 5"),
        ("hit", "Sniper vs 5", (3,), "= 5 vs Toughness 5: hit"),
        ("hit", "+0 wraithfrom", (4,), "vs Toughness 4: hit"),
        ("trap", "3", (5, 3, 6, 1), "*Anchored Fear*"),
        ("trap", "trap 3 panicked", (1, 2, 4), "highest 🎲4 vs Trap 3: caught"),
        (
            "trap",
            "binder, 4 locks, strain 2",
            (3, 5, 6, 6),
            "🎲3 🎲5 🎲6 🎲6, lowest 🎲3 +2 Strain = 5 vs Trap 4: caught",
        ),
        ("trap", "trap 4 strain 3", (1, 6, 6), "bursts with rage"),
    ],
)
def test_a_quick_roll(verb, line, faces, expected):
    assert expected in roll(verb, line, *faces)


def test_a_players_own_hunter_is_found_by_name():
    squad = SQUADS.read("Old Tom: Veteran, Choir Horn", CONTENT, "Mine")
    assert "(Choir Horn): 🎲3 +2 Combat -1 Unsuitable = 4" in roll("hit", "old tom vs wraithform", 3, roster=squad)


@pytest.mark.parametrize(
    ("verb", "line", "refusal"),
    [
        ("hit", "combat 1", QuickNeeds),
        ("hit", "1 4 cover 2 short", TooMuchCover),
        ("hit", "1 4 long short", QuickClash),
        ("hit", "knight vs thug", UnreadNumbers),
        ("trap", "", QuickNeeds),
        ("trap", "3 locks 500", QuickOutOfBounds),
        ("scan", "banana", UnreadNumbers),
    ],
)
def test_a_line_that_cannot_be_read_is_refused(verb, line, refusal):
    with pytest.raises(refusal) as raised:
        roll(verb, line)
    assert wording(GAME.id).refusal(raised.value)

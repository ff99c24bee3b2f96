"""Posts as people write them: tables, speech, narration, second thoughts, and writing as a figure."""

import pytest

from rules.core.orders.queue import Queue
from tests.support.frostgrave import Figure
from tests.support.plain_words import checked, short, street

PLAY = street()
CHARGE = "Wat: move to Orm, hit Orm else move to Orm"
SHOT = "Ash: hit Ursa"
LEAP = "Maud: cast Leap on Pia to Treasure 1"
DART = "Maud: cast Bone Dart at Ursa"
KINDS = {
    "tables": {
        "| Who | Order |\n|---|---|\n| Ash | shoots Ursa |\n| Hob | - |": SHOT,
        "| # | Who | Action | Target |\n|:-|:-|:-|:-|\n| 1 | Maud | Bone Dart | Ursa |": DART,
        "Who | Order | Fallback\n--- | --- | ---\nAsh | shoots Vane | falls back": "Ash: hit Vane else move back",
    },
    "titles": {
        "**Loot**\n- Pia: T1\n### Escort\n- Hob: follow Pia": "Pia: fetch Treasure 1; Hob: follow Pia",
        "Target: Ursa\nHob waits\nAsh shoots": f"Hob: hold; {SHOT}",
    },
    "speech": {
        '"Wat, charge Orm!" I zap Ursa': f"{CHARGE}; {DART}",
        '"Charge Orm, Wat!" Ash shoots Ursa': f"{CHARGE}; {SHOT}",
        '"Ash, fall back!" Ash shoots Ursa': SHOT,
        '"Hold on, Wat!" Ash shoots Ursa': SHOT,
        '"Mine," whispers Pia, grabbing T1': "Pia: fetch Treasure 1",
        "Shoot their archer, Ash": SHOT,
    },
    "who I is": {
        "**Wat**\nI charge Orm": CHARGE,
        "Wat here.\nAsh shoots Ursa.\nI charge Orm": f"{SHOT}; {CHARGE}",
        "I, Wat, charge Orm": CHARGE,
        "They call me Wat the Bold. I charge Orm": CHARGE,
        "I raise my bow and let fly at Ursa": f"{SHOT} with Bow",
        "Wat, charge Orm! I fall back": f"{CHARGE}; Maud: move back",
        "I send Hob north, and cast Bone Dart at Ursa": f"Hob: move north; {DART}",
    },
    "second thoughts": {
        "Ash shoots Orm\nactually no, Ursa": SHOT,
        "Ash shoots Orm\nHob waits\nActually, Ash shoots Ursa": f"Hob: hold; {SHOT}",
        "Ash shoots Orm\nHob waits\nAsh shoots Ursa instead": f"Hob: hold; {SHOT}",
        "Hob charges Orm, no wait, Wat": CHARGE,
        "Ash shoots Ursa\nActually, Hob waits": f"{SHOT}; Hob: hold",
        "Ash shoots Ursa\nSorry, Ash also falls back": f"{SHOT}, move back",
        "Maud casts Heal on Wat, sorry, on Ash": "Maud: cast Heal on Ash",
    },
    "the rest of a spell": {
        "Maud casts Leap on Pia to get her over to T1": LEAP,
        "Maud casts Leap on Pia. I'd like her to land at T1": LEAP,
        "Maud uses Leap to get Pia to T1": LEAP,
        "Maud casts Leap on Pia to reach T1": LEAP,
        "Maud\n- Cast: Bone Dart\n- Target: Ursa": DART,
        "Bone Dart at Ursa, cast by my wizard": DART,
        "Maud mutters, and a Bone Dart arcs from her staff into Ursa": DART,
        "Maud to heal Ash": "Maud: cast Heal on Ash",
        "Maud: Bone Dart, centred on Ursa": DART,
        "Maud has Bone Dart, so she casts it at Ursa": DART,
        "Maud fumbles through Bone Dart and hurls it at Ursa": DART,
        "Maud uncorks her potion and drains it": "Maud: use Potion of Healing",
    },
    "answers": {
        "Maud zaps Ursa. If you ask whether I empower, yes, but no more than 3": f"{DART}, empower up to 3",
        "Maud zaps Ursa. If it costs me two drops of blood, so be it": f"{DART}, empower up to 2",
        "Maud zaps Ursa with 2 empower": f"{DART} empower up to 2",
    },
    "alternatives": {
        "Ash shoots Vane. No shot, Ursa": "Ash: hit Vane else hit Ursa",
        "- Ash: shoot Vane\n  - otherwise Ursa": "Ash: shoot Vane else hit Ursa",
        "Ash shoots Orm, or Ursa if Orm is dead": "Ash: hit Orm else hit Ursa",
    },
    "narration": {
        "Ash raises his bow and fires at Ursa": f"{SHOT} with Bow",
        "Ash takes careful aim at Ursa before loosing": SHOT,
        "Wat drives his blade into Orm": CHARGE,
        "Maud lifts her staff high and zaps Ursa": DART,
        "The best thing is for Ash to shoot at Ursa": SHOT,
        "Ash shoots Ursa before anything else, then falls back": f"{SHOT}, move back",
        "Ash shoots Ursa since she's so close": SHOT,
        "On the right, Ash shoots Ursa": SHOT,
        "Time to get some treasure. Pia grabs T1": "Pia: fetch Treasure 1",
        "Wat charges Orm, club raised": CHARGE,
        "Wat barges into Orm": CHARGE,
        "Wat, get Orm!": CHARGE,
        "Wat takes care of Orm": CHARGE,
        "Pia stuffs T1 into her sack": "Pia: fetch Treasure 1",
        "Wat slips across the snow behind the wall": "Wat: move behind Wall",
        "Ash covers Wat by shooting Ursa": SHOT,
        "Ash keeps peppering Ursa": SHOT,
        "Ash gives Ursa both barrels, then falls back": f"{SHOT}, move back",
        "Pia is nearest, so she can grab T1": "Pia: fetch Treasure 1",
        "Wat gets out of there, runs behind the wall": "Wat: move behind Wall",
    },
    "who": {
        "Ash shoots Ursa. Nobody else moves": f"{SHOT}; rest: hold",
        "Ash shoots Ursa\nRest → auto": f"{SHOT}; rest: auto",
        "Hob goes and looks after Maud": "Hob: follow Maud",
        "Hob falls back, as does Wat": "Hob: move back; Wat: move back",
        "Pia grabs T1 and runs to help Hob": "Pia: fetch Treasure 1, follow Hob",
        "Hob, you're with Maud": "Hob: follow Maud",
        "The one with the bow shoots Ursa": SHOT,
    },
    "where": {
        "Hob north, double": "Hob: north, north",
        "Pia heads off the bottom of the map": "Pia: head off bottom edge",
        "Hob moves north, but no further than 3 inches": "Hob: move north 3",
        "Hob moves so that he is next to Maud": "Hob: move to Maud",
        "Ash shoots Ursa. Hob steps in front of him": f"{SHOT}; Hob: move in front of Ash",
    },
}
ROWS = [pytest.param(*row, id=f"{kind}: {row[0]}") for kind, rows in KINDS.items() for row in rows.items()]


def kept(found):
    return "; ".join(Queue(turns=found.turns).written().splitlines())


@pytest.mark.parametrize(("typed", "meant"), ROWS)
def test_it_is_read_as_meant(typed, meant):
    assert short(PLAY, typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "Maud heals the wounded thug",
        "Ash shoots their archer on the tower",
        "I swing my sword at Orm",
        "Pia and Quin take T1 and T2 respectively",
        "Ash shoots anyone but Orm",
    ],
)
def test_what_is_untrue_or_unread_is_not_guessed_at(typed):
    found = checked(PLAY, typed)
    assert (bool(found.problems), found.turns) == (True, [])


def test_being_nearer_does_not_pick_one_of_two_targets():
    play = street(Figure("Near", "knight", 20, 29, "p2"), Figure("Far", "knight", 24, 14, "p2"))
    _, choices = checked(play, "Ash shoots their knight").question
    assert {short(play, choice.post) for choice in choices} == {"Ash: hit Near", "Ash: hit Far"}


@pytest.mark.parametrize(
    ("typed", "unused"),
    [
        ("Hob moves 3 inches north of Maud", "3 inches"),
        ("Ash shoots Ursa and Orm", "and Orm"),
        ("Hob guards Maud with his life", "with his life"),
        ("Hob falls back. He doesn't climb", "He doesn't climb"),
    ],
)
def test_words_that_a_reading_leaves_out_are_quoted(typed, unused):
    assert checked(PLAY, typed).remarks == [unused]


@pytest.mark.parametrize("typed", ["Wat attacks Orm without moving", "Wat stays put and attacks Orm"])
def test_a_figure_that_is_to_stay_does_not_charge(typed):
    assert "move" not in kept(checked(PLAY, typed))

"""No figure or deed drops out of a post, goes to the wrong figure, or is done though it was forbidden."""

import pytest

from rules.core.orders.queue import Queue
from tests.support.frostgrave import Figure, block, duel
from tests.support.plain_words import checked, short, street

PLAY = street()
CHARGE = "move to Orm, hit Orm else move to Orm"
SHOT = "Ash: hit Ursa"
DART = "Maud: cast Bone Dart at Ursa"
KINDS = {
    "the right figure": {
        "pia grabs t1 hob fights orm": f"Pia: fetch Treasure 1; Hob: {CHARGE}",
        "pia grabs t1 hob guards maud": "Pia: fetch Treasure 1; Hob: follow Maud",
        "Ash shoots the thug fighting Wat": "Ash: hit Orm",
        "Ash shoots Ursa as Wat charges Orm": f"{SHOT}; Wat: {CHARGE}",
        "Maud zaps Ursa and as she does so Pia ambles to T1 and takes it": f"{DART}; Pia: fetch Treasure 1",
        "ash back 2 maud heals him": "Ash: back 2; Maud: cast Heal on Ash",
    },
    "not": {
        "Ash moves north do not shoot Ursa": "Ash: move north",
        "Ash falls back no shooting": "Ash: move back",
        "Ash wouldn't shoot Ursa": "Ash: hold",
        "Ash avoids shooting Ursa": "Ash: hold",
        "Wat neither moves nor attacks": "Wat: hold",
        "Pia goes for T1 but doesn't pick it up": "Pia: head to Treasure 1",
        "Wat charges Orm. Hob doesn't do the same": f"Wat: {CHARGE}; Hob: hold",
        "Ash shoots Ursa, don't shoot Orm": SHOT,
    },
    "a vague first move": {
        "Pia goes back and hides behind the wall": "Pia: head behind Wall",
        "Hob: move over and guard Maud": "Hob: follow Maud",
        "Hob goes back then goes to the tower": "Hob: move back, head to Tower",
        "Hob goes back and goes left 2": "Hob: move back, move left 2",
        "Ash goes back and shoots Ursa": "Ash: move back, hit Ursa",
    },
    "again": {
        "Wat swings at Orm and does it again": f"Wat: {CHARGE}, hit Orm",
        "Wat hits Orm and hits him again": f"Wat: {CHARGE}, hit Orm",
        "Ash shoots Ursa and has another go if she is still standing": f"{SHOT}, hit Ursa if Ursa is standing",
        "Wat moves north, Hob does the same if he can": "Wat: move north; Hob: move north if possible",
    },
    "deeds": {
        "Ash: arrow into Ursa": SHOT,
        "Wat bolts into Orm": f"Wat: {CHARGE}",
        "Wat goes to meet Orm": f"Wat: {CHARGE}",
        "Hob goes to meet Maud": "Hob: move to Maud",
        "Maud walks to Ash and dresses his wounds": "Maud: move to Ash, cast Heal on Ash",
        "Wat falls back. Hob takes his spot": "Wat: move back; Hob: move toward H14",
        "Maud fog F10-H10": "Maud: cast Fog at F10 to H10",
        "Ash shoots Vane, falls back if no shot": "Ash: hit Vane else move back",
    },
    "labels and titles": {
        "Ash\n- Main target: Ursa\n- Weapon: bow\n- Second choice: Orm": f"{SHOT} with Bow else hit Orm",
        "Maud - Spell: Heal, Target: Ash": "Maud: cast Heal on Ash",
        "Hob\nDestination: the tower": "Hob: head to Tower",
        "Chest detail:\nPia: T1": "Pia: fetch Treasure 1",
        "**Charge Orm**\n- Wat\n- Hob\nAsh shoots Ursa": f"Wat: {CHARGE}; Hob: {CHARGE}; {SHOT}",
        "Fall back:\n- Pia and Quin": "Pia: move back; Quin: move back",
    },
    "a weapon or a hand as the subject": {
        "Wat's sword bites into Orm": f"Wat: {CHARGE}",
        "Ash's bow fires at Ursa": f"{SHOT} with Bow",
        "Maud's lips move as she zaps Ursa": DART,
        "Maud zaps Ursa and Ash's bow joins in": f"{DART}; {SHOT} with Bow",
    },
}
ROWS = [pytest.param(*row, id=f"{kind}: {row[0]}") for kind, rows in KINDS.items() for row in rows.items()]


@pytest.mark.parametrize(("typed", "meant"), ROWS)
def test_it_is_read_as_meant(typed, meant):
    assert short(PLAY, typed) == meant


@pytest.mark.parametrize(
    ("typed", "quoted", "kept"),
    [
        ("Ash shoots Ursa before Wat charges Orm", "before Wat charges Orm", [SHOT]),
        ("Hob steps toward Ash and blesses his bow", "blesses his bow", ["Hob: move toward Ash"]),
        ("Ash shoots Ursa, can't decide", "can't decide", [SHOT]),
        ("Ash shoots Ursa, don't shoot if she is fighting", "don't shoot if she is fighting", []),
        ("Bob:\nhe moves north", "Bob: he moves north", []),
    ],
)
def test_what_may_be_an_order_is_no_mere_remark(typed, quoted, kept):
    found = checked(PLAY, typed)
    assert ([each.text for each in found.problems], Queue(turns=found.turns).written().splitlines()) == ([quoted], kept)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("Ash bolts into Orm", {"Ash: shoot Orm", "Ash: move to Orm"}),
        ("Maud zaps Ursa, push 2", {f"{DART}, empower up to 2", f"{DART}, move forward 2"}),
        ("I'd love to zap Ursa or Orm", {DART, "Maud: cast Bone Dart at Orm"}),
    ],
)
def test_two_readings_are_asked_about(typed, readings):
    got = {short(PLAY, choice.post) for choice in checked(PLAY, typed).question[1]}
    assert {each.partition(", hit")[0] for each in got} == readings


def test_in_is_not_short_for_the_infantryman():
    play = street(Figure("Ivo", "infantryman", 30, 30))
    with play.arrange() as context:
        context.piece(play.piece("Ivo").id).role = "Infantryman"
    assert short(play, "Wat: move in and attack Orm") == f"Wat: {CHARGE}"


@pytest.mark.parametrize(("x", "is_asked"), [(22, False), (26, True)])
def test_the_nearer_of_two_ruins_is_meant_only_if_it_is_at_hand_or_far_nearer(x, is_asked):
    ruins = (block("Ruin 1", x, 20, 2, 2), block("Ruin 2", 5, 20, 2, 2))
    play = duel(None, Figure("Wat", "thug", 20, 20.5), Figure("Orm", "thug", 20, 4, "p2"), terrain=ruins)
    assert bool(checked(play, "Wat runs to the ruin").question) is is_asked

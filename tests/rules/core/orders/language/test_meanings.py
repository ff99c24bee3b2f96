"""Each row is some ways of saying one thing, and that thing in the short syntax."""

import pytest

from rules.core.orders.queue import Queue
from tests.support.plain_words import checked, short, street

PLAY = street()
CHARGE = "Wat: move to Orm, hit Orm else move to Orm"
MEANINGS = {
    "Ash: hit Ursa": (
        "Ash shoots Ursa",
        "the archer fires at their archer.",
        "My archer will shoot the enemy archer, please!",
        "- **Ash** – shoot *Ursa*",
        "1. archr shoots ursa",
        "I'd like Ash to take a shot at Ursa",
        "shoot Ursa with my archer",
        "Ash stays put and shoots Ursa",
        "~~Ash shoots Orm~~ Ash shoots Ursa",
        "Ash shoots Orm. No wait, he shoots Ursa",
        "Ash on Ursa",
        "In this order: Ash shoots Ursa :bow_and_arrow:",
        "Ash has a clear view of Ursa and will take the shot",
        "ash shoot orm sry i mean ursa",
    ),
    "Ash: hit nearest enemy": ("Ash shoots whoever he can see", "archer fires at the closest enemy"),
    "Maud: cast Bone Dart at Ursa": (
        "wiz zaps their archer",
        "I cast bone drat on the archer",
        "Maud bone darts Ursa",
        "Wizard phase: zap Ursa",
        "Bone Dart on Ursa",
        "The wizard hurls a dart of bone at Ursa",
    ),
    "Maud: cast Bone Dart at Orm": ("Maud casts Bone Dart at thug 1", "Maud zaps the thug"),
    "Maud: cast Heal on Ash": (
        "wizard heals the archer",
        "Ash is hurt, so Maud heals him",
        "Maud heals whoever is hurt",
    ),
    "Maud: cast Fog at in front of Wat": ("Maud casts fog in front of Wat", "Maud puts some fog in front of Wat"),
    "Maud: cast Leap on Pia to Treasure 1": ("Maud leaps Pia to T1", "wiz leap pia to t2 no wait t1"),
    "Maud: use Potion of Healing": ("Maud drinks her potion",),
    CHARGE: (
        "Wat charges their thug",
        "thug 1 attacks Orm",
        "Wat keeps Orm busy",
        "Wat goes in on Orm",
        "Wat jumps the thug",
        "Wat into Orm",
    ),
    "Wat: move to Orm, hit Orm": ("Wat runs up to Orm and hits him",),
    "Pia: fetch Treasure 1": (
        "Pia grabs the treasure",
        "Pia goes over to T1 and picks it up",
        "Pia grabs the E10 token",
        "pia go get tresure 1",
        "thief 1 runs for the loot",
    ),
    "Wat: fetch Treasure 3": ("Wat goes for the treasure in the middle",),
    "Pia: fetch Treasure 2; Quin: fetch Treasure 2": (
        "both thieves run for the treasure on the right",
        "Pia and Quin get T2",
        "thieves 1 and 2 go after T2",
        "Pia grabs T2. Quin does the same",
    ),
    "Pia: fetch Treasure 1, head off nearest edge": ("Pia grabs the treasure and runs for it",),
    "Hob: follow Maud": ("Hob guards the wizard", "thug two stays next to me", "Hob sticks with Maud"),
    "Hob: move forward 3": ("Hob moves up 3 inches", 'hob advances 3"', "hob fwd 3", "move Hob forward three inches"),
    "Hob: move back": ("Hob falls back", "the second thug falls back"),
    "Ash: hit Orm; Wat: move to Orm, hit Orm else move to Orm": ("Ash: hit Orm. Wat charges him",),
    "Ash: hit nearest enemy; rest: auto": ("ash shoots closest rest auto",),
    "Ash: hit Ursa with Bow": ("Ash shoots Ursa with his bow", "Ash: hit Ursa (bow)"),
    "Maud: cast Bone Dart at Ursa, empower up to 0": ("Maud zaps Ursa but will not spill one drop of her own blood",),
    "Hob: move north, move north": ("Hob double moves north", "Hob goes north twice"),
    "Wat: move cover from nearest enemy": (
        "Wat moves up and takes cover",
        "don't attack with Wat, just get him into cover",
    ),
    "Wat: move hide from Ursa": (
        "Wat ducks out of Ursa's sight",
        "Wat goes somewhere Ursa can't see him",
        "Wat breaks LOS to Ursa",
    ),
    "Hob: move between Maud and Ursa": ("Hob steps between me and their archer",),
    "Hob: head to K5": ("Hob runs to K5", "Hob: run to K5", "Hob -> K5"),
    "Wat: move behind Wall": ("Wat gets behind the wall",),
    "Hob: head on Tower": ("Hob climbs the tower", "Hob: climb the tower"),
    "Maud: move toward J10, cast Bone Dart at Ursa": ("Maud moves to J10 and casts Bone Dart at Ursa",),
    "Hob: hold; rest: auto": (
        "Hob waits. You can decide for everyone else",
        "Hob waits, and could you choose for the others?",
        "Hob waits. I'll leave the rest to you",
    ),
    "rest: hold": ("everybody stays where they are", "all hold position"),
    "Ash: hit Ursa if possible": ("Ash shoots Ursa if he can see her",),
    "Ash: hit Vane else move back": ("If he can, Ash shoots Vane; otherwise he falls back",),
    "Maud: cast Bone Dart at Ursa else cast Bone Dart at Orm": ("Maud casts Bone Dart at Ursa, or else Orm",),
    "Maud: cast Heal on Ash; Ash: move back": (
        "Maud? She heals Ash and then he falls back",
        "Have Maud heal Ash, then have him fall back",
    ),
    "Ash: move left 2": ("archer 2in left",),
    "Ash: hit Ursa else hit Orm": (
        "Ash shoots Ursa, or else Orm",
        "ash shoots ursa if he cant then orm",
        "Ash shoots Ursa. If there is no shot, Orm",
    ),
    "Wat: move to Orm if Wat reaches Orm, hit Orm else move to Orm if so, fetch Treasure 1 if not so": (
        "Wat charges Orm if he can, otherwise he grabs T1",
    ),
    "Maud: use Potion of Healing if Maud has health below 5": ("Maud drinks her potion if she is under 5 health",),
    "Maud: cast Bone Dart at Ursa, empower up to 2": (
        "Maud darts Ursa, cutting up to 2 if she has to",
        "I zap Ursa. I don't mind losing 2 health",
    ),
    f"{CHARGE}, winning push": (
        "Wat charges Orm and pushes him back if he wins",
        "Wat charges Orm and if he wins I'd like to shove him away from him",
    ),
    "Ash: hit Ursa; next turn; Ash: move back": ("Ash shoots Ursa. Next turn he falls back",),
}


@pytest.mark.parametrize(("typed", "meant"), [(typed, meant) for meant, ways in MEANINGS.items() for typed in ways])
def test_plain_words_come_to_the_short_syntax(typed, meant):
    assert short(PLAY, typed) == meant


@pytest.mark.parametrize("meant", MEANINGS)
def test_what_the_bot_writes_reads_back_the_same(meant):
    assert short(PLAY, meant) == meant


def test_everyone_else_is_those_who_are_not_named_anywhere():
    (turn,) = checked(PLAY, "Everyone else advances, except the thugs. Maud and Ash hold.").turns
    assert Queue(turns=[turn]).written().splitlines() == [
        "Maud: hold",
        "Ash: hold",
        "Pia: move forward",
        "Quin: move forward",
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Maud: cast bone dart at archer", "Ursa"),
        ("Maud: cast bone dart at nearest thug", "Orm"),
        ("Maud: cast heal on archer", "Ash"),
        ("Maud: cast bone dart at my archer", "Ash"),
    ],
)
def test_an_attack_means_an_enemy_and_a_blessing_a_friend_unless_it_says_otherwise(typed, meant):
    (planned,) = checked(PLAY, typed).planned
    assert f" {meant} (" in planned.restated


def test_the_other_side_reads_roles_as_its_own_and_forward_as_south():
    (move,) = checked(PLAY, "the archer moves up 3 inches", "p2").planned
    assert (move.activation.name, move.path.end.point) == ("Ursa", pytest.approx((20, 19)))


@pytest.mark.parametrize(
    ("typed", "verb"), [("run N 3", "run"), ("run for it toward K5", "run"), ("run N 2, hit Orm else hold", "move")]
)
def test_run_is_run_for_it_only_when_that_loses_nothing(typed, verb):
    assert checked(PLAY, f"Hob: {typed}").turns[0].activations[0].orders[0].intents[0].verb == verb

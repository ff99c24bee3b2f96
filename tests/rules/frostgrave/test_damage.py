"""The weapon in use, the order in which damage is worked out, and what any loss of Health sets off."""

import pytest

from rules.core.state.effect import Effect
from tests.support.frostgrave import FOE, MARK, ME, PAL, act, duel, hurt, script

ARMED = ME.but(x=21, items=("hand-weapon", "staff"))
BEATEN = ("Foe: hit Me", 15, 5)
"""A total of 17 against Armour 10."""
EASILY_WEAKENED, DODGE, IMPROVED_DODGE = "mutation-68", "mutation-370", "mutation-779"


def defends_with(policy):
    return lambda play: play.stand("defending", policy)


@pytest.mark.parametrize(
    ("me", "steps", "lost"),
    [
        (ARMED, [("Me: hit Foe with hand weapon", 5, 15)], 7),
        (ARMED, [("Me: hit Foe with staff", 5, 15)], 6),
        (ARMED, [BEATEN], 7),
        (ARMED, [defends_with("staff"), BEATEN], 6),
        (ARMED, [defends_with("dagger"), BEATEN], 7),
        (ARMED.but(items=("dagger", "staff")), [BEATEN], 6),
        (ARMED.but(items=("hand-weapon", "pits-staff-of-defence")), [("Me: hit Foe with hand weapon", 5, 15)], 7),
        (ARMED.but(items=("hand-weapon", "pits-staff-of-defence")), [BEATEN], 5),
        (ARMED.but(items=("hand-weapon", "bladed-staff")), [("Me: hit Foe with hand weapon", 5, 15)], 7),
    ],
)
def test_a_staff_guards_only_while_it_is_used(me, steps, lost):
    script([me, FOE], *steps, **hurt(Me=lost))()


def test_a_defender_who_chooses_the_staff_strikes_with_it():
    script([ARMED, FOE], defends_with("staff"), ("Foe: hit Me", 5, 15), **hurt(Foe=6))()


def test_a_defender_takes_up_the_weapon_that_can_hurt_its_enemy():
    me = ARMED.but(items=("two-handed-weapon", "magic-dagger-1-damage"))
    script([me, FOE.but("immune-to-normal-weapons")], ("Foe: hit Me", 5, 15), **hurt(Foe=7))()


@pytest.mark.parametrize(("weapon", "y"), [("two-handed weapon", 20), ("dagger", 22)])
def test_a_club_of_battering_pushes_far_only_when_it_won(weapon, y):
    me = ARMED.but(items=("thaw-club-of-battering", "dagger"))
    script([me, FOE], (f"Me: hit Foe with {weapon}", 15, 5), Foe={"y": y})()


@pytest.mark.parametrize(
    ("victim", "lost"),
    [
        (PAL, 18),
        (PAL.but(IMPROVED_DODGE), 10),  # (19 - 14) * 2, by rulebook lines 45 and 3100.
        (PAL.but(DODGE), 12),
        (PAL.but("folio-dodge"), 16),
        (PAL.but(IMPROVED_DODGE, stats={"armour": 13}), 8),  # Armour stops at 15.
        (PAL.but(items=("pacts-robes-of-faith",), stats={"will": 3}), 12),
        (PAL.but("mutation-351"), 13),  # Mitigation takes 5 off the damage itself.
    ],
)
def test_armour_counts_before_a_multiplier(victim, lost):
    script([victim, FOE.but("powerful")], ("Foe: hit Pal", 17, 5), **hurt(Pal=lost))()


@pytest.mark.parametrize(
    ("victim", "foe", "face", "lost"),
    [
        (PAL.but("immune-to-normal-weapons", "mutation-369"), FOE.but("poison"), 17, 0),
        (PAL, FOE.but("wild-damage-maximum-3"), 20, 3),
        (PAL, FOE.but("malcor-ethereal-form"), 20, 0),
    ],
)
def test_nothing_is_added_after_a_limit(victim, foe, face, lost):
    play = duel(None, victim, foe)
    act(play, "Pal: hit Foe", 5, face)
    assert play.piece("Pal").counters["health"] == 30 - lost


@pytest.mark.parametrize(("fight", "petrified"), [(5, 2), (2, 0), (-1, -1)])
def test_the_floor_of_a_penalty_raises_nothing(fight, petrified):
    play = duel(None, PAL.but("petrify", stats={"fight": fight}))
    assert play.world.stat(play.piece("Pal"), "fight") == petrified


@pytest.mark.parametrize(
    "steps",
    [
        [lambda play: play.stand("empower", "up to 0"), ("Me: cast shield at Me", 4)],
        [lambda play: play.stand("empower", "up to 3"), ("Me: cast shield at Me", 8)],
        [("Mark: cast steal health at Me", 15, 2)],
    ],
    ids=["a failed spell", "empowering", "Steal Health"],
)
def test_any_loss_of_health_weakens_the_easily_weakened(steps):
    figures = [ME.but(EASILY_WEAKENED, spells=("shield-spell",)), MARK.but(profile="wizard", spells=("steal-health",))]
    play = script(figures, *steps)()
    assert play.world.stat(play.piece("Me"), "fight") == 1


@pytest.mark.parametrize(("mutation", "lost"), [("mutation-351", 0), ("mutation-726", 1), ("mutation-872", 1)])
def test_a_failed_spell_does_magic_damage_that_is_no_attack(mutation, lost):
    me = ME.but(mutation, spells=("shield-spell",))
    orders = lambda play: (play.stand("empower", "up to 0"), play.stand("charm", "yes"))  # noqa: E731
    play = script([me], orders, ("Me: cast shield at Me", 4), **hurt(Me=lost))()
    assert play.state.reports["p1"].painful_failures == lost


def test_a_modifier_that_is_called_critical_makes_no_critical_hit():
    play = duel(None, PAL.but("mutation-16"), FOE)
    entry = play.content["strong"].changed(id="odd", name="critical")
    with play.arrange() as context:
        context.piece(play.piece("Foe").id).effects.append(Effect(definition="odd", inline=entry))
    act(play, "Foe: hit Pal", 12, 5)
    assert play.piece("Pal").counters["health"] == 30 - 6

"""What sets off each trigger, and what nearly does."""

from tests.support.frostgrave import ends_turn, refused, script
from tests.support.mutations.stage import (
    ARCHER,
    BOLT,
    FOE,
    ME,
    PAL,
    PLAIN,
    RIVAL,
    SHOT,
    STRIKE,
    STRUCK,
    USE,
    away,
    both,
    grow,
    turn,
)
from tests.support.mutations.standing import BOWMAN

WILL_ROLL = ("Rival: cast blinding light at Me", 15)
DYING = FOE.but(lost=29)
LATER = turn(2)


def flagged(flag, figure=FOE):
    return figure.but({"lifeless": "undead", "swimmer": "amphibious"}.get(flag, flag))


def initiative(face):
    return ends_turn(face, 10)


# For each trigger, the figures and steps that set it off once.
PROVOKED = {
    "action": lambda: ([ME], USE),
    "action-even-in-combat": lambda: ([ME, FOE], USE),
    "melee-action": lambda: ([ME, FOE], USE),
    "move-action": lambda: ([ME], USE),
    "move-action-even-in-combat": lambda: ([ME, FOE], USE),
    "whole-activation": lambda: ([ME], USE),
    "free": lambda: ([ME], USE),
    "before-acting": lambda: ([ME], USE),
    "opening": lambda: ([ME], turn(1), USE),
    "at-start": lambda: ([PLAIN], grow()),
    "on-turn-end": lambda: ([ME], ends_turn()),
    "on-activation": lambda: ([ME], "Me: move S 1"),
    "on-activation-end": lambda: ([ME], "Me: done"),
    "when-idle": lambda: ([ME], "Me: done"),
    "when-still": lambda: ([ME], "Me: done"),
    "after-moving": lambda: ([ME, away(4)], "Me: move S 1"),
    "after-moving-far": lambda n: ([ME], f"Me: move S {n}"),
    "activating": lambda n: ([ME, away(n)], "Foe: done"),
    "foe-activating": lambda: ([ME, FOE], "Foe: done"),
    "passing": lambda n: ([ME, away(n + 1)], "Foe: move S 1.02"),
    "nearing": lambda flag, n: ([ME, away(n, flagged(flag))], "Me: done"),
    "when-charged": lambda: ([ME, away(3)], "Foe: move to Me"),
    "when-intercepted": lambda: ([ME, FOE.but(x=19.5, y=21)], "Me: move N 6"),
    "when-aimed-at": lambda: ([ME, ARCHER], "Archer: hit Me"),
    "when-bespelled": lambda: ([ME, RIVAL], ("Rival: cast curse at Me", 15)),
    "when-winning": lambda: ([ME, FOE], ("Me: hit Foe", 7, 5)),
    "when-wounding": lambda: ([ME, FOE], STRIKE),
    "when-struck": lambda: ([ME, FOE], STRUCK),
    "when-hurt": lambda: ([ME, FOE], ("Foe: hit Me", 9, 5)),
    "when-hurt-by": lambda n: ([ME, FOE], ("Foe: hit Me", 8 + n, 5)),
    "when-critically-hit": lambda: ([ME, FOE], ("Foe: hit Me", 20, 5)),
    "when-envenomed": lambda: ([ME, FOE.but("poison")], STRUCK),
    "when-elementally-hit": lambda: ([ME, RIVAL], BOLT),
    "at-half-health": lambda: ([ME.but(lost=6), FOE], STRUCK),
    "when-down-more-than": lambda n: ([ME, FOE], ("Foe: hit Me", 9 + n, 5)),
    "when-down": lambda: ([ME.but(lost=29), FOE], STRUCK),
    "when-down-by": lambda tag: ([ME.but(lost=29), FOE.but("magic-attack")], STRUCK),
    "other-down": lambda n: ([ME, away(n, DYING), away(n + 1, PAL, x=18)], ("Pal: hit Foe", 17, 5)),
    "down-in-sight": lambda: ([ME, away(9, DYING), away(10, PAL, x=18)], ("Pal: hit Foe", 17, 5)),
    "on-kill": lambda: ([ME, DYING], STRIKE),
    "on-melee-kill": lambda: ([ME, DYING], STRIKE),
    "on-initiative": lambda n: ([ME, away(1.5)], initiative(n)),
    "on-initiative-range": lambda low, high: ([ME], initiative(high)),
    "on-natural": lambda n: ([ME, FOE], ("Me: hit Foe", n, 2)),
    "on-natural-range": lambda low, high: ([ME, FOE], ("Me: hit Foe", high, 5)),
    "on-own-melee-20": lambda: ([ME, FOE], ("Me: hit Foe", 20, 5)),
    "others-natural-20": lambda n: ([ME, away(n), away(n + 1, PAL, x=18)], ("Foe: hit Pal", 20, 5)),
    "after-will-roll": lambda: ([ME, RIVAL], (*WILL_ROLL, 18)),
    "foe-fumbles": lambda n: ([ME, FOE], ("Foe: hit Me", n, 7)),
    "foe-fights": lambda: ([ME, FOE], STRUCK),
    "before-attack": lambda: ([ME, FOE], STRIKE),
    "before-combat": lambda: ([ME, FOE], STRUCK),
    "before-defending": lambda: ([ME, ARCHER], SHOT),
    "before-shooting": lambda: ([BOWMAN, away(5)], ("Me: hit Foe", 10, 10)),
    "before-will": lambda: ([ME, RIVAL], (*WILL_ROLL, 10)),
    "before-stat-roll": lambda: ([ME, RIVAL], (*WILL_ROLL, 10)),
}

# The nearest thing to a trigger that must not set it off.
UNPROVOKED = {
    "action": lambda: ([ME, FOE], refused(USE)),
    "melee-action": lambda: ([ME], refused(USE)),
    "move-action": lambda: ([ME, FOE], refused(USE)),
    "whole-activation": lambda: ([ME], "Me: move S 1", refused(USE)),
    "before-acting": lambda: ([ME], "Me: move S 1", refused(USE)),
    "opening": lambda: ([ME], LATER, refused(USE)),
    "when-idle": lambda: ([ME], "Me: move S 1", "Me: done"),
    "when-still": lambda: ([ME, FOE], "Me: done"),
    "after-moving-far": lambda n: ([ME], f"Me: move S {n - 0.5}"),
    "activating": lambda n: ([ME, away(n + 0.5)], "Foe: done"),
    "passing": lambda n: ([ME, away(n + 1)], "Foe: move S 0.5"),
    "nearing": lambda flag, n: ([ME, away(n)], "Me: done"),
    "when-charged": lambda: ([ME, ARCHER], SHOT),
    "when-winning": lambda: ([ME, FOE], ("Me: hit Foe", 5, 5)),
    "when-wounding": lambda: ([ME, FOE], ("Me: hit Foe", 7, 5)),
    "when-struck": lambda: ([ME, ARCHER], SHOT),
    "when-hurt-by": lambda n: ([ME, FOE], ("Foe: hit Me", 7 + n, 5)),
    "when-critically-hit": lambda: ([ME, FOE], STRUCK),
    "at-half-health": lambda: ([ME.but(lost=5), FOE], STRUCK),
    "when-down-more-than": lambda n: ([ME, FOE], ("Foe: hit Me", 8 + n, 5)),
    "when-down-by": lambda tag: ([ME.but(lost=29), FOE], STRUCK),
    "other-down": lambda n: ([ME, away(n + 1, DYING), away(n + 2, PAL, x=18)], ("Pal: hit Foe", 17, 5)),
    "on-initiative-range": lambda low, high: ([ME], initiative(high + 1 if low == 1 else low - 1)),
    "on-natural-range": lambda low, high: ([ME, FOE], ("Me: hit Foe", high + 1, 5)),
    "foe-fumbles": lambda n: ([ME, FOE], ("Foe: hit Me", n + 1, 7)),
    "before-attack": lambda: ([ME, FOE], STRUCK),
}


def secrets(count):
    return lambda play: play.state.reports["p1"].secrets_revealed == count


def trigger(name, *args):
    """What is set off is a Reveal Secret, which is counted and disturbs nothing."""
    fires = script(*PROVOKED[name](*args), then=secrets(1))
    return both(fires, script(*UNPROVOKED[name](*args), then=secrets(0))) if name in UNPROVOKED else fires

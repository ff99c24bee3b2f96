"""Scenarios for the conditions and selections that mutations use. Their rules are in trials.toml."""

from rules.core.state.effect import Effect
from tests.support.frostgrave import WALL, Figure, pool, refused, script
from tests.support.mutations.stage import (
    ARCHER,
    FOE,
    ME,
    PAL,
    STRIKE,
    STRUCK,
    USE,
    away,
    both,
    deals,
    takes,
    turn,
)
from tests.support.mutations.standing import BOWMAN, HELPER, SECOND, THIRD
from tests.support.mutations.steps import SPELLS
from tests.support.mutations.triggers import LATER, flagged, secrets


def limits(holds, fails):
    """A condition on +2 melee damage."""
    return both(holds(11), fails(9))


def fighting(me=ME, foe=FOE, *before):
    return lambda damage: deals(damage, me, foe, *before)


def among(other):
    return lambda damage: script([ME, FOE, other], STRIKE, Foe={"lost": damage})


ARMOURED = ME.but("light-armour")

CONDITIONS = {
    "always": lambda: deals(11),
    "while-hurt": lambda: limits(fighting(ME.but(lost=1)), fighting()),
    "while-unhurt": lambda: limits(fighting(), fighting(ME.but(lost=1))),
    "while-poisoned": lambda: limits(fighting(ME.but("poisoned")), fighting()),
    "while-able": lambda: limits(fighting(), lambda damage: deals(damage - 2, ME.but(lost=27))),
    "while-present": lambda flag: limits(among(flagged(flag, PAL.but(x=30))), fighting()),
    "while-foes": lambda flag: limits(fighting(ME, flagged(flag)), among(flagged(flag, PAL.but(x=30)))),
    "unless-carrying": lambda: limits(fighting(), fighting(ME.but(carrying=True))),
    "unless-wearing": lambda gear: limits(fighting(ARMOURED), fighting(ME.but(gear))),
    "armoured": lambda: limits(fighting(ARMOURED), fighting()),
    "unarmoured": lambda: limits(fighting(), fighting(ARMOURED)),
    "in-water": lambda: limits(
        lambda n: script([ME.but("amphibious"), FOE], STRIKE, terrain=[pool(18, 24)], Foe={"lost": n}), fighting()
    ),
    "in-melee": lambda: both(deals(11), deals(9, BOWMAN, away(5))),
    "in-shooting": lambda: both(deals(11, BOWMAN, away(5)), deals(9)),
    "with-it": lambda: both(deals(11), script([ME, FOE], ("Me: hit Foe with hand weapon", 17, 5), Foe={"lost": 9})),
    "on-the-charge": lambda: limits(fighting(ME, away(2), "Me: move to Foe"), fighting()),
    "against": lambda flag: limits(fighting(ME, flagged(flag)), fighting()),
    "against-living": lambda: limits(fighting(), fighting(ME, flagged("undead"))),
    "against-swimmers": lambda: limits(fighting(ME, flagged("swimmer")), fighting(ME, flagged("flying"))),
    "against-casters": lambda: limits(fighting(ME, FOE.but(profile="wizard")), fighting()),
    "against-gullible": lambda: both(takes(7), takes(9, by=FOE.but("true-sight")), takes(9, by=FOE.but("undead"))),
    "from-turn-2": lambda: limits(fighting(ME, FOE, LATER), fighting()),
    "after-turn": lambda n: limits(fighting(ME, FOE, turn(n + 1)), fighting(ME, FOE, turn(n))),
    "until-turn": lambda n: limits(fighting(ME, FOE, turn(n)), fighting(ME, FOE, turn(n + 1))),
    "from-second": lambda: both(
        deals(9, ME, FOE, USE), script([ME, FOE], USE, USE, ("Foe: hit Me", 5, 17), Foe={"lost": 11})
    ),
}


def reaches(inside, outside=(), *, aim="", me=0, terrain=()):
    """A power that costs its subjects 1 Health reaches the first figures, and not the second."""
    expected = {each.name: {"lost": int(each in inside)} for each in (*inside, *outside)} | {"Me": {"lost": me}}
    return script([ME, *inside, *outside], USE + aim, terrain=terrain, **expected)


def east(gap, name="Far", seat="p2"):
    return Figure(name, "thug", 19 + gap, 24, seat)


def on_a_blow(spared=None, when="when-wounding"):
    """The other figure of a melee loses 1 more Health, unless it has the effect `spared`."""
    order, lost = (STRIKE, 9) if when == "when-wounding" else (STRUCK, 0)
    cases = [(FOE, 1), *([(FOE.but(spared), 0)] if spared else [])]
    return both(*(script([ME, foe], order, Foe={"lost": lost + n}) for foe, n in cases))


def aimed(n, figure=FOE):
    hits = reaches([away(n, figure)], aim=f" at {figure.name}")
    return both(hits, script([ME, away(n + 0.5, figure)], refused(f"{USE} at {figure.name}")))


def saves(stat, needed):
    foe = away(2, stats={stat: 8 if needed > 10 else 0})
    face = needed - foe.stats[stat]
    runs = [script([ME, foe], (f"{USE} at Foe", face - n), Foe={"lost": n}) for n in (0, 1)]
    return both(*runs)


def gated(passing, failing):
    runs = [script([ME], (USE, face), then=secrets(n)) for face, n in ((passing, 1), (failing, 0))]
    return both(*runs)


def limited(times):
    steps = [step for _ in range(times) for step in (USE,)]
    return script([ME], *steps, refused(USE), then=secrets(times))


def optional():
    declines = script([ME, FOE], lambda play: play.stand("charm", "no"), STRIKE, then=secrets(0))
    return both(script([ME, FOE], STRIKE, then=secrets(1)), declines)


SUBJECTS = {
    "it": lambda: reaches([], [FOE], me=1),
    "then-it": lambda: reaches([], [FOE], me=1),
    "that-figure": lambda: on_a_blow(when="when-struck"),
    "attacker": lambda: on_a_blow(when="when-struck"),
    "that": lambda flag: both(
        script([ME, flagged(flag)], "Foe: done", Foe={"lost": 1}), script([ME, FOE], "Foe: done", Foe={"lost": 0})
    ),
    "that-living": lambda: on_a_blow("undead", "when-struck"),
    "that-sighted": lambda: on_a_blow(
        Effect(definition="immune-to-spell", memory={"spell": "blinding-light"}), "when-struck"
    ),
    "victim": on_a_blow,
    "victim-unless": on_a_blow,
    "victim-unlocked": lambda: on_a_blow("mind-lock"),
    "combatants": lambda: reaches([FOE, HELPER], [east(1)]),
    "opponents": lambda: reaches([FOE, SECOND, THIRD], [HELPER]),
    "opponents-up-to": lambda n: reaches([FOE, SECOND], [THIRD]),
    "warband": lambda: reaches([east(9, "Pal", "p1")], [FOE], me=1),
    "everyone": lambda: reaches([away(20)], terrain=[WALL]),
    "around": lambda n: reaches([away(n)], [east(n + 0.5)]),
    "around-too": lambda n: reaches([away(n)], [east(n + 0.5)], me=1),
    "living-around": lambda n: reaches([away(n)], [east(n + 0.5), flagged("undead", PAL)]),
    "living-around-too": lambda n: reaches([away(n)], [east(n + 0.5), flagged("undead", PAL)], me=1),
    "in-sight": lambda: reaches([east(9)], [away(5)], terrain=[WALL]),
    "in-sight-within": lambda n: reaches([east(n)], [away(4), east(n + 2, "Further")], terrain=[WALL]),
    "animals-in-sight": lambda n: reaches([flagged("animal", east(n))], [away(4)]),
    "nearest": lambda: reaches([east(9)], [away(5), east(11, "Further")], terrain=[WALL]),
    "nearest-within": lambda n: reaches([east(n)], [away(n + 1)]),
    "nearest-enemy": lambda n: reaches([away(n)], [PAL]),
    "closest": lambda count, n: reaches([PAL, away(4), away(6, ARCHER)], [east(8)]),
    "at": aimed,
    "at-friend": lambda n: aimed(n, PAL.but(x=18)),
    "at-friend-or-self": lambda n: reaches([], [PAL], aim=" at Me", me=1),
    "at-huddle": lambda n: reaches([away(n), away(n + 1, PAL, x=18)], [east(2)], aim=" at Foe"),
    "at-point": lambda n, radius: reaches([away(n - 1)], [away(n + 2, ARCHER)], aim=f" at 18,{24 - n}"),
    "save": saves,
    "above": lambda stat, n: both(
        *(script([ME, away(2, stats={stat: n + more})], f"{USE} at Foe", Foe={"lost": more}) for more in (1, 0))
    ),
    "uses": limited,
    "optional": optional,
    "chance": lambda n: gated(n, n - 1),
    "chance-of-1": lambda: gated(1, 2),
    "as-spell": lambda spell: SPELLS[spell](),
    "range": aimed,
    "spares-locked-minds": lambda: both(
        aimed(3), script([ME, away(2, FOE.but("mind-lock"))], refused(f"{USE} at Foe"))
    ),
}

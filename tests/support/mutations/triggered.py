"""Scenarios for the phrases that make up a reaction. Each gives the other phrases that it needs, and what to play."""

import math

from rules.core.effects.instance import Effect
from rules.frostgrave.battle.damage import remove
from rules.frostgrave.events import SpellRolled, StatRolled
from tests.support.frostgrave import WALL, Figure, ends_turn, pool, refused, script
from tests.support.mutations.stage import (
    ARCHER,
    BOLT,
    FOE,
    ID,
    ME,
    PAL,
    PLAIN,
    RIVAL,
    SHOT,
    STRIKE,
    STRUCK,
    USE,
    arranged,
    away,
    bears,
    both,
    deals,
    fights,
    grow,
    lacks,
    named,
    takes,
    turn,
)
from tests.support.mutations.standing import BOWMAN, HELPER, SECOND, THIRD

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


def limits(holds, fails):
    """A condition on +2 melee damage."""
    return ["{}", "melee-damage +2"], both(holds(11), fails(9))


def fighting(me=ME, foe=FOE, *before):
    return lambda damage: deals(damage, me, foe, *before)


def among(other):
    return lambda damage: script([ME, FOE, other], STRIKE, Foe={"lost": damage})


ARMOURED = ME.but("light-armour")

CONDITIONS = {
    "always": lambda: (["while-hurt", "{}", "melee-damage +2"], deals(11)),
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
    "in-melee": lambda: (["{}", "all-damage +2"], both(deals(11), deals(9, BOWMAN, away(5)))),
    "in-shooting": lambda: (["{}", "all-damage +2"], both(deals(11, BOWMAN, away(5)), deals(9))),
    "with-it": lambda: (
        ["hand-weapon", "{}", "melee-damage +2"],
        both(deals(11), script([ME, FOE], ("Me: hit Foe with hand weapon", 17, 5), Foe={"lost": 9})),
    ),
    "on-the-charge": lambda: limits(fighting(ME, away(2), "Me: move to Foe"), fighting()),
    "against": lambda flag: limits(fighting(ME, flagged(flag)), fighting()),
    "against-living": lambda: limits(fighting(), fighting(ME, flagged("undead"))),
    "against-swimmers": lambda: limits(fighting(ME, flagged("swimmer")), fighting(ME, flagged("flying"))),
    "against-casters": lambda: limits(fighting(ME, FOE.but(profile="wizard")), fighting()),
    "against-gullible": lambda: (
        ["{}", "foes-fight -2"],
        both(takes(7), takes(9, by=FOE.but("true-sight")), takes(9, by=FOE.but("undead"))),
    ),
    "from-turn-2": lambda: limits(fighting(ME, FOE, LATER), fighting()),
    "after-turn": lambda n: limits(fighting(ME, FOE, turn(n + 1)), fighting(ME, FOE, turn(n))),
    "until-turn": lambda n: limits(fighting(ME, FOE, turn(n)), fighting(ME, FOE, turn(n + 1))),
    "from-second": lambda: (
        ["move-action-even-in-combat", "it", "for-game-stacking", "{}", "melee-damage +2"],
        both(deals(9, ME, FOE, USE), script([ME, FOE], USE, USE, ("Foe: hit Me", 5, 17), Foe={"lost": 11})),
    ),
}


def reaches(inside, outside=(), *, aim="", me=0, terrain=(), how="action-even-in-combat"):
    """A power that costs its subjects 1 Health reaches the first figures, and not the second."""
    expected = {each.name: {"lost": int(each in inside)} for each in (*inside, *outside)} | {"Me": {"lost": me}}
    return [how, "{}", "pays 1"], script([ME, *inside, *outside], USE + aim, terrain=terrain, **expected)


def east(gap, name="Far", seat="p2"):
    return Figure(name, "thug", 19 + gap, 24, seat)


def on_a_blow(spared=None, when="when-wounding"):
    """The other figure of a melee loses 1 more Health, unless it has the effect `spared`."""
    order, lost = (STRIKE, 9) if when == "when-wounding" else (STRUCK, 0)
    cases = [(FOE, 1), *([(FOE.but(spared), 0)] if spared else [])]
    return [when, "{}", "pays 1"], both(*(script([ME, foe], order, Foe={"lost": lost + n}) for foe, n in cases))


def aimed(n, figure=FOE):
    phrases, hits = reaches([away(n, figure)], aim=f" at {figure.name}")
    return phrases, both(hits, script([ME, away(n + 0.5, figure)], refused(f"{USE} at {figure.name}")))


def saves(stat, needed):
    foe = away(2, stats={stat: 8 if needed > 10 else 0})
    face = needed - foe.stats[stat]
    runs = [script([ME, foe], (f"{USE} at Foe", face - n), Foe={"lost": n}) for n in (0, 1)]
    return ["action", "at 3", "{}", "pays 1"], both(*runs)


def gated(passing, failing):
    runs = [script([ME], (USE, face), then=secrets(n)) for face, n in ((passing, 1), (failing, 0))]
    return ["action", "{}", "reveals-secret"], both(*runs)


def limited(times):
    steps = [step for _ in range(times) for step in (USE,)]
    return ["{}", "free", "reveals-secret"], script([ME], *steps, refused(USE), then=secrets(times))


def optional():
    declines = script([ME, FOE], lambda play: play.stand("charm", "no"), STRIKE, then=secrets(0))
    return ["when-wounding", "{}", "reveals-secret"], both(script([ME, FOE], STRIKE, then=secrets(1)), declines)


SUBJECTS = {
    "it": lambda: reaches([], [FOE], me=1),
    "then-it": lambda: reaches([], [FOE], me=1),
    "that-figure": lambda: on_a_blow(when="when-struck"),
    "attacker": lambda: on_a_blow(when="when-struck"),
    "that": lambda flag: (
        ["activating 2", "{}", "pays 1"],
        both(
            script([ME, flagged(flag)], "Foe: done", Foe={"lost": 1}), script([ME, FOE], "Foe: done", Foe={"lost": 0})
        ),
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
    "above": lambda stat, n: (
        ["action", "at 3", "{}", "pays 1"],
        both(*(script([ME, away(2, stats={stat: n + more})], f"{USE} at Foe", Foe={"lost": more}) for more in (1, 0))),
    ),
    "uses": limited,
    "optional": optional,
    "chance": lambda n: gated(n, n - 1),
    "chance-of-1": lambda: gated(1, 2),
    "as-spell": lambda spell: (["action", "{}", f"casts-unopposed {spell}"], SPELLS[spell]()),
    "range": lambda n: (["action", "at 20", "{}", "pays 1"], aimed(n)[1]),
    "spares-locked-minds": lambda: (
        ["action", "at 3", "{}", "pays 1"],
        both(aimed(3)[1], script([ME, away(2, FOE.but("mind-lock"))], refused(f"{USE} at Foe"))),
    ),
}

AT = f"{USE} at Foe"
TARGET = away(2)


def arrives(creature, team="wild"):
    def check(play):
        (made,) = [piece for piece in play.world.on_board() if piece.profile == creature]
        return made.team == team

    return check


def resisted(spell, roll=14):
    """The target passes its Will Roll on the Casting Roll, and fails it just below."""
    failed = {"strike-dead": lambda play: play.piece("Foe").out}.get(spell, bears("Foe", spell))
    refuse = lambda play: play.stand("resist", "up to 0", "p2")  # noqa: E731
    passes = script([ME, TARGET], (AT, roll), then=lambda play: not failed(play))
    return both(script([ME, TARGET], refuse, (AT, roll - 1), then=failed), passes)


def remembers(name, spell, roll):
    return lambda play: play.piece(name).effect(spell).memory["roll"] == roll


SPELLS = {
    "animate-skull": lambda: script([ME], f"{USE} at 18,21", then=arrives("animated-skull")),
    "blinding-light": lambda roll=14: resisted("blinding-light", roll),
    "bone-dart": lambda: script([ME, TARGET], (AT, 14, 5), Foe={"lost": 9}),
    "call-storm": lambda: script([ME], USE, then=lambda play: play.state.effects[-1].definition == "call-storm"),
    "crumble": lambda: script(
        [ME], f"{USE} at Wall", terrain=[WALL], then=lambda play: len(play.state.board.terrain) == 2
    ),
    "curse": lambda roll: script([ME, TARGET], AT, then=remembers("Foe", "curse", roll)),
    "beauty": lambda roll: script([ME, TARGET], AT, then=remembers("Foe", "beauty", roll)),
    "decay": lambda *face: script([ME, TARGET], (AT, *face), then=lacks("Foe", "hand-weapon")),
    "destructive-sphere": lambda *face: script([ME, TARGET], (USE, *face, 14, 5), Foe={"lost": 9}),
    "elemental-bolt": lambda: script([ME, TARGET], (AT, 12, 5), Foe={"lost": 9}),
    "elemental-shield": lambda: script([ME, TARGET], AT, then=bears("Foe", "elemental-shield")),
    "grenade": lambda: script([ME, away(6)], (f"{USE} at 18,17", 16, 5), Foe={"lost": 9}),
    "mind-control": lambda roll: resisted("mind-control", roll),
    "petrify": lambda roll=14: resisted("petrify", roll),
    "possess": lambda: script([ME, TARGET], AT, then=bears("Foe", "possess")),
    "push": lambda: script([ME, TARGET], (AT, 4, 2), Foe={"y": 17}),
    "raise-zombie": lambda: script([ME], USE, then=arrives("zombie", "p1")),
    "strike-dead": lambda roll=14: resisted("strike-dead", roll),
}


def own(*steps, me=ME, others=(), before=(), **expected):
    return ["action", "it", *before, "{}"], script([me, *others], *(steps or [USE]), **expected)


def done_to(*faces, foe=TARGET, before=(), me=ME, **expected):
    return ["action", "at 3", *before, "{}"], script([me, foe], (AT, *faces), **expected)


def distance(play, one, other):
    here, there = (each if isinstance(each, tuple) else play.piece(each).position.point for each in (one, other))
    return round(math.dist(here, there), 1)


def baulking(*before, **expected):
    steps = ["Foe: move to Me", refused("Foe: move to Me")]
    return ["when-charged", "that-figure", *before, "{}"], script([ME, away(3)], *steps, **expected)


def clouded(width, y):
    def check(play):
        (cloud,) = play.state.board.terrain
        ys = [point[1] for point in cloud.outline]
        assert (round(max(ys) - min(ys), 1), round((max(ys) + min(ys)) / 2, 1)) == (width, y)

    clears = lambda play: not play.state.board.terrain  # noqa: E731
    return own(USE, check, refused("Archer: hit Me"), ends_turn(5), others=[away(9, ARCHER)], then=clears)


def lasts(still, over, me=ME):
    """+2 melee damage is there after the steps `still`, and gone after those `over`."""

    def has(expected):
        def check(play):
            assert bears("Me", f"{ID}-active")(play) == expected

        return check

    return ["free", "it", "{}", "melee-damage +2"], script([me], USE, *still, has(True), *over, has(not over))


def serves(creature, parting):
    def master_falls(context):
        remove(context, named(context, "Me"))

    left = {"stay": arrives(creature, "p1"), "stray": arrives(creature)}[parting]
    joined = script([PLAIN], grow(), then=arrives(creature, "p1"))
    return ["{}"], both(joined, script([PLAIN], grow(), arranged(master_falls), then=left))


def on_the_edge(play):
    newcomer = next(piece for piece in play.world.on_board() if piece.team == "wild").position
    return min(newcomer.x, newcomer.y, 36 - newcomer.x, 36 - newcomer.y) < 1


TURN = ends_turn()
DONE = "Me: done"
STEP = "Me: move S 1"
HURT = ME.but(lost=20)

STEPS = {
    "damage": lambda n: done_to(Foe={"lost": n}),
    "burn": lambda n: done_to(foe=TARGET.but("immune-to-normal-weapons"), Foe={"lost": n}),
    "shortfall": lambda: done_to(6, before=["save will 10"], Foe={"lost": 4}),
    "pays": lambda n: own(Me={"lost": n}),
    "bleeds": lambda n: (
        ["action", "it", "{}"],
        both(own(Me={"lost": n})[1], own(me=ME.but(lost=29), Me={"lost": 29})[1]),
    ),
    "falls-dead": lambda: own(Me={"out": "down"}),
    "heal": lambda n: own(me=HURT, Me={"lost": 20 - n}),
    "restored": lambda: own(me=HURT, Me={"lost": 0}),
    "swells": lambda n: own(Me={"lost": -n}),
    "shares-health": lambda n, radius: (
        ["action", "{}"],
        script([ME, away(radius, PAL, x=18, lost=9)], f"{USE} at Pal", Me={"lost": n}, Pal={"lost": 9 - n}),
    ),
    "poisoned": lambda: done_to(then=bears("Foe", "poisoned")),
    "cured": lambda: done_to(foe=TARGET.but("poisoned"), then=lacks("Foe", "poisoned")),
    "cleansed": lambda: own(("Rival: cast curse at Me", 15), USE, others=[RIVAL], then=lacks("Me", "curse")),
    "disarmed": lambda: (
        ["when-struck", "attacker", "{}"],
        script([ME, FOE], STRUCK, then=lacks("Foe", "hand-weapon")),
    ),
    "attack": lambda n: done_to(14, 5, Foe={"lost": 4 + n}),
    "shock": lambda n: done_to(14, 5, foe=TARGET.but("heavy-armour"), Foe={"lost": 5 + n}),
    "shot": lambda n: done_to(14, 5, Foe={"lost": 4 + n}),
    "own-shot": lambda: done_to(14, 5, me=BOWMAN, Foe={"lost": 6}),
    "doing": lambda n: done_to(14, 5, before=["shot +0"], Foe={"lost": 4 + n}),
    "magic": lambda: done_to(14, 5, before=["shot +0"], foe=TARGET.but("immune-to-normal-weapons"), Foe={"lost": 4}),
    "elemental": lambda: done_to(14, 5, before=["shot +0"], foe=TARGET.but("elemental-resistance"), Foe={"lost": 3}),
    "venomous": lambda: done_to(14, 5, before=["shot +0"], then=bears("Foe", "poisoned")),
    "area": lambda: (["area-damage -3", "action", "it", "shot +0", "{}"], script([ME], (USE, 14, 5), Me={"lost": 1})),
    "fought": lambda: (
        ["melee-action", "opponents", "{}"],
        script([ME, FOE, SECOND], (USE, 17, 5, 17, 5), Foe={"lost": 9}, Second={"lost": 9}),
    ),
    "fought-again": lambda: (
        ["uses 1", "when-winning", "victim", "{}"],
        script([ME, FOE], (*STRIKE, 17, 5), Foe={"lost": 18}),
    ),
    "repelled": lambda n: done_to(5, 2, Foe={"lost": 0, "y": 21 - (n - 5)}),
    "boost": lambda n: (["before-attack", "{}"], fights(n)),
    "baulks": lambda: baulking(Foe={"y": 20, "done": False}),
    "losing-action": lambda: baulking(
        "baulks", then=lambda play: play.state.activations[play.piece("Foe").id].taken == 1
    ),
    "ending-activation": lambda: (
        ["when-charged", "that-figure", "baulks", "{}"],
        script([ME, away(3)], "Foe: move to Me", Foe={"y": 20, "done": True}),
    ),
    "pushed": lambda n: done_to(Foe={"y": 21 - n}),
    "pulled": lambda n: (["action", "at 9", "{}"], script([ME, away(8)], AT, Foe={"y": 15 + n})),
    "flung": lambda: done_to(6, before=["save will 10"], Foe={"y": 17}),
    "scattered": lambda n: own(then=lambda play: distance(play, "Me", (18, 24)) == n),
    "scattered-die": lambda n: own((USE, min(n, 10)), then=lambda play: distance(play, "Me", (18, 24)) == min(n, 10)),
    "lands": lambda n: (
        ["action", "at 6", "then-it", "{}"],
        script([ME, away(6)], AT, then=lambda play: distance(play, "Me", "Foe") == n + 1),
    ),
    "teleports": lambda n: (["action", "{}"], script([ME], f"{USE} at 18,{24 - n}", Me={"y": 24 - n})),
    "drops-treasure": lambda: own(me=ME.but(carrying=True), then=lacks("Me", "carrying-treasure")),
    "cloud": lambda n: clouded(n, 24),
    "cloud-beside": lambda n: clouded(n, 23.5 - n / 2),
    "toxic": lambda stat, n: own(
        USE,
        ("Foe: move W 6", 2),
        before=["cloud-beside 2"],
        others=[FOE.but(x=21, y=22, stats={stat: 8})],
        then=lambda play: bears("Foe", "poisoned")(play) and play.last(StatRolled).needed == n,
    ),
    "lingering": lambda: own(
        USE, ("Foe: done", 2), before=["cloud 6", "toxic will 12"], others=[away(1.5)], then=bears("Foe", "poisoned")
    ),
    "casts": lambda spell, n: (["action", f"as-spell {spell}", "{}"], SPELLS[spell](n)),
    "casts-unopposed": lambda spell: (["action", f"as-spell {spell}", "{}"], SPELLS[spell]()),
    "attempts": lambda spell, n: (["action", f"as-spell {spell}", "{}"], SPELLS[spell](n)),
    "unempowered": lambda: (
        ["action", "attempts strength 8", "{}"],
        both(
            script([ME], (USE, 8), then=bears("Me", "strength")),
            script([ME], (USE, 7), then=lambda play: not play.referee.questions and not play.last(SpellRolled).cast),
        ),
    ),
    "struck-by": lambda spell, n: (["action", "at 3", "{}"], SPELLS[spell](n)),
    "struck-by-own": lambda spell: (["action", "at 3", "{}"], SPELLS[spell]()),
    "natural": lambda: done_to(
        before=["struck-by curse 14"], then=lambda play: "key" not in play.piece("Foe").effect("curse").memory
    ),
    "stores-time": lambda: own(Me={"done": True}, then=bears("Me", "time-store")),
    "enthralled": lambda n: done_to(Foe={"team": "p1"}, then=remembers("Foe", "mind-control", n)),
    "reveals-secret": lambda: own(then=secrets(1)),
    "turns-into": lambda creature: own(Me={"out": "vanished"}, then=arrives(creature)),
    "raises": lambda creature: (["when-down", "{}"], script([ME.but(lost=29), ARCHER], SHOT, then=arrives(creature))),
    "attracts": lambda creature: own(then=lambda play: arrives(creature)(play) and on_the_edge(play)),
    "lets-through": lambda creature: own(
        (USE, 1, 2, 3), then=lambda play: distance(play, play.content[creature].name, "Me") == 6
    ),
    "calls-encounter": lambda: own(then=on_the_edge),
    "summons": lambda creature: (["free", "{}"], script([ME], USE, USE, then=arrives(creature, "p1"))),
    "thrall": lambda creature: (["on-melee-kill", "{}"], script([ME, DYING], STRIKE, then=arrives(creature, "p1"))),
    "companion": lambda creature: serves(creature, "stay"),
    "pet": lambda creature: serves(creature, "stray"),
    "for-game": lambda: lasts([TURN, TURN], []),
    "for-game-stacking": lambda: (
        ["move-action-even-in-combat", "it", "{}", "melee-damage +2"],
        script([ME, FOE], USE, USE, ("Foe: hit Me", 5, 17), Foe={"lost": 13}),
    ),
    "this-action": lambda: (["before-defending", "it", "{}", "armour +3"], takes(6, then=lacks("Me", f"{ID}-active"))),
    "this-turn": lambda: lasts([DONE], [TURN]),
    "next-turn": lambda: lasts([TURN, STEP], ["Reserve: move N 1", TURN]),
    "this-activation": lambda: lasts([STEP], [DONE]),
    "next-activation": lambda: (
        ["on-turn-end", "it", "{}", "move +2"],
        script([ME], TURN, "Me: move N 20", DONE, Me={"y": 16}, then=lacks("Me", f"{ID}-active")),
    ),
    "through-next-activation": lambda: lasts([TURN, STEP], [DONE]),
    "till-activation": lambda: lasts([TURN], [STEP]),
    "till-bearer-activates": lambda: (
        ["action", "warband", "{}", "move +2"],
        script([ME, PAL], USE, "Pal: move N 20", TURN, STEP, Pal={"y": 16}, then=lacks("Pal", f"{ID}-active")),
    ),
    "until-dismissed": lambda: lasts([TURN], [USE]),
    "next-blow": lambda: (
        ["free", "it", "{}", "melee-damage +2"],
        script([ME, FOE], USE, STRIKE, Foe={"lost": 11}, then=lacks("Me", f"{ID}-active")),
    ),
    "charged-up": lambda n: (
        ["free", "it", "{}"],
        script([ME, FOE], USE, STRIKE, ("Foe: hit Me", 5, 17), Foe={"lost": 18 + n}),
    ),
    "charged-as-hammer": lambda: (["free", "it", "{}"], deals(14, ME, FOE, USE)),
    "runs-wild": lambda: own(before=["for-game"], Me={"team": "wild"}),
}

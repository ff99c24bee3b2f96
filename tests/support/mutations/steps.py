"""Scenarios for the steps that mutations take. trials.toml has the rules that each is played with."""

import math

from rules.frostgrave.battle.damage import remove
from rules.frostgrave.events import SpellRolled, StatRolled
from tests.support.frostgrave import WALL, ends_turn, refused, script
from tests.support.mutations.stage import (
    ARCHER,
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
)
from tests.support.mutations.standing import BOWMAN, SECOND
from tests.support.mutations.triggers import DYING, secrets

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


def own(*steps, me=ME, others=(), **expected):
    return script([me, *others], *(steps or [USE]), **expected)


def done_to(*faces, foe=TARGET, me=ME, **expected):
    return script([me, foe], (AT, *faces), **expected)


def distance(play, one, other):
    here, there = (each if isinstance(each, tuple) else play.piece(each).position.point for each in (one, other))
    return round(math.dist(here, there), 1)


def baulking(**expected):
    steps = ["Foe: move to Me", refused("Foe: move to Me")]
    return script([ME, away(3)], *steps, **expected)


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

    return script([me], USE, *still, has(True), *over, has(not over))


def serves(creature, parting):
    def master_falls(context):
        remove(context, named(context, "Me"))

    left = {"stay": arrives(creature, "p1"), "stray": arrives(creature)}[parting]
    joined = script([PLAIN], grow(), then=arrives(creature, "p1"))
    return both(joined, script([PLAIN], grow(), arranged(master_falls), then=left))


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
    "magic-damage": lambda n: done_to(foe=TARGET.but("immune-to-normal-weapons"), Foe={"lost": n}),
    "shortfall": lambda: done_to(6, Foe={"lost": 4}),
    "pays": lambda n: own(Me={"lost": n}),
    "bleeds": lambda n: both(own(Me={"lost": n}), own(me=ME.but(lost=29), Me={"lost": 29})),
    "falls-dead": lambda: own(Me={"out": "down"}),
    "heal": lambda n: own(me=HURT, Me={"lost": 20 - n}),
    "restored": lambda: own(me=HURT, Me={"lost": 0}),
    "swells": lambda n: own(Me={"lost": -n}),
    "shares-health": lambda n, radius: script(
        [ME, away(radius, PAL, x=18, lost=9)], f"{USE} at Pal", Me={"lost": n}, Pal={"lost": 9 - n}
    ),
    "poisoned": lambda: done_to(then=bears("Foe", "poisoned")),
    "cured": lambda: done_to(foe=TARGET.but("poisoned"), then=lacks("Foe", "poisoned")),
    "cleansed": lambda: own(("Rival: cast curse at Me", 15), USE, others=[RIVAL], then=lacks("Me", "curse")),
    "disarmed": lambda: script([ME, FOE], STRUCK, then=lacks("Foe", "hand-weapon")),
    "attack": lambda n: done_to(14, 5, Foe={"lost": 4 + n}),
    "shock": lambda n: done_to(14, 5, foe=TARGET.but("heavy-armour"), Foe={"lost": 5 + n}),
    "shot": lambda n: done_to(14, 5, Foe={"lost": 4 + n}),
    "own-shot": lambda: done_to(14, 5, me=BOWMAN, Foe={"lost": 6}),
    "doing": lambda n: done_to(14, 5, Foe={"lost": 4 + n}),
    "magic": lambda: done_to(14, 5, foe=TARGET.but("immune-to-normal-weapons"), Foe={"lost": 4}),
    "elemental": lambda: done_to(14, 5, foe=TARGET.but("elemental-resistance"), Foe={"lost": 3}),
    "venomous": lambda: done_to(14, 5, then=bears("Foe", "poisoned")),
    "area": lambda: script([ME], (USE, 14, 5), Me={"lost": 1}),
    "fought": lambda: script([ME, FOE, SECOND], (USE, 17, 5, 17, 5), Foe={"lost": 9}, Second={"lost": 9}),
    "fought-again": lambda: script([ME, FOE], (*STRIKE, 17, 5), Foe={"lost": 18}),
    "repelled": lambda n: done_to(5, 2, Foe={"lost": 0, "y": 21 - (n - 5)}),
    "boost": fights,
    "baulks": lambda: baulking(Foe={"y": 20, "done": False}),
    "losing-action": lambda: baulking(then=lambda play: play.state.activations[play.piece("Foe").id].taken == 1),
    "ending-activation": lambda: script([ME, away(3)], "Foe: move to Me", Foe={"y": 20, "done": True}),
    "pushed": lambda n: done_to(Foe={"y": 21 - n}),
    "pulled": lambda n: script([ME, away(8)], AT, Foe={"y": 15 + n}),
    "flung": lambda: done_to(6, Foe={"y": 17}),
    "scattered": lambda n: own(then=lambda play: distance(play, "Me", (18, 24)) == n),
    "scattered-die": lambda n: own((USE, min(n, 10)), then=lambda play: distance(play, "Me", (18, 24)) == min(n, 10)),
    "lands": lambda n: script([ME, away(6)], AT, then=lambda play: distance(play, "Me", "Foe") == n + 1),
    "teleports": lambda n: script([ME], f"{USE} at 18,{24 - n}", Me={"y": 24 - n}),
    "drops-treasure": lambda: own(me=ME.but(carrying=True), then=lacks("Me", "carrying-treasure")),
    "cloud": lambda n: clouded(n, 24),
    "cloud-beside": lambda n: clouded(n, 23.5 - n / 2),
    "toxic": lambda stat, n: own(
        USE,
        ("Foe: move W 6", 2),
        others=[FOE.but(x=21, y=22, stats={stat: 8})],
        then=lambda play: bears("Foe", "poisoned")(play) and play.last(StatRolled).needed == n,
    ),
    "lingering": lambda: own(USE, ("Foe: done", 2), others=[away(1.5)], then=bears("Foe", "poisoned")),
    "casts": lambda spell, n: SPELLS[spell](n),
    "casts-unopposed": lambda spell: SPELLS[spell](),
    "attempts": lambda spell, n: SPELLS[spell](n),
    "unempowered": lambda: both(
        script([ME], (USE, 8), then=bears("Me", "strength")),
        script([ME], (USE, 7), then=lambda play: not play.referee.questions and not play.last(SpellRolled).cast),
    ),
    "struck-by": lambda spell, n: SPELLS[spell](n),
    "struck-by-own": lambda spell: SPELLS[spell](),
    "natural": lambda: done_to(then=lambda play: "key" not in play.piece("Foe").effect("curse").memory),
    "stores-time": lambda: own(Me={"done": True}, then=bears("Me", "time-store")),
    "enthralled": lambda n: done_to(Foe={"team": "p1"}, then=remembers("Foe", "mind-control", n)),
    "reveals-secret": lambda: own(then=secrets(1)),
    "turns-into": lambda creature: own(Me={"out": "vanished"}, then=arrives(creature)),
    "raises": lambda creature: script([ME.but(lost=29), ARCHER], SHOT, then=arrives(creature)),
    "attracts": lambda creature: own(then=lambda play: arrives(creature)(play) and on_the_edge(play)),
    "lets-through": lambda creature: own(
        (USE, 1, 2, 3), then=lambda play: distance(play, play.content[creature].name, "Me") == 6
    ),
    "calls-encounter": lambda: own(then=on_the_edge),
    "summons": lambda creature: script([ME], USE, USE, then=arrives(creature, "p1")),
    "thrall": lambda creature: script([ME, DYING], STRIKE, then=arrives(creature, "p1")),
    "companion": lambda creature: serves(creature, "stay"),
    "pet": lambda creature: serves(creature, "stray"),
    "for-game": lambda: lasts([TURN, TURN], []),
    "for-game-stacking": lambda: script([ME, FOE], USE, USE, ("Foe: hit Me", 5, 17), Foe={"lost": 13}),
    "this-action": lambda: takes(6, then=lacks("Me", f"{ID}-active")),
    "this-turn": lambda: lasts([DONE], [TURN]),
    "next-turn": lambda: lasts([TURN, STEP], ["Reserve: move N 1", TURN]),
    "this-activation": lambda: lasts([STEP], [DONE]),
    "next-activation": lambda: script(
        [ME], TURN, "Me: move N 20", DONE, Me={"y": 16}, then=lacks("Me", f"{ID}-active")
    ),
    "through-next-activation": lambda: lasts([TURN, STEP], [DONE]),
    "till-activation": lambda: lasts([TURN], [STEP]),
    "till-bearer-activates": lambda: script(
        [ME, PAL], USE, "Pal: move N 20", TURN, STEP, Pal={"y": 16}, then=lacks("Pal", f"{ID}-active")
    ),
    "until-dismissed": lambda: lasts([TURN], [USE]),
    "next-blow": lambda: script([ME, FOE], USE, STRIKE, Foe={"lost": 11}, then=lacks("Me", f"{ID}-active")),
    "charged-up": lambda n: script([ME, FOE], USE, STRIKE, ("Foe: hit Me", 5, 17), Foe={"lost": 18 + n}),
    "charged-as-hammer": lambda: deals(14, ME, FOE, USE),
    "runs-wild": lambda: own(Me={"team": "wild"}),
}

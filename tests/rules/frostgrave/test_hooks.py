"""The hooks that rules have in a battle, each proved by an entry of a test pack.

A thug has Move 6, Fight +2, Armour 10 and Will -1. A wizard has Fight +2, Armour 10 and Will +4. An archer has
Shoot +2. Damage is the winning total less Armour.
"""

from functools import cache
from pathlib import Path

import pytest

from data.loader import load_content, read_entries
from rules.core.content.clauses import Amend
from rules.core.content.entries import Entry
from rules.core.effects.amending import amended
from rules.core.game.content_check import check_content
from rules.core.geometry.board import Tag
from rules.frostgrave.events import ChanceRolled, Fought, TrapSprung
from rules.frostgrave.figures import SPELL, make_figure
from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.warband import Item, Member, Warband
from rules.frostgrave.setup.books import casting_criticals
from rules.frostgrave.state import Phase
from tests.support.frostgrave import (
    ARCHER,
    FOE,
    MARK,
    ME,
    PAL,
    RIVAL,
    WALL,
    Figure,
    block,
    duel,
    ends_turn,
    hurt,
    refused,
    script,
)
from tests.support.playtest import Playtest

PACK = Path(__file__).parents[2] / "fixtures" / "frostgrave" / "hooks.toml"
BOLT, DART = ME.but(spells=("elemental-bolt",)), ME.but(spells=("bone-dart",))
BESIDE_MARK = Figure("Other", "thug", 16, 17, "p2")
WOLF = Figure("Wolf", "wolf", 10, 10, None)
SLIT = [block("Left", 8.85, 21, 17.7, 0.5, 9), block("Right", 27.15, 21, 17.7, 0.5, 9)]
"""A wall across the board, with a gap of 0.6 inches in front of ME."""
LONER = PAL.but(x=10, y=30)


@cache
def pack():
    base = load_content("frostgrave")
    entries = read_entries(PACK.read_text("utf-8"), PACK.name, base=base)
    return base.plus(entries), entries


def criticals(play):
    with play.arrange() as context:
        context.state.options = context.state.options.model_copy(update={"casting_criticals": True})
        context.add_effect(casting_criticals(context.content), quiet=True)


def critical(figures, *steps, **expected):
    return script(figures, criticals, *steps, **expected)


def knows(spell):
    return ME.but(spells=(spell,))


def before_the_game(*faces):
    def step(play):
        with play.arrange() as context:
            context.state.phase, context.state.round = Phase.SETUP, 0
            context.state.slots["p2"] = context.state.slots["p1"].model_copy()
        play.do("done", *faces)

    return step


def do(text, *faces, seat="p1"):
    """An order as the turn stands, with nobody handed the turn."""
    return lambda play: play.do(text, *faces, seat=seat)


def waits_for(*names):
    def step(play):
        able = [each for seat in play.state.seats for each in GAME.actors(play.world, seat) if each]
        assert {each.name for each in able} == set(names), play.lines

    return step


def stands(topic, policy):
    return lambda play: play.stand(topic, policy)


def counter(name, key):
    return lambda play: play.piece(name).counters.get(key, 0)


def count(kind):
    return lambda play: sum(isinstance(event, kind) for event in play.events)


def spent(name, item):
    return lambda play: play.piece(name).effect(item).spent


def equals(measure, wanted):
    return lambda play: measure(play) == wanted


THIS_MOMENT = {
    "it stays up, and then falls": script(
        [PAL, FOE.but("dogged", lost=28)],
        ("Pal: hit Foe", 12, 5),
        lambda play: play.piece("Foe").body,
        ("Foe: done", 10),
        Foe={"out": "down"},
    ),
    "a shot is drawn aside": script(
        [ARCHER.but(x=18, y=24), MARK, BESIDE_MARK.but("arrow-magnet")],
        ("Pal: shoot Mark", 15, 2),
        **hurt(Mark=0, Other=7),
    ),
    "a bolt is turned on its caster": script(
        [BOLT, MARK.but("mirror-skin")], ("Me: cast elemental bolt at Mark", 15, 11, 10, 2), **hurt(Mark=0, Me=7)
    ),
    "a bolt is not turned on a 10": script(
        [BOLT, MARK.but("mirror-skin")], ("Me: cast elemental bolt at Mark", 15, 10, 10, 2), **hurt(Mark=7, Me=0)
    ),
    "a spell's shot is caught": script(
        [DART, MARK, BESIDE_MARK.but(items=("catching-glove",), stats={"will": 4})],
        ("Me: cast bone dart at Mark", 15, 18),
        **hurt(Mark=0),
        then=equals(spent("Other", "catching-glove"), 1),
    ),
    "a scroll is burnt as it is read": script(
        [ME.but(items=(Item(id="scroll", spell="heal"),), lost=6), MARK.but(items=("scroll-burner",))],
        "Me: cast scroll of heal on Me",
        **hurt(Me=6),
        then=lambda play: not counter("Me", "scroll:heal")(play) and not play.piece("Mark").effect("scroll-burner"),
    ),
    "a spell is given a new target": script(
        [BOLT, MARK, BESIDE_MARK.but("lightning-rod")],
        ("Me: cast elemental bolt at Mark", 15, 10, 2),
        **hurt(Mark=0, Other=7),
    ),
    "a reaction spell beats the Casting Roll": script(
        [DART, RIVAL.but("turn-aside", spells=("turn-aside",))],
        ("Me: cast bone dart at Rival", 13, 14, 12, 2),
        **hurt(Rival=0, Me=7),
    ),
    "a reaction spell only equals the Casting Roll": script(
        [DART, RIVAL.but("turn-aside", spells=("turn-aside",))],
        ("Me: cast bone dart at Rival", 13, 13, 12, 2),
        **hurt(Rival=7, Me=0),
    ),
    "Will is rolled in place of Fight": script(  # 12 - 1 against 11 + 2.
        [PAL, FOE.but("smothering")], ("Pal: hit Foe", 12, 11), **hurt(Pal=3, Foe=0)
    ),
    "a fight at a distance": script(  # 10 + 4 against 14 - 1.
        [ME.but("mind-duel"), MARK.but(y=18, stats={"armour": 13})],
        ("Me: use mind duel at Mark", 10, 14),
        **hurt(Mark=4, Me=0),
    ),
    "a lost fight becomes a tie": script([PAL.but("stubborn"), FOE], ("Pal: hit Foe", 10, 12), **hurt(Pal=4, Foe=2)),
    "a failed test is passed": script(
        [knows("steal-health"), MARK.but("stubborn")], ("Me: cast steal health at Mark", 15, 2), **hurt(Mark=0)
    ),
    "a push on a tie": script([PAL.but(items=("slick-boots",)), FOE], ("Pal: hit Foe", 5, 5), Foe={"y": 20}),
    "a push of a chosen length": script(
        [PAL.but("battering"), FOE],
        stands("winning", "push"),
        stands("choosing", "ask"),
        ("Pal: hit Foe", 12, 5),
        lambda play: play.answer("4"),
        Foe={"y": 19},
    ),
    "two encounter checks": script(
        [PAL.but("reeking")],
        ("Pal: take", 9, 8),
        tokens=[(21, 23.1)],
        options={"encounters": True},
        then=equals(count(ChanceRolled), 2),
    ),
    "the better of two encounter dice": script(
        [PAL.but("noisy")],
        ("Pal: take", 9, 3),
        tokens=[(21, 23.1)],
        options={"encounters": True},
        then=lambda play: play.last(ChanceRolled).face == 9,
    ),
    "a trap on a 2, once": script(
        [PAL.but("tripwires")],
        ends_turn(2, 10),
        options={"traps": True},
        then=lambda play: count(TrapSprung)(play) == spent("Pal", "tripwires")(play) == 1,
    ),
    "no trap on a 3": script(
        [PAL.but("tripwires")],
        ends_turn(3, 10),
        options={"traps": True},
        then=lambda play: count(TrapSprung)(play) == spent("Pal", "tripwires")(play) == 0,
    ),
    "a charge stops short": script([ME, MARK.but("dreadful")], ("Me: move to Mark", 5), Me={"y": 19}),
    "a charge goes home": script([ME, MARK.but("dreadful")], ("Me: move to Mark", 6), Me={"y": 18}),
    "a move is called off": script([ME, PAL.but("leashed")], "Pal: move E 6", "Pal: move E 3", Pal={"x": 24}),
}

ACTIONS = {
    "through a narrow gap": script(
        [ME.but("boneless"), MARK.but(x=30)], "Me: move to 18,18", terrain=SLIT, Me={"x": 18, "y": 18}
    ),
    "not through a narrow gap": script(
        [ME, MARK.but(x=30)], "Me: move toward 18,18", terrain=SLIT, then=lambda play: play.piece("Me").position.y > 21
    ),
    "no reloading": script(
        [PAL.but("self-winding", profile="crossbowman"), MARK], ("Pal: shoot Mark", 2, 15), Pal={"statuses": []}
    ),
    "beside a wall": script([ME.but("wall-runner", y=21.75)], "Me: move S 8", terrain=[WALL], Me={"y": 29.8}),
    "a trap after a long move": script([PAL.but("unlucky-step")], "Pal: move E 6", then=equals(count(TrapSprung), 1)),
    "no trap after a short move": script([PAL.but("unlucky-step")], "Pal: move E 5", then=equals(count(TrapSprung), 0)),
    "an action is gained": script(
        [PAL.but("porter")],
        "Pal: take",
        waits_for("Pal"),
        "Pal: move E 1",
        "Pal: move E 1",
        tokens=[(21, 23.1)],
        Pal={"x": 23, "done": True},
    ),
    "a second activation, with a full move, and no third": script(
        [PAL.but("twice-as-quick")],
        "Pal: move E 6",
        "Pal: done",
        "Pal: move S 6",
        "Pal: done",
        Pal={"x": 27, "y": 30, "done": True},
    ),
    "a creature acts as a phase ends": script(
        [WOLF.but("blurring", stats={"move": 2}), LONER], ends_turn(10, 5), do("done"), Wolf={"y": 16, "done": False}
    ),
    "a figure acts before any phase": script(
        [ME, MARK.but("precognitive")],
        ends_turn(15, 5),
        waits_for("Mark"),
        do("Mark: done", seat="p2"),
        waits_for("Me"),
        Mark={"done": True},
    ),
    "a soldier acts last in the wizard's phase": script(
        [ME, LONER.but("timeless")], ends_turn(15, 5), waits_for("Me"), do("Me: done"), waits_for("Pal")
    ),
    "an enemy takes one action, and then the turn goes on": script(
        [knows("puppet-strings"), MARK],
        ("Me: cast puppet strings at Mark", 15, 2),
        waits_for("Mark"),
        do("Mark: move N 6"),
        waits_for("Me"),
        do("Me: move E 6"),
        Mark={"y": 11, "team": "p2", "done": False},
        Me={"x": 24, "done": True},
    ),
    "a soldier leads a group": script(
        [PAL.but("follow-me"), Figure("Mate", "thug", 23, 24), Figure("Idler", "thug", 28, 24)],
        "Pal: use follow me",
        waits_for("Pal", "Mate"),
        do("Pal: move N 2"),
        waits_for("Mate"),
    ),
    "moves and attacks in one action": script(  # 10 + 4 against 5 + 2, and then 3 + 4 against 12 + 2.
        [PAL.but("rampage"), FOE.but(y=20), MARK], ("Pal: use rampage", 10, 5, 3, 12), **hurt(Foe=4, Mark=0, Pal=4)
    ),
    "extra Move into combat": script([ME.but("pouncing"), MARK.but(y=13.5)], "Me: move to Mark", Me={"y": 14.5}),
    "no extra Move short of combat": script([ME.but("pouncing"), MARK.but(y=12)], "Me: move to Mark", Me={"y": 18}),
    "a creature's extra Move": script(
        [WOLF.but("pouncing", y=20, stats={"move": 6}), LONER], ends_turn(5, 5), then=equals(count(Fought), 1)
    ),
    "extra Move in a straight line": script([ME.but("wheeled")], "Me: move to 26,24", Me={"x": 26}),
    "a standing jump": script(
        [ME.but("springy", x=18.4, z=5)],
        "Me: move on East",
        terrain=[block("West", 17, 24, 4, 4, 5), block("East", 24, 24, 4, 4, 5)],
        then=lambda play: play.piece("Me").position.z == 5 and play.piece("Me").position.x >= 22,
    ),
    "combat is forced from afar": script(
        [ME.but(x=15, y=20), MARK.but(items=("lunging-stone",))],
        "Me: move E 6",
        then=lambda play: bool(GAME.melee(play.world, play.piece("Me"))) and spent("Mark", "lunging-stone")(play) == 1,
    ),
    "a compulsion": script(
        [ARCHER.but("mage-hater"), RIVAL, MARK],
        refused("Pal: move E 3"),
        refused("Pal: shoot Mark"),
        "Pal: move W 2",
        Pal={"x": 19},
    ),
    "no compulsion beyond its range": script([PAL.but("mage-hater", x=26), RIVAL], "Pal: move E 3", Pal={"x": 29}),
    "sight over a wall": script(
        [DART.but("eye-stalks", y=22), MARK], ("Me: cast bone dart at Mark", 15, 15, 1), terrain=[WALL], **hurt(Mark=10)
    ),
    "sight through fog and one wall": script(
        [DART.but("piercing-gaze"), MARK],
        ("Me: cast bone dart at Mark", 15, 15, 1),
        terrain=[WALL, block("Fog", 18, 22.5, 12, 0.5, 3, (Tag.OPAQUE,))],
        **hurt(Mark=10),
    ),
    "no sight through two walls": script(
        [DART.but("piercing-gaze"), MARK],
        refused("Me: cast bone dart at Mark"),
        terrain=[WALL, block("Second", 18, 22.5, 12, 0.5)],
    ),
}

SPHERE = [knows("destructive-sphere"), MARK.but(y=21)]
AMENDMENTS = {
    "every weapon, and a shield": critical(
        [knows("decay"), MARK.but(items=("dagger", "shield"))],
        ("Me: cast decay at Mark with dagger", 20),
        Mark={"effects": []},
    ),
    "a random attribute": critical(
        [knows("possess"), PAL],
        ("Me: cast possess on Pal", 20),
        then=lambda play: (
            [each.entry.kind for each in play.world.effects_on(play.piece("Pal"))].count("minor-demonic-attribute") == 1
        ),
    ),
    "a token goes further and is lifted": critical(
        [knows("telekinesis")],
        ("Me: cast telekinesis on Treasure 1 to 18,19.2", 20),
        tokens=[(18, 13.5)],
        then=lambda play: play.piece("Me").effect("carrying-treasure"),
    ),
    "a wall burns whoever touches it": script(
        [ME.but(spells=("wall",), items=("fiery-band",)), MARK],
        ("Me: cast wall at 18,21", 15),
        "Mark: move S 2",
        "Mark: move to 18,20.25",
        **hurt(Mark=2, Me=0),
    ),
    "a number": critical(SPHERE, ("Me: cast destructive sphere", 20, 10, 2), **hurt(Mark=7)),
    "nothing on a 19": critical(SPHERE, ("Me: cast destructive sphere", 19, 10, 2), **hurt(Mark=5)),
    "a fumble": critical(SPHERE, ("Me: cast destructive sphere", 1, 10, 2), **hurt(Mark=0, Me=5)),
    "other steps": critical([knows("mind-control"), MARK], ("Me: cast mind control at Mark", 20), Mark={"team": "p1"}),
    "the spell is lost": critical(
        [knows("mind-control"), MARK],
        ("Me: cast mind control at Mark", 1),
        **hurt(Me=2),
        then=equals(counter("Me", SPELL + "mind-control"), 0),
    ),
    "no resisting": critical(
        [knows("fools-gold"), MARK.but(carrying=True, stats={"will": 30})],
        ("Me: cast fools gold at Mark to 18,20", 20),
        Mark={"effects": ["hand-weapon"]},
    ),
    "what it leaves stays changed": critical(  # 10 + 2 + 2, and 1 more.
        [knows("strength"), PAL, FOE], ("Me: cast strength on Pal", 20), ("Pal: hit Foe", 10, 2), **hurt(Foe=5)
    ),
    "a wider area": critical([knows("grenade"), MARK], ("Me: cast grenade at 15,17", 20, 12, 2), **hurt(Mark=5)),
    "it lands elsewhere": critical(
        [knows("grenade"), MARK], ("Me: cast grenade at 18,17", 1, 12, 2), **hurt(Mark=0, Me=5)
    ),
    "a free action": critical(
        [knows("leap"), PAL],
        ("Me: cast leap on Pal to 21,30", 20),
        do("Pal: move E 6"),
        waits_for("Me"),
        Pal={"x": 27, "y": 30},
    ),
    "another creature": critical([knows("raise-zombie")], ("Me: cast raise zombie", 20), Ghoul={"team": "p1"}),
    "the opponent picks a place": critical(
        [knows("raise-zombie"), MARK.but(x=30)],
        lambda play: play.stand("choosing", "ask", seat="p2"),
        ("Me: cast raise zombie", 1),
        lambda play: play.answer("spot-0", seat="p2"),
        Zombie={"team": "wild", "x": 18, "y": 18},
    ),
    "a second target, and a step left out": critical(
        [ME.but(spells=("spell-eater",)), RIVAL.but(spells=("strength", "shield-spell")), MARK],
        ("Rival: cast strength on Mark", 15),
        ends_turn(5, 15),
        ("Rival: cast shield on Mark", 15),
        ("Me: cast spell eater at strength", 20),
        Mark={"effects": ["hand-weapon"]},
        Me={"lost": 0},
    ),
    "a critical before the game": critical([knows("raise-zombie")], before_the_game(20), Ghoul={"team": "p1"}),
    "two doses": critical([knows("brew-potion")], before_the_game(20), then=lambda play: len(play.state.brewed) == 2),
    "a fumble before the game": critical(
        [knows("brew-potion")], before_the_game(1), then=lambda play: play.piece("Me").counters["health"] == 27
    ),
    "an item lengthens a spell": script(
        [ME.but(spells=("transpose",), items=("long-wand",)), PAL.but(x=33)],
        ("Me: cast transpose on Me with Pal", 15),
        Me={"x": 33},
    ),
    "an item lets a spell be cast in combat, once": script(
        [ME.but(spells=("destructive-sphere",), items=("close-orb",)), MARK.but(y=23)],
        ("Me: cast destructive sphere", 15, 10, 2),
        ends_turn(15, 5),
        refused("Me: cast destructive sphere"),
        **hurt(Mark=5),
    ),
    "an item lets a spell be tried before the game": script(
        [ME.but(spells=("strength",), items=("scrying-mirror",))],
        before_the_game(15),
        then=lambda play: play.world.stat(play.piece("Me"), "fight") == 4,
    ),
}

WAND = ME.but(spells=("heal", "strength"), items=("healers-wand",))
ITEMS = {
    "a test's own die": script(
        [ME.but(items=("shrill-pipe",)), WOLF.but(x=18, y=18)], ("Me: use shrill pipe", 20), Wolf={"y": 23}
    ),
    "a test passed on another die": script(
        [ME.but(items=("shrill-pipe",)), WOLF.but(x=18, y=18)], ("Me: use shrill pipe", 19), Wolf={"y": 18}
    ),
    "shots are barred, and blows are not": script(
        [ARCHER.but("curled"), MARK],
        refused("Pal: shoot Mark"),
        script([PAL.but("curled"), FOE], ("Pal: hit Foe", 12, 5), **hurt(Foe=4)),
    ),
    "a potion survives its use": script(
        [PAL.but(items=("thrifty-vial", "potion-of-healing"), lost=5)],
        ("Pal: drink potion of healing", 19),
        **hurt(Pal=0),
        then=equals(counter("Pal", "pack:potion-of-healing"), 1),
    ),
    "sight from a friend, and a stronger scroll": script(  # 15 - 1 falls short of 15.
        [ME.but(items=("second-sight-charm", Item(id="scroll", spell="steal-health"))), PAL.but(y=18), MARK],
        ("Me: cast scroll of steal health at Mark", 15),
        terrain=[WALL],
        **hurt(Mark=3),
    ),
    "power for one spell, two points at a time": script(
        [WAND, PAL.but(lost=5)],
        ("Me: cast heal on Pal", 5),
        lambda play: play.answer("3"),
        **hurt(Pal=0, Me=1),
        then=equals(spent("Me", "healers-wand"), 2),
    ),
    "no power for another spell": script(
        [WAND, PAL],
        ("Me: cast strength on Pal", 8),
        lambda play: play.answer("2"),
        **hurt(Me=2),
        then=equals(spent("Me", "healers-wand"), 0),
    ),
    "some schools are barred": script(
        [ME.but(spells=("bone-dart", "heal"), items=("righteous-mail",), lost=5), MARK],
        refused("Me: cast bone dart at Mark"),
        ("Me: cast heal on Me", 15),
        **hurt(Me=0),
    ),
    "Health is spent on damage": script([PAL.but("blood-price"), FOE], ("Pal: hit Foe", 12, 5), **hurt(Foe=9, Pal=5)),
    "a brand is given up": script(  # 13 - 1 + 3 against 15.
        [knows("steal-health"), MARK.but("spent-mark")],
        ("Me: cast steal health at Mark", 15, 13),
        Mark={"lost": 0, "effects": ["hand-weapon"]},
    ),
    "an item that is asleep cannot be used": script(
        [PAL.but(items=("boots-of-speed", "amulet-of-use")), FOE.but("deadening")],
        refused("Pal: use amulet of use"),
        then=lambda play: play.world.stat(play.piece("Pal"), "move") == 6,
    ),
    "a soldier's own action hands over a potion": script(
        [PAL.but(profile="baggage-hand", x=19.5, items=("potion-of-healing",)), ME.but(lost=5)],
        "Pal: use baggage hand on Me",
        "Me: drink potion of healing",
        **hurt(Me=0),
        then=equals(counter("Pal", "pack:potion-of-healing"), 0),
    ),
    "a double": script(
        [ME.but("budding", spells=("heal",), stats={"fight": 5})],
        "Me: use budding",
        then=lambda play: (
            [(each.kind, each.stats["fight"], each.counters) for each in play.world.on_board("soldier")][-1]
            == ("soldier", 5, {"health": 1})
        ),
    ),
}

COUNT = Figure("Count", "old-count", 18, 14, None)
CREATURES = {
    "it darts a spellcaster before a nearer soldier, and retreats": script(
        [COUNT, ME, PAL.but(x=22, y=14)], ends_turn(8, 12, 2), **hurt(Me=7, Pal=0), Count={"x": 12}
    ),
    "it fails its Casting Roll": script([COUNT, ME], ends_turn(7), **hurt(Me=0), Count={"y": 8}),
    "it fights and does not cast when engaged": script(
        [COUNT.but(y=23), ME], ends_turn(12, 2), **hurt(Me=6), Count={"y": 23}
    ),
    "it shoots the weakest, and wanders": script(
        [Figure("Bow", "skirmisher", 18, 14, None), ME, PAL.but(x=24, lost=2)],
        ends_turn(15, 2),
        **hurt(Me=0, Pal=9),
        then=lambda play: play.piece("Bow").position.point != (18, 14),
    ),
    "it does something else than wander": script(
        [WOLF.but("magic-seeker", x=18, y=8), ME],
        ends_turn(),
        terrain=[block("Long", 18, 21, 36, 0.5, 9), block("Side", 30, 10, 0.5, 20, 9)],
        Wolf={"x": 18, "y": 16},
    ),
    "it prefers one figure to a nearer": script(
        [WOLF, PAL.but(x=13, y=10), ME.but("musky", x=10, y=15)],
        ends_turn(5, 5),
        then=lambda play: play.last(Fought).target.name == "Me",
    ),
    "it avoids a figure": script(
        [WOLF, PAL.but("stinking", x=13, y=10), ME.but(x=10, y=17)],
        ends_turn(5, 5),
        then=lambda play: play.last(Fought).target.name == "Me",
    ),
}

SCRIPTS = THIS_MOMENT | ACTIONS | AMENDMENTS | ITEMS | CREATURES


def test_the_pack_passes_the_checks():
    check_content(GAME, *pack())


@pytest.mark.parametrize("name", SCRIPTS)
def test_hook(name):
    SCRIPTS[name](Playtest(GAME, pack()[0]))


def test_a_rule_that_always_grants_another_turn_comes_to_an_end():
    again = [{"on": "activation-end", "do": ["activate-again"]}]
    content = pack()[0].plus([Entry(kind="trait", name="Tireless", book="Hooks", react=again)])
    play = duel(Playtest(GAME, content), PAL.but("tireless"))
    for _ in range(6):
        assert play.piece("Pal").id not in play.state.activated
        play.do("Pal: done")
    assert play.piece("Pal").id in play.state.activated


def test_what_is_handed_over_goes_home_once():
    giver = Member(name="Pal", profile="baggage-hand", items=[Item(id="potion-of-healing")])
    band = Warband(name="Band", school="witch", wizard=Member(name="Me", profile="wizard"), soldiers=[giver])
    play = duel(Playtest(GAME, pack()[0]), ME, PAL.but(profile="baggage-hand", x=19.5, items=("potion-of-healing",)))
    with play.arrange() as context:
        context.state.warbands["p1"] = band
        context.state.members = {play.piece(name).id: name for name in ("Me", "Pal")}
    play.do("Pal: use baggage hand on Me")
    home = Warband.model_validate(GAME.outcome(play.world, "turn-limit").rosters["p1"])
    assert (home.vault, home.soldiers[0].items) == ([Item(id="potion-of-healing")], [])


def test_whoever_knows_a_reaction_spell_bears_it():
    content = pack()[0]
    count = content["old-count"]
    knowing = count.changed(profile=count.profile | {"spells": {"turn-aside": 12, "heal": 8}})
    assert [each.definition for each in make_figure(content, knowing).effects] == ["turn-aside", "old-count"]


@pytest.mark.parametrize(
    ("steps", "written", "wanted"),
    [
        (
            {"poison": {"poison": "bearer"}},
            [{"attack": 1, "tags": ["poison"], "hit": "poison"}],
            [{"attack": 1, "tags": ["poison"], "hit": [{"poison": "bearer"}]}],
        ),
        (
            {"heal": {"heal": 9}},
            [{"roll": "d6", "rows": [{"on": 1, "do": {"heal": 1}}]}],
            [{"roll": "d6", "rows": [{"on": 1, "do": [{"heal": 9}]}]}],
        ),
        ({"heal": {"heal": 9}}, [{"later": [{"heal": 1}]}, "forfeit"], [{"later": [{"heal": 9}]}, "forfeit"]),
        ({"act-now": {"actions": 2}}, ["act-now"], [{"act-now": "it", "actions": 2}]),
        ({"gain-action": {"up_to": 3}}, ["gain-action"], [{"gain-action": {"exactly": 1}, "up_to": 3}]),
    ],
)
def test_amending_finds_steps_wherever_they_are_and_nothing_else(steps, written, wanted):
    entry = Entry(kind="spell", name="Odd", book="Hooks", react=[{"on": "invoked", "do": written}])
    changed = amended(GAME.vocabulary, entry, Amend(entries="odd", steps=steps), "invoked")
    assert list(changed.react[0].do.written) == wanted

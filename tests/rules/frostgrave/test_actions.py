"""Moving, fighting, shooting, treasure and creatures, one rule at a time."""

import pytest

from data.words import worded
from rules.core.model.refusals import NoSight, OutOfRange
from rules.core.offers.binding import bind
from rules.core.offers.intent import intend
from rules.core.state.events import Moved
from rules.frostgrave.events import Fought, Shot
from rules.frostgrave.game import GAME
from rules.frostgrave.refusals import Unable
from tests.support.frostgrave import (
    ARCHER,
    FOE,
    LOSES,
    MARK,
    ME,
    PAL,
    RIVAL,
    WALL,
    WINS,
    act,
    block,
    duel,
    ends_turn,
    hurt,
    pool,
    refused,
    rough,
    script,
)

BOWMAN = ME.but(profile="archer")
LEDGE = block("Ledge", 21, 21.5, 4, 4)
GAP = [block("Near", 18, 27, 2, 8), block("Far", 18, 20, 2, 2)]
"""Two walkways with 2" between them."""
WOLF = MARK.but(profile="wolf", seat=None)


def shot_at(bonus):
    return lambda play: play.last(Shot).against.bonus == bonus


RULES = {
    "a second move is halved": script([PAL], *["Pal: move N 20"] * 2, Pal={"y": 15, "done": True}),
    "rough ground costs double": script([PAL], "Pal: move N 20", terrain=[rough(18, 20)], Pal={"y": 21}),
    "climbing costs double": script(
        [PAL],
        "Pal: move toward 21,20 height 2",
        terrain=[LEDGE],
        Pal={"z": 2},
        then=lambda p: [leg.cost for leg in p.last(Moved).path.legs if leg.kind == "climb"] >= [4],
    ),
    "a run-up clears a gap": script(
        [ME.but(y=26, z=2)], "Me: move to 18,20.5 height 2", terrain=GAP, Me={"y": 20.5, "z": 2}
    ),
    "no run-up, no jump": script([ME.but(y=23.2, z=2)], refused("Me: move to 18,19.2 height 2"), terrain=GAP),
    "a long drop hurts": script(
        [PAL.but(z=5)], "Pal: jump to 21,21", terrain=[block("Tower", 21, 24, 2, 2, 5)], **hurt(Pal=7)
    ),
    "running ignores all penalties": script(
        [PAL.but(carrying=True)], "Pal: run N 20", terrain=[rough(18, 20)], Pal={"y": 21, "done": True}
    ),
    "a failed swim loses the activation": script(
        [PAL], ("Pal: move N 3", 3), terrain=[pool(21, 24)], Pal={"y": 24, "lost": 3, "done": True}
    ),
    "a soldier forces combat": script([PAL, FOE.but(x=22.5, y=21)], "Pal: move N 6", refused("Pal: move N 1", Unable)),
    "a wizard lets an enemy by": script([PAL, RIVAL.but(x=22.5, y=21)], "Pal: move N 6", Pal={"y": 18}),
    "a pushed enemy may walk away": script(
        [PAL, FOE], ("Pal: hit Foe winning push", 12, 5), "Pal: move S 2", Pal={"y": 26}
    ),
    "one action must be a move": script([BOWMAN, MARK], ("Me: hit Mark", 2, 9), refused("Me: hit Mark", Unable)),
    "a tie hurts both": script([PAL, FOE], ("Pal: hit Foe", 12, 12), **hurt(Pal=4, Foe=4)),
    "a natural 20 wins and adds 5": script(
        [PAL, FOE.but(stats={"fight": 9})], ("Pal: hit Foe", 20, 19), **hurt(Foe=17, Pal=0)
    ),
    "criticals can be off": script([PAL, FOE], ("Pal: hit Foe", 20, 5), options={"criticals": False}, **hurt(Foe=12)),
    "a bonus stops at 10": script([PAL.but(stats={"fight": 13}), FOE], WINS, **hurt(Foe=12)),
    "armour stops at 15": script([PAL.but(stats={"armour": 18}), FOE], ("Pal: hit Foe", 2, 15), **hurt(Pal=2)),
    "the wounded have -2 and one action": script([PAL.but(lost=26), FOE], WINS, Foe={"lost": 2}, Pal={"done": True}),
    "poison ends at full health": script(
        [PAL.but("poisoned", lost=3, items=("potion-of-healing",))], "Pal: use potion", Pal={"effects": ["hand-weapon"]}
    ),
    "a wall blocks a shot": script([BOWMAN, MARK], refused("Me: hit Mark", NoSight), terrain=[WALL]),
    "a bow reaches 24 inches": script([BOWMAN.but(y=34), MARK.but(y=8.9)], refused("Me: hit Mark", OutOfRange)),
    "height sees over a wall": script(
        [BOWMAN.but(z=4), MARK.but(y=12)],
        ("Me: hit Mark", 12, 2),
        terrain=[WALL, block("Tower", 18, 24, 2, 2, 4)],
        **hurt(Mark=4),
    ),
    "heavy cover is +4": script(
        [BOWMAN, MARK], "Me: hit Mark", terrain=[block("Low", 18, 17.75, 3, 0.5, 1)], then=shot_at(6)
    ),
    "things in the way are +1 each": script(
        [BOWMAN, MARK, PAL.but(x=18, y=22)],
        "Me: hit Mark",
        terrain=[block("Low", 18, 20, 3, 0.5, 0.8)],
        then=shot_at(4),
    ),
    "a hasty shot is +1": script([BOWMAN, MARK], "Me: move E 1", "Me: hit Mark", then=shot_at(3)),
    "reloading replaces the move": script(
        [ME.but(profile="crossbowman"), MARK], "Me: hit Mark", "Me: reload", Me={"statuses": [], "done": True}
    ),
    "no casting in combat": script([PAL.but(spells=("glow",)), FOE], refused("Pal: cast glow at Foe", Unable)),
    "treasure halves Move": script([PAL], "Pal: take", "Pal: move S 20", tokens=[(21, 23.1)], Pal={"y": 27}),
    "a bow encumbers a carrier": script(
        [ARCHER.but(carrying=True), FOE], LOSES, then=lambda p: p.last(Fought).roll.bonus == 0
    ),
    "an enemy guards a token": script([PAL, FOE.but(y=21.5)], refused("Pal: take", Unable), tokens=[(21, 23.1)]),
    "one token each": script([PAL.but(carrying=True)], refused("Pal: take", Unable), tokens=[(21, 23.1)]),
    "the fallen drop their treasure": script(
        [PAL.but(carrying=True, lost=27), FOE], LOSES, Treasure_9={"x": 21, "y": 24}
    ),
    "leaving secures a token": script(
        [PAL.but(carrying=True, y=33)], "Pal: move off nearest edge", Pal={"out": "left"}, Treasure_9={"out": "secured"}
    ),
    "a first pick-up may bring a creature": script(
        [PAL],
        ("Pal: take", 10, 19, 14),
        tokens=[(21, 23.1)],
        options={"encounters": True},
        Frost_Giant={"team": "wild"},
    ),
    "a creature charges and fights": script([ME, WOLF], ends_turn(15, 2), **hurt(Me=6)),
    "a creature picks on the weaker": script(
        [PAL, ME.but(x=21, y=22, lost=1), WOLF.but(x=21, y=23)], ends_turn(15, 2), **hurt(Pal=0, Me=7)
    ),
    "a creature shoots and stays put": script(
        [ME, WOLF.but(profile="skeleton-archer")], ends_turn(15, 2), Me={"lost": 5}, Mark={"y": 17}
    ),
    "a creature that sees nobody wanders once": script(
        [WOLF.but(x=18, y=18, stats={"move": 2})],
        ends_turn(),
        terrain=[block("A", 4, 32, 3, 3), block("B", 32, 4, 3, 3)],
        then=lambda p: [event.path.length for event in p.events if isinstance(event, Moved)] == [2],
    ),
    "a natural 1 turns a demon on its summoner": script(
        [ME.but(spells=("summon-demon",))],
        ("Me: cast summon demon", 1, 18),
        Major_Demon={"team": "wild"},
        Me={"lost": 2, "done": True},
    ),
    "a spellcaster empowers a Will Roll": script(
        [ME.but(spells=("petrify",)), RIVAL],
        ("Me: cast petrify at Rival", 10, 8),
        Rival={"lost": 2, "effects": ["hand-weapon"]},
    ),
    "a success may be empowered further": script(
        [ME.but(spells=("steal-health",), lost=5), MARK],
        ("Me: cast steal health at Mark reaching 18", 15, 18),
        **hurt(Me=5, Mark=3),
    ),
    "a caster lets a creature go": script(
        [ME.but(spells=("control-animal",)), WOLF],
        ("Me: cast control animal at Mark", 19, 2),
        "Me: move E 1",
        ends_turn(),
        "Me: cancel",
        Mark={"team": "wild"},
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule):
    RULES[rule]()


def test_a_shot_into_combat_may_find_a_friend():
    victims = set()
    for draws in range(6):
        play = duel(None, BOWMAN, PAL, FOE)
        play.referee.own_state.drawn = draws
        act(play, "Me: hit Foe")
        victims.add(play.last(Shot).target.name)
    assert victims == {"Pal", "Foe"}


def test_a_harmful_spell_is_suggested_only_for_enemies_but_is_legal_on_a_friend():
    play = duel(None, ME.but(spells=("glow",)), PAL, MARK)
    aimed = {intent.arguments["target"] for intent in play.legal() if intent.verb == "cast"}
    assert aimed == {play.piece("Mark").handle}
    act(play, "Me: cast glow at Pal", 19)
    assert play.piece("Pal").effect("glow")


def test_the_forecast_of_an_even_fight():
    play = duel(None, PAL, FOE)
    forecast = bind(GAME, play.world, "p1", intend("hit", play.piece("Pal"), target=play.piece("Foe"))).forecast()
    assert {worded(name): chance for name, chance in forecast.outcomes} == {
        "win": 190 / 400,
        "tie": 20 / 400,
        "lose": 190 / 400,
    }


def test_the_gm_overrides_cover_for_one_shot():
    play = duel(None, BOWMAN, MARK)
    with play.arrange() as context:
        context.piece(play.piece("Mark").id).counters["cover"] = 5
    act(play, "Me: hit Mark")
    assert (play.last(Shot).against.bonus, "cover" in play.piece("Mark").counters) == (2 + 5, False)

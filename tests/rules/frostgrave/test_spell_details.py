"""The small print of spells, potions and items, where the plain case is tested with the rest of its kind."""

import pytest

from rules.core.geometry.board import Tag
from rules.core.model.refusals import NoSight, OutOfRange
from rules.frostgrave.events import Fought
from rules.frostgrave.refusals import Unable
from tests.support.frostgrave import (
    FOE,
    MARK,
    ME,
    PAL,
    RIVAL,
    WALL,
    WINS,
    block,
    ends_turn,
    hurt,
    refused,
    script,
)


def knowing(*spells, who=ME):
    return who.but(spells=spells)


RUNE = ("Me: cast explosive rune at 18,20", 19)
RUNE_STANDS, RUNE_GONE = {"Explosive_Rune": {"out": None}}, {"Explosive_Rune": {"out": "gone"}}
JUMPER = knowing("teleport", "leap", who=RIVAL)
"""Four inches west of the rune."""
SCRIBE = knowing("explosive-rune", "raise-zombie")
BESIDE_WALL = MARK.but(y=20)
"""Just north of WALL."""

DETAILS = {
    "a teleport over a rune is safe": script(
        [SCRIBE, JUMPER], RUNE, ("Rival: cast teleport to 22,20", 19), **RUNE_STANDS
    ),
    "a leap over a rune is safe": script(
        [SCRIBE, JUMPER], RUNE, ("Rival: cast leap on Rival to 22,20", 19), **RUNE_STANDS
    ),
    "landing by a rune sets it off": script([SCRIBE, JUMPER], RUNE, ("Rival: cast teleport to 18,19", 19), **RUNE_GONE),
    "a rune spares those who started in the warband": script(
        [SCRIBE, PAL], RUNE, "Pal: move to 18.5,20.5", **RUNE_STANDS
    ),
    "a rune does not spare a figure summoned since": script(
        [SCRIBE], RUNE, ends_turn(), ("Me: cast raise zombie", 19), "Zombie: move N 4", **RUNE_GONE
    ),
    **{
        f"Time Store outlasts being {state}": script(
            [ME.but("time-store", state, lost=1)],
            "Me: move N 1",
            Me={"done": True},
            then=lambda p: p.piece("Me").effect("time-store"),
        )
        for state in ("poisoned", "slow")
    },
    "a stored action may be a second deed": script(
        [knowing("glow").but("time-store"), MARK],
        *[("Me: cast glow at Mark", 19)] * 2,
        "Me: done",
        Me={"effects": ["hand-weapon"]},
    ),
    # With Will +4 and -2 for being wounded, a 10 is 2 short of 14, and an 11 is 1 short.
    "a spellcaster empowers when Steal Health would kill": script(
        [knowing("steal-health"), RIVAL.but(lost=27)], ("Me: cast steal health at Rival", 14, 10), **hurt(Rival=29)
    ),
    "a spellcaster empowers when Planar Tear would kill": script(
        [knowing("planar-tear"), RIVAL.but(lost=28)], ("Me: cast planar tear at Rival", 14, 11), **hurt(Rival=29)
    ),
    "a soldier may not empower against Steal Health": script(
        [knowing("steal-health"), MARK.but(lost=27)], ("Me: cast steal health at Mark", 14, 16), Mark={"out": "down"}
    ),
    "a demon takes the real roll of Planar Tear, though it resists against 14": script(
        [knowing("planar-tear"), MARK.but(profile="imp", stats={"will": 0})],
        ("Me: cast planar tear at Mark", 12, 13),
        **hurt(Mark=12),
    ),
    **{
        f"{spell} needs sight of the spell": script(
            [knowing(spell), knowing("strength", who=RIVAL), MARK],
            ("Rival: cast strength on Mark", 19),
            refused(f"Me: cast {spell} at strength", NoSight),
            terrain=[WALL],
        )
        for spell in ("dispel", "spell-eater")
    },
    "Dispel reaches a magic wall by its face": script(
        [knowing("dispel"), knowing("wall", who=RIVAL)],
        ("Rival: cast wall at 18,20", 19),
        ("Me: cast dispel at wall", 19),
        then=lambda p: not p.state.board.terrain,
    ),
    "insects spare the undead nearby": script(
        [knowing("plague-of-insects"), PAL.but("undead"), FOE],
        ("Me: cast plague of insects at Foe", 19),
        WINS,
        then=lambda p: (p.last(Fought).roll.bonus, p.last(Fought).against.bonus) == (2, 0),
    ),
    "a ring takes the one action that is not a move": script(
        [knowing("glow").but(items=("ring-of-teleportation",)), MARK],
        "Me: use ring of teleportation to 14,24",
        refused("Me: cast glow at Mark", Unable),
    ),
    "a ring gives as much Health as is named": script(
        [knowing("glow").but(items=("ring-of-transference",)), PAL.but(lost=9), MARK],
        "Me: use ring of transference on Pal with 7",
        refused("Me: cast glow at Mark", Unable),
        **hurt(Me=7, Pal=2),
    ),
    "a ring does not wound its wearer unasked": script(
        [ME.but(items=("ring-of-transference",), lost=22), PAL.but(lost=9)],
        "Me: use ring of transference on Pal",
        **hurt(Me=25, Pal=6),
    ),
    "all of a fog lies within 24 inches": script(
        [knowing("fog").but(y=30)],
        refused("Me: cast fog at 18,5.5", OutOfRange),
        ("Me: cast fog at 18,6.5", 19),
        then=lambda p: p.state.board.terrain,
    ),
    "a Wizard Eye cannot look behind its wall": script(
        [knowing("wizard-eye", "glow"), MARK.but(x=8, y=20.5)],
        ("Me: cast wizard eye at Post", 19),
        ends_turn(),
        refused("Me: cast glow at Mark", NoSight),
        terrain=[block("Post", 18, 21, 0.5, 0.5), block("Screen", 15, 23.6, 0.5, 3)],
    ),
    "Suggestion does not lead through a wall": script(
        [knowing("suggestion").but(y=14), BESIDE_WALL],
        ("Me: cast suggestion at Mark to 18,22.5", 19, 2),
        terrain=[block("Wall", 18, 21, 12, 0.5, 4)],
        then=lambda p: p.piece("Mark").position.y < 20.3,
    ),
    "Telekinesis drops a token that goes out of sight": script(
        [knowing("telekinesis")],
        ("Me: cast telekinesis at T1 to 21,16", 19),
        tokens=[(15, 16)],
        terrain=[block("Pillar", 18, 18, 2, 1)],
        then=lambda p: 15 < p.piece("Treasure 1").position.x < 18,
    ),
    "a low wall stops a Push": script(
        [knowing("push"), MARK],
        ("Me: cast push at Mark", 19, 5, 5),
        terrain=[block("Low", 18, 14.25, 6, 0.5, 0.7, (Tag.DIFFICULT, Tag.COVER))],
        then=lambda p: 15 <= p.piece("Mark").position.y <= 15.1,
    ),
    # Along a 3-4-5 slope, 5" of push is 4" out and 3" up; with the 3" tower, that is a fall of 6".
    "a Push from below throws upward": script(
        [knowing("push"), MARK.but(y=20, z=3)],
        ("Me: cast push at Mark", 19, 5, 5),
        terrain=[block("Tower", 18, 19.5, 2, 2, 3)],
        **hurt(Mark=9),
    ),
    "Shatterstar takes both targets at once": script(
        [knowing("glow").but(items=("shatterstar-draught",)), MARK, RIVAL],
        "Me: use shatterstar draught",
        ("Me: cast glow at Mark again Rival", 19, 19),
        Me={"done": True},
        then=lambda p: p.piece("Mark").effect("glow") and p.piece("Rival").effect("glow"),
    ),
}


@pytest.mark.parametrize("detail", DETAILS)
def test_detail(detail):
    DETAILS[detail]()


def test_a_skeletal_hand_goes_when_its_victim_falls():
    figures = [ME.but(spells=("bones-of-the-earth",)), MARK.but(health=1)]
    steps = ("Me: cast bones of the earth at Mark", 19), ("Mark: hit Skeletal Hand", 1, 19)
    script(figures, *steps, Mark={"out": "down"}, then=lambda play: not play.world.on_board("creature"))()

"""Every automatic trait, demonic attribute, brand and trick of the supplements does what its book says."""

import pytest

from rules.core.state.events import Moved
from tests.support.frostgrave import (
    ARCHER,
    FOE,
    LOSES,
    MARK,
    ME,
    PAL,
    RIVAL,
    WINS,
    block,
    ends_turn,
    hurt,
    rough,
)
from tests.support.frostgrave_probes import (
    BOWMAN,
    CONTENT,
    GHOST,
    USE,
    Tested,
    automatic,
    bears,
    charges,
    dodges,
    enforce,
    lacks,
    lands_unhurt,
    moves,
    outnumbered,
    proof_against,
    resists,
    rolls,
    scene,
    shoots,
    strikes,
    suffers,
    unseen_from,
    withstands,
)

WILD = PAL.but(seat=None)
NEAR = FOE.but(y=20)
"""Three inches from PAL."""
DISARMED = scene([FOE], ("Pal: hit Foe", 5, 1), then=lacks("Foe", "hand-weapon"))
HOLDS_ON = scene([FOE.but(profile="archer", stats={"fight": 2})], ("Pal: hit Foe", 2, 5), Pal={"y": 24, "lost": 0})
"""An archer would push back whoever it beat."""
PETRIFIES = scene([NEAR], ("Foe: move N 2", 12), Foe={"y": 20, "done": True})
BARE = PAL.but(profile="wizard")
SEES_THE_UNSEEN = scene([NEAR.but("invisibility")], "Pal: move to Foe", Pal={"y": 21})
POISONS = scene([FOE], WINS, then=bears("Foe", "poisoned"))


def hunts(trait):
    """It passes over a nearer thug, to the south, for this one."""
    others = [MARK.but(trait, x=21, y=10), FOE.but(y=34)]
    return scene(others, ends_turn(), pal=WILD, then=lambda p: p.piece("Pal").position.y < 20)


def throws(loss):
    return shoots(loss, pal=PAL)


PROBES = {
    "blood-burning": strikes(6),
    "blood-chilling-touch": strikes(6),
    "blood-giant-blooded": rolls("fight", 4),
    "blood-hunters-will-vampire": scene(
        [MARK.but(profile="vampire")], lambda p: p.edit(Tested(stat="will"), 10), **hurt(Pal=9)
    ),
    "blood-hurl-rock": throws(6),
    "blood-magic-attacks-undead": strikes(4, "undead", *GHOST),
    "blood-magic-vulnerability": withstands(8),
    "blood-opponent-armour-reduction": strikes(
        4, "light-armour", then=lambda p: p.world.stat(p.piece("Foe"), "armour") == 9
    ),
    "blood-partial-immunity-to-normal-damage": suffers(3, foe=FOE.but(stats={"fight": 5})),
    "blood-shrouded-form": dodges(3),
    "blood-supporting-figure-maximum": outnumbered(6, helpers=2),
    "blood-thaumaturgic-vulnerability": scene(
        [RIVAL.but(spells=("blinding-light",))],
        ("Rival: cast blinding light at Pal", 14, 15),
        then=bears("Pal", "blinding-light"),
    ),
    "blood-two-headed": outnumbered(4),
    "fireheart-lava-splash": strikes(6),
    "fireheart-potential-weapon-destruction": suffers(4, dice=[6], then=lacks("Foe", "hand-weapon")),
    "fireheart-sharp-teeth": strikes(5),
    "fireheart-target-constructs": hunts("construct"),
    "pacts-decaying-touch": scene([FOE], "Foe: done", **hurt(Foe=1)),
    "pacts-time-decay": scene([NEAR], "Foe: move N 1", Foe={"done": True}),
    "pacts-fling-opponent": scene([FOE], WINS, Foe={"lost": 6, "y": 17}, Pal={"y": 18}),
    "pacts-grasping-tentacles": HOLDS_ON,
    "pacts-static-discharge": strikes(7, "heavy-armour"),
    "folio-fling-fire": shoots(5, pal=PAL, mark=MARK.but(x=21, y=19)),
    "folio-throw-rock": shoots(4, pal=PAL, mark=MARK.but(y=10)),
    "folio-immune-to-magic": suffers(4, foe=FOE.but(items=("gloves-of-strength",))),
    "red-antithetical-to-magic": proof_against("glow"),
    "pits-inspiring": scene(
        [ME.but(profile="pits-gnoll-chieftain", stats={"will": 0}), RIVAL.but(spells=("steal-health",))],
        ("Rival: cast steal health at Me", 14, 12),
        **hurt(Me=0),
    ),
    "pits-petrifying-gaze": PETRIFIES,
    "pits-bull-rush": charges(6),
    "pits-peaceful-until-hurt": scene(
        [FOE.but(y=16)],
        ends_turn(),
        pal=WILD,
        then=lambda p: p.last(Moved).piece.name == "Pal" and p.last(Moved).path.length > 5,
    ),
    "malcor-acid-attack": strikes(3, foe=FOE.but(stats={"armour": 13})),
    "malcor-shriek": scene([NEAR], ("Foe: move S 1.5", 12), Foe={"lost": 2, "done": True}),
    "dark-flammable": scene(
        [FOE.but(y=20), RIVAL.but(spells=("elemental-bolt",))],
        ("Rival: cast elemental bolt at Pal", 19, 10, 5),
        "Pal: move to Foe",
        LOSES,
        **hurt(Foe=2),
    ),
    "red-aura-of-pain": scene([NEAR], ("Foe: done", 12), **hurt(Foe=2)),
    "red-automatic-damage": scene([FOE], "Foe: done", **hurt(Foe=2)),
    "red-blood-marked": strikes(2, pal=BARE),
    "red-melt-weapon": DISARMED,
    "red-pain-blink": suffers(4, then=lambda p: round(p.last(Moved).path.length) == 6),
    "red-possible-self-combustion": scene(
        [], ends_turn(20), then=lambda p: p.piece("Pal").profile == "red-burning-man"
    ),
    "red-resistant-to-missile-weapons": scene([BOWMAN], ("Mark: hit Pal", 15, 5), **hurt(Pal=2)),
    "red-suicide-attack": scene([FOE], WINS, Pal={"out": "down"}),
    "magazine-flint-weapons": scene([FOE], ("Pal: hit Foe", 1, 5), then=lacks("Pal", "hand-weapon")),
    "magazine-glide": lands_unhurt(),
    "magazine-shock": scene([NEAR], ("Pal: move S 1", 11), **hurt(Foe=1)),
    "magazine-self-preservation": scene([NEAR], ends_turn(), pal=WILD.but(lost=23), Pal={"y": 33}),
    "magazine-extra-action": scene([], *["Pal: move N 1"] * 3, Pal={"y": 21}),
    "magazine-powerful-jaws": strikes(6),
    "thaw-immaterial": moves(6, terrain=[rough(18, 20)]),
    "thaw-drain-life-force": strikes(8),
    "thaw-icy-grasp": strikes(6),
    "thaw-wail": scene([NEAR], ("Pal: done", 4), **hurt(Foe=7)),
    "wild-antlers": strikes(3, pal=BARE),
    "wild-awkward-on-land": moves(3),
    "wild-damage-maximum-3": strikes(3),
    "wild-flee-from-death": scene(
        [PAL.but(name="Kin", x=10, y=10, health=1), FOE.but(x=10, y=9)], ("Kin: hit Foe", 5, 12), Pal={"out": "left"}
    ),
    "wild-hate-undead": strikes(5, "undead", *GHOST),
    "wild-keen-senses": shoots(
        4, mark=MARK.but(x=21, y=19), terrain=[block("Screen", 21, 21.5, 6, 0.3, tags=("opaque",))]
    ),
    "wild-latch-on": HOLDS_ON,
    "wild-limited-teleportation": scene([FOE.but(y=14, carrying=True)], "Pal: done", Pal={"y": 15}),
    "wild-nimble": moves(6, terrain=[rough(18, 20)]),
    "wild-potential-marsh-gas-cloud": scene([FOE], (*LOSES, 15, 8), pal=PAL.but(health=1), **hurt(Foe=5)),
    "wild-rock-hard-skin": DISARMED,
    "wild-shooting-attack": throws(2),
    "wild-surprise-attack": charges(8),
    "pacts-armoured-hide": suffers(3),
    "pacts-chameleonic": unseen_from(12),
    "pacts-demonic-strength": strikes(6),
    "pacts-extra-arms": strikes(5),
    "pacts-extra-legs": moves(7),
    "pacts-horns": charges(6),
    "pacts-levitation": moves(6, terrain=[rough(18, 20)]),
    "pacts-magic-attack": strikes(4, *GHOST),
    "pacts-magic-vulnerability": withstands(9),
    "pacts-numbing-touch": strikes(4, then=lambda p: p.world.stat(p.piece("Foe"), "fight") == 1),
    "pacts-poisonous": POISONS,
    "pacts-true-sight": SEES_THE_UNSEEN,
    "pacts-two-heads": outnumbered(4),
    "pacts-vampiric": scene([FOE], WINS, pal=PAL.but(lost=5), **hurt(Pal=3)),
    "pacts-vestigial-wings": lands_unhurt(),
    "pacts-elemental-absorption": withstands(2),
    "pacts-invulnerability": suffers(0),
    "pacts-maelstrom": dodges(2),
    "pacts-magic-sink": scene(
        [RIVAL.but(spells=("heal",), lost=5)], ("Rival: cast heal on Rival empower up to 0", 9), **hurt(Rival=5)
    ),
    "pacts-mind-lock": resists(2),
    "pacts-petrifying-stare": PETRIFIES,
    "pacts-regenerate": scene([], "Pal: done", pal=PAL.but(lost=5), **hurt(Pal=2)),
    "pacts-serendipitous": strikes(5),
    "pacts-swirling-darkness": dodges(4),
    "pacts-mark-of-the-blood": strikes(6),
    "pacts-mark-of-the-chain": resists(3),
    "pacts-mark-of-the-fang": strikes(5),
    "pacts-mark-of-endurance": suffers(4, "poison", then=lacks("Pal", "poisoned")),
    "pacts-mark-of-life": strikes(6, "undead"),
    "pacts-mark-of-sight": SEES_THE_UNSEEN,
    "pacts-mark-of-the-shield": suffers(3),
    "folio-furious-attack": strikes(7, first=[USE]),
    "folio-riposte": scene([FOE], ("Pal: hit Foe", 11, 12), **hurt(Foe=4, Pal=4)),
    "folio-coup-de-grace": strikes(6),
    "folio-steady-hand": shoots(7, first=[USE]),
    "folio-dead-eye": scene([MARK], ("Pal: hit Mark", 12, 12), pal=ARCHER, **hurt(Mark=5)),
    "folio-dodge": suffers(3),
    "folio-iron-heart": resists(2),
    "wild-prize-taker": scene(
        [FOE.but("horns", health=5)], WINS, then=lambda p: p.state.reports["p1"].scenario_experience == 5
    ),
    "folio-sprint": moves(8, first=[USE]),
}


@pytest.mark.parametrize("entry", PROBES)
def test_it_is_enforced(entry):
    enforce(entry, PROBES[entry])


def test_nothing_automatic_lacks_a_scenario():
    brands = {entry.id for entry in CONTENT.of_kind("mystic-brand")}
    kinds = ("trait", "minor-demonic-attribute", "major-demonic-attribute", "trick")
    assert automatic(*kinds) == set(PROBES) - brands


def test_a_devotional_brand_steadies_the_will():
    enforce("pacts-mark-of-the-shield", resists(1))

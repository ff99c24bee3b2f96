"""Every automatic item, potion and weapon of the supplements does what its book says."""

import pytest

from rules.frostgrave.rosters.warband import Item
from tests.support.frostgrave import (
    ARCHER,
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
    pool,
    refused,
    rough,
    script,
)
from tests.support.frostgrave_probes import (
    BOWMAN,
    CONTENT,
    GHOST,
    SHOOTS,
    USE,
    BeforeTheGame,
    automatic,
    bears,
    casts,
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

NEAR = FOE.but(y=20)
BARE = PAL.but(profile="wizard")
"""Fight +2 like a thug, but with no weapon of its own."""
HEALER = BARE.but(spells=("heal",), lost=9)
CROSSBOWMAN = PAL.but(profile="crossbowman")
GIANT = {"profile": "frost-giant", "stats": {"fight": 2, "armour": 10}}
SWIMS = moves(6, terrain=[pool(21, 24)])
USED = {"first": [USE]}
SCREE = [rough(18, 20)]


def like_a_thug(profile):
    return PAL.but(profile=profile, stats={"move": 6, "fight": 2, "shoot": 2, "armour": 10})


def uses(aim, *dice, others=(MARK,), **expected):
    return scene(others, (f"{USE} {aim}", *dice), **expected)


def empowers(points):
    return scene([], ("Pal: cast heal on Pal empower up to 9", 7 - points), pal=HEALER, **hurt(Pal=9 + 1 - 5))


def stuns(face):
    return shoots(4, dice=[face], then=bears("Mark", "stunned"), **USED)


def is_critical(*dice):
    return scene([FOE], ("Pal: hit Foe", 5, 20, *dice), Pal={"lost": 0, "effects": ["hand-weapon"]})


def helps_beforehand(spell, face, made):
    return scene(
        [], lambda p: p.edit(BeforeTheGame(), face), pal=BARE.but(spells=(spell,)), then=lambda p: p.piece(made)
    )


def holds_two(kind):
    """Each is cast on 2 less than its Casting Number, and resisted on a 2."""
    spell = f"control-{kind}"
    face = CONTENT[spell].profile["casting"] - 2
    return scene(
        [MARK.but(kind), NEAR.but(kind)],
        (f"Pal: cast {spell} at Mark empower up to 0", face, 2),
        ends_turn(),
        (f"Pal: cast {spell} at Foe empower up to 0", face, 2),
        pal=BARE.but(spells=(spell,)),
        Mark={"team": "p1"},
        Foe={"team": "p1"},
    )


def has_health(total, pal=PAL):
    return scene([], "Pal: use potion of healing", pal=pal.but(items=("potion-of-healing",)), **hurt(Pal=30 - total))


PROBES = {
    "blood-balancing-staff": rolls("move", 8),
    "blood-falconeye-mask": shoots(5),
    "blood-misticene-quiver": shoots(4, *GHOST),
    "blood-ring-of-foresight": scene([], USE, ends_turn(3, 10), pal=BARE, then=lambda p: p.state.order == ["p1", "p2"]),
    "blood-ring-of-recall": uses("", 16, Pal={"out": "left", "effects": ["hand-weapon"]}),
    "blood-spitfire-wand": uses("at Mark", 12, 5, pal=BARE, **hurt(Mark=3)),
    "blood-winged-bracelet": scene(
        [],
        ("Pal: cast summon demon", 12),
        "Imp: move N 6",
        pal=BARE.but(spells=("summon-demon",)),
        terrain=SCREE,
        Imp={"y": 19},
    ),
    "fireheart-apotropaic-charm": proof_against("curse"),
    "fireheart-bloodfeast-sword": scene(
        [FOE.but(health=5)], WINS, then=lambda p: p.world.stat(p.piece("Pal"), "will") == -2
    ),
    "fireheart-construct-key": casts("control-construct", 4, NEAR.but("construct"), aim="at Foe"),
    "fireheart-construct-patch-2": uses("on Me", others=[ME.but("construct", x=20, lost=9)], **hurt(Me=3)),
    "fireheart-endless-tea-flask": scene(
        [], USE, refused("Pal: use endless tea flask"), pal=PAL.but(lost=3), **hurt(Pal=2)
    ),
    "fireheart-heartsapper": suffers(1, "construct"),
    "fireheart-invisibility-cloak": scene([BOWMAN], USE, refused("Mark: hit Pal")),
    "fireheart-quiver-of-free-will": scene(
        [MARK.but(profile="wolf", seat=None), RIVAL.but(spells=("control-animal",))],
        ("Rival: cast control animal at Mark", 19, 2),
        SHOOTS,
        pal=ARCHER,
        Mark={"team": "wild"},
    ),
    "fireheart-scattershot-comb": uses("", 14, 5, Mark={"lost": 4}, Pal={"effects": ["hand-weapon"]}),
    "fireheart-sword-of-power-1": empowers(1),
    "fireheart-treasure-cloak": uses(
        "", pal=PAL.but(y=35.5, carrying=True), Treasure_9={"out": "secured"}, Pal={"placed": True}
    ),
    "pacts-arrow-of-demon-slaying": shoots(9, "demon", then=lacks("Pal", "pacts-arrow-of-demon-slaying"), **USED),
    "pacts-crossbow-of-force": scene([MARK.but(x=21)], SHOOTS, pal=CROSSBOWMAN, Mark={"y": 16}),
    "pacts-executioners-blade": scene([FOE], ("Pal: hit Foe", 20, 5), WINS, **hurt(Foe=17 + 4)),
    "pacts-giant-slayer-blade": strikes(6, "large"),
    "pacts-null-blade": scene(
        [FOE, RIVAL.but(spells=("strength",))], ("Rival: cast strength on Foe", 19), WINS, then=lacks("Foe", "strength")
    ),
    "pacts-piercing-stiletto": strikes(3, pal=BARE, foe=FOE.but(stats={"armour": 13})),
    "pacts-ring-of-focus": casts("heal", 1, aim="on Pal", Pal={"done": True}, **USED),
    "pacts-ring-of-restoration": scene([], "Pal: done", pal=HEALER, **hurt(Pal=7)),
    "pacts-robes-of-faith": suffers(1, pal=PAL.but(stats={"will": 3})),
    "pacts-silver-star-pendant": scene([], ("Pal: cast heal on Pal", 20), pal=HEALER, **hurt(Pal=2)),
    "pacts-smoke-bomb": scene([BOWMAN], USE, "Pal: move S 3", refused("Mark: hit Pal"), pal=PAL.but(x=18)),
    "pacts-soul-shield-pendant": suffers(
        2, pal=PAL.but(health=3), then=lambda p: p.state.reports["p1"].scenario_experience == -40
    ),
    "pacts-spell-shield": resists(3),
    "pacts-stunning-arrow": stuns(19),
    "pacts-trapmaster-gloves": rolls("move", 3, extra="disarming"),
    "pacts-vampiric-staff": casts("heal", 2, FOE.but(health=1), aim="on Pal", first=[WINS, ends_turn()]),
    "pacts-wraith-arrow": scene([MARK.but(x=21), NEAR], ("Pal: hit Mark", 12, 11), pal=ARCHER, **hurt(Mark=4), **USED),
    "bladed-staff": scene([FOE], WINS, ("Foe: hit Pal", 12, 5), **hurt(Foe=5, Pal=3)),
    "folio-mind-wrench": casts("control-construct", 1, MARK.but("construct"), aim="at Mark"),
    "folio-scroll-of-shape-starfire-elemental": uses("at 21,20", pal=BARE, Starfire_Elemental={"team": "p1"}),
    "archipelago-ring-of-will": resists(1),
    "archipelago-necklace-of-life": suffers(3, "undead"),
    "archipelago-armlet-of-strength": strikes(5),
    "archipelago-golden-snake": uses("", pal=PAL.but("poisoned"), Pal={"effects": ["hand-weapon"]}),
    "archipelago-boots-of-swimming": rolls("will", 3, extra="swimming"),
    "archipelago-ring-of-slow-fall": lands_unhurt(),
    "archipelago-cloak-of-shadows": unseen_from(18),
    "archipelago-idol-of-power-2": empowers(2),
    "archipelago-piscian-helmet": SWIMS,
    "archipelago-blood-doll": suffers(2, then=lacks("Pal", "archipelago-blood-doll")),
    "archipelago-gloves-of-climbing": scene(
        [],
        USE,
        "Pal: move toward 21,21.5 height 2",
        pal=PAL.but(y=26),
        terrain=[block("Ledge", 21, 20, 4, 4)],
        Pal={"z": 2},
    ),
    "archipelago-eyestone": scene([], ends_turn(9, 10), pal=BARE, then=lambda p: p.state.order == ["p1", "p2"]),
    "archipelago-gemstone-of-casting": casts("heal", 3, aim="on Pal", **USED),
    "archipelago-bag-of-holding": moves(4, pal=PAL.but(carrying=True)),
    "archipelago-hearthstone-amulet": uses("", pal=PAL.but(carrying=True), Pal={"out": "left"}, Treasure_9={"y": 24}),
    "archipelago-water-of-life": uses("", pal=PAL.but("poisoned", lost=5), Pal={"lost": 2, "effects": ["hand-weapon"]}),
    "archipelago-fury-leaves": strikes(5, **USED),
    "archipelago-smoke-glass": scene([BOWMAN.but(x=21)], USE + " at 21,20", refused("Mark: hit Pal")),
    "archipelago-quickbeam-root": moves(8, **USED),
    "archipelago-poison": strikes(4, then=bears("Foe", "poisoned"), **USED),
    "archipelago-fireheart-green": scene([], USE, ends_turn(), *["Pal: move N 1"] * 3, Pal={"y": 21, "lost": 2}),
    "archipelago-ironbark-powder": suffers(3, **USED),
    "archipelago-dremlocke-weed": resists(2, **USED),
    "archipelago-farlight-leaf": shoots(5, **USED),
    "archipelago-potion-of-free-fall": lands_unhurt(**USED),
    "archipelago-philtre-of-fairy-fire": casts("heal", 1, aim="on Pal", **USED),
    "pits-armour-of-elemental-absorption": withstands(4),
    "pits-bear-armour": suffers(2, pal=like_a_thug("bear")),
    "pits-bottle-of-time": scene([], USE, *["Pal: move N 1"] * 4, Pal={"y": 20, "done": True}),
    "pits-iron-collar": strikes(6, pal=like_a_thug("war-hound")),
    "pits-spectral-blade": strikes(4, foe=FOE.but(stats={"armour": 13})),
    "pits-staff-of-defence": suffers(2),
    "pits-thunderstrike-javelin": shoots(7, pal=like_a_thug("thaw-javelineer"), **USED),
    "pits-wand-of-mending": scene([ME.but(x=9, lost=5)], ("Pal: cast heal on Me", 8), pal=HEALER, **hurt(Me=0)),
    "malcor-arrow-magnet": dodges(4, **USED),
    "malcor-backpack-of-hefty-haulage": suffers(2, pal=like_a_thug("thaw-pack-mule")),
    "malcor-bearclaw-pendant": shoots(6, "animal", pal=like_a_thug("tracker")),
    "malcor-belt-of-blade-breaking": suffers(4, dice=[12], then=lacks("Foe", "hand-weapon")),
    "malcor-black-pipe": dodges(1, pal=BARE),
    "malcor-bladed-staff-of-fire": strikes(7, pal=like_a_thug("pacts-monk")),
    "malcor-bloodstone-amulet": has_health(31),
    "malcor-bracers-of-true-flight": moves(7, pal=like_a_thug("thaw-javelineer")),
    "malcor-construct-crossbow": uses("at Mark", 12, 5, pal=PAL.but("construct"), **hurt(Mark=4)),
    "malcor-firehelm": has_health(31, pal=PAL.but("heavy-armour")),
    "malcor-gloves-of-the-paladin": strikes(4, *GHOST),
    "malcor-karmic-belt": moves(7, pal=like_a_thug("pacts-mystic-warrior")),
    "malcor-leash-arrow": scene([MARK.but(x=21, y=10)], (*SHOOTS, 15), pal=ARCHER, Mark={"y": 18}, **USED),
    "malcor-lycanthrope-serum": moves(7, **USED),
    "malcor-mind-lock-ring": proof_against("mind-control"),
    "malcor-miracle-stone": is_critical(),
    "malcor-ring-of-fog-form": moves(6, terrain=[WALL], **USED),
    "malcor-sickle-of-the-crowmaster": strikes(5, pal=like_a_thug("thaw-crow-master")),
    "dark-barbarians-blade": strikes(8),
    "dark-circlet-of-the-serpent": suffers(4, "poison", dice=[15], then=lacks("Pal", "poisoned")),
    "dark-dancing-blade": outnumbered(5),
    "dark-glitter-gloves": uses("at Foe", others=[NEAR], then=bears("Foe", "glow")),
    "dark-ground-manaworm-teeth": scene(
        [RIVAL.but(spells=("glow",))], ("Rival: cast glow at Pal", 19), USE, Pal={"effects": ["hand-weapon"]}
    ),
    "dark-nimblewalk-boots": rolls("move", 4),
    "dark-reavers-sword": strikes(6),
    "dark-tycos-magic-block": scene([BOWMAN.but(x=21)], USE + " at 21,23", refused("Mark: hit Pal")),
    "dark-vampiric-crossbow": shoots(7, *GHOST, pal=CROSSBOWMAN, Pal={"lost": 2}, **USED),
    "dark-whitestar-diamond": rolls("will", 18, then=lacks("Pal", "dark-whitestar-diamond")),
    "red-armring-of-strength": rolls("fight", 5),
    "red-blood-beetle": suffers(4, "poison", then=lacks("Pal", "poisoned")),
    "red-bottle-imp": uses("", Imp={"team": "wild"}),
    "red-bracelet-of-vigour": strikes(4, pal=PAL.but(lost=27)),
    "red-bronze-star-of-the-apprentice": scene(
        [MARK],
        ("Pal: cast strike dead at Mark empower up to 0", 2),
        pal=BARE.but(spells=("strike-dead",)),
        **hurt(Pal=1 + 1),
    ),
    "red-burning-icon": scene(
        [MARK.but("demon")], ("Pal: cast banish", 14, 16), pal=BARE.but(spells=("banish",)), Mark={"out": "down"}
    ),
    "red-cloak-of-tattered-shadows": dodges(2),
    "red-dazzling-cape": scene([FOE], USE, "Pal: move S 3", Pal={"y": 27}),
    "red-gutter-flail": scene([NEAR], ("Pal: move to Foe", 12, 5), **hurt(Foe=6)),
    "red-ice-crystal-pin": withstands(6),
    "red-icon-of-the-sun": suffers(4, "energy-drain"),
    "red-lightning-brooch": withstands(5),
    "red-mask-of-many-faces": outnumbered(5),
    "red-mind-lock-collar": proof_against("suggestion", pal=PAL.but("animal")),
    "red-mindguard-shield": resists(4),
    "red-surefoot-boots": rolls("move", 5),
    "magazine-amulet-of-repelling": uses("at Foe", 18, others=[FOE], Foe={"y": 22}),
    "magazine-arrow-of-force": scene([MARK.but(x=21)], SHOOTS, pal=ARCHER, Mark={"y": 7}, **USED),
    "magazine-arrow-of-undead-slaying": shoots(30, "undead", **USED),
    "magazine-crystal-pendant": shoots(4, "invisibility"),
    "magazine-deafening-crossbow": shoots(6 + 2, pal=CROSSBOWMAN, mark=MARK.but(y=20), dice=[13]),
    "magazine-earthquake-staff": uses("", 10, 5, others=[NEAR], then=bears("Foe", "prone"), **hurt(Foe=3)),
    "magazine-giantsbane-weapon": strikes(7, foe=FOE.but(**GIANT)),
    "magazine-giantslayer-weapon": strikes(12, foe=FOE.but(**GIANT)),
    "magazine-iron-cauldron": scene(
        [],
        lambda p: p.edit(BeforeTheGame(), 9),
        pal=BARE.but(spells=("magazine-fire-spice",)),
        then=bears("Pal", "magazine-fire-spice"),
    ),
    "magazine-life-ward": proof_against("strike-dead"),
    "magazine-quiver-of-giant-hunter-arrows": shoots(7, mark=MARK.but(**GIANT)),
    "magazine-talisman-of-will": resists(1),
    "magazine-webcaster-arrow": stuns(15),
    "magazine-pistol": shoots(1, pal=PAL, mark=MARK.but(stats={"armour": 12})),
    "magazine-musket": shoots(2, pal=PAL, mark=MARK.but(stats={"armour": 13})),
    "magazine-blunderbuss": scene([MARK, FOE.but(x=16.5, y=17)], (*SHOOTS, 14, 5), **hurt(Mark=3, Foe=5)),
    "magazine-silver-bullets": shoots(3, *GHOST, pal=PAL.but(items=("magazine-musket",))),
    "magazine-superior-craftsmanship": scene(
        [MARK], ("Pal: hit Mark", 1, 5, 6), pal=PAL.but(items=("magazine-musket",)), Pal={"statuses": ["unloaded"]}
    ),
    "thaw-javelin": shoots(2, pal=PAL),
    "thaw-club-of-battering": scene([FOE], WINS, pal=BARE, Foe={"lost": 7, "y": 20}),
    "thaw-fire-heart-gemstone": suffers(1),
    "thaw-horn-of-hellfire": uses("at Mark", 10, 5, **hurt(Mark=5)),
    "thaw-quiver-of-the-soul-seeker": shoots(4, *GHOST),
    "thaw-ring-of-life": strikes(5, "undead", *GHOST),
    "thaw-scarf-of-obscurance": dodges(1),
    "thaw-sword-of-undead-slaying": strikes(7, "undead"),
    "thaw-unbreakable-orb": scene([FOE], USE, refused("Foe: hit Pal"), Pal={"done": True}),
    "thaw-vampire-blade": scene([FOE], WINS, pal=PAL.but(lost=5), **hurt(Pal=3)),
    "thaw-wraithbottle": uses("at 21,15", Wraith={"team": "wild", "y": 15}),
    "wild-gleaming-trident": strikes(6, "animal"),
    "wild-golden-wings": moves(6, terrain=[WALL], **USED),
    "wild-heartseeker-bow": shoots(5, "animal"),
    "wild-heartshield-amulet": is_critical(11),
    "wild-horn-quiver": shoots(4, then=bears("Mark", "poisoned")),
    "wild-locket-of-broken-promises": rolls("will", 18),
    "wild-mystically-honed-armour": resists(4),
    "wild-parrying-dagger": suffers(3),
    "wild-polished-shield": dodges(2),
    "wild-ring-of-stoneskin": suffers(3),
    "wild-sealskin-armour": SWIMS,
    "wild-snake-staff": strikes(4, pal=BARE, then=bears("Foe", "poisoned")),
    "wild-toughened-armour-robes": suffers(3),
    "wild-true-sight-arrow": shoots(7, "invisibility", **USED),
    "wild-beartooth-talisman": holds_two("animal"),
    "wild-demonic-talisman": holds_two("demon"),
    "wild-talisman-of-undead": holds_two("undead"),
    "folio-truestroke-chisel": helps_beforehand("animate-construct", 10 + 3 - 1, "Medium Construct"),
    "pits-flute-of-fleeting-images": helps_beforehand("illusionary-soldier", 12 - 1, "Barbarian"),
    "pits-seeing-stone": scene(
        [], ends_turn(8, 10), pal=BARE.but("awareness"), then=lambda p: p.state.order == ["p1", "p2"]
    ),
    "red-feather-blade": strikes(6, *GHOST, pal=BARE),
    "red-talisman-of-speed": scene([], USE, "Pal: run N 20", Pal={"y": 18}),
    "malcor-sandalwood-brace": moves(6, pal=PAL.but("smashed-leg")),
    "malcor-eye-of-malcor": dodges(0, pal=PAL.but("lost-eye")),
    "malcor-construct-varnish": withstands(5, pal=PAL.but("construct")),
    "pacts-amulet-of-the-stone-heart": scene([], refused("Pal: cast heal on Pal"), pal=HEALER),
    "thaw-magic-spectacles": shoots(4, "invisibility"),
    "conclave-the-armour-of-redwar": dodges(1),
    "conclave-the-betrayers-blade": strikes(6, pal=BARE),
    "conclave-the-boon-of-sargosh": lambda entry: script(
        [HEALER.but(items=(Item(id=entry, spell="heal"),))], ("Pal: cast heal on Pal empower up to 0", 7), **hurt(Pal=4)
    ),
}


@pytest.mark.parametrize("entry", PROBES)
def test_it_is_enforced(entry):
    enforce(entry, PROBES[entry])


def test_nothing_automatic_lacks_a_scenario():
    assert automatic("item", "potion", "gear") == set(PROBES)

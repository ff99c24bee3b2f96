"""Every injury, base, resource, and spell or potion that works after a game, switched on and off."""

import pytest

from data.loader import load_content
from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.model.refusals import Refusal
from rules.frostgrave.events import InitiativeRolled
from rules.frostgrave.game import GAME
from rules.frostgrave.magic.casting import casting_bonus
from rules.frostgrave.moments import Invoked, Situation
from rules.frostgrave.rosters.warband import Warband
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.enforcement import assert_enforced
from tests.support.frostgrave import FOE, PAL, script
from tests.support.playtest import Playtest
from tests.support.postgame import band, has, just_enough, member, sit, sitting, stripped, things, to_battle, veterans

CONTENT = load_content("frostgrave")
EIGHT = [member(f"Thug {number}") for number in range(8)]
STAFFED = member("Wiz", "wizard", "staff-of-power-1")


def with_a(resource, *spells, **fields):
    return veterans(*spells, base="crypt", resources=[resource], **fields)


IN_SITTINGS = {
    "absorb-knowledge": just_enough(
        veterans("absorb-knowledge", report={}), "cast absorb knowledge", 12, lambda w: w.experience == 80
    ),
    "write-scroll": just_enough(
        veterans("write-scroll", report={}), "cast write scroll for push", 12, has("scroll:push")
    ),
    "embed-enchantment": just_enough(
        veterans("embed-enchantment", report={"enchanted": [("Tom", "hand-weapon")]}),
        "cast embed enchantment",
        16,
        has("magic-hand-weapon-1-fight"),
    ),
    "miraculous-cure": sitting(
        veterans("miraculous-cure", school="thaumaturge", report={"down": ["Tom"]}),
        [4],
        ("cast miraculous cure for reviving Tom", 20),
        then=lambda w: [each.name for each in w.soldiers] == ["Dick", "Tom"],
    ),
    "construct-oil": sitting(
        veterans(report={}, vault=things("construct-oil"), soldiers=[member("Cog", "small-construct")]),
        [],
        "use construct oil",
        then=lambda w: (w.soldiers[0].effects, w.vault) == (["construct-oil"], []),
    ),
    "potion-of-preservation": sitting(
        veterans(report={"down": ["Tom"]}, vault=things("potion-of-preservation")),
        [1],
        "use potion of preservation",
        then=lambda w: [(each.name, each.preserved) for each in w.fallen] == [("Tom", 5)],
    ),
    "elixir-of-life": sitting(
        veterans(report={"down": ["Wiz"]}, vault=things("elixir-of-life")),
        [1],
        "use elixir of life",
        then=lambda w: (len(w.living), w.experience) == (4, 40),
    ),
    "inn": sitting(veterans(base="inn", soldiers=EIGHT), [], "hire thief", then=lambda w: len(w.soldiers) == 9),
    "temple": sitting(veterans(base="temple", report={}), [16], then=has("potion-of-healing")),
    "treasury": sitting(veterans(base="treasury", report={}), [17], then=lambda w: w.gold == 617),
    "brewery": sitting(veterans(base="brewery", report={}), [], then=lambda w: w.gold == 520),
    "library": sitting(veterans(base="library", report={}), [19, 2, 1], then=has("grimoire:curse")),
    "laboratory": sitting(
        veterans(base="laboratory", report={"scenario_experience": 900}), [], then=lambda w: w.experience == 320
    ),
    "kennel": sitting(with_a("kennel", soldiers=EIGHT), [], "hire war hound", then=lambda w: len(w.soldiers) == 9),
    "carrier-pigeons": sitting(with_a("carrier-pigeons"), [], "hire archer", then=lambda w: w.gold == 435),
    "sarcophagus-of-healing": sitting(
        with_a("sarcophagus-of-healing", report={"down": ["Wiz"]}), [5], then=lambda w: not w.wizard.absent
    ),
    "other-alchemical-cupboard": just_enough(
        with_a("other-alchemical-cupboard", "brew-potion", school="witch", gold=3000, report={}),
        "cast brew potion for elixir of life",
        16,
        lambda w: (w.gold, w.vault) == (20, things("elixir-of-life")),
    ),
    "other-enchanted-clock": sitting(
        with_a("other-enchanted-clock", report={"casts": [("slow", 10)]}), [], then=lambda w: w.experience == 60
    ),
    "other-talking-head": sitting(with_a("other-talking-head", report={}), [], then=lambda w: w.experience == 50),
    "other-lectern": just_enough(
        with_a("other-lectern", "absorb-knowledge", report={}),
        "cast absorb knowledge",
        11,
        lambda w: w.experience == 80,
    ),
    "scriptorium": just_enough(
        with_a("scriptorium", "write-scroll", report={}), "cast write scroll for push", 11, has("scroll:push")
    ),
    "other-protected-bookcase": sitting(
        with_a("other-protected-bookcase", vault=things("grimoire:push")), [], "sell", then=lambda w: w.gold == 710
    ),
    "other-protected-scrollcase": sitting(
        with_a("other-protected-scrollcase", vault=things("scroll:push")), [], "sell", then=lambda w: w.gold == 540
    ),
    "other-recovery-room": sitting(
        with_a("other-recovery-room", soldiers=[member("Doc", "apothecary"), member("Ill", absent=True), *EIGHT[:6]]),
        [],
        "hire thief",
        then=lambda w: len(w.soldiers) == 9,
    ),
    "other-haven-box": sitting(
        with_a("other-haven-box", wizard=STAFFED, report={"down": ["Wiz"]}), [7], then=has("staff-of-power-1")
    ),
}

CASTING = {
    "temple": ("miraculous-cure", 3),
    "crypt": ("animate-skull", 2),
    "tower": ("awareness", 2),
    "giant-cauldron": ("brew-potion", 1),
    "enchanters-workshop": ("animate-construct", 1),
    "crystal-ball": ("reveal-secret", 1),
    "other-shrine": ("miraculous-cure", 1),
    **{
        resource: (next(each.id for each in CONTENT.of_kind("spell") if each.name == name), 1)
        for resource, name in (
            ("other-homunculus-jar", "Homunculus"),
            ("other-sacrificial-altar", "Revenant"),
            ("magazine-breeding-cages", "Animal Manipulation"),
        )
    },
}
INJURIES = {
    "lost-toes": ("move", -1, -2),
    "smashed-leg": ("move", -2, -4),
    "crushed-arm": ("fight", -1, -2),
    "lost-fingers": ("shoot", -1, -2),
    "never-quite-as-strong": ("health", -1, -2),
    "psychological-scars": ("will", -1, -2),
    "niggling-injury": ("health", -3, -4),
    "smashed-jaw": ("escorts", -1, -2),
    "lost-eye": ("defence", -1, -2),
}
ON_THEIR_OWN = ("celestial-telescope", "summoning-circle", "arcane-candle", "summoning-candle")


def test_every_automatic_entry_has_a_scenario():
    mine = [
        entry
        for entry in CONTENT.entries
        if entry.kind in ("injury", "base", "base-resource")
        or ([each.on for each in entry.react] == ["aftercare"] and entry.book == "Core Rules")
    ]
    assert {entry.id for entry in mine if entry.level == "auto"} == {*IN_SITTINGS, *CASTING, *INJURIES, *ON_THEIR_OWN}


@pytest.mark.parametrize("entry", IN_SITTINGS)
def test_it_changes_a_sitting(entry):
    assert_enforced(WORKSHOP, entry, IN_SITTINGS[entry], stripped)


@pytest.fixture(scope="module")
def everything():
    """One battle each for the three bases, the first with every resource that helps a spell."""
    bases = [each for each in CASTING if CONTENT[each].kind == "base"]
    resources = [each for each in CASTING if each not in bases]
    return [to_battle(veterans(base=base, resources=resources), table=24) for base in bases]


@pytest.mark.parametrize("entry", CASTING)
def test_it_helps_both_casters_with_its_own_spells_only(entry, everything):
    spell, bonus = CASTING[entry]
    play = next(play for play in everything if play.piece("Wiz").effect(entry))

    def helped(name, spell):
        modifiers = casting_bonus(play.world, Invoked(piece=play.piece(name), entry=spell)).modifiers
        return sum(each.amount for each in modifiers if each.name == CONTENT[entry].name)

    assert (helped("Wiz", spell), helped("App", spell), helped("Wiz", "push")) == (bonus, bonus, 0)


@pytest.fixture(scope="module")
def hospital():
    ward = [member(f"{each} {times}", effects=[each] * times) for each in INJURIES for times in (1, 2)]
    warbands = [veterans(soldiers=ward[start::3]) for start in range(3)]
    return Playtest(GAME).begin(rosters=warbands)


@pytest.mark.parametrize("injury", INJURIES)
def test_an_injury_is_worse_the_second_time(injury, hospital):
    value, *expected = INJURIES[injury]
    pieces = [hospital.piece(f"{injury} {times}") for times in (1, 2)]
    # A wizard leads three soldiers, which is a rule and not a stat.
    bases = [piece.stats.get(value, 3 if value == "escorts" else 0) for piece in pieces]
    worked_out = [hospital.world.tally(value, Situation(piece=p), base) for p, base in zip(pieces, bases, strict=True)]
    assert [tally.total - base for tally, base in zip(worked_out, bases, strict=True)] == expected


def test_lost_toes_do_not_shorten_a_move_and_a_weak_figure_starts_low(hospital):
    assert hospital.world.stat(hospital.piece("lost-toes 2"), "move") == 6
    assert hospital.piece("niggling-injury 1").counters["health"] == 7


def test_who_marches_and_with_what():
    soldiers = [member("Ill", absent=True), member("Cog", "small-construct", effects=["construct-oil"]), *EIGHT]
    wizard = member("Wiz", "wizard", "staff", effects=["niggling-injury"], salved=True)
    play = to_battle(veterans(base="brewery", wizard=wizard, soldiers=soldiers), table=24)
    names = set(play.state.members.values())
    assert not names & {"Ill", "Thug 7"}
    assert play.piece("Wiz").counters["health"] == 14
    assert play.world.stat(play.piece("Cog"), "move") == play.piece("Cog").stats["move"] + 1
    assert (play.world.stat(play.piece("Thug 0"), "will"), play.world.stat(play.piece("Wiz"), "will")) == (0, 4)
    play.run(Conclude(ending=CALLED))
    after = Warband.model_validate(play.state.outcome.rosters["p1"])
    assert not any(each.absent or each.salved for each in after.members)


def test_the_telescope_helps_one_initiative_roll():
    play = to_battle(with_a("celestial-telescope"), table=24, encounters=False)
    while play.state.round < 3:
        play.do("done", seat=play.referee.waiting_on()[0])
    rolled = [dict(event.rolls)["p1"].bonus for event in play.events if isinstance(event, InitiativeRolled)]
    assert rolled == [0, 5, 0]


@pytest.mark.parametrize(
    ("candles", "faces", "demons"),
    [([], (12, 10), 1), ([], (11,), 0), ([], (12, 9), 0), (["summoning-candle", "arcane-candle"], (11, 9), 1)],
)
def test_a_summoning_circle_needs_both_spells(candles, faces, demons):
    warband = veterans("summon-demon", "control-demon", school="summoner", base="inn")
    warband.resources = ["summoning-circle", *candles]
    play = Playtest(GAME).begin(rosters=[warband], scenario="reliquary", faces=faces)
    assert sum(piece.profile == "imp" and piece.controller == "p1" for piece in play.world.in_play()) == demons


def test_a_captain_is_credited_with_a_kill():
    captain = PAL.but(profile="captain", items=("hand-weapon",))
    script(
        [captain, FOE.but(health=1)], ("Pal: hit Foe", 15, 2), then=lambda p: p.state.reports["p1"].captains_feats == 10
    )()


def test_a_cure_is_the_wizards_alone_and_a_scroll_cannot_raise_the_dead():
    warband = veterans("miraculous-cure", report={"down": ["Tom", "Dick"]}, vault=things("scroll:miraculous-cure"))
    play = sit(warband, 1, 5)
    play.do("cast miraculous cure for healing Dick", 1)
    for order in ("cast miraculous cure for healing Dick", "use miraculous-cure for revive Tom"):
        with pytest.raises(Refusal):
            play.do(order)
    play.do("use miraculous-cure for healing Dick")
    assert [(each.name, each.absent) for each in band(play).soldiers] == [("Dick", False)]

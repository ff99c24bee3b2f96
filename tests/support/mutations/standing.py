"""A scenario for each thing that a mutation can do all the time. Each takes the rulebook's numbers."""

from contextlib import suppress

from rules.core.model.refusals import Refusal
from rules.frostgrave.events import Fought, InitiativeRolled, Shot, SpellRolled
from rules.frostgrave.mutations.edits import Unmutate
from rules.frostgrave.refusals import UnfitTarget
from tests.support.frostgrave import WALL, Figure, act, block, ends_turn, pool, refused, rough, script
from tests.support.mutations.stage import (
    ARCHER,
    BOLT,
    FALL,
    FOE,
    GRENADE,
    ID,
    ME,
    NAME,
    PAL,
    PLAIN,
    RIVAL,
    SHOT,
    STRIKE,
    STRUCK,
    TOWER,
    arranged,
    away,
    bears,
    both,
    casts,
    deals,
    dodges,
    edge,
    fights,
    grow,
    is_fought,
    lacks,
    named,
    resists,
    stat_rolled,
    takes,
    walks,
)

WIZARD = ME.but(profile="wizard")
KNIGHT = ME.but(profile="knight")
"""Move 5 and Armour 13, with heavy armour and a shield."""
HIGH = ME.but(z=7)
HIDDEN = ARCHER.but("invisibility")
BOWMAN = ME.but(profile="archer")
SECOND, THIRD = FOE.but(name="Second", x=17, y=24), FOE.but(name="Third", x=19, y=24)
HELPER = PAL.but(x=18, y=22)
WITH_FLAG = {"undead": "zombie", "demon": "imp", "construct": "small-construct", "animal": "wolf", "large": "bear"}
A_SPELL_OF = {
    "chronomancer": "petrify",
    "elementalist": "elemental-bolt",
    "illusionist": "glow",
    "necromancer": "steal-health",
    "soothsayer": "mind-control",
    "summoner": "plague-of-insects",
    "thaumaturge": "blinding-light",
    "witch": "curse",
}


def healthy(health):
    return script([PLAIN.but(health=29)], grow(), then=lambda play: play.piece("Me").counters["health"] == health)


def falls(damage):
    return script([HIGH, away(9, RIVAL)], FALL, terrain=[TOWER], Me={"lost": damage})


def move_roll(bonus):
    """Against Crumble's 22, with a Move that leaves the result in doubt and the bonus under its cap."""
    move = min(6, 10 - bonus) if bonus > 0 else 6
    figures = [ME.but(z=7, stats={"move": move}), away(9, RIVAL)]
    return stat_rolled(bonus, FALL[0], 15, figures=figures, needed=22, stat=move, terrain=[TOWER])


def swims(face, lost):
    return script([ME], ("Me: done", *face), terrain=[pool(18, 24)], Me={"lost": lost})


def shoots(bonus):
    order = ("Me: hit Foe", 15, 2)
    return script([BOWMAN, away(5)], order, then=lambda play: play.last(Shot).roll.bonus == 2 + bonus)


def sees_no_further(inches, looker, seen):
    order = f"{looker.name}: hit {seen.name}"
    far = [each if each.name == "Me" else away(inches + 0.5, each) for each in (looker, seen)]
    near = [each if each.name == "Me" else away(inches - 0.5, each) for each in (looker, seen)]
    return both(script(near, (order, 2, 10)), script(far, refused(order)))


def has_actions(count, me=ME):
    steps = ["Me: move N 0.5"] * count
    return script([me], *steps, refused("Me: move N 0.5"))


def armed(damage):
    return script([ME, FOE], (f"Me: hit Foe with {NAME}", 17, 5), Foe={"lost": 9 + damage})


def cannot_wield(*gear):
    def one(weapon):
        foe = away(5) if "bow" in weapon else FOE
        return script([ME.but(items=(weapon, "quiver")), foe], refused(f"Me: hit Foe with {weapon}"))

    return both(*map(one, gear))


def immune(*spells):
    tempting = ME.but("undead", "demon", "construct", "animal") if any("control-" in each for each in spells) else ME
    casters = [(spell, away(0.4 if spell == "invisibility" else 5, RIVAL, spells=(spell,))) for spell in spells]
    return both(*(script([tempting, by], refused_target(f"Rival: cast {spell} at Me")) for spell, by in casters))


def refused_target(order):
    return refused(order, UnfitTarget)


def pushes(winner, faces, y):
    loser = "Me" if winner == "Foe" else "Foe"
    stand = lambda play: play.stand("winning", "push", play.piece(winner).controller)  # noqa: E731
    return script([ME, FOE], stand, (f"{winner}: hit {loser}", *faces), **{loser: {"y": y}})


def hunted(creature, *others, **expected):
    beast = Figure("Beast", creature, 18, 18, None)
    return script([ME, beast, *others], ends_turn(), then=expected.pop("then"), **expected)


def clear_of_me(play):
    beast, me = play.piece("Beast").position, play.piece("Me").position
    return abs(beast.x - me.x) + abs(beast.y - me.y) > 1.5


def initiative(bonus):
    def total(play):
        return play.state.order == ["p1", "p2"] and dict(play.last(InitiativeRolled).rolls)["p1"].bonus == bonus

    return script([ME], ends_turn(10, 10 + bonus, 9, 9), then=total)


def knows(spell, number):
    def known(play):
        return play.piece("Me").counters.get(f"spell:{spell}")

    def is_known(play):
        assert known(play) == number

    forget = lambda play: play.edit(Unmutate(target="Me", mutation=ID))  # noqa: E731
    return script([PLAIN], grow(), is_known, forget, then=lambda play: known(play) is None)


def leave_only_pal(play):
    with play.arrange() as context:
        context.delete(named(context, "Reserve"))


def tattooed(word, bonus):
    def rename(context):
        if effect := named(context, "Me").effect(ID):
            effect.memory["spell"] = "strength"

    cast = ("Rival: cast strength at Rival", edge(bonus, 10))
    check = lambda play: play.last(SpellRolled).roll.bonus == bonus  # noqa: E731
    unempowered = lambda play: play.stand("empower", "up to 0", "p2")  # noqa: E731
    return script([PLAIN, RIVAL.but(spells=("strength",))], grow(), arranged(rename), unempowered, cast, then=check)


def minds(mine):
    foe = FOE.but(stats={"will": -1})
    check = lambda play: (play.last(Fought).roll.bonus, play.last(Fought).against.bonus) == (mine, -1)  # noqa: E731
    return script([ME.but(stats={"will": 4}), foe], ("Me: hit Foe", 10, 12), then=check)


def school_proof(school):
    caster = away(2, RIVAL, spells=("destructive-sphere",))
    sphere = script([ME, caster], ("Rival: cast destructive sphere", 15), Me={"lost": 0})
    return both(immune(A_SPELL_OF[school]), *[sphere] * (school == "elementalist"))


def school_resisted(school, bonus):
    """Some schools have no spell that is resisted at once, so the school is lent one."""

    def run(play=None):
        spell = play.content["blinding-light"]
        play.content = play.content.plus([spell.changed(profile=spell.profile | {"school": school})])
        resists(bonus)(play)

    return run


def poisoner(damage):
    return takes(damage, by=FOE.but("poison"))


WEAK = ME.but(lost=27)
TRAITS = {
    "amphibious": swims((), 0),
    "burrowing": walks(6, terrain=[WALL]),
    "demon": deals(9, foe=FOE.but("immune-to-normal-weapons")),
    "energy-drain": deals(18),
    "ethereal": walks(6, terrain=[WALL]),
    "expert-climber": script(
        [ME], "Me: move on Step", terrain=[block("Step", 18, 20, 3, 3, 3, TOWER.tags)], Me={"z": 3}
    ),
    "flying": falls(0),
    "horns": script([ME, away(2)], "Me: move to Foe", STRIKE, Foe={"lost": 11}),
    "immune-to-critical-hits": takes(12, ("Foe: hit Me", 20, 5)),
    "immune-to-normal-weapons": takes(0),
    "immune-to-poison": takes(9, by=FOE.but("poison"), then=lacks("Me", "poisoned")),
    "large": dodges(-2),
    "levitate": walks(6, terrain=[rough(18, 20)]),
    "magic-attack": deals(9, foe=FOE.but("immune-to-normal-weapons")),
    "mind-lock": immune("mind-control", "suggestion"),
    "never-wounded": has_actions(2, WEAK),
    "poison": script([ME, FOE], STRIKE, then=bears("Foe", "poisoned")),
    "strong": deals(11),
    "true-sight": script([BOWMAN, HIDDEN], ("Me: hit Archer", 2, 10)),
    "undead": has_actions(2, WEAK),
}

STANDING = {
    "move": lambda n: walks(6 + n),
    "fight": fights,
    "shoot": shoots,
    "armour": lambda n: takes(9 - n),
    "will": resists,
    "health": lambda n: healthy(29 + n),
    "half-health": lambda: healthy(15),
    "becomes": lambda stat, n: {"move": walks(n), "fight": fights(n - 2), "shoot": shoots(n - 2)}[stat],
    "move-floored": lambda n, least: both(walks(6 + n), walks(least, ME.but(stats={"move": 2}))),
    "fight-floored": lambda n: fights(max(n, -2)),
    "slowed": walks,
    "lost-eye": lambda: dodges(-1),
    "crushed-arm": lambda: fights(-1),
    "smashed-leg": lambda: walks(4),
    "trait": lambda name: TRAITS[name],
    "counts-as": lambda flag: script(
        [ME, RIVAL.but(spells=("control-animal",))], ("Rival: cast control animal at Me", 15, 2), Me={"team": "p2"}
    ),
    "true-sight": lambda n: sees_no_further(n, BOWMAN, HIDDEN),
    "resistance": lambda n: takes(9 - n, BOLT, by=RIVAL),
    "wounded": lambda: has_actions(1),
    "actions": has_actions,
    "extra-action": lambda: has_actions(3),
    "one-action": lambda: has_actions(1),
    "no-actions": lambda: has_actions(0),
    "initiative": initiative,
    "sight": lambda n: sees_no_further(n, BOWMAN, FOE),
    "mute": lambda: script([WIZARD.but(spells=("strength",))], refused("Me: cast strength at Me")),
    "weapon": armed,
    "hand-weapon": lambda: armed(0),
    "dagger": lambda: armed(-1),
    "bare-handed": lambda: deals(7, WIZARD),
    "no-armour": lambda: both(takes(8, me=KNIGHT), walks(6, KNIGHT), takes(9, me=BOWMAN)),
    "natural-armour": lambda n: both(takes(19 - min(n, 15)), takes(19 - min(n + 1, 15), me=KNIGHT)),
    "no-shield": lambda: takes(7, me=KNIGHT),
    "no-two-handers": lambda: cannot_wield("two-handed-weapon", "bow", "crossbow"),
    "no-big-weapons": lambda: cannot_wield("two-handed-weapon", "staff", "bow", "crossbow"),
    "no-weapons": lambda: cannot_wield("hand-weapon", "dagger", "staff"),
    "ablative": lambda n: script(
        [PLAIN.but(items=("potion-of-healing", "potion-of-healing")), FOE],
        grow(),
        ("Foe: hit Me", 8 + n, 2),
        "Me: use potion of healing",
        Me={"lost": 0},
        then=lambda play: play.world.stat(play.piece("Me"), "health") == 30,
    ),
    "no-healing": lambda: script(
        [ME.but(lost=20, items=("potion-of-healing",))], "Me: use potion of healing", Me={"lost": 20}
    ),
    "double-healing": lambda: script(
        [ME.but(lost=20, items=("potion-of-healing",))], "Me: use potion of healing", Me={"lost": 10}
    ),
    "soul-bound": lambda: script(
        [PLAIN, away(1, PAL, x=18, lost=29), away(2)],
        leave_only_pal,
        grow(),
        ("Foe: hit Pal", 17, 5),
        Me={"out": "down"},
    ),
    "bounty": lambda n: script([ME.but(lost=29), FOE], STRUCK, then=lambda play: play.state.reports["p2"].bounty == n),
    "sure-footed": lambda: walks(6, terrain=[rough(18, 20)]),
    "cannot-climb": lambda: script(
        [ME], _try("Me: move on Step"), terrain=[block("Step", 18, 22, 3, 2, 2, TOWER.tags)], Me={"z": 0}
    ),
    "runs": lambda n: walks(n, order="Me: run for it N 20"),
    "move-rolls": move_roll,
    "footing": move_roll,
    "never-slips": lambda: script([HIGH, away(9, RIVAL)], FALL[:2], terrain=[TOWER], Me={"z": 7}),
    "no-falls": lambda: falls(0),
    "half-falls": lambda: falls(5),
    "short-falls": lambda: falls(5),
    "swimming": lambda n: swims((5 - n,), 0) if 0 < n < 4 else swims((2,), 0) if n > 0 else swims((5,), -n),
    "floats": lambda: script([ME.but(stats={"will": -20})], "Me: done", terrain=[pool(18, 24)], Me={"lost": 0}),
    "no-drowning": lambda: swims((2,), 0),
    "unencumbered": lambda: fights(0, me=ME.but(items=("shield",), carrying=True)),
    "unburdened": lambda: walks(6, ME.but(carrying=True)),
    "carries": lambda n: script(
        [ME.but(carrying=True)],
        "Me: take",
        tokens=[(18, 23.2)],
        then=lambda play: sum(each.definition == "carrying-treasure" for each in play.piece("Me").effects) == n,
    ),
    "reach": lambda n: both(
        script([ME], "Me: take", tokens=[(18, 23.1 - n)]),
        script([ME], refused("Me: take Treasure 1"), tokens=[(18, 22.5 - n)]),
    ),
    "empty-handed": lambda: script([ME], refused("Me: take Treasure 1"), tokens=[(18, 23.2)]),
    "intangible": lambda: script([ME, FOE], refused("Me: hit Foe")),
    "slips-away": lambda: script(
        [ME, FOE], lambda play: play.stand("intercept", "no", "p2"), "Me: move S 4", Me={"y": 28}
    ),
    "unforceable": lambda: script([ME, FOE.but(x=19.5, y=21)], "Me: move N 6", Me={"y": 18}),
    "unseen-beyond": lambda n: sees_no_further(n, ARCHER, ME),
    "camouflaged": lambda n: both(
        script([ME, away(n + 1, ARCHER.but("true-sight"))], SHOT), sees_no_further(n, ARCHER, ME)
    ),
    "invisible": lambda: script([ME, ARCHER], refused(SHOT[0])),
    "invisible-beyond": lambda n: sees_no_further(n, ARCHER, ME),
    "invisible-to": lambda flag: both(script([ME, ARCHER], SHOT), script([ME, ARCHER.but(flag)], refused(SHOT[0]))),
    "ignored-by": lambda flag: hunted(WITH_FLAG[flag], away(-0.1, PAL, x=8), then=clear_of_me),
    "last-resort": lambda: hunted(
        "zombie", away(-0.1, PAL, x=8), then=lambda play: play.piece("Beast").position.x < 16
    ),
    "rolls": fights,
    "stat-rolls": resists,
    "aura-rolls": lambda n, radius: casts(n, away(radius, RIVAL), ME),
    "aura-fight": lambda n, radius: is_fought(n),
    "melee-fight": fights,
    "foes-fight": is_fought,
    "unnerving": lambda n: script(
        [ME, FOE], STRUCK, STRIKE, Me={"lost": 9 + n}, then=lambda play: play.last(Fought).against.bonus == 2
    ),
    "defence": dodges,
    "defence-against-figures": dodges,
    "exposed": lambda n: takes(9 + n, SHOT, by=ARCHER),
    "glows": lambda: takes(12, SHOT, by=ARCHER),
    "no-cover": lambda: script(
        [ME, ARCHER], ("Archer: hit Me", 12, 11), terrain=[block("Low", 18, 23.25, 4, 0.5, 0.6)], Me={"lost": 4}
    ),
    "all-damage": lambda n: deals(9 + n),
    "melee-damage": lambda n: deals(9 + n),
    "double-damage": lambda: deals(18),
    "half-damage": lambda: deals(5),
    "searing": lambda n: deals(9 + n),
    "elemental-attack": lambda: deals(8, foe=FOE.but("elemental-resistance")),
    "pierces-armour": lambda: deals(8, foe=FOE.but(profile="knight")),
    "backlash": lambda: script([ME, FOE], STRIKE, Me={"lost": 4}),
    "finishes": lambda n: both(
        deals(9, foe=FOE.but(lost=20 - n)), script([ME, FOE.but(lost=21 - n)], STRIKE, Foe={"out": "down"})
    ),
    "wins-ties": lambda: script([ME, FOE], ("Me: hit Foe", 12, 12), Me={"lost": 0}, Foe={"lost": 5}),
    "even-rolls": lambda n: both(deals(9), script([ME, FOE], ("Me: hit Foe", 16, 5), Foe={"lost": 8 + n})),
    "even-rolls-to": lambda n, top: both(
        script([ME, FOE], ("Me: hit Foe", 20, 5), Foe={"lost": 17}),
        script([ME, FOE], ("Me: hit Foe", top, 5), Foe={"lost": top - 8 + n}),
    ),
    "mind-fight": lambda: minds(2),
    "mind-fight-with": lambda n: minds(2 + n),
    "mind-duel": lambda n: minds(4 + n),
    "support-halved": lambda: is_fought(2, SECOND, THIRD),
    "support-reduced": lambda: is_fought(3, SECOND, THIRD),
    "support-thinned": lambda: is_fought(1, SECOND, THIRD),
    "backstab": lambda n: both(
        fights(2 + n, HELPER), script([ME, FOE, HELPER], ("Pal: hit Foe", 17, 5), Foe={"lost": 9})
    ),
    "clinging": lambda: both(pushes("Foe", (12, 5), 25), pushes("Foe", (7, 5), 24)),
    "stands-firm": lambda: script(
        [ME, FOE], lambda play: play.stand("winning", "push", "p2"), STRUCK, Me={"y": 24}, Foe={"y": 22}
    ),
    "never-pushes": lambda: pushes("Me", (12, 5), 23),
    "melee-criticals": lambda n: script([ME, FOE], ("Me: hit Foe", n, 5), Foe={"lost": 17}),
    "shot-criticals": lambda n: script([BOWMAN, away(5)], ("Me: hit Foe", n, 5), Foe={"lost": 17}),
    "open-to-melee": lambda n: takes(17, ("Foe: hit Me", n, 5)),
    "open-to-all": lambda n: takes(17, ("Archer: hit Me", n, 5), by=ARCHER),
    "sure-will": lambda n: script(
        [ME.but(stats={"will": -9}), RIVAL],
        ("Rival: cast blinding light at Me", 15, n),
        then=lacks("Me", "blinding-light"),
    ),
    "rerolls": lambda low, high: both(
        *(script([ME, FOE], ("Me: hit Foe", face, 17, 5), Foe={"lost": 9}) for face in (low, high))
    ),
    "reroll": lambda: script([ME, FOE], ("Me: hit Foe", 2, 5, 17), Foe={"lost": 9}),
    "top-up-will": resists,
    "top-up-shot": lambda n: script([BOWMAN, away(5)], ("Me: hit Foe", 13 - n, 12), Foe={"lost": 5}),
    "top-up-melee": lambda n: script([ME, FOE], ("Me: hit Foe", 12 - n, 12), Foe={"lost": 4}),
    "passes-will": lambda: script(
        [ME.but(stats={"will": -20}), RIVAL],
        ("Rival: cast blinding light at Me", 15),
        then=lacks("Me", "blinding-light"),
    ),
    "empowers-will": lambda: script(
        [ME, RIVAL], ("Rival: cast blinding light at Me", 15, 13), Me={"lost": 2}, then=lacks("Me", "blinding-light")
    ),
    "critical": lambda n: takes(12 + n, ("Foe: hit Me", 20, 5)),
    "armour-against": lambda tag, n: takes(9 - n, by=FOE.but({"magic": "magic-attack"}.get(tag, tag))),
    "doubled": lambda tag: falls(20) if tag == "fall" else takes(18, BOLT, by=RIVAL),
    "doubled-attacks": lambda tag: takes(18, BOLT, by=RIVAL),
    "halved": lambda tag: takes(4, GRENADE, by=RIVAL),
    "shot-damage": lambda n: both(takes(9, GRENADE, by=RIVAL), takes(9 + n, SHOT, by=ARCHER)),
    "area-damage": lambda n: takes(9 + n, GRENADE, by=RIVAL),
    "poison-damage": lambda n: poisoner(9 + n),
    "mundane-damage": lambda n: both(falls(10 + n), takes(9, BOLT, by=RIVAL)),
    "mundane-attacks": lambda n: both(takes(9 + n), falls(10)),
    "mundane-halved": lambda: takes(4),
    "missile-cap": lambda n: takes(n, SHOT, by=ARCHER),
    "no-elemental": lambda: takes(0, BOLT, by=RIVAL),
    "ablative-resistance": lambda n: script(
        [ME, RIVAL, RIVAL.but(name="Other", x=20)],
        BOLT,
        (BOLT[0].replace("Rival", "Other"), *BOLT[1:]),
        Me={"lost": 18 - n},
    ),
    "mitigates": lambda n: takes(9 - n),
    "dodges": lambda n: takes(9 - n),
    "clings-to-life": lambda: script([ME.but(lost=25), FOE], STRUCK, Me={"lost": 29}),
    "holed": lambda: takes(0, ("Archer: hit Me", 17, 1), by=ARCHER),
    "decoy": lambda n: both(
        takes(0, ("Archer: hit Me", 17, n, 5), by=ARCHER), takes(9, ("Archer: hit Me", 17, n + 1, 5), by=ARCHER)
    ),
    "dazzled": lambda: both(walks(1), fights(-2), shoots(-2)),
    "blinded": lambda: both(walks(1), fights(-2), script([BOWMAN, away(2)], refused("Me: hit Foe"))),
    "knows": knows,
    "random-spells": lambda n: script(
        [PLAIN], grow(), then=lambda play: sum(key.startswith("spell:") for key in play.piece("Me").counters) == n
    ),
    "tattoo": tattooed,
    "casting": lambda n: casts(n, WIZARD),
    "aura-casting": lambda n, radius: casts(n, away(radius, RIVAL), ME),
    "distracts": lambda n, radius: casts(n, away(radius, RIVAL), ME),
    "battery": lambda n, radius: casts(n, away(radius, RIVAL, seat="p1"), ME),
    "resist": resists,
    "resist-school": school_resisted,
    "resist-control": lambda n: resists(n, "mind-control"),
    "immune": immune,
    "uncontrollable": lambda: immune("suggestion", "mind-control", "control-undead", "control-animal"),
    "immune-school": school_proof,
}


def _try(order):
    def step(play):
        with suppress(Refusal):
            act(play, order)
        play.run_on()

    return step

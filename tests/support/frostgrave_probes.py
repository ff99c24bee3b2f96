"""Short scenarios that each measure one thing about PAL, who bears the entry under test.

Thug against thug, 12 against 5 is 14 against 7: 4 damage through Armour 10. An archer's 12 is 14 too.
"""

from data.loader import load_content
from rules.core.game.actions import Edit
from rules.frostgrave.battle.damage import fall, lose_health
from rules.frostgrave.battle.rolls import stat_roll
from rules.frostgrave.events import SpellRolled
from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.books import TITLES
from rules.frostgrave.setup.preparations import prepare
from tests.support.enforcement import assert_enforced
from tests.support.frostgrave import FOE, LOSES, MARK, PAL, RIVAL, WINS, hurt, refused, script
from tests.support.frostgrave_sittings import SITTINGS

CONTENT = load_content("frostgrave")
BOWMAN = MARK.but(profile="archer")
GHOST = ("immune-to-normal-weapons",)
SHOOTS = ("Pal: hit Mark", 12, 5)
USE = "Pal: use {}"
"""A step in which `{}` stands for the entry."""


class Tested(Edit, tag="probes.tested"):
    """PAL loses what it falls short of Target Number 20 by."""

    __test__ = False
    stat: str
    extra: str = "none"

    def change(self, game, context):
        (pal,) = (piece for piece in context.on_board() if piece.name == "Pal")
        short = stat_roll(context, pal, self.stat, 20, "test", extra=context.tally(self.extra, pal))
        lose_health(context, pal, short, "test")


class BeforeTheGame(Edit, tag="probes.before_the_game"):
    def change(self, game, context):
        prepare(context, "p1")


class Falls(Edit, tag="probes.falls"):
    def change(self, game, context):
        fall(context, next(piece for piece in context.on_board() if piece.name == "Pal"), 6)


def automatic(*kinds):
    """The ids of the supplements' automatic entries of some kinds, less those that are tried in a sitting."""
    entries = [entry for kind in kinds for entry in CONTENT.of_kind(kind) if entry.id not in SITTINGS]
    return {entry.id for entry in entries if entry.book in TITLES.values() and entry.level == "auto"}


def scene(others, *steps, pal=PAL, first=(), **expected):
    """A probe: given an entry's id, a scenario in which PAL bears it. `first` are steps that come before."""

    def probe(entry):
        kind = CONTENT[entry].kind
        if kind in ("soldier", "creature"):
            bearer = pal.but(profile=entry, stats={"fight": 2, "armour": 10, "will": -1} | pal.stats)
        else:
            bearer = pal.but(items=(*pal.items, entry)) if kind in ("item", "potion", "gear") else pal.but(entry)
        return script([bearer, *others], *(_naming(step, entry) for step in (*first, *steps)), **expected)

    return probe


def _naming(step, entry):
    if isinstance(step, str):
        return step.format(entry)
    return (step[0].format(entry), *step[1:]) if isinstance(step, tuple) else step


def enforce(entry, probe):
    assert_enforced(GAME, entry, probe(entry))


def strikes(loss, *traits, foe=FOE, dice=(), **rest):
    return scene([foe.but(*traits)], (*WINS, *dice), **hurt(Foe=loss), **rest)


def suffers(loss, *traits, foe=FOE, dice=(), **rest):
    return scene([foe.but(*traits)], (*LOSES, *dice), **hurt(Pal=loss), **rest)


def shoots(loss, *traits, mark=MARK, pal=None, dice=(), **rest):
    return scene([mark.but(*traits)], (*SHOOTS, *dice), pal=pal or PAL.but(profile="archer"), **hurt(Mark=loss), **rest)


def dodges(bonus, **rest):
    """Against a shot of 14, the die that makes its roll just enough, or for a penalty just too little."""
    return scene([BOWMAN], ("Mark: hit Pal", 12, 12 - bonus - (bonus < 0)), **hurt(Pal=4 * (bonus < 0)), **rest)


def resists(bonus, **rest):
    """As `dodges`, with Will -1 against a Casting Roll of 14."""
    cast = ("Rival: cast steal health at Pal", 14, 15 - bonus - (bonus < 0))
    return scene([RIVAL.but(spells=("steal-health",))], cast, **hurt(Pal=3 * (bonus < 0)), **rest)


def withstands(loss, **rest):
    """An Elemental Bolt of 17."""
    cast = ("Rival: cast elemental bolt at Pal", 19, 10, 5)
    return scene([RIVAL.but(spells=("elemental-bolt",))], cast, **hurt(Pal=loss), **rest)


def rolls(stat, bonus, extra="none", pal=PAL, **rest):
    """A 2 on a stat of 0, or for Health, of 5."""
    pal = pal.but(stats={stat: 0}) if stat != "health" else pal.but(health=5)
    loss = 18 - bonus - 5 * (stat == "health")
    return scene([], lambda play: play.edit(Tested(stat=stat, extra=extra), 2), pal=pal, **hurt(Pal=loss), **rest)


def casts(spell, bonus, *others, aim="", dice=(), **rest):
    """It succeeds on exactly the die that the bonus calls for."""
    cast = (f"Pal: cast {spell} {aim} empower up to 0", CONTENT[spell].profile["casting"] - bonus, *dice)
    pal = rest.pop("pal", PAL).but(profile="wizard", spells=(spell,))
    return scene(
        others, cast, pal=pal, then=lambda p: p.last(SpellRolled).roll.total == p.last(SpellRolled).needed, **rest
    )


def moves(inches, **rest):
    return scene([], "Pal: move N 20", Pal={"y": 24 - inches}, **rest)


def lands_unhurt(**rest):
    return scene([], lambda play: play.edit(Falls()), **hurt(Pal=0), **rest)


def proof_against(spell, **rest):
    return scene([RIVAL.but(spells=(spell,))], refused(f"Rival: cast {spell} at Pal"), **rest)


def unseen_from(inches):
    return scene([BOWMAN.but(x=21, y=24 - inches - 1.5)], refused("Mark: hit Pal"))


def charges(loss):
    return scene([FOE.but(y=20)], "Pal: move to Foe", WINS, **hurt(Foe=loss))


def outnumbered(loss, helpers=1):
    """PAL loses to FOE, who has friends in the fight."""
    friends = [FOE.but(name="Second", x=22, y=24), FOE.but(name="Third", x=20, y=24)][:helpers]
    return scene([FOE, *friends], LOSES, **hurt(Pal=loss))


def bears(name, effect):
    return lambda play: play.piece(name).effect(effect) is not None


def lacks(name, effect):
    return lambda play: play.piece(name).effect(effect) is None

"""The figures and measurements that the mutations' scenarios share. The mutant is Me: a thug with 30 Health."""

import json
from functools import cache

from data.loader import load_content
from data.words import worded
from rules.core.content.entries import Content, Entry
from rules.core.geometry.board import Tag
from rules.frostgrave.events import Fought, Shot, SpellRolled, StatRolled
from rules.frostgrave.mutations.edits import Mutate
from rules.frostgrave.setup.ruins import MASONRY
from tests.support.frostgrave import Figure, block, script

ID, NAME = "mutation-0", "Trial"

PLAIN = Figure("Me", "thug", 18, 24, stats={"will": 0})
ME = PLAIN.but(ID)
FOE = Figure("Foe", "thug", 18, 23, "p2", stats={"will": 0})
"""In combat with ME."""
PAL = Figure("Pal", "thug", 20, 24, stats={"will": 0})
ARCHER = Figure("Archer", "archer", 18, 17, "p2")
RIVAL = Figure(
    "Rival", "wizard", 18, 18, "p2", spells=("blinding-light", "curse", "elemental-bolt", "grenade", "crumble")
)
TOWER = block("Tower", 18, 24, 3, 3, 7, (*MASONRY, Tag.WALKABLE))

STRIKE, STRUCK, SHOT = ("Me: hit Foe", 17, 5), ("Foe: hit Me", 17, 5), ("Archer: hit Me", 17, 5)
"""Each is a total of 19 against 7, and so 9 damage through Armour 10."""
BOLT = ("Rival: cast elemental bolt at Me", 15, 12, 5)
"""12 + 7 is 19 too."""
GRENADE = ("Rival: cast grenade at 18,24", 15, 16, 5)
FALL = ("Rival: cast crumble at Me", 15, 2)
"""From the TOWER: 7 inches, and 10 damage."""
USE = f"Me: use {NAME}"


def away(gap, figure=FOE, **changes):
    """A figure with this much room between its base and ME's."""
    return figure.but(y=23 - gap, **changes)


def grow(*faces):
    return lambda play: play.edit(Mutate(target="Me", mutation=ID), *faces)


def arranged(change):
    def step(play):
        with play.arrange() as context:
            change(context)

    return step


def turn(number):
    return arranged(lambda context: setattr(context.state, "round", number))


def named(context, name):
    return next(piece for piece in context.state.pieces.values() if piece.name == name)


def bears(name, effect):
    return lambda play: play.piece(name).effect(effect) is not None


def lacks(name, effect):
    return lambda play: play.piece(name).effect(effect) is None


def deals(damage, me=ME, foe=FOE, *before):
    return script([me, foe], *before, STRIKE, Foe={"lost": damage + foe.lost})


def takes(damage, attack=STRUCK, me=ME, by=FOE, **more):
    return script([me, by], attack, Me={"lost": damage + me.lost}, **more)


def walks(inches, me=ME, order="Me: move N 20", **more):
    return script([me], order, Me={"y": 24 - inches}, **more)


def edge(bonus, needed):
    """A face that reaches `needed` only with a bonus, or only without a penalty."""
    return needed - max(bonus, 0)


def stat_rolled(bonus, order, *before, figures, needed, stat=0, **more):
    """Me makes a roll against a Target Number, with this bonus."""
    face = edge(bonus, needed - stat)
    return script(
        figures, (order, *before, face), then=lambda play: play.last(StatRolled).roll.bonus == stat + bonus, **more
    )


def resists(bonus, spell="blinding-light", me=ME):
    cast = f"Rival: cast {spell} at Me"
    return stat_rolled(bonus, cast, 15, figures=[me, RIVAL.but(spells=(spell,))], needed=15)


def dodges(bonus, me=ME, **more):
    """Me is shot at with a total of 14, and has this bonus beyond its Fight of +2."""
    shot = ("Archer: hit Me", 12, edge(bonus, 12))
    return script([me, ARCHER], shot, then=lambda play: play.last(Shot).against.bonus == 2 + bonus, **more)


def fights(bonus, *others, me=ME, foe=FOE):
    return script([me, foe, *others], STRIKE, then=lambda play: play.last(Fought).roll.bonus == 2 + bonus)


def is_fought(bonus, *others, me=ME):
    return script([me, FOE, *others], STRUCK, then=lambda play: play.last(Fought).roll.bonus == 2 + bonus)


def casts(bonus, caster, *others):
    """Strength, which needs a 10."""
    order = (f"{caster.name}: cast strength at {caster.name}", edge(bonus, 10))
    return script(
        [caster.but(spells=("strength",)), *others],
        lambda play: play.stand("empower", "up to 0", caster.seat),
        order,
        then=lambda play: play.last(SpellRolled).roll.bonus == bonus,
    )


def both(*scenarios):
    def run(play=None):
        for scenario in scenarios:
            scenario(play)

    return run


@cache
def _core():
    return [entry for entry in load_content("frostgrave").entries if entry.book == "Core Rules"]


def content_with(fields):
    """The Core Rules, and these rules as the mutation that ME bears."""
    entry = Entry.model_validate(fields | {"id": ID, "kind": "mutation", "roll": 0, "name": NAME, "book": "Tests"})
    return Content([*_core(), entry], worded)


def rules_of(number):
    """A real mutation's fields, for `content_with`."""
    entry = load_content("frostgrave")[f"mutation-{number}"]
    return json.loads(entry.model_dump_json().replace(f'"{entry.id}"', f'"{ID}"'))


def parsed(call):
    """A scenario's name and its arguments, from such as `armour-against magic +2`."""
    name, *words = call.split()
    return name, [float(word) if "." in word else int(word) if word[-1].isdigit() else word for word in words]

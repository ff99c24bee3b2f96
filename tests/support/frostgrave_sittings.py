"""A sitting for each supplement entry that does its work between games."""

import pytest

from rules.core.model.refusals import Refusal
from tests.support.postgame import has, just_enough, member, sit, sitting, things, veterans

HOMUNCULUS = "homunculus-in-the-vault"


def soldiers(*expected):
    return lambda warband: [(each.name, each.effects) for each in warband.soldiers] == list(expected)


def rerolls_death(item):
    warband = veterans(soldiers=[member("Tom", "thug", item)], report={"down": ["Tom"]})
    return sitting(warband, [4, 9], then=lambda w: [(each.name, each.items) for each in w.soldiers] == [("Tom", [])])


def holds_two(container, thing):
    """A soldier has one slot."""

    def run(play):
        sit(veterans(soldiers=[member("Tom", "thug", container)], vault=things(*[thing] * 3)), play=play)
        order = f"give {thing.partition(':')[0]} to Tom"
        play.do(order)
        play.do(order)
        with pytest.raises(Refusal):
            play.do(order)

    return run


# A Sigilist casts a neutral school's spell at +4, and a Witch's or Necromancer's is neutral.
SITTINGS = {
    "blood-thralldom": just_enough(
        veterans("blood-thralldom", soldiers=[], report={}),
        "cast thralldom for thief",
        8 + 4,
        lambda warband: [(each.profile, each.effects) for each in warband.soldiers] == [("thief", ["thrall"])],
    ),
    "thaw-revenant": sitting(
        veterans("thaw-revenant", report={"down": ["Tom"]}),
        [4],
        ("cast revenant for reviving Tom", 14 + 4),
        then=soldiers(("Dick", []), ("Tom", ["revenant"])),
    ),
    "thaw-homunculus": just_enough(
        veterans("thaw-homunculus", report={}),
        "cast homunculus",
        14 + 4,
        lambda w: (w.gold, w.vault) == (450, things(HOMUNCULUS)),
    ),
    "malcor-true-gold": sitting(
        veterans("malcor-true-gold", report={"treasure": ["ordinary"]}),
        [],
        ("cast true gold", 10 + 4, 20, 3),
        then=lambda w: w.interlude.faces == [20, 3],
    ),
    "malcor-gem-hammer": sitting(
        veterans(soldiers=[member(kind, kind, "malcor-gem-hammer") for kind in ("thief", "thug")], report={}),
        [],
        then=lambda w: w.gold == 520,
    ),
    "thaw-crystal-rose": rerolls_death("thaw-crystal-rose"),
    "conclave-eyes-of-eternity": rerolls_death("conclave-eyes-of-eternity"),
    "conclave-eyes-of-runic-light": just_enough(
        veterans("write-scroll", wizard=member("Wiz", "wizard", "conclave-eyes-of-runic-light"), report={}),
        "cast write scroll for push",
        12 - 2,
        has("scroll:push"),
    ),
    "thaw-dark-cauldron": sitting(
        veterans("thaw-revenant", vault=things("thaw-dark-cauldron") * 2, report={"down": ["Tom"]}),
        [4],
        ("cast revenant for reviving Tom", 14 + 4 - 1),
        then=soldiers(("Dick", []), ("Tom", ["revenant"])),
    ),
    "malcor-potion-bag": holds_two("malcor-potion-bag", "potion-of-healing"),
    "wild-potion-bandolier": holds_two("wild-potion-bandolier", "potion-of-healing"),
    "malcor-scroll-case": holds_two("malcor-scroll-case", "scroll:push"),
}

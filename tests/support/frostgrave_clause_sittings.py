"""Sittings for the clauses that an entry's main scenario does not reach."""

from tests.support.postgame import has, member, sitting, things, veterans

_NEUTRAL = 4
"""Added to the Casting Number of a spell from a school that is neutral to the wizard's."""
_FALLEN, _WIZARD_FELL = {"down": ["Tom"]}, {"down": ["Wiz"]}


def _names(warband):
    return [each.name for each in warband.soldiers]


def _revives(spell, face, **home):
    """Tom dies on a 4, and the face is just enough to bring him back."""
    warband = veterans(spell, report=_FALLEN, **home)
    return sitting(warband, [4], (f"cast {spell} for reviving Tom", face), then=lambda after: "Tom" in _names(after))


def _survival(tom, face, then):
    return sitting(veterans(soldiers=[tom], report=_FALLEN), [face], then=then)


def _immortal(number, levels):
    """The wizard dies on a 1, and is well on the 9 that is rolled instead."""
    warband = veterans(level=12, wizard=member("Wiz", "wizard", effects=[f"mutation-{number}"]), report=_WIZARD_FELL)
    return sitting(warband, [1, 9], then=lambda after: (after.level, len(after.wizard.effects)) == (12 - levels, 2))


def _apprentice(*effects, items=(), **fields):
    return {"apprentice": member("App", "apprentice", *items, effects=list(effects))} | fields


def _cures(order, face, faces, then, **fields):
    warband = veterans("miraculous-cure", school="thaumaturge", **fields)
    return sitting(warband, faces, (f"cast miraculous cure for {order}", face), then=then)


def _is_whole(warband):
    return warband.apprentice.effects == []


_BLINDED = _apprentice("lost-eye", report={"down": ["App"]})
_LOSES_AN_EYE = [3, 20]
_NIGGLED = member("Wiz", "wizard", effects=["niggling-injury"])
_IMBUE = "malcor-imbue-instrument"

SITTINGS = {
    "apothecary": sitting(
        veterans(wizard=_NIGGLED, soldiers=[member("Doc", "apothecary")], report={"down": ["App"]}),
        [6],
        "treat App",
        "salve Wiz",
        then=lambda after: after.gold == 500 - (150 - 100) - (30 - 10),
    ),
    "sarcophagus-of-healing": sitting(
        veterans(wizard=_NIGGLED, base="inn", resources=["sarcophagus-of-healing"], report={}),
        [],
        "salve Wiz",
        then=lambda after: after.gold == 500 - (30 - 10),
    ),
    "mutation-931": _immortal(931, 6),
    "mutation-972": _immortal(972, 5),
    "mutation-990": _immortal(990, 2),
    "homunculus-in-the-vault": sitting(
        veterans(level=5, vault=things("homunculus-in-the-vault"), report=_WIZARD_FELL),
        [1],
        then=lambda after: (
            (after.interlude.wizard_dead, after.level, after.experience, after.vault) == (False, 3, 0, [])
        ),
    ),
    "miraculous-cure injuries": _cures("mending App", 16, [], _is_whole, **_apprentice("lost-eye", report={})),
    "miraculous-cure blindness": _cures("mending App", 16, _LOSES_AN_EYE, _is_whole, **_BLINDED),
    "miraculous-cure wounds": _cures(
        "healing Tom", 16, [5], lambda after: not after.named("Tom").absent, report=_FALLEN
    ),
    "potion-of-restoration": sitting(
        veterans(vault=things("potion-of-restoration"), **_BLINDED),
        _LOSES_AN_EYE,
        "use potion of restoration",
        then=_is_whole,
    ),
    "thaw-magic-spectacles": sitting(
        veterans(**_apprentice(items=["thaw-magic-spectacles"], report={"down": ["App"]})),
        _LOSES_AN_EYE,
        then=lambda after: after.apprentice.items == [],
    ),
    "brew-potion": sitting(
        veterans("brew-potion", school="witch", gold=3000, report={}),
        [],
        ("cast brew potion for elixir of life", 12 + 4),
        then=has("elixir-of-life"),
    ),
    _IMBUE: sitting(
        veterans(_IMBUE, report={"enchanted": [("Wiz", _IMBUE)]}),
        [],
        ("cast imbue instrument", 10 + _NEUTRAL),
        then=has("imbued-instrument"),
    ),
    "malcor-construct-varnish": sitting(
        veterans(report={}, vault=things("malcor-construct-varnish"), soldiers=[member("Cog", "small-construct")]),
        [],
        "use construct varnish",
        then=lambda after: after.named("Cog").effects == ["malcor-construct-varnish"],
    ),
    "thaw-revenant": sitting(
        veterans("thaw-revenant", soldiers=[member("Tom", effects=["revenant"])], report=_FALLEN),
        [5],
        ("cast revenant for healing Tom", 14 + _NEUTRAL),
        then=lambda after: not after.named("Tom").absent,
    ),
    "temple": _revives("miraculous-cure", 16 + 4 - 3, school="thaumaturge", base="temple"),
    "other-shrine": _revives(
        "miraculous-cure", 16 + 4 - 1, school="thaumaturge", base="inn", resources=["other-shrine"]
    ),
    "other-sacrificial-altar": _revives(
        "thaw-revenant", 14 + _NEUTRAL - 1, base="inn", resources=["other-sacrificial-altar"]
    ),
    "other-homunculus-jar": sitting(
        veterans("thaw-homunculus", report={}, base="inn", resources=["other-homunculus-jar"]),
        [],
        ("cast homunculus", 14 + _NEUTRAL - 1),
        then=lambda after: len(after.vault) == 1,
    ),
    "thrall": _survival(member("Tom", effects=["thrall"]), 10, lambda after: not after.soldiers),
    "pacts-amulet-of-the-stone-heart": _survival(
        member("Tom", "thug", "pacts-amulet-of-the-stone-heart"), 5, lambda after: not after.soldiers
    ),
}

"""Sittings for the clauses that an entry's main scenario does not reach."""

from tests.support.postgame import member, sitting, veterans

_NEUTRAL = 4
"""Added to the Casting Number of a spell from a school that is neutral to the wizard's."""
_FALLEN = {"down": ["Tom"]}


def _names(warband):
    return [each.name for each in warband.soldiers]


def _revives(spell, face, **home):
    """Tom dies on a 4, and the face is just enough to bring him back."""
    warband = veterans(spell, report=_FALLEN, **home)
    return sitting(warband, [4], (f"cast {spell} for reviving Tom", face), then=lambda after: "Tom" in _names(after))


def _survival(tom, face, then):
    return sitting(veterans(soldiers=[tom], report=_FALLEN), [face], then=then)


SITTINGS = {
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

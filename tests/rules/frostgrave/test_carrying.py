"""What one figure may carry together. Numbers are lines of the rulebook."""

import re

import pytest

from data.loader import load_content
from rules.frostgrave.home.carrying import gear_problems
from tests.support.postgame import member

CONTENT = load_content("frostgrave")
RINGS = [entry.id for entry in CONTENT.of_kind("item") if re.match(r"Ring of |.* Ring$", entry.name)]
CHAIN, SABRE, ARROW = "malcor-ring-chain", "blood-ring-sabre", "pacts-wraith-arrow"


def faults(profile, *items, **fields):
    return [fault.why for fault in gear_problems(member("Ann", profile, *items, **fields), CONTENT)]


@pytest.mark.parametrize("ring", [each for each in RINGS if each != "dark-magic-staff-ring"])
def test_no_ring_of_any_book_goes_with_another(ring):
    assert (faults("wizard", ring), faults("wizard", "ring-of-will", ring)) == ([], ["rings"])


@pytest.mark.parametrize(
    ("profile", "items", "expected"),
    [
        ("wizard", ["ring-of-will", "magazine-talisman-of-will"], ["rings"]),  # 1870
        ("wizard", ["ring-of-will", "staff", "dark-magic-staff-ring", *["poison-potion"] * 3], []),  # 1684
        ("wizard", ["ring-of-will", "malcor-mind-lock-ring", CHAIN], []),  # 1654
        ("wizard", [CHAIN, "amulet-of-resistance"], ["not-together"]),
        ("wizard", ["ring-of-will", "ring-of-will", SABRE], []),  # 1781
        ("wizard", ["ring-of-will", "ring-of-slow-fall", SABRE], ["rings"]),
        ("wizard", ["malcor-book-of-murders", "malcor-book-of-charity"], ["not-together"]),  # 1632
        ("wizard", ["conclave-the-blade-of-barael", "dagger"], ["not-together"]),  # 1672
        ("knight", ["conclave-the-blade-of-barael"], ["wrong-bearer"]),
        ("apprentice", ["conclave-the-betrayers-blade"], ["wrong-bearer"]),  # 1671
        ("wizard", ["imbued-instrument"] * 2, ["not-together"]),  # 430
        ("wolf", ["red-mind-lock-collar", "pits-iron-collar"], ["not-together"]),  # 1743
        ("large-construct", ["folio-construct-hammer"], []),  # 1700
        ("large-construct", ["folio-construct-hammer", "construct-hammer"], ["not-together"]),
        ("wizard", ["pits-armour-of-elemental-absorption"], ["caster-armour"]),  # 126
        ("wizard", ["blood-shield-of-the-paladin"], ["caster-armour"]),
        ("thug", ["wild-mystically-honed-armour"], ["soldier-gear"]),  # 152
        ("knight", ["wild-mystically-honed-armour"], []),
        ("thief", ["red-wraith-bow"], ["soldier-gear"]),
        ("thief", ["blood-dancing-dagger", "boots-of-speed"], []),  # 1769
        ("thug", ["magazine-blessed-charms", "boots-of-speed"], []),  # 1855
        ("archer", [ARROW, "boots-of-speed"], []),  # 140
        ("archer", [ARROW, ARROW, "boots-of-speed"], ["slots"]),
        ("wizard", ["bow", ARROW], []),  # 136
        ("archer", ["red-quiver-of-the-hunter", *[ARROW] * 4], []),  # 1748
        ("archer", ["red-quiver-of-the-hunter", *[ARROW] * 5], ["slots"]),
        ("malcor-collegium-porter", ["poison-potion", "scroll:heal", "boots-of-speed"], ["wrong-bearer"]),  # 672
        ("fireheart-construct-hound", ["boots-of-speed"], ["slots"]),  # 165
        ("red-vampire", ["boots-of-speed"], ["slots"]),  # 688
        ("captain", ["magazine-musket", "shield"], ["long-gun"]),  # 484
    ],
)
def test_what_goes_together(profile, items, expected):
    assert faults(profile, *items) == expected


@pytest.mark.parametrize("finger", ["mutation-259", "mutation-442"])
def test_an_extra_finger_holds_a_ring(finger):
    """2580 and 2763."""
    assert faults("thug", "ring-of-will", "boots-of-speed", effects=[finger]) == []
    assert faults("thug", "gloves-of-strength", "boots-of-speed", effects=[finger]) == ["slots"]

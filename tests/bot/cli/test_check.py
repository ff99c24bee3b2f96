import json
from pathlib import Path

import pytest

PACKS = Path(__file__).parents[2] / "fixtures" / "packs"
OGRE = '[[token]]\nname = "Ogre"\nprofile = { radius = 2, height = 3 }\n'
HALL = """name = "Hall"
game = "freeform"

[[piece]]
what = "Ogre"
at = "B2"

[[rule]]
name = "Dusk"
on = "round-end"
do = [
    { narrate = "Dusk falls." },
    { spawn = "Ogre", at = { square = "A1" } },
]

[[trigger]]
when = "round 2"
spawn = "ogre"
at = "C3"
"""


@pytest.fixture
def check(veilpost):
    def run(text, *options):
        Path("ogre.toml").write_text(OGRE)
        Path("mine.toml").write_text(text)
        return veilpost("check", "mine.toml", *options)

    return run


def test_a_good_pack_and_one_that_changes_nothing(check):
    found = check(OGRE, "--game", "freeform", "--json").json
    assert (found["ok"], found["kind"], found["added"]) == (True, "pack", ["Ogre"])
    again = check(OGRE, "--game", "freeform", "--pack", "ogre.toml")
    assert (again.status, "says just what" in again.out) == (0, True)


def test_a_bad_pack_gets_one_line_or_one_value(check):
    ran = check(bad := OGRE.replace("radius", "radios"), "--game", "freeform")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert ran.err.startswith("mine.toml, line 3, entry “Ogre”, field “profile, radios”")
    ran = check(bad, "--game", "freeform", "--json")
    assert (ran.status, json.loads(ran.out)["line"], json.loads(ran.out)["ok"]) == (2, 3, False)
    assert "--game" in check(OGRE).err


def test_a_scenario_is_checked_against_the_packs_beneath_it(check):
    assert check(HALL, "--pack", "ogre.toml").out == "Hall is a good scenario for Freeform table.\n"
    assert "Line 5" in check(HALL).err
    assert "is for Freeform" in check(HALL, "--game", "frostgrave").err


@pytest.mark.parametrize(
    ("right", "wrong", "line", "entry", "field", "nearest"),
    [
        ("{ spawn", "{ spwan", 13, "Dusk", "rule 1, do 2", "spawn"),
        ("round-end", "round-ends", 10, "Dusk", "rule 1, on", "round-end"),
        ('at = "B2"', 'att = "B2"', 6, None, "piece 1, att", "at"),
        ("[[trigger]]", "[[triger]]", 16, None, "triger", "trigger"),
        ('at = "C3"', 'end = "players wn"', 19, None, "trigger 1, end", "players win"),
    ],
)
def test_a_scenarios_fault_has_its_line_and_nearest_name(check, right, wrong, line, entry, field, nearest):
    found = json.loads(check(HALL.replace(right, wrong), "--pack", "ogre.toml", "--json").out)
    assert (found["line"], found["entry"], found["field"]) == (line, entry, field)
    assert found["error"].endswith(f"the nearest is {nearest}.")

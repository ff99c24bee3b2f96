import json
from random import Random

import pytest

from bot.registry import game_for
from data.loader import load_content
from tests.support.warband_files import FIXTURES, SPELLS


def check(veilpost, name):
    return veilpost("roster", "check", FIXTURES / name, "--game", "frostgrave", "--json").json


def figures(checked):
    return [(each["name"], each["type"]) for each in checked["figures"]]


@pytest.mark.parametrize(
    ("file", "gold", "figure_count"),
    [("spell-per-line.txt", 400, 5), ("casting-numbers.txt", 400, 1), ("costs.txt", 225, 5), ("title.txt", 400, 5)],
)
def test_a_legal_witch_however_it_is_typed(veilpost, file, gold, figure_count):
    checked = check(veilpost, file)
    assert (checked["legal"], checked["spells"], checked["notes"], checked["gold"]) == (True, SPELLS, [], gold)
    assert (figures(checked)[0], len(checked["figures"])) == (("Maud", "Wizard"), figure_count)


def test_a_title_is_its_name_and_the_files_name_stands_in(veilpost):
    assert [check(veilpost, file)["name"] for file in ("title.txt", "costs.txt")] == ["The Marsh Lanterns", "Costs"]


def test_a_sheet_without_spells_is_asked_for_them(veilpost):
    checked = check(veilpost, "sheet.csv")
    assert (figures(checked), checked["legal"]) == ([("Maud", "Wizard"), ("Bors", "Knight")], False)
    assert [note[:13] for note in checked["notes"]] == ["Which spells "]


def test_a_veteran(veilpost):
    checked = check(veilpost, "veteran.txt")
    assert (checked["legal"], checked["gold"], checked["roster"]["level"], checked["roster"]["base"]) == (
        True,
        230,
        6,
        "inn",
    )


def test_warband_keepers_file(veilpost):
    checked = check(veilpost, "keeper-shape.warbands")
    assert (checked["name"], checked["legal"], checked["spells"], checked["gold"]) == (
        "Marsh Lanterns",
        True,
        SPELLS,
        175,
    )
    assert (figures(checked), checked["notes"]) == (
        [("Maud", "Wizard"), ("Ilka", "Apprentice"), ("Bors", "Knight")],
        [],
    )


@pytest.mark.parametrize(
    ("file", "wizard", "spells"),
    [("roster.ros", "Maud", ["Curse"]), ("roster.rosz", "Maud", ["Curse"]), ("newrecruit.json", None, [])],
)
def test_a_list_builders_file_names_its_own_game(veilpost, file, wizard, spells):
    checked = veilpost("roster", "check", FIXTURES / file, "--json").json
    assert (checked["name"], checked["roster"]["school"], checked["spells"]) == ("Marsh Lanterns", "witch", spells)
    ours = load_content("frostgrave").word_list("frostgrave.soldier-names")
    given = [(None if name in ours else name, kind) for name, kind in figures(checked)]
    assert given == [(wizard, "Wizard"), (None, "Thug"), (None, "Thug")]


def test_an_item_in_a_list_of_soldiers_is_carried_and_paid_for(veilpost):
    checked = check(veilpost, "items-dropped.txt")
    assert checked["roster"]["soldiers"][-1]["items"] == [{"id": "potion-of-healing"}]
    assert checked["gold"] == 400 - 75 - 75


def test_a_first_edition_spell_is_named_and_the_rest_kept(veilpost):
    checked = check(veilpost, "first-edition.txt")
    assert checked["spells"] == SPELLS[:7]
    assert "Reveal Death is not a second-edition spell" in checked["notes"][0]


@pytest.mark.parametrize("game", ["frostgrave", "ghost-front", "nightmares", "ghost-legions"])
def test_every_game_with_rosters_as_text_and_as_an_export(veilpost, tmp_path, game):
    rules, content = game_for(game).rosters, load_content(game)
    roster = rules.random(content, Random(1))
    (tmp_path / "band.txt").write_text(rules.write(roster, content), encoding="utf-8")
    export = {"kind": "veilpost-roster", "format": 1, "game": game, "roster": roster.model_dump(mode="json")}
    (tmp_path / "band.json").write_text(json.dumps(export))
    for arguments in (("band.txt", "--game", game), ("band.json",)):
        checked = veilpost("roster", "check", *arguments, "--json").json
        assert ([each["name"] for each in checked["figures"]], checked["legal"]) == (list(rules.members(roster)), True)
        assert all(each["type"] for each in checked["figures"])
        assert "Legal." in veilpost("roster", "check", *arguments).out


@pytest.mark.parametrize(
    ("data", "game", "said"),
    [
        (b"", "frostgrave", "nothing in that roster"),
        (b"Hello there", "frostgrave", "no school, spell or figure"),
        (b'{"wizard": {', "frostgrave", "JSON is damaged"),
        (b"Thug", "freeform", "without rosters"),
        (b"Thug", "chess", "chess"),
        (b"Thug", "", "which game"),
        (b"PK\x03\x04", "ghost-front", "isn't a text file"),
    ],
)
def test_bad_input_gives_one_line(veilpost, tmp_path, data, game, said):
    (tmp_path / "band").write_bytes(data)
    assert said in veilpost("roster", "check", "band", "--game", game).complaint

import tomllib
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from bot.registry import TITLES, game_for
from data.loader import game_folder, load_content, toml_files
from data.packs import write_pack
from data.schema.files import files_schema

FIXTURES = Path(__file__).parents[1] / "fixtures"
PACK, SCENARIO = ((FIXTURES / "packs" / name).read_text() for name in ("Rime.toml", "den.toml"))


@cache
def validator(*game_ids):
    return Draft202012Validator(files_schema([game_for(game_id) for game_id in game_ids]))


def fault(text, *game_ids):
    found = best_match(validator(*game_ids).iter_errors(tomllib.loads(text)))
    return found and f"{found.json_path}: {found.message[:200]}"


@pytest.mark.parametrize("game_id", TITLES)
def test_the_built_in_files_and_an_export_are_valid(game_id):
    folders = (game_folder(game_id) / name for name in ("content", "scenarios"))
    texts = {path.name: path.read_text("utf-8") for folder in folders for path in toml_files(folder)}
    content = load_content(game_id)
    texts["export"] = write_pack({entry.kind: entry for entry in content.entries}.values(), content)
    assert {name: found for name, text in texts.items() if (found := fault(text, game_id))} == {}


def test_the_fixtures_are_valid():
    assert fault(PACK, "frostgrave") is None
    texts = [text for path in FIXTURES.rglob("*.toml") if "game" in tomllib.loads(text := path.read_text("utf-8"))]
    assert len(texts) >= 3
    assert [found for text in texts if (found := fault(text, tomllib.loads(text)["game"]))] == []


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (PACK, "[[soldier]]", "[[solder]]"),
        (PACK, "profile.casting", "profile.castng"),
        (PACK, '"invoked"', '"invokd"'),
        (PACK, '{ use = "lance", bonus = 4 }', "{ atack = 4 }"),
        (PACK, '{ use = "lance", bonus = 4 }', '{ attack = 4, to = "othr" }'),
        (PACK, '{ use = "lance", bonus = 4 }', '{ attack = 4, tgs = "magic" }'),
        (PACK, '{ use = "lance", bonus = 4 }', '"heal"'),
        (PACK, '{ use = "lance", bonus = 4 }', '{ if = "in-combt", then = "poison" }'),
        (PACK, '"armour", add', '"armor", add'),
        (PACK, '"line-of-sight"', '"line-of-site"'),
        (SCENARIO, "heal", "hael"),
        (SCENARIO, "within", "withn"),
        (SCENARIO, "spawn", "spwan"),
    ],
    ids=lambda text: text[:30],
)
def test_a_misspelling_is_not(text, right, wrong):
    assert fault(text.replace(right, wrong), "frostgrave")


def test_the_command_covers_every_game_or_one(veilpost):
    Draft202012Validator.check_schema(schema := veilpost("schema", "--game", "freeform").json)
    pack = {"token": [{"name": "Ogre"}], "weapon": [{"name": "Axe"}]}
    assert not Draft202012Validator(schema).is_valid({"weapon": pack["weapon"]})
    every = Draft202012Validator(veilpost("schema").json)
    assert [every.is_valid(each) for each in ({"weapon": pack["weapon"]}, tomllib.loads(SCENARIO), {"wepon": []})] == [
        True,
        True,
        False,
    ]

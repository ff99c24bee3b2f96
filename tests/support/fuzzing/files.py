"""Damaged files. Each function makes one from `rng`, and yields it before reading it."""

import json
from functools import cache
from random import Random
from unittest.mock import patch

from PIL import Image

from bot.registry import TITLES, game_for, presenter_for
from bot.service.exports.archive import unpack
from bot.service.exports.importing import prepare
from bot.service.exports.verifying import verify
from bot.service.rosters import files
from bot.service.scenarios.parts import parts_of
from data.catalogue import Found
from data.loader import load_content
from data.pack_lines import on_its_line
from data.packs import read_pack, write_pack
from data.scenario_files import read_scenario_file, validated, write_scenario
from renderers.lookup import entry_page
from rules.core.edits.placeable import placeables
from rules.core.game.pack_check import check_pack
from rules.core.simulation.scenario_trial import try_scenario
from tests.support.fuzzing.damage import as_toml, damaged_document, damaged_text
from tests.support.game_files import forged, played_files

ROSTER_GAMES = [game_id for game_id in TITLES if game_for(game_id).rosters]
BOARD_GAMES = ["freeform", "ghost-front", "frostgrave", "nightmares", "ghost-legions"]


def packs(rng, game_ids=tuple(TITLES)):
    game_id = rng.choice(game_ids)
    content = load_content(game_id)
    kind = rng.choice(sorted({entry.kind for entry in content.entries}))
    entry = rng.choice(content.of_kind(kind))
    if rng.random() < 0.2:
        text = damaged_text(write_pack([entry], content), rng)
    else:
        fields = entry.model_dump(mode="json", exclude_defaults=True, exclude={"kind", "id"})
        text = as_toml({kind: [damaged_document(fields | rng.choice([{}, {"name": "Novelty"}]), rng)]})
    yield game_id, text
    entries = read_pack(text.encode(), "pack.toml", content, game_for(game_id))
    with on_its_line(text.encode(), "pack.toml"):
        check_pack(game_for(game_id), content, entries)
    assert all(entry_page(Found(game_id, each, None), []) for each in entries)
    assert read_pack(write_pack(entries, content).encode(), "pack.toml", content, game_for(game_id)) == entries


def rosters(rng):
    game_id = rng.choice(ROSTER_GAMES)
    content, rules, roster = load_content(game_id), game_for(game_id).rosters, _roster(game_id, rng.randrange(5))
    if rng.random() < 0.5:
        text = damaged_text(rules.write(roster, content), rng)
    else:
        document = damaged_document(roster.model_dump(mode="json"), rng)
        text = json.dumps({"kind": files.KIND, "format": files.FORMAT.current, "game": game_id, "roster": document})
    yield game_id, text
    read = files.read_file(text.encode())
    if isinstance(read, str):
        roster = files.from_text(game_id, read, content, "Mine").roster
    else:
        roster, _ = files.from_file(read, content, "")
    stored = rules.roster_type.model_validate_json(json.dumps(roster.model_dump(mode="json"), allow_nan=False))
    assert rules.write(stored, content) == rules.write(roster, content)
    presenter_for(game_id).roster_cards(stored, content, {})
    rules.problems(stored, content)


def scenarios(rng):
    game_id = rng.choice(BOARD_GAMES)
    text = as_toml(damaged_document(_scenario(game_id), rng))
    yield game_id, text
    scenario, _ = read_scenario_file(text.encode())
    try_scenario(game_for(game_id), load_content(game_id), scenario)
    parts_of(scenario)
    assert read_scenario_file(write_scenario(scenario).encode())[0]


def games(rng, game_ids=tuple(TITLES)):
    game_id = rng.choice(game_ids)
    finished = rng.random() < 0.4

    def damage(document):
        part = rng.choice(["steps", "steps", "seats", "content", *(["seeds"] if finished else ["position"] * 6)])
        holder, key = document, part
        if isinstance(document[part], list):
            holder, key = document[part], rng.randrange(len(document[part]))
        holder[key] = changed[part] = damaged_document(holder[key], rng)

    changed = {}
    data = forged(_game_files(game_id)[not finished], damage)
    yield game_id, changed
    if finished:
        verify(unpack(data))
    # Painting would be nearly all of the time, and an import is refused whatever goes wrong in it.
    with patch("renderers.pictures.board.board_image", lambda *_: Image.new("RGB", (64, 64))):
        prepare(data)


@cache
@cache
def _roster(game_id, seed):
    return game_for(game_id).rosters.random(load_content(game_id), Random(seed))


@cache
def _scenario(game_id):
    game = game_for(game_id)
    creature = next(each.name for each in placeables(game, load_content(game_id)) if each.entry)
    stats = {"dread" if game.any_stats else {"ghost-front": "size", "ghost-legions": "save"}.get(game_id, "move"): 2}
    purse = next(iter(game.rosters.purses if game.rosters else ()), "gold")
    rows = [{"low": 1, "high": 3, "text": "Silence"}, {"low": 4, "high": 6, "text": "{d4} crows"}]
    fields = {
        "name": "Barrow",
        "game": game_id,
        "options": "round-limit=4",
        "size": "24x24",
        "keep": "pieces",
        "terrain": [{"look": "ruin", "at": "F6", "size": "4x2", "height": 2, "rotate": 30, "tags": "+heavy"}],
        "deploy": [{"player": 1, "at": "B2"}],
        "creature": [{"name": "Wight", "base": creature, "stats": stats, "traits": []}],
        "piece": [{"what": "marker", "at": "H4", "name": "Altar", "reach": 1, "hidden": True, "count": 1}],
        "trigger": [{"when": "round 2", "reveal": "Altar", "spawn": "Wight", "at": "H5", "table": "Omens", "count": 2}],
        "reward": [{"prize": f"50 {purse}", "to": "everyone"}],
        "table": [{"name": "Omens", "dice": "d6", "rows": rows}],
    }
    assert validated(fields)
    return fields


@cache
def _game_files(game_id):
    return played_files(game_id, 4, round_limit=1)

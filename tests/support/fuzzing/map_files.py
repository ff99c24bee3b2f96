"""Damaged Universal VTT files."""

import json

from PIL import Image

from bot.registry import game_for, wording_for
from bot.service.gm.map_uploads import import_map
from data.loader import load_content
from data.scenario_files import read_scenario_file, validated, write_scenario
from rules.core.maps.notices import MapLaid
from rules.core.simulation.scenario_trial import try_scenario
from tests.support.fuzzing.damage import damaged_document, damaged_text
from tests.support.maps import box, document, encoded, rooms


def maps(rng):
    game_id = rng.choice(["freeform"] * 9 + ["ghost-legions"])
    fields = rooms(2, 1, rng.randrange(9), windows=True) | {"origin": (rng.randint(-3, 3), rng.random())}
    step = rng.choice([0.05, 0.3, 1, 6])
    for kind in ("walls", "objects", "doors"):
        x, y = rng.uniform(0, 14), rng.uniform(0, 9)
        scribble = [(x := x + rng.uniform(-step, step), y := y + rng.uniform(-step, step)) for _ in range(40)]
        scribble = scribble[: 2 if kind == "doors" else rng.randint(2, 40)]
        fields[kind] = [*fields.get(kind, [box(4, 4, 5, 5)]), scribble + scribble[: rng.randrange(2)]]
    image = encoded(Image.new("RGB", (28, 18)), rng.choice(["PNG", "JPEG", "WEBP"]))
    whole = document(**fields, lights=[{}], image=image)
    if rng.random() < 0.15:
        text = damaged_text(json.dumps(whole), rng)
    else:
        # Most values are walls' points, so the others are picked out to have their share.
        part = rng.choice([whole, *({key: value} for key, value in whole.items())])
        text = json.dumps(whole | damaged_document(part, rng))
    yield game_id, text
    plan, _, omissions = import_map(text.encode())
    grid = {"columns": plan.columns, "rows": plan.rows, "wall": plan.walls}
    scenario = validated({"name": "Keep", "game": game_id} | grid)
    assert read_scenario_file(write_scenario(scenario).encode())[0] == scenario
    referee, words = try_scenario(game_for(game_id), load_content(game_id), scenario).referee, wording_for(game_id)
    (report,) = (told.event for step in referee.steps for told in step.told if isinstance(told.event, MapLaid))
    assert sum(report.pieces.values()) == len(referee.state.board.terrain)
    assert len(words.event(report) + words.say("map_omissions", omissions)) < 1500

"""Every export, and every copy handed back on deletion, imports again and gives the same thing."""

import json
import re
from random import Random

import pytest
from PIL import Image

from bot.model.game_record import Status
from bot.model.rosters import StoredRoster
from bot.registry import TITLES, game_for
from bot.service.exports.archive import unpack
from bot.service.exports.verifying import verify
from bot.service.exports.writing import exported_state
from bot.service.rosters import files
from bot.service.rosters.reading import OpenedRoster
from bot.store import log
from bot.store.packs import load_packs
from data.loader import load_content
from data.packs import read_pack, write_pack
from data.scenario_files import check_exportable, read_scenario_file, validated, write_scenario
from renderers.pictures.uploads import clean_upload, clean_uploads, fitted
from rules.core.model.refusals import OverLimit
from rules.core.simulation.playing import Policy, play_game
from rules.core.tables.in_content import TABLE
from rules.frostgrave.rosters.warband import Item
from tests.support.inspection import session_of
from tests.support.messages import hide_boards
from tests.support.round_trips import AWKWARD, begin_at_random, confirm, meddle, picture, take_turns
from tests.support.traces import pictures_stored

WITH_ROSTERS = [game_id for game_id in TITLES if game_for(game_id).rosters]
INVISIBLE = ("one\u2028two", "no\xa0break\x7f", "e\u0301 \u200b", "a." * 25, "```\n[picture]\n'''")


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    hide_boards(monkeypatch)
    monkeypatch.setattr("bot.service.exports.export_queue.FILES_A_MINUTE", 100)


def saved(folder, file):
    (path := folder / file.name).write_bytes(file.data)
    return path


def without_digests(state):
    """One that no longer stands for a picture is changed on import."""
    return re.sub(r'("portrait"|"backdrop"):"\w+"|"portraits":{[^}]*}', "", state.model_dump_json())


async def import_elsewhere(driver, folder, file, server):
    await driver.play(f"in server {server}")
    seen = await driver.play(f"gm: /game import file:{saved(folder, file)}")
    assert not seen.private, seen.text
    return await session_of(driver)


@pytest.mark.parametrize("game_id", TITLES)
async def test_a_game_played_at_random_forks_and_restores(driver, tmp_path, game_id):
    rng = Random(f"{game_id} 1")
    await begin_at_random(driver, game_id, rng, tmp_path)
    for _ in range(4):
        await take_turns(driver, rng, 3)
        await meddle(driver, rng, tmp_path)
    if (await session_of(driver)).record.status is Status.LIVE:
        file = (await driver.play("player1: /game export")).files[1]
        fork = await import_elsewhere(driver, tmp_path, file, "Fork")
        named = {key: piece.name for key, piece in unpack(file.data).position().state.pieces.items()}
        assert named.items() <= {key: piece.name for key, piece in fork.referee.state.pieces.items()}.items()
        await confirm(driver, "gm", await driver.play("in table\ngm: /game end"))
    before, file = await session_of(driver), (await driver.play("gm: /game export")).files[1]
    after = await import_elsewhere(driver, tmp_path, file, "Copy")
    assert (after.record.status, without_digests(after.referee.state)) == (
        Status.ENDED,
        without_digests(before.referee.state),
    )
    histories = [await log.standing_history(each.database, each.record.id) for each in (before, after)]
    assert [trace.number for trace in histories[0]] == [trace.number for trace in histories[1]]
    again = unpack((await driver.play("gm: /game export")).files[1].data)
    assert (again.archive.pictures, verify(again).faults) == (unpack(file.data).archive.pictures, [])


async def test_a_second_player_with_the_only_saved_army(driver, tmp_path):
    await driver.play("""
        player2: /roster create game:Ghost Legions start:random name:Mine
        gm: /game new game:Ghost Legions
        player1: /game join
        player2: /game join roster:Mine
        gm: /game start
    """)
    before = await session_of(driver)
    fork = await import_elsewhere(driver, tmp_path, (await driver.play("gm: /game export")).files[1], "Fork")
    assert fork.referee.state.pieces == before.referee.state.pieces


async def test_a_game_whose_set_up_is_waiting_for_an_answer(driver, tmp_path):
    await driver.play("""
        player1: /roster create game:Ghost Front start:random name:Night Watch
        gm: /game new game:Ghost Front options:skirmish, secondaries=on
        player1: /game join roster:Night Watch
        player2: /game join
        gm: /game start
    """)
    assert not exported_state(await session_of(driver)).pieces
    fork = await import_elsewhere(driver, tmp_path, (await driver.play("player1: /game export")).files[1], "Fork")
    assert set(fork.referee.questions) == {"p1", "p2"}
    assert "Night Watch" in [side.squad.name for side in fork.referee.state.sides.values()]


async def test_a_game_in_which_a_supplied_face_was_used_again(driver, tmp_path):
    await driver.play("""
        gm: /game new game:freeform
        gm: /game join
        gm: /game start
        gm: /gm dice faces:4
        gm: /act action:roll d6
    """)
    assert "same dice" in (await driver.play("gm: /gm redo step:6")).text
    await driver.play("gm: /game end\ngm: click End")
    file = (await driver.play("gm: /game export")).files[1]
    assert (file.data.count(b"core.dice_supplied"), verify(unpack(file.data)).faults) == (2, [])
    await import_elsewhere(driver, tmp_path, file, "Copy")


async def test_a_game_with_a_pack_and_a_scenario(driver, tmp_path):
    (pack := tmp_path / "brew.toml").write_text('[[token]]\nname = "Ogre"\nprofile = { radius = 2, height = 3 }')
    await driver.play(f"""
        gm: /campaign new name:Brew game:freeform
        gm: /campaign pack add file:{pack}
        gm: /table add name:Omens
        gm: submit rows:Crows\\nMore crows
        gm: /scenario new name:Siege game:freeform
        gm: /scenario trigger when:every round table:Omens
        gm: /game new game:freeform campaign:Brew
        player1: /game join
        gm: /scenario load
        gm: /gm place what:Ogre at:C3
    """)
    await import_elsewhere(driver, tmp_path, (await driver.play("gm: /game export")).files[1], "Fork")
    assert "Ogre" in (await driver.play("gm: /gm place what:Ogre at:H8")).text
    assert "rows" in (await driver.play("player1: /done everyone:true")).text
    await driver.play("in table\ngm: /game end\ngm: click End")
    before, file = await session_of(driver), (await driver.play("gm: /game export")).files[1]
    after = await import_elsewhere(driver, tmp_path, file, "Copy")
    assert (after.referee.state, after.record.content) == (before.referee.state, before.record.content)


@pytest.mark.parametrize("limit", ["_MAX_SNAPSHOT_MEGABYTES", "_MAX_STORED_MEGABYTES", "_MAX_VALUES", "MAX_STEPS"])
async def test_a_game_past_a_limit_on_import_is_not_handed_out(driver, monkeypatch, limit):
    await driver.play("gm: /game new game:freeform\ngm: /game join\ngm: /game start\ngm: /game end\ngm: click End")
    monkeypatch.setattr(f"bot.service.exports.archive.{limit}", 0)
    seen = await driver.play("gm: /game export")
    assert ([file.name[-4:] for file in seen.files], "limit" in seen.text) == (["html"], True)


@pytest.mark.parametrize("game_id", WITH_ROSTERS)
def test_ready_random_and_workshop_rosters_come_back_as_json_and_as_text(game_id):
    game, content, rng = game_for(game_id), load_content(game_id), Random(1)
    rules = game.rosters
    plain = [*rules.ready(content), *(rules.random(content, rng) for _ in range(5))]
    built = [play_game(game.workshop, content, rng, Policy.RANDOM, {}) for _ in range(2 if game.workshop else 0)]
    others = [roster for each in built for roster in each.referee.state.outcome.rosters.values()]
    others += [
        json.loads(json.dumps(plain[-1].model_dump()).replace(json.dumps(member), json.dumps(name)))
        for name in (*AWKWARD, "{A}", "- A", "A; B (C)")
        for member in rules.members(plain[-1])[:1]
    ]
    for roster in (*plain, *map(rules.roster_type.model_validate, others)):
        kept = StoredRoster(None, game_id, roster.model_dump(mode="json"))
        assert files.from_file(files.read_file(files.to_json(kept, {})), content, "") == (roster, {})
        text = files.to_text(OpenedRoster(kept, content))
        assert text or roster not in plain
        if text:
            again = files.from_text(game_id, files.read_file(text), content, roster.name).whole()
            assert len(rules.members(again)) == len(rules.members(roster))
            assert rules.write(again, content) == text.decode().replace("’", "'").translate({8220: 34, 8221: 34})


def test_a_warband_with_a_lifetimes_vault_comes_back():
    content = load_content("frostgrave")
    warband = game_for("frostgrave").rosters.ready(content)[0]
    warband.vault = [Item(id=Random(n).choice(content.of_kind("potion")).id) for n in range(6000)]
    file = files.to_json(StoredRoster(None, "frostgrave", warband.model_dump(mode="json")), {})
    assert files.from_file(files.read_file(file), content, "") == (warband, {})


async def test_a_deleted_rosters_copy_has_the_very_same_portrait(driver, tmp_path):
    await driver.play("player1: /roster create game:Ghost Front start:random name:Watch")
    member = (await driver.play("player1: complete /roster portrait figure:")).choices[0].value
    await driver.play(f"player1: /roster portrait figure:{member} picture:{picture(tmp_path, Random(1))}")
    portraits = await pictures_stored(driver)
    (copy,) = (await driver.play("player1: /roster delete roster:Watch\nplayer1: click Delete it")).files
    assert (len(portraits), await pictures_stored(driver)) == (1, [])
    await driver.play(f"player1: /roster import file:{saved(tmp_path, copy)}")
    assert ((await driver.play("player1: /roster export")).files[0].data, await pictures_stored(driver)) == (
        copy.data,
        portraits,
    )


def test_pictures_shrink_for_a_file_only_if_they_would_not_fit(tmp_path):
    stored = {seed: clean_upload(picture(tmp_path, Random(seed), 200).read_bytes(), 200) for seed in range(3)}
    size = sum(map(len, stored.values()))
    assert fitted(stored, size) == stored
    smaller = fitted(stored, size // 3)
    assert size // 6 < sum(map(len, smaller.values())) <= size // 3
    assert clean_uploads(smaller, 200) == smaller


def test_a_webp_with_metadata_is_cleaned_even_when_it_comes_in_a_file(tmp_path):
    Image.new("RGB", (64, 64)).save(tmp_path / "a.webp", xmp=b"Taken at home")
    assert b"home" not in clean_uploads({"a": (tmp_path / "a.webp").read_bytes()}, 64)["a"]


async def test_a_deleted_scenarios_copy_gives_the_same_file(driver, tmp_path):
    await driver.play(f"""
        gm: /table add name:Omens
        gm: submit rows:[[frostgrave/Treasure]], "2d6" crows\\nFog
        gm: /scenario new name:{AWKWARD[1]} game:freeform briefing:{AWKWARD[3]}
        gm: /scenario map size:30x20 picture:{picture(tmp_path, Random(1))}
        gm: /scenario terrain look:ruin at:C4 size:3x2 name:{AWKWARD[0]}
        gm: /scenario place what:marker at:E5 name:{AWKWARD[2]} hidden:true
        gm: /scenario trigger when:round 2 narrate:{AWKWARD[4]} table:Omens
    """)
    (copy,) = (await driver.play(f"gm: /scenario delete name:{AWKWARD[1]}")).files
    assert all(part in copy.data for part in (b"[[terrain]]", b"[[piece]]", b"[[table]]", b"[picture]"))
    await driver.play(f"in server Elsewhere\ngm: /scenario import file:{saved(tmp_path, copy)}")
    assert (await driver.play("gm: /scenario export")).files[0].data == copy.data


@pytest.mark.parametrize("text", [*AWKWARD, *INVISIBLE])
def test_any_text_comes_back_in_a_scenario_and_in_a_pack(text):
    scenario = validated({"name": "S", "game": "freeform", "briefing": text, "piece": [{"what": text, "at": "A1"}]})
    assert read_scenario_file(write_scenario(scenario).encode()) == (scenario, None)
    base = load_content("freeform")
    entries = [base.entries[0].changed(text=text)]
    assert read_pack(write_pack(entries, base).encode(), "pack", base) == entries


def test_a_scenario_whose_file_would_be_refused_cannot_be_built():
    rows = [{"low": n, "high": n, "text": "," * 4000} for n in range(1, 21)]
    with pytest.raises(OverLimit):
        check_exportable(
            validated({"name": "S", "game": "freeform", "table": [{"name": "T", "dice": "d20", "rows": rows}]})
        )


@pytest.mark.parametrize("game_id", TITLES)
def test_a_pack_that_changes_every_kind_of_entry_comes_back(game_id):
    base, rng = load_content(game_id), Random(1)
    kinds = sorted({entry.kind for entry in base.entries} - {TABLE})
    changed = [rng.choice(base.of_kind(kind)).changed(text=rng.choice(AWKWARD)) for kind in kinds]
    pack = read_pack(write_pack(changed, base).encode(), "pack", base)
    assert [(entry.id, entry.text, entry.profile) for entry in pack] == [(e.id, e.text, e.profile) for e in changed]
    assert read_pack(write_pack(pack, base).encode(), "pack", base) == pack


async def test_a_removed_packs_copy_goes_back_on_top_of_another(driver, tmp_path):
    await driver.play("gm: /campaign new name:Brew game:freeform")
    for name, change in (("under", "unconfirmed = true"), ("over", "unconfirmed = false")):
        (tmp_path / f"{name}.toml").write_text(f'[[token]]\nname = "Figure"\n{change}')
        await driver.play(f"gm: /campaign pack add file:{tmp_path / name}.toml")
    packs = await load_packs(driver.bot.database, 1)
    (copy,) = (await driver.play("gm: /campaign pack remove pack:over")).files
    await driver.play(f"gm: /campaign pack add file:{saved(tmp_path, copy)}")
    assert (len(packs), await load_packs(driver.bot.database, 1)) == (2, packs)


async def test_table_copy_too_big(script, driver):
    played = await script("table-copy-too-big")
    assert "Added Rumours" in played.after("out/003").text
    assert (await driver.play("gm: /table export name:Rumours")).files == played.after("/table delete").files

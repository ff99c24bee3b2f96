"""A Frostgrave pack's entries, wherever a GM would look for them."""

from pathlib import Path

import pytest

from tests.support.inspection import session_of

RIME = Path(__file__).parents[1] / "fixtures" / "packs" / "Rime.toml"


async def test_home_brew_is_known_between_games(script):
    played = await script("home-brew-unknown-between-games")
    assert "Frostgrave, the pack rime" in played.after("/rule").text
    assert "From the pack rime" in played.after("/cast").text


async def test_a_misspelt_encounter_is_refused(script):
    said = (await script("pack-misspelt-encounter")).after("pack add").text
    assert "line 3" in said
    assert "ghuol is not a known creature/soldier; the nearest is ghoul" in said


async def test_a_table_can_be_exported_changed_and_sent_back(script, driver, tmp_path):
    played = await script("table-export-cannot-be-sent-back")
    assert "changes Treasure" in played.after("pack add").text
    assert "Boots of Speed" in (await driver.play("gm: /treasure roll faces:1")).text
    await driver.play("gm: /campaign pack remove pack:treasure-table")
    (file,) = played.after("pack export").files
    (again := tmp_path / "again.toml").write_bytes(file.data)
    assert "That file is fine" in (await driver.play(f"gm: /campaign pack add file:{again}")).text


@pytest.fixture
async def say(driver):
    async def said(lines):
        return (await driver.play(lines)).text

    await said("gm: /campaign new name:Brew game:Frostgrave\nplayer1: /campaign join")
    return said


async def test_its_entries_answer_look_ups_and_quick_rolls_for_members_alone(say, driver):
    assert "now uses the pack" in await say(f"gm: /campaign pack add file:{RIME}")
    for line, *wanted in [
        ("/rule name:Rime Ring", "Frostgrave, the pack Rime"),
        ("/rule name:Bone Dart", "Casting Number 7", "Core Rules, the pack Rime"),
        ("/cast spell:Rime Lance target:thug faces:11 20 1", "24", "From the pack Rime"),
        ("/hit target:rime wolf vs ice cutter faces:10 10", "16", "15", "From the pack Rime"),
        ("/mutation show name:Icicle Beard", "🧬 Icicle Beard", "From the pack Rime"),
        ("/mutation show name:000", "1000."),
        ("/mutation roll faces:1 1 8", "Glacier Hide", "the pack Rime"),
        ("/treasure roll faces:2", "75gc, Rime Ring", "the pack Rime"),
        ("/treasure roll faces:3 6", "Rime Ring"),
        ("/treasure roll faces:4 1 1 1", "20gc", "Potion of Healing", "Costs 75gc"),
        ("/table roll name:Rime Hoard faces:5", "30gc"),
        ("/table roll name:Random Encounter faces:20 20", "2 × Rime Wolf, Imp"),
        ("/table roll name:Random Encounter faces:19 7", "Vampire"),
    ]:
        said = await say(f"player1: {line}")
        assert all(each in said for each in wanted), said
    assert "Rime Lance" in " ".join((await driver.play("player1: complete /cast spell:rime")).names)
    assert "Rime" not in await say("player2: /treasure roll faces:2")
    assert "the pack" not in await say("player2: /rule name:Bone Dart")
    (file,) = (await driver.play("gm: /campaign pack export what:built-in spell")).files
    assert file.data.startswith(b"format = 2\n")
    assert b"Rime Lance" in file.data


async def test_its_entries_play_in_a_scenario_a_game_and_the_sitting_after(say, driver, tmp_path):
    (rich := tmp_path / "Rime.toml").write_text(
        RIME.read_text()
        .replace("[1, 2, ", "[4, 20, ")
        .replace("[3, 3,", "[1, 3,")
        .replace("30gc", "75gc, Rime Ring")
        .replace('6, "Rime', '6, "75gc, Rime')
    )
    assert "now uses the pack" in await say(f"gm: /campaign pack add file:{rich}")
    await say("gm: /scenario new name:Den game:Frostgrave")
    assert "Rime Wolf" in " ".join((await driver.play("gm: complete /scenario place what:rime")).names)
    assert "Rime Wolf" in await say("gm: /scenario place what:rime wolf at:L12")
    await say("gm: /game new game:frostgrave campaign:Brew options:table=24, round-limit=1, pace=post")
    await say("player1: /game join\nplayer2: /game join")
    assert "the pack Rime" in await say("player3: /rule name:Rime Wolf")
    await say("gm: /scenario load name:Den")
    assert "Icicle Beard" in await say("gm: /mutation give figure:Rime Wolf name:Icicle Beard")
    assert "Glacier Hide" in await say("gm: /mutation give figure:Rime Wolf name:118")
    await say("gm: /gm move figure:Wz to:T2\ngm: /gm set figure:Wz what:armour to:30")
    await say("player1: /orders preview:False text:Wz: take; rest: hold")
    await say("gm: /gm dice faces:20 1 20 20 20")
    assert "Rime Wolf 3" in await say("player2: /orders preview:False text:rest: hold")
    found = await say("player1: /roster workshop")
    assert "Rime Ring" in found
    assert "75gc" in found
    (band := tmp_path / "band.txt").write_text("School: Elementalist\nSpells: Rime Lance\nIce Cutter\nThug")
    await say(f"player2: /roster import file:{band} game:frostgrave campaign:Brew")
    (file,) = (await driver.play("player2: /roster export roster:Band")).files[:1]
    assert (b'"ice-cutter"' in file.data, b'"rime-lance"' in file.data) == (True, True)


async def test_a_scenario_that_a_pack_adds_can_be_played(script, driver):
    played = await script("pack-scenario-cannot-be-played")
    assert "closing-ice" in played.after("/game new").text
    assert "Nobody sees beyond 8." in (await driver.play("gm: /game join\ngm: /game start")).text
    world = (await session_of(driver)).referee.world
    assert world.value("sight", world.on_board("wizard")[0], 24) == 8

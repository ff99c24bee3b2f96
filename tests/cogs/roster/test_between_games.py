"""Making, changing, exporting and importing rosters outside any game."""

import json
from io import BytesIO

import pytest
from PIL import Image

from bot.service.rosters import storing

CATS = "player1: /roster create game:brawl start:Alley Cats"


async def exported(driver, seat="player1"):
    whole, text, _sheet = (await driver.play(f"{seat}: /roster export")).files
    return json.loads(whole.data), text.data.decode()


async def test_a_roster_is_one_tap_away(driver):
    menu = await driver.play("player1: /roster create game:brawl name:Mine")
    assert menu.buttons == ["Build step by step", "Random", "Write or paste", "Alley Cats", "Old Guard"]
    made = await driver.play("player1: click Old Guard")
    assert made.private
    assert "Mine" in made.text
    assert "gold 50" in made.text
    assert "Legal" in made.text
    assert "Cy" in made.files[0].alt_text
    assert "Strays" in (await driver.play("player1: /roster create game:brawl start:random")).text


async def test_names_stay_distinct_and_stay_text(driver):
    await driver.play(CATS)
    assert "Alley Cats 2" in (await driver.play(CATS)).text
    assert "already have" in (await driver.play("player1: /roster rename name:alley cats")).text
    await driver.play("player1: /roster rename name:**@everyone**")
    assert "\\*\\*@\u200beveryone" in (await driver.play("player1: /roster list")).markdown


async def test_a_refused_form_keeps_its_draft_through_a_restart(driver):
    await driver.play(CATS)
    assert (await driver.play("player1: /roster edit")).form.fields == {"Roster": "Ann: Thug\nBo: Thug"}
    refused = await driver.play(r"player1: submit roster:Ann: Knight\nBo: Dragon")
    assert "Dragon" in refused.text
    await driver.play("restart")
    assert (await driver.play("player1: click Fix it")).form.fields == {"Roster": "Ann: Knight\nBo: Dragon"}
    assert "gold 30" in (await driver.play(r"player1: submit roster:Ann: Knight\nBo: Thug")).text
    assert (await driver.play("player1: /roster edit")).form.fields == {"Roster": "Ann: Knight\nBo: Thug"}
    ledger = await driver.play("player1: /roster ledger")
    assert "+60 gold: opening balance" in ledger.text
    assert "-30 gold: edited as text" in ledger.text


async def test_an_illegal_roster_is_saved_and_explained_but_cannot_play(driver):
    await driver.play("player1: /roster create game:brawl name:Mob start:paste")
    assert "limit of 3 fighters" in (await driver.play(r"player1: submit roster:A:Thug\nB:Thug\nC:Thug\nD:Thug")).text
    await driver.play("gm: /game new game:brawl")
    assert "Mob can't play yet" in (await driver.play("player1: /game join roster:Mob")).text
    assert "Nobody has a seat" in (await driver.play("gm: /game start")).text


async def test_a_guided_build_resumes_and_is_saved(driver):
    await driver.play(
        "player1: /roster create game:brawl name:Handmade start:guided\nplayer1: click Hire Knight\nrestart"
    )
    assert "half built" in (await driver.play("player1: /roster list")).text
    await driver.play("player1: click Carry on building")
    assert "saved" in (await driver.play("player1: click Done")).text
    assert "gold 50" in (await driver.play("player1: click Show roster")).text
    ledger = (await driver.play("player1: /roster ledger roster:Handmade")).text
    assert "+100 gold: opening balance" in ledger
    assert "-50 gold: hired a Knight" in ledger


async def test_a_scrapped_build_leaves_nothing(driver):
    await driver.play("player1: /roster create game:brawl start:guided\nplayer1: /roster list")
    assert "no roster here yet" in (await driver.play("player1: click Scrap it\nplayer1: click Yes")).text


async def test_an_export_carries_portraits_to_another_server_and_nothing_else_does(driver, tmp_path):
    Image.new("RGB", (40, 40), "red").save(tmp_path / "ann.png")
    await driver.play(f"{CATS}\nplayer1: /roster portrait figure:ann picture:{tmp_path / 'ann.png'}")
    (tmp_path / "cats.json").write_text(f"My gang:\n```json\n{json.dumps((await exported(driver))[0])}\n```")
    await driver.play("in server Elsewhere")
    assert "no roster here yet" in (await driver.play("player1: /roster show")).text
    assert (await driver.play("player1: complete /roster show roster:")).names == []
    await driver.play(f"player2: /roster import file:{tmp_path / 'cats.json'}")
    (card,) = (await driver.play("player2: /roster show figure:Ann")).files
    pixels = Image.open(BytesIO(card.data)).convert("RGB").getcolors(2**24)
    assert sum(count for count, (red, green, blue) in pixels if red > 240 and green + blue < 30) > 1000


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_text_reads_however_it_was_saved(driver, tmp_path, encoding):
    (tmp_path / "the_gang.txt").write_bytes("Zoë:\xa0Thug\r\n\r\nO’Neil: Knight\r\n".encode(encoding))
    await driver.play(f"player1: /roster import file:{tmp_path / 'the_gang.txt'} game:brawl")
    whole, text = await exported(driver)
    assert (whole["roster"]["name"], text) == ("The Gang", "Zoë: Thug\nO'Neil: Knight")


async def test_a_bad_file_is_refused_with_its_cause(driver, tmp_path):
    def file(**changes):
        return json.dumps({"kind": "veilpost-roster", "format": 1, "game": "brawl", "roster": {"name": "X"}} | changes)

    causes = {
        file()[:-3]: "damaged",
        "{}": "isn't a Veilpost roster",
        file(format=9): "newer Veilpost",
        file(game="chess"): "game",
        file(roster={"name": "X", "gold": "lots"}): "gold",
        file(roster={"name": "X", "fighters": {"A": "dragon"}}): "dragon",
        file(roster={"name": "X", "fighters": {"A": "thug"}}, portraits={"A": "?"}): "portraits.A",
        "\x01\x02\x03": "isn't a text file",
        "Ann: Thug": "which game",
    }
    for text, cause in causes.items():
        (tmp_path / "bad.json").write_text(text)
        assert cause in (await driver.play(f"player1: /roster import file:{tmp_path / 'bad.json'}")).text
    assert "no roster here yet" in (await driver.play("player1: /roster list")).text


async def test_deleting_asks_first_and_hands_back_a_copy(driver):
    await driver.play(f"{CATS}\nplayer1: /roster delete roster:Alley")
    (copy,) = (await driver.play("player1: click Delete it")).files
    assert json.loads(copy.data)["roster"]["fighters"] == {"Ann": "thug", "Bo": "thug"}
    assert "no roster here yet" in (await driver.play("player1: /roster list")).text


async def test_a_roster_outside_any_campaign_is_private(driver):
    await driver.play(CATS)
    assert "private" in (await driver.play("player2: /roster show player:player1")).text


async def test_the_quota_is_stated(driver, monkeypatch):
    monkeypatch.setattr(storing, "MAX_PER_PERSON", 1)
    await driver.play(CATS)
    assert "limit of 1 rosters" in (await driver.play(CATS)).text

"""Content packs, on Brawl's Thug (20 gold) and Knight (50)."""

import pytest

from bot.model.packs import Pack
from bot.store.packs import save_packs
from rules.core.content.entries import Entry

OGRE = '[[fighter]]\nname = "Ogre"\nprofile = { cost = 70, reach = 3 }\n'
CHEAP_KNIGHT = '[[fighter]]\nname = "knight"\nprofile.cost = 10\n'


@pytest.fixture
async def upload(driver, tmp_path):
    await driver.play("player4: /campaign new name:Turf War game:brawl\nplayer4: /campaign join")

    async def send(text, seat="player4"):
        (tmp_path / "extras.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return (await driver.play(f"{seat}: /campaign pack add file:{tmp_path / 'extras.toml'}")).text

    return send


async def test_a_pack_reaches_its_campaigns_rosters_and_sittings_and_no_others(driver, upload):
    assert "Only a GM" in await upload(OGRE, "player1")
    assert "changes Knight; adds Ogre" in await upload(OGRE + CHEAP_KNIGHT)
    assert "gold 50" in (await driver.play("player1: /roster create game:brawl start:Old")).text
    assert "Hire Ogre" not in (await driver.play("player1: /roster workshop")).buttons
    assert "gold 90" in (await driver.play("player2: /roster create game:brawl start:Old campaign:Turf")).text
    await driver.play("player2: /roster workshop\nplayer2: click Hire Ogre\nplayer2: click Done")
    assert "Old Guard uses Ogre" in (await driver.play("player4: /campaign pack remove pack:extras")).text
    assert "Old Guard uses Ogre" in await upload(CHEAP_KNIGHT)
    await driver.play("player2: /game new game:brawl")
    assert "“ogre”, which the rules here don't have" in (await driver.play("player2: /game join roster:Old Guard")).text


async def test_a_game_keeps_the_content_that_it_began_with(driver, upload):
    await upload(OGRE)
    await driver.play("player4: /game new game:brawl campaign:Turf\nplayer4: click Join\nplayer4: click Start")
    (copy,) = (await driver.play("player4: /campaign pack remove pack:extras")).files
    assert "no content packs" in (await driver.play("restart\nplayer4: /campaign pack list")).text
    assert "70" in (await driver.play("player4: /rule name:Ogre")).text
    assert "adds Ogre" in await upload(copy.data)


async def test_the_built_in_entries_are_a_starting_point_even_from_notepad(driver, upload):
    (file,) = (await driver.play("player4: /campaign pack export what:fighter")).files
    assert "That file is fine" in await upload(file.data)
    edited = file.data.decode().replace("cost = 20", "cost = 25").replace("\n", "\r\n")
    assert "which changes Thug." in await upload(edited.encode("utf-16"))


async def test_a_bad_pack_is_refused_by_entry_and_field(driver, upload):
    causes = {
        OGRE.replace("70", '"lots"'): "line 3, entry “Ogre”, field “profile, cost”: it takes a whole number",
        OGRE.replace("70", "70000"): "line 3, entry “Ogre”, field “profile, cost”",
        OGRE.replace("70", '"70000"'): "no further than 10,000",
        OGRE + 'modify = [{ value = "luck", add = 1 }]': "line 4, entry “Ogre”, field “modify 1, value”",
        OGRE + "colour = 3": "“Ogre”, field “colour”",
        OGRE.replace("fighter", "figther"): "the nearest is fighter",
        OGRE + OGRE: "ogre twice",
        OGRE + "text = oops": "line 4",
        OGRE.replace("reach = 3", "reach = 0"): "In a trial game with Ogre",
    }
    for text, cause in causes.items():
        assert cause in await upload(text)
    assert "no content packs" in (await driver.play("player4: /campaign pack list")).text


async def test_a_pack_that_was_let_in_under_looser_checks_blocks_no_other(driver, upload):
    troll = Entry(
        id="troll",
        kind="fighter",
        name="Troll",
        book="Older",
        modify=[{"value": "luck", "add": 1}],
        profile={"cost": 90, "reach": 1},
    )
    async with driver.bot.database.transaction() as transaction:
        await save_packs(transaction, 1, "brawl", [Pack("Older", (troll,))])
    assert "adds Ogre" in await upload(OGRE)
    assert "field “modify 1, value”" in await upload(OGRE + 'modify = [{ value = "luck", add = 1 }]')
    assert (await driver.play("player4: /campaign pack remove pack:extras")).files

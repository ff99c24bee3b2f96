import lzma
from pathlib import Path

import pytest

from bot.local.driver import open_driver
from bot.service.exports.archive import unpack
from bot.service.exports.verifying import verify
from bot.settings import Settings
from bot.store.snapshots import Packed, unpacked
from tests.support.inspection import session_of

OLD = Path(__file__).parents[1] / "fixtures" / "old_scenarios"
END = "gm: /game end\ngm: click End the game"
PAY = "gm: /scenario new name:Pay game:{game}\ngm: /scenario reward prize:{prize} to:everyone"
MILL = """
gm: /table add file:{folder}/Rumours.txt
gm: /scenario new name:Mill game:freeform
gm: /scenario trigger when:round 2 table:Rumours
gm: /game new game:freeform
player1: /game join
gm: /game start
gm: /scenario load
"""
NEXT_ROUND = "player1: /done everyone:true"


async def snapshot_sizes(driver):
    rows = await driver.bot.database.all("SELECT snapshot, change FROM steps ORDER BY game_id, number")
    sizes, parts = [], {}
    for packed in filter(any, map(Packed._make, rows)):
        parts = unpacked([packed], parts)
        sizes.append(sum(map(len, parts.values())))
    return sizes


async def exported(driver, seat, tmp_path):
    (file,) = [each for each in (await driver.play(f"{seat}: /game export")).files if ".json" in each.name]
    (path := tmp_path / f"{seat}-{file.name}").write_bytes(file.data)
    return path


@pytest.fixture
async def mill(driver, tmp_path):
    (tmp_path / "Rumours.txt").write_text("\n".join(f"{n} The miller owes {n} crowns." for n in range(1, 101)))
    await driver.play(MILL.format(folder=tmp_path))
    return driver


@pytest.fixture
async def old_driver(tmp_path, painting):
    database = tmp_path / "old.db"
    database.write_bytes(lzma.decompress((OLD / "veilpost.db.xz").read_bytes()))
    async with open_driver(Settings(_env_file=None, db=database, backup_hours=0), seed=2) as driver:
        yield driver
        assert not driver.collect().problems


async def test_rewards_in_gc_and_xp_reach_the_warband(script):
    played = await script("reward-in-gc-or-xp-is-lost")
    assert "pays: @player1 +50 gold, @player2 +50 gold, @player1 +25 experience" in played.after("/game end").text
    ledger = played.after("/roster ledger").text
    assert "+50 gold" in ledger
    assert "+25 experience" in ledger
    assert "gc" not in ledger.partition("+50")[2].partition("\n")[0]


async def test_armor_is_armour(script):
    played = await script("misspelt-stat-is-kept")
    form = played.after("copy:Tank").form.fields["Profile"]
    assert "armour: 14" in form
    assert "armor:" not in form


async def test_treasure_places_a_treasure(script, driver):
    await script("treasure-places-a-treasure-hunter")
    pieces = (await session_of(driver)).referee.world.on_board()
    assert [(piece.kind, piece.side) for piece in pieces[-2:]] == [("treasure", None)] * 2
    assert pieces[-2].name == "Chalice"


async def test_a_rename_is_no_defeat(script, driver):
    played = await script("rename-springs-defeat")
    assert "500" not in played.after("to:Grimjaw").text
    assert (await session_of(driver)).referee.state.outcome is None
    assert "The scenario is over" in (await driver.play("gm: /gm set figure:Grimjaw what:health to:0")).text


async def test_a_reward_every_round_does_not_make_each_step_dearer(script, driver):
    await script("reward-every-round")
    sizes = await snapshot_sizes(driver)
    assert (await session_of(driver)).referee.state.round == 40
    assert max(sizes) < 1.05 * sizes[3]


async def test_tables_are_stored_once_and_the_export_imports(script, driver, tmp_path):
    played = await script("scenario-table-in-every-step")
    assert not played.after("/game import").private
    assert max(await snapshot_sizes(driver)) < 5000
    assert not verify(unpack((tmp_path / "out" / "015-freeform-1.json").read_bytes())).faults


async def test_a_friendly_game_pays_nothing_and_says_so(driver):
    await driver.play("player1: /roster create game:frostgrave start:random")
    await driver.play(PAY.format(game="frostgrave", prize="50 gc"))
    await driver.play("gm: /game new game:frostgrave\nplayer1: /game join roster:Company friendly:true")
    ending = (await driver.play(f"gm: /scenario load\n{END}")).text
    assert "Only a note" in ending
    assert "pays" not in ending


async def test_a_roster_taken_back_is_not_said_to_be_paid(driver):
    await driver.play("player1: /roster create game:frostgrave start:random")
    await driver.play(PAY.format(game="frostgrave", prize="50 gc"))
    await driver.play("gm: /game new game:frostgrave\nplayer1: /game join roster:Company\ngm: /scenario load")
    await driver.play("player1: /roster release roster:Company\nplayer1: click Yes")
    ending = (await driver.play(END)).text
    assert "Only a note, which no roster gains: player1 +50 gold" in ending
    assert "pays" not in ending


async def test_a_shared_crew_is_paid_once_and_an_undo_takes_it_back(driver):
    await driver.play("gm: /campaign new name:Club game:nightmares")
    await driver.play(PAY.format(game="nightmares", prize="7 xp"))
    await driver.play("gm: /game new game:nightmares campaign:Club\nplayer1: /game join\nplayer2: /game join")
    assert "pays: @player1 +7 experience." in (await driver.play(f"gm: /scenario load\n{END}")).text
    total = "SELECT total(amount) FROM ledger WHERE currency = 'experience'"
    assert (await driver.bot.database.one(total))[0] == 7
    await driver.play("gm: /game undo")
    assert (await driver.bot.database.one(total))[0] == 0
    await driver.play(END)
    assert (await driver.bot.database.one(total))[0] == 7


async def test_undo_crosses_the_loading_of_a_scenario_both_ways(mill):
    await mill.play("gm: /scenario new name:Calm game:freeform\ngm: /scenario load\nrestart")
    await mill.play("gm: /game undo")
    assert "The miller owes" in (await mill.play(NEXT_ROUND)).text
    await mill.play("gm: /game undo step:1\ngm: click Undo")
    assert "The miller owes" not in (await mill.play(NEXT_ROUND)).text


async def test_only_the_gms_unfinished_export_holds_the_tables(mill, tmp_path):
    assert b"miller" not in (await exported(mill, "player1", tmp_path)).read_bytes()
    file = await exported(mill, "gm", tmp_path)
    await mill.play(f"in channel fork\ngm: /game import file:{file}\nrestart")
    assert "The miller owes" in (await mill.play(NEXT_ROUND)).text


async def test_a_game_from_the_last_release_plays_on_without_its_tables_in_each_step(old_driver, tmp_path):
    await old_driver.play("in channel mill")
    before = await snapshot_sizes(old_driver)
    await old_driver.play("player1: /act action:Knight: set hp 2\nrestart")
    assert "the miller owes a debt" in (await old_driver.play(NEXT_ROUND)).text
    assert "The wheel stops." in (await old_driver.play("gm: /gm remove figure:Miller")).text
    assert max(set(await snapshot_sizes(old_driver)) - set(before)) < 4000
    await old_driver.play(END)
    file = await exported(old_driver, "gm", tmp_path)
    assert not verify(unpack(file.read_bytes())).faults
    assert not (await old_driver.play(f"in channel copy\ngm: /game import file:{file}")).private


async def test_an_export_from_the_last_release_verifies_and_is_imported_small(driver, tmp_path):
    (file := tmp_path / "old.json").write_bytes(lzma.decompress((OLD / "finished.json.xz").read_bytes()))
    assert not verify(unpack(file.read_bytes())).faults
    assert not (await driver.play(f"gm: /game import file:{file}")).private
    assert max(await snapshot_sizes(driver)) < 4000


async def test_a_scenario_from_the_last_release_opens_and_now_pays(old_driver):
    opened = (await old_driver.play("gm: /scenario open name:Pay")).text
    assert "“luck: 3” did nothing" in opened
    assert "50 experience to everyone" in opened
    assert "Hellhound appears" in (await old_driver.play("gm: /gm remove figure:Boss")).text
    assert "player1 +55 experience" in (await old_driver.play(END)).text
    assert "Saved" in (await old_driver.play("gm: /scenario reward prize:1 clue")).text

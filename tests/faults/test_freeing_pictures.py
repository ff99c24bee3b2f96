"""A picture is kept while something shows it, and no longer."""

from random import Random

import pytest

from tests.support.inspection import session_of
from tests.support.messages import hide_boards
from tests.support.round_trips import picture
from tests.support.traces import everything_stored, pictures_stored

GAME = "gm: /game new game:freeform\nplayer1: /game join\ngm: /game start"
ARMY = "player1: /roster create game:Ghost Legions start:paste name:{}\nplayer1: submit Roster:" + "\\n".join(
    f"{name}: 6 foot" for name in "ABCDE"
)


@pytest.fixture(autouse=True)
def _no_boards(monkeypatch):
    hide_boards(monkeypatch)


@pytest.fixture
def new(tmp_path):
    rng = Random(0)
    return lambda: picture(tmp_path, rng)


async def count(driver):
    return len(await pictures_stored(driver))


@pytest.mark.parametrize(
    ("opening", "line"),
    [
        (ARMY.format("Host"), "player1: /roster portrait figure:A picture:{}"),
        ("gm: /scenario new name:Siege game:freeform", "gm: /scenario map picture:{}"),
        (GAME, "gm: /gm picture file:{}"),
    ],
    ids=["portrait", "scenario", "map"],
)
async def test_replacing_one_works_at_the_quota_and_frees_the_old(driver, monkeypatch, new, opening, line):
    monkeypatch.setattr("bot.store.uploads.MAX_PER_PERSON", 1)
    await driver.play(f"{opening}\n{line.format(new())}")
    (first,) = await pictures_stored(driver)
    await driver.play(line.format(new()))
    (second,) = await pictures_stored(driver)
    assert (first == second, first[-40:] in everything_stored(driver.bot.database.path)) == (False, False)


async def test_pictures_in_use_still_fill_the_quota_and_a_refused_one_is_not_kept(driver, monkeypatch, new):
    monkeypatch.setattr("bot.store.uploads.MAX_PER_PERSON", 2)
    await driver.play(f"{GAME}\ngm: /gm picture file:{new()}\ngm: /gm picture figure:Nobody file:{new()}")
    assert await count(driver) == 1
    await driver.play(f"gm: /scenario new name:Siege game:freeform\ngm: /scenario map picture:{new()}")
    seen = await driver.play(f"gm: /scenario new name:Raid game:freeform\ngm: /scenario map picture:{new()}")
    assert ("2 pictures from one person" in seen.text, await count(driver)) == (True, 2)
    await driver.play("gm: /scenario delete name:Siege")
    assert await count(driver) == 1


async def test_undo_brings_back_a_replaced_map_until_the_game_moves_on(driver, new):
    await driver.play(f"{GAME}\ngm: /gm picture file:{new()}")
    first, digest = await pictures_stored(driver), (await session_of(driver)).referee.state.backdrop
    await driver.play(f"gm: /gm picture file:{new()}\ngm: /game undo\nplayer1: /done everyone:true")
    assert ((await session_of(driver)).referee.state.backdrop, await pictures_stored(driver)) == (digest, first)
    await driver.play("gm: /gm picture\nplayer1: /done everyone:true")
    assert await count(driver) == 0


async def test_a_portrait_stays_while_another_roster_or_a_game_shows_it(driver, monkeypatch, new):
    face = new()
    for name in ("Host", "Twin"):
        await driver.play(f"{ARMY.format(name)}\nplayer1: /roster portrait figure:A picture:{face}")
    kept = await pictures_stored(driver)
    await driver.play("player1: /roster portrait figure:A roster:Twin")
    await driver.play("player1: /game new game:Ghost Legions\nplayer1: /game join roster:Host\nplayer1: /game start")
    await driver.play("player1: /roster portrait figure:A roster:Host")
    assert len((await driver.play("player1: /say as:A text:Still me")).files) == 1
    await driver.play("player1: /game end\nplayer1: click End")
    assert (len(kept), await pictures_stored(driver)) == (1, kept)

    monkeypatch.setattr("bot.store.uploads.MAX_PER_PERSON", 1)
    await driver.play(f"player1: /roster portrait figure:B roster:Twin picture:{new()}")
    assert (await count(driver), await pictures_stored(driver) == kept) == (1, False)


async def test_one_persons_direct_messages_do_not_free_anothers_pictures(driver, new):
    await driver.play("in dm")
    for seat in ("player1", "player2"):
        await driver.play(f"{GAME}\ngm: /gm picture file:{new()}".replace("player1:", "gm:").replace("gm:", f"{seat}:"))
    await driver.play("player1: /gm picture\nplayer1: /done everyone:true\nwait 25h")
    assert await count(driver) == 1


async def test_pictures_that_nothing_shows_are_found_within_a_day(driver):
    async with driver.bot.database.transaction() as transaction:
        await transaction.run("INSERT INTO uploads VALUES ('left by the first release', 1, 1, x'00')")
    await driver.wait("25h")
    assert await count(driver) == 0

"""What the shared commands need of each real game's rosters."""

import pytest

from bot.model.ledger import totals
from bot.registry import game_for
from bot.service.rosters.reading import roster_of
from bot.store import ledger, rosters
from data.games import game_ids
from data.loader import load_content
from data.words import worded
from rules.core.game.pack_check import check_pack
from tests.support.pdfs import pages

GAMES = [game_id for game_id in game_ids() if game_for(game_id).rosters]


@pytest.mark.parametrize("game_id", GAMES)
async def test_a_roster_goes_through_files_a_game_and_a_sitting_with_its_ledger_level(driver, tmp_path, game_id):
    game = game_for(game_id)
    await driver.play(f"gm: /campaign new name:Long game:{game_id}")
    made = await driver.play(f"player2: /roster create game:{game_id} start:random")
    assert "Legal" in made.text
    assert made.files
    *saved, sheet = (await driver.play("player2: /roster export")).files
    assert sheet.name.endswith(".pdf")
    assert worded(game.title) in pages(sheet.data)[0]
    for file in saved:
        (tmp_path / file.name).write_bytes(file.data)
        imported = await driver.play(f"player1: /roster import file:{tmp_path / file.name} campaign:Long name:Mine")
        assert "Legal" in imported.text
    await driver.play(
        f"gm: /game new game:{game_id} campaign:Long\nplayer1: click Join\ngm: click Start\n"
        "gm: /game end\ngm: click End the game"
    )
    assert "(Mine 2)" in (await driver.play("gm: /campaign history")).text
    if game.workshop:
        assert (await driver.play("player1: /roster workshop")).buttons
        await driver.play("player1: /roster release roster:Mine 2")
    database = driver.bot.database
    for kept in await rosters.rosters_in(database, 1):
        explained = totals(await ledger.of_roster(database, kept.id))
        held = game.rosters.balances(roster_of(kept))
        assert kept.held_by is None
        assert {currency: explained[currency] for currency in held} == held


@pytest.mark.parametrize("game_id", game_ids())
def test_built_in_entries_would_pass_as_a_pack(game_id):
    content = load_content(game_id)
    assert check_pack(game_for(game_id), content, content.entries).entries == content.entries

"""A bot with no room refuses before it changes anything, and hands back what was typed."""

import pytest

from bot.service.play import orders
from tests.support.inspection import session_of

GAME = """gm: /game new game:freeform
player1: /game join
gm: /game start
player1: /act action:add Knight at C4
player1: /done everyone:true"""
NO_POSTS = "bot.service.common.work_queue.MOST_POSTS"
NO_PICTURES = "bot.service.common.render_queue._MOST_WAITING"
REFUSED = "I did nothing"


async def test_orders_that_were_saved_get_their_preview(driver, monkeypatch):
    await driver.play(GAME)
    monkeypatch.setattr(NO_PICTURES, 0)
    seen = await driver.play("player1: /orders text:Knight: move N 2")
    assert (REFUSED in seen.text, bool(seen.files)) == (False, True)


async def test_orders_that_were_saved_are_run_though_the_queue_has_filled_since(driver, monkeypatch):
    await driver.play(GAME)
    session = await session_of(driver)
    save = orders.save_draft
    monkeypatch.setattr(orders, "save_draft", lambda *given: (save(*given), monkeypatch.setattr(NO_POSTS, 0)))
    seen = await driver.play("player1: /orders preview:False text:Knight: move N 2")
    assert "Knight moves" in seen.text
    assert (await session_of(driver)).referee.state != session.referee.state


@pytest.mark.parametrize("limit", [NO_PICTURES, "bot.service.common.render_queue.PICTURES_A_MINUTE"])
async def test_a_roster_that_was_rewritten_comes_with_the_copy_of_what_it_replaced(driver, monkeypatch, limit):
    await driver.play("player1: /roster create game:frostgrave name:Band start:paste")
    await driver.play(r"player1: submit roster:Wizard: Ann\nSchool: Witch\nKnight: Bors")
    await driver.play("player1: /roster edit")
    monkeypatch.setattr(limit, 0)
    seen = await driver.play(r"player1: submit roster:Wizard: Ann\nSchool: Witch\nThug: Cob")
    assert [b"Bors" in file.data for file in seen.files if file.name.endswith(".json")] == [True]


@pytest.mark.parametrize(
    ("opening", "field"),
    [
        ("player1: click All actions\nplayer1: click Knight\nplayer1: click Move…\nplayer1: click Type it", "to"),
        ("player1: /orders", "Orders"),
    ],
)
async def test_a_form_hands_back_its_text(driver, monkeypatch, opening, field):
    await driver.play(f"{GAME}\n{opening}")
    monkeypatch.setattr(NO_POSTS, 0)
    seen = await driver.play(f"player1: submit {field}:E 3")
    assert (REFUSED in seen.text, [file.data for file in seen.files]) == (True, [b"E 3"])


async def test_only_so_many_files_and_packs_may_wait(driver, monkeypatch, tmp_path):
    (tmp_path / "prices.toml").write_text('[[soldier]]\nname = "Archer"\nprofile.cost = 45\n')
    monkeypatch.setattr("bot.service.exports.export_queue._MOST_WAITING", 1)
    await driver.play(f"{GAME}\ngm: /campaign new name:Thaw game:frostgrave")
    for _ in range(2):
        exported = (await driver.play("player1: /game export")).files[-1]
    (tmp_path / "game.json").write_bytes(exported.data)
    monkeypatch.setattr("bot.service.exports.export_queue._MOST_WAITING", 0)
    monkeypatch.setattr("bot.service.campaigns.packs._MOST_WAITING", 0)
    for line in (
        "player1: /game export",
        f"gm: /campaign pack add file:{tmp_path / 'prices.toml'}",
        f"in channel other\nplayer1: /game import file:{tmp_path / 'game.json'}",
    ):
        assert REFUSED in (await driver.play(line)).text, line

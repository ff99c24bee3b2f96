from unittest.mock import AsyncMock

import pytest

from bot.service.rolls.channel_games import ChannelGames
from cogs import controls, errors, forms, lookup
from cogs.tables import commands
from data.tables.reading import read_tables
from rules.core.content.entries import Content, Entry


@pytest.fixture
def cogs():
    return [controls.setup, errors.setup, forms.setup, commands.setup, lookup.setup]


@pytest.fixture
def add(driver, tmp_path):
    async def upload(name, text, seat="player1", options=""):
        (path := tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
        return await driver.play(f"{seat}: /table add file:{path} {options}".strip())

    return upload


async def test_tables_link_to_each_other_and_anyone_may_roll(driver, add):
    assert "No table is called Gems yet" in (await add("Hoard", "1-3 2d6 coins and [[Gems]]\n4 Dust")).text
    await add("Gems", "jet\n[[Opals]]")
    await add("Opals", "white\nblack")
    seen = await driver.play("player2: /table roll name:hoard faces:2,3,4,2,2")
    assert "7 coins and black" in seen.text
    assert not seen.private


async def test_a_pasted_table_is_kept_across_a_restart(driver):
    await driver.play("player1: /table add\nplayer1: submit name:Mood rows:Grim\nrestart")
    assert "1: Grim" in (await driver.play("player1: /table roll name:Mood")).text


async def test_a_refused_replacement_leaves_the_old_table(driver, add):
    await add("Gems", "jet\nopal")
    await add("Hoard", "[[Gems]]")
    assert "already a table" in (await add("Gems", "ruby")).text
    assert "nothing for a roll of 2" in (await add("Gems", "1. ruby\n3. jade", options="replace:True")).text
    assert "Gems → Hoard → Gems" in (await add("Gems", "[[Hoard]]", options="replace:True")).text
    assert "opal" in (await driver.play("player1: /table roll name:Gems faces:2")).text


async def test_only_the_author_or_a_manager_may_change_a_table(driver, add):
    await add("Zircons", "blue")
    assert "Someone else added" in (await add("Zircons", "red", "player2", "replace:True")).text
    assert "Someone else added" in (await driver.play("player2: /table delete name:Zircons")).text
    assert "Replaced Zircons" in (await add("Zircons", "red", options="replace:True")).text
    assert len((await driver.play("gm: /table delete name:Zircons")).files) == 1
    assert "can't find" in (await driver.play("player1: /table roll name:Zircons")).text


async def test_nothing_crosses_between_servers_or_users(driver, add):
    await add("Zircons", "xanthic")
    for place in ("server 2", "dm"):
        assert "can't find" in (await driver.play(f"in {place}\nplayer1: /table roll name:Zircons")).text
        assert "Zircons" not in (await driver.play("player1: /table search text:xanthic")).text
    await add("Zircons", "mine")
    assert "mine" in (await driver.play("player1: /table roll name:Zircons")).text
    assert "can't find" in (await driver.play("player2: /table roll name:Zircons")).text


async def test_the_quota_refuses_one_more_but_not_a_replacement(add, monkeypatch):
    monkeypatch.setattr("bot.service.rolls.tables.MAX_SERVER_TABLES", 1)
    await add("Gems", "jet")
    assert "limit of 1 tables" in (await add("Furs", "fox")).text
    assert "Replaced" in (await add("Gems", "opal", options="replace:True")).text


async def test_a_long_table_is_paged_searched_completed_and_exported(driver, add):
    await add("Zircons", "\n".join(f"stone{number}q" for number in range(1, 46)))
    assert "stone31q" not in (await driver.play("player1: /table show name:Zircons")).text
    assert "stone31q" in (await driver.play("player1: click Next")).text
    assert "Zircons 44 stone44q" in (await driver.play("player1: /table search text:stone44q")).text
    assert "Zircons (d45)" in (await driver.play("player1: /table list")).text
    assert (await driver.play("player1: complete /table roll name:zirc")).names == ["Zircons · d45 · added here"]
    assert len((await driver.play("player1: /table export name:Zircons format:xlsx")).files) == 1


async def test_a_result_too_long_for_a_message_is_attached_and_pings_nobody(driver, add):
    await add("Rant", "@everyone " * 300)
    seen = await driver.play("player1: /table roll name:Rant count:25")
    assert (len(seen.files), bool(seen.pinged)) == (1, False)


async def test_rule_shows_the_source_and_completes(driver):
    seen = await driver.play("player1: /rule name:barbarians blaed")
    assert seen.private
    assert "Barbarian's Blade" in seen.text
    assert "The Perilous Dark" in seen.text
    assert (await driver.play("player1: complete /rule name:barbarians bl")).names[0].startswith("Barbarian's Blade")


async def test_the_channels_game_supplies_its_pinned_rules_and_logs_rolls(driver, add, monkeypatch):
    pinned = Content([Entry(name="Zircons", kind="ruling", book="Ours", text="They glow.")])
    monkeypatch.setattr("bot.service.lookup.rule_lookup.content_here", AsyncMock(return_value={"frostgrave": pinned}))
    monkeypatch.setattr(ChannelGames, "note_roll", note_roll := AsyncMock())
    assert "They glow." in (await driver.play("player1: /rule name:zircons")).text
    await add("Zircons", "blue")
    await driver.play("player1: /table roll name:Zircons private:True")
    assert "blue" in note_roll.await_args.args[2]
    assert note_roll.await_args.kwargs == {"private": True}


async def test_a_name_in_use_gets_a_replace_button_that_outlives_a_restart(driver, add):
    await add("Gems", "jet\nopal")
    asked = await add("Gems", "1. ruby\n2. ruby\n\nBy Ann")
    assert (asked.buttons, "“By Ann”" in asked.text) == (["Replace"], True)
    await driver.play("restart")
    replaced = await driver.play("player1: click Replace")
    assert "Replaced Gems" in replaced.text
    assert [row.text for row in read_tables(replaced.files[0].data).tables[0].rows] == ["jet", "opal"]
    assert "ruby" in (await driver.play("player1: /table roll name:Gems")).text


async def test_a_replace_button_asks_again_if_the_table_has_changed_since(driver, add):
    await add("Gems", "jet")
    await driver.play("player1: /table add\nplayer1: submit name:Gems rows:ruby")
    await add("Gems", "pearl", "gm", "replace:True")
    assert "Someone else added" in (await driver.play("player1: click Replace")).text
    await add("Gems", "jade", "gm")
    await add("Gems", "amber", "gm", "replace:True")
    assert "already a table" in (await driver.play("gm: click Replace")).text
    assert "amber" in (await driver.play("gm: /table roll name:Gems")).text


async def test_notes_too_long_for_the_reply_come_as_a_file(add):
    asides = "".join(f"\n# Aside {number}\n- Rope\n- Lamp\n" for number in range(40))
    seen = await add("Page", f"| d2 | Sky |\n|-|-|\n| 1 | Sun |\n| 2 | Hail |\n{asides}")
    assert "40 things left out" in seen.text
    assert b"Aside 39" in seen.files[0].data


async def test_drawn_rows_stay_out_for_everybody_until_shuffled(driver, add):
    await add("Omens", "Omens (d3, no repeats)\nCrow\nFrost\nBell")
    await add("Night", "[[Omens]]")
    assert "2 rows left" in (await driver.play("player1: /table roll name:Omens faces:1")).text
    await driver.play("restart")
    assert "drawn from Omens already" in (await driver.play("player2: /table roll name:Omens faces:1")).text
    assert "1 row left to draw from Omens" in (await driver.play("player2: /table roll name:Night faces:1,3")).text
    assert "Frost" in (await driver.play("player2: /table roll name:Omens")).text
    assert "had run out" in (await driver.play("player2: /table roll name:Omens faces:1")).text
    assert "1 row put back" in (await driver.play("player2: /table shuffle name:Omens")).text
    assert "Crow" in (await driver.play("player2: /table roll name:Omens faces:1")).text
    assert "nothing to put back" in (await driver.play("player2: /table shuffle name:Night")).text

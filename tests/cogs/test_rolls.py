from unittest.mock import AsyncMock

import pytest

from bot.service.rolls.channel_games import ChannelGames
from cogs import errors, macros, odds, rolls
from renderers.text import wording
from rules.core.model.base import kind_of
from rules.core.model.refusals import Refusal


@pytest.fixture
def cogs():
    return [errors.setup, macros.setup, odds.setup, rolls.setup]


async def test_a_roll_shows_its_working_and_keeps_the_comment_as_text(driver):
    seen = await driver.play("player1: /roll dice:4d6kh3 + 2 **str** @everyone faces:6,1,3,5")
    assert "4d6kh3 (6, ~~1~~, 3, 5) + 2 = **16**" in seen.markdown
    assert "**str** @everyone" in seen.text
    assert not seen.private
    assert not seen.pinged


@pytest.mark.parametrize("dice", ["7d1", "7d1 " + "far too long for a button " * 9])
async def test_anyone_can_roll_again_after_a_restart(driver, dice):
    seen = await driver.play(f"player1: /roll dice:{dice}\nrestart\nplayer2: click Roll again")
    assert "player2 rolls" in seen.text
    assert seen.text.endswith("= 7")


async def test_a_private_roll_stays_private_when_rolled_again(driver):
    assert (await driver.play("player1: /roll dice:d20 show:me")).private
    assert (await driver.play("player1: click Roll again")).private


async def test_only_the_gm_opens_a_blind_roll(driver):
    assert "777" not in (await driver.play("player1: /roll dice:700d1+77 show:gm")).text
    refused = await driver.play("restart\nplayer1: click See result")
    assert "Manage Server" in refused.text
    assert "777" not in refused.text
    opened = await driver.play("gm: click See result")
    assert opened.private
    assert "777" in opened.text
    assert "needs a GM" in (await driver.play("in dm\nplayer1: /roll dice:d20 show:gm")).text


async def test_a_games_gm_outranks_manage_server_and_its_log_gets_the_blind_result(driver):
    games = driver.bot.service(ChannelGames)
    games.referees, games.note_roll = AsyncMock(return_value=[driver.user_id("player3")]), AsyncMock()
    assert "777" not in (await driver.play("player1: /roll dice:700d1+77 show:gm\ngm: click See result")).text
    assert "777" in (await driver.play("player3: click See result")).text
    assert "777" in games.note_roll.call_args.args[2]
    assert games.note_roll.call_args.kwargs == {"private": False, "blind": True}


async def test_odds_need_dice_or_an_action_in_a_game(driver):
    assert "one of the two" in (await driver.play("player1: /odds")).text
    assert "aren't playing" in (await driver.play("player1: /odds action:hit wraith")).text


async def test_huge_rolls_are_summarised_or_refused(driver):
    for dice in ("20x 50d100", "100x 10d1000000 vs 5000000", "1000d1000000"):
        assert "Shortened" in (await driver.play(f"player1: /roll dice:{dice}")).text
    refused = await driver.play("player1: /roll dice:20x 500d100")
    assert refused.private
    assert "1,000 dice" in refused.text


async def test_a_macro_takes_extras_and_belongs_to_one_person(driver):
    await driver.play("player1: /macro save name:Long Sword dice:d20+5 vs 14 attack; d8+3 damage\nin dm")
    seen = await driver.play("player1: /roll dice:long sword +2 at the ghoul faces:9,4")
    assert "attack at the ghoul\n1d20 (9) + 5 + 2 = 16 vs 14: pass by 2\ndamage\n1d8 (4) + 3 = 7" in seen.text
    assert (await driver.play("player1: complete /roll dice:sw")).choices[1].value == "Long Sword"
    assert "can't read" in (await driver.play("player2: /roll dice:long sword")).text
    assert "Deleted" in (await driver.play("player1: /macro delete name:long sword")).text
    assert "no macros" in (await driver.play("player1: /macro list")).text


async def test_macros_have_a_quota_and_cannot_hide_dice(driver):
    assert "macro's name" in (await driver.play("gm: /macro save name:d20 dice:20")).text
    for number in range(50):
        await driver.play(f"gm: /macro save name:spell {number} dice:d6 {'words ' * 9}")
    assert "50 macros" in (await driver.play("gm: /macro save name:another dice:d6")).text
    assert "in place of" in (await driver.play("gm: /macro save name:spell 7 dice:d8")).text
    assert b"spell 7: d8\n" in (await driver.play("gm: /macro list")).files[0].data


async def test_odds_come_privately_with_a_chart(driver):
    seen = await driver.play("player1: /odds dice:d20+3 vs 15")
    assert seen.private
    assert "Pass 45% (9/20)" in seen.text
    assert "Pass 45%" in seen.files[0].alt_text


async def test_an_opposed_roll_is_charted_by_who_wins(driver):
    seen = await driver.play("player1: /odds dice:d6 vs d6")
    assert "At least" not in seen.text
    assert seen.files[0].alt_text.endswith("First wins 42%, Tie 17%, Second wins 42%")


def test_every_refusal_about_dice_is_worded():
    ours = (
        "rules.core.dice",
        "cogs.rolls",
        "cogs.odds",
        "bot.service.rolls.macros",
        "bot.service.rolls.odds",
        "bot.store.saved_rolls",
    )
    names = [kind_of(refusal) for refusal in Refusal.__subclasses__() if refusal.__module__.startswith(ours)]
    assert "bad_dice" in names
    assert [name for name in names if not wording().can_say(name)] == []

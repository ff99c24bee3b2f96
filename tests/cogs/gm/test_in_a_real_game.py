"""The GM's commands against real rules: a ghoul beside a wizard, in Frostgrave."""

import re

import pytest


def dice_of(seen):
    return re.findall(r"🎲(\d+)", seen.markdown)[:2]


@pytest.fixture
async def ghoul_waits(driver):
    await driver.play("""
        gm: /campaign new name:Winter game:frostgrave
        gm: /scenario new name:Crypt game:frostgrave
        gm: /scenario deploy player:1 at:J3
        gm: /scenario place what:Ghoul at:Wz
        gm: /scenario reward prize:37 gold to:everyone
        gm: /game new game:frostgrave campaign:Winter
        player1: /game join
        player2: /game join
        gm: /gm monsters do:by hand
        gm: /scenario load
    """)
    for _ in range(6):
        if "Let it act" in (await driver.play("gm: /gm advance")).buttons:
            return driver
    pytest.fail("the creature phase never came")


async def test_a_modifier_a_redo_a_ruling_and_a_reward(ghoul_waits):
    driver = ghoul_waits
    assert "only that campaign's GMs" in (await driver.play("player1: click Let it act")).text
    await driver.play("gm: /gm modifier what:fight by:-3 figure:Ghoul reason:Daylight")
    first = await driver.play("gm: click Let it act")
    assert "-3 Daylight" in first.text
    assert "earlier moment" in (await driver.play("gm: click Skip it")).text

    steps = (await driver.play("player1: complete /game flag step:")).choices
    fight = next(step.value for step in steps if "Ghoul" in step.name)
    await driver.play(f"player1: /game flag step:{fight} reason:It is night")
    again = await driver.play("gm: /gm redo figure:Ghoul what:fight by:3 ruling:Crypts are always dark.")
    assert "-3 Daylight +3 GM" in again.text
    assert dice_of(again) == dice_of(first) != []

    assert "this campaign" in (await driver.play("player2: /rule name:crypts are")).text
    await driver.play("gm: /game end\ngm: click End the game")
    assert re.search(r"37 gold.*Crypt", (await driver.play("player1: /campaign ledger player:player1")).text)
    assert "always dark" not in (await driver.play("in channel other\nplayer2: /rule name:crypts are")).text

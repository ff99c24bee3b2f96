"""A player brings a warband that they already have."""

import pytest

from tests.support.warband_files import FIXTURES, FORUM_POST, WITCH


def submit(text):
    return "player1: submit Roster:" + text.strip().replace("\n", "\\n")


async def paste(driver, text, options=""):
    await driver.play(f"player1: /roster create game:frostgrave start:paste {options}")
    return await driver.play(submit(text))


async def found(driver):
    await driver.play("player4: /campaign new name:Winter game:frostgrave")


async def test_a_paste_and_a_file_are_answered_alike(driver, tmp_path):
    (tmp_path / "post.txt").write_text(FORUM_POST, encoding="utf-8")
    pasted = await paste(driver, FORUM_POST)
    uploaded = await driver.play(f"player2: /roster import game:frostgrave file:{tmp_path / 'post.txt'}")
    assert pasted.text == uploaded.text
    assert all(
        part in pasted.text for part in ("The Marsh Lanterns", "✅ Legal", "Not carried over", "Maybe add a ranger")
    )
    assert "typed.txt" in [file.name for file in pasted.files]


async def test_missing_spells_are_asked_for_and_given_by_tapping(driver):
    seen = await driver.play(f"player1: /roster import game:frostgrave file:{FIXTURES / 'sheet.csv'}")
    assert "Which spells does the wizard know?" in seen.text
    await driver.play("player1: click Workshop\nplayer1: click Choose the rest\nplayer1: click Done")
    assert "✅ Legal" in (await driver.play("player1: /roster show")).text


async def test_a_veteran_without_school_or_spells_gives_both_and_keeps_the_rest(driver):
    seen = await paste(driver, "Wizard: Maud\nSpells: Curse, Fog\nLevel 6\nGold: 30\nKnight: Bors")
    assert "Which school" in seen.text
    seen = await driver.play("player1: click Workshop\nplayer1: click Pick Witch")
    assert all(part in seen.text for part in ("level 6", "Curse 8, Fog 8", "Bors", "Spell 3 of 8"))
    await driver.play("player1: click Choose the rest")
    await driver.play("player1: click Finish it")
    assert "✅ Legal" in (await driver.play("player1: /roster show")).text


async def test_a_pasted_veteran_waits_for_the_gm(driver):
    await found(driver)
    seen = await paste(driver, (FIXTURES / "veteran.txt").read_text(), "campaign:Winter name:Lanterns")
    assert all(part in seen.text for part in ("level: 6", "gold: 230", "base: Inn"))
    assert "Lanterns" not in (await driver.play("player4: /campaign show")).text
    await driver.play("player4: click Approve")
    assert "Lanterns" in (await driver.play("player4: /campaign show")).text


async def test_a_captain_waits_too_since_the_campaign_may_have_none(driver):
    await found(driver)
    seen = await paste(driver, WITCH + "Captain: Hal", "campaign:Winter")
    assert "soldiers · Hal: Captain (items: Hand Weapon)" in seen.text


@pytest.mark.parametrize(
    ("knights", "line"),
    [
        (2, "(a new warband would have 150)"),
        (4, "(its soldiers and items cost 100gc more than a new warband can spend)"),
    ],
)
async def test_a_gm_is_told_in_words_what_gold_a_new_warband_would_have(driver, knights, line):
    """A knight costs 125gc, out of 400gc."""
    await found(driver)
    seen = await paste(driver, f"{WITCH}{knights} Knights\nLevel 2\nGold: 310", "campaign:Winter")
    assert f"gold: 310 {line}" in seen.text


async def test_an_edit_is_no_way_round_the_gm(driver):
    await found(driver)
    await paste(driver, WITCH, "campaign:Winter")
    await driver.play("player1: /roster edit")
    assert "a GM must approve" in (await driver.play(submit(WITCH + "Gold: 9000"))).text
    assert "gold 400" in (await driver.play("player1: /roster show")).text


async def test_an_edit_that_would_lose_a_line_changes_nothing(driver):
    await paste(driver, WITCH + "Knight")
    await driver.play("player1: /roster edit")
    assert "Line 4: I could not place “Dragon”" in (await driver.play(submit(WITCH + "Dragon"))).text
    assert "gold 275" in (await driver.play("player1: /roster show")).text


async def test_notes_that_do_not_fit_come_as_a_file(driver):
    seen = await paste(driver, WITCH + "".join(f"strange line {number} " + "_*" * 20 + "z\n" for number in range(40)))
    assert "more notes in the attached file" in seen.text
    assert seen.files[-1].data.decode().count("strange line") == 40


async def test_one_without_a_school_can_be_exported_and_edited(driver):
    await paste(driver, "Spells: Curse\nKnight: Bors", "name:Lanterns")
    exported = await driver.play("player1: /roster export")
    assert [file.name.rpartition(".")[2] for file in exported.files] == ["json", "txt", "pdf"]
    await driver.play("player1: /roster edit")
    assert "✅ Legal" in (await driver.play(submit(WITCH + "Knight: Bors"))).text

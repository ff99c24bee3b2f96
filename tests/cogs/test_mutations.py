"""`/mutation`, anywhere, on a roster and in a game."""

import pytest


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ("0 8 7", "87: Large Brain"),
        ("10,8,7", "87: Large Brain"),
        ("0 0 0", "1000: Three Lives"),
        ("87", "87: Large Brain"),
    ],
)
async def test_a_roll_reads_three_d10_as_digits(driver, faces, result):
    assert result in (await driver.play(f"player1: /mutation roll faces:{faces}")).text


async def test_a_mutation_is_found_by_number_or_by_name(driver):
    assert "+2 Will and -2 Health" in (await driver.play("player1: /mutation show name:87")).text
    twins = (await driver.play("player1: /mutation show name:bleeder")).text
    assert "26. Bleeder" in twins
    assert "86. Bleeder" in twins
    assert "from 1 to 1000" in (await driver.play("player1: /mutation show name:1001")).text
    choices = (await driver.play("player1: complete /mutation show name:large br")).choices
    assert "Large Brain" in (await driver.play(f"player1: /mutation show name:{choices[0].value}")).text


async def test_a_roster_keeps_a_mutation_until_it_is_removed(driver):
    await driver.play("player1: /roster create game:frostgrave start:random")
    assert "Bleeder" in (await driver.play("player1: /mutation give figure:Wizard name:86")).text
    assert "already has" in (await driver.play("player1: /mutation give figure:Wizard name:86")).text
    assert "is rid of Bleeder" in (await driver.play("player1: /mutation remove figure:Wizard name:Bleeder")).text
    assert "doesn't have" in (await driver.play("player1: /mutation remove figure:Wizard name:86")).text


async def test_in_a_game_only_the_gm_gives_and_removes(driver):
    await driver.play("gm: /game new game:frostgrave\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    assert "Only this game's GM" in (await driver.play("player1: /mutation give figure:Wz name:87")).text
    assert "gains Large Brain" in (await driver.play("gm: /mutation give figure:Wz name:87")).text
    assert "Will +4/+6" in str((await driver.play("gm: /card figure:Wz")).posts)
    offered = await driver.play("gm: complete /mutation remove figure:Wz name:")
    assert [choice.value for choice in offered.choices] == ["87. Large Brain"]
    assert "is rid of Large Brain" in (await driver.play("gm: /mutation remove figure:Wz name:large brain")).text


async def test_another_game_has_no_mutations(driver):
    await driver.play("gm: /game new game:ghost-front\nplayer1: /game join\ngm: /game start")
    assert "has no mutations" in (await driver.play("gm: /mutation give figure:anyone")).text


async def test_a_campaigns_roster_is_mutated_by_its_gm_in_public(driver):
    await driver.play("player2: /campaign new name:Thaw game:frostgrave")
    await driver.play("player1: /roster create game:frostgrave start:random campaign:Thaw")
    assert "Only a GM of Thaw" in (await driver.play("player1: /mutation give figure:Wizard name:1000")).text
    given = await driver.play("player2: /mutation give figure:Wizard name:87 player:@player1")
    assert ("Large Brain" in given.text, given.private) == (True, False)
    offered = await driver.play("player2: complete /mutation remove player:@player1 figure:Wizard name:")
    assert [choice.value for choice in offered.choices] == ["87. Large Brain"]

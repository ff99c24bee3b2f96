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
async def test_a_roll_reads_three_d10_as_digits(table, faces, result):
    assert result in (await table.play(f"player1: /mutation roll faces:{faces}")).text


async def test_a_mutation_is_found_by_number_or_by_name(table):
    assert "+2 Will; -2 Health" in (await table.play("player1: /mutation show name:87")).text
    twins = (await table.play("player1: /mutation show name:bleeder")).text
    assert "26. Bleeder" in twins
    assert "86. Bleeder" in twins
    assert "from 1 to 1000" in (await table.play("player1: /mutation show name:1001")).text
    choices = (await table.play("player1: complete /mutation show name:large br")).choices
    assert "Large Brain" in (await table.play(f"player1: /mutation show name:{choices[0].value}")).text


async def test_a_roster_keeps_a_mutation_until_it_is_removed(table):
    await table.play("player1: /roster create game:frostgrave start:random")
    assert "Bleeder" in (await table.play("player1: /mutation give figure:Wizard name:86")).text
    assert "already has" in (await table.play("player1: /mutation give figure:Wizard name:86")).text
    assert "is rid of Bleeder" in (await table.play("player1: /mutation remove figure:Wizard name:Bleeder")).text
    assert "doesn't have" in (await table.play("player1: /mutation remove figure:Wizard name:86")).text


async def test_in_a_game_only_the_gm_gives_and_removes(table):
    await table.play("gm: /game new game:frostgrave\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    assert "Only this game's GM" in (await table.play("player1: /mutation give figure:Wz name:87")).text
    assert "gains Large Brain" in (await table.play("gm: /mutation give figure:Wz name:87")).text
    assert "Will +4/+6" in str((await table.play("gm: /card figure:Wz")).posts)
    offered = await table.play("gm: complete /mutation remove figure:Wz name:")
    assert [choice.value for choice in offered.choices] == ["87. Large Brain"]
    assert "is rid of Large Brain" in (await table.play("gm: /mutation remove figure:Wz name:large brain")).text


async def test_another_game_has_no_mutations(table):
    await table.play("gm: /game new game:ghost-front\nplayer1: /game join\ngm: /game start")
    assert "has no mutations" in (await table.play("gm: /mutation give figure:anyone")).text


async def test_a_campaigns_roster_is_mutated_by_its_gm_in_public(table):
    await table.play("player2: /campaign new name:Thaw game:frostgrave")
    await table.play("player1: /roster create game:frostgrave start:random campaign:Thaw")
    assert "Only a GM of Thaw" in (await table.play("player1: /mutation give figure:Wizard name:1000")).text
    given = await table.play("player2: /mutation give figure:Wizard name:87 player:@player1")
    assert ("Large Brain" in given.text, given.private) == (True, False)
    offered = await table.play("player2: complete /mutation remove player:@player1 figure:Wizard name:")
    assert [choice.value for choice in offered.choices] == ["87. Large Brain"]

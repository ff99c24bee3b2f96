"""The named verbs and `/rule` with no game under way."""


async def test_words_choose_the_game_and_a_bare_verb_stays_with_the_last(table):
    assert "Frostgrave" in (await table.play("player1: /hit target:knight vs thug")).text
    assert "Ghost Front" in (await table.play("player1: /trap target:trap 3 dice 3")).text
    seen = await table.play("player1: /trap")
    assert "Ghost Front" in seen.text
    assert "Frostgrave" not in seen.text


async def test_a_rule_is_sought_first_in_the_game_that_the_channel_last_played(table):
    assert (await table.play("gm: /rule name:wraith")).text.startswith("Wraith · creature")
    await table.play("gm: /game new game:ghost-front\ngm: /game end")
    assert (await table.play("gm: /rule name:wraith")).text.startswith("Wraithform")

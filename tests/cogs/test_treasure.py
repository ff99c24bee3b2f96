"""`/treasure roll`, with no game in the channel."""

import pytest


@pytest.mark.parametrize(
    ("book", "title"), [("thaw", "Lich Lord"), ("lich lord", "Lich Lord"), ("pits", "Breeding Pits"), ("core", "Core")]
)
async def test_a_table_is_found_by_its_own_name_or_its_books(driver, book, title):
    assert title in (await driver.play(f"player1: /treasure roll book:{book}")).text


async def test_several_tokens_are_rolled_at_once(driver):
    seen = await driver.play("player1: /treasure roll tokens:3 faces:1 1 1")
    assert (seen.text.count("1: 50gc"), seen.private) == (3, False)

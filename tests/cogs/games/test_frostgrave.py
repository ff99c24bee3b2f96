"""Frostgrave played through the commands and buttons."""

from pathlib import Path

FIXTURES = Path(__file__).parents[2] / "fixtures" / "frostgrave"


async def test_a_two_player_game_is_played_to_its_end(driver):
    seen = await driver.play((FIXTURES / "two_players.txt").read_text())
    assert "The last treasure has left the table" in seen.text or "One warband holds the field" in seen.text


async def test_three_players_by_post_send_one_post_each_a_turn(driver):
    lobby, *turns = (FIXTURES / "three_by_post.txt").read_text().split("# Turn")
    await driver.play(lobby)
    for number, turn in enumerate(turns, 1):
        first, second, last = turn.splitlines()[1:]
        assert "Initiative" not in (await driver.play(f"{first}\n{second}")).text
        resolved = (await driver.play(last)).text
        assert (f"orders for turn {number + 1}" if number < len(turns) else "The last turn is over") in resolved


async def test_the_tutorial_is_played_by_tapping_the_first_button(driver):
    await driver.play("player1: /game new game:frostgrave options:tutorial\nplayer1: /game join")
    seen = await driver.play("player1: /game start")
    for _ in range(60):
        if "Dice seed" in seen.text:
            break
        seen = await driver.play(f"player1: click {[post for post in seen.posts if post.buttons][-1].buttons[0]}")
    assert "The last turn is over" in seen.text or "The last treasure has left the table" in seen.text

"""Ghost Legions through the real commands."""

from pathlib import Path

FIXTURES = Path(__file__).parents[2] / "fixtures" / "ghost_legions"


async def test_two_players_fight_a_battle_by_post(driver):
    seen = await driver.play((FIXTURES / "two_players.txt").read_text(encoding="utf-8"))
    assert "The field is won" in seen.text
    assert "player1 wins" in seen.text
    assert "Final score: 🥇 🔵 player1: 3 · 🥈 🟥 player2: 1" in seen.text.replace("@", "")


async def test_the_first_button_plays_a_round_against_the_bot(driver):
    seen = await driver.play("""
        player1: /game new game:ghost-legions options:tutorial
        player1: /game join
        player1: /game start
    """)
    for _ in range(15):
        seen = await driver.play(f"player1: click {seen.buttons[0]}")
        if "Round 2" in seen.text:
            break
    assert "Round 2" in seen.text


async def test_hit_with_no_game_works_out_a_volley(driver):
    seen = await driver.play("player1: /hit target:10 muskets 3 ap game:Ghost Legions faces:1 2 3 3 4 5 6")
    assert "7 dice" in seen.text
    assert "5 hits" in seen.text


async def test_card_understands_the_nearest_enemy(driver):
    await driver.play("""
        player1: /game new game:ghost-legions options:tutorial
        player1: /game join roster:Black Powder Brigade
        player2: /game join roster:Ancient Host
        player1: /game start
    """)
    seen = await driver.play("player2: /card figure:nearest enemy")
    assert seen.files[0].alt_text.startswith(("Musketeers", "Grenadiers", "Hussars", "Field Gun"))


BATTLE = """
    player1: /game new game:ghost-legions options:tutorial, pace=live
    player1: /game join roster:Black Powder Brigade
    player2: /game join roster:Ancient Host
    player1: /game start
    player1: /done
    player2: /done
"""


async def test_orders_previewed_before_a_unit_lost_its_activation_are_not_queued_for_the_next_round(driver):
    await driver.play(BATTLE + "player2: /orders text:Archers: move toward objective 1")
    await driver.play("player1: /gm set figure:Archers what:activated to:on")
    seen = await driver.play("player2: click Send")
    assert "from an earlier moment" in seen.text

import pytest
from PIL import Image

START = """
    gm: /game new game:freeform
    player1: /game join
    player2: /game join
    gm: /game start
    player1: /act action:add Knight at C4
"""


@pytest.fixture
async def game(driver):
    await driver.play(START)
    return driver


async def test_only_a_gm_may_use_the_gms_commands(game):
    await game.play("gm: /gm place what:marker at:H8 name:Relic hidden:true")
    for command in ("remove figure:Knight", "board", "notes", "narrate", "dice faces:6", "team add person:player1"):
        seen = await game.play(f"player1: /gm {command}")
        assert (seen.private, seen.text) == (True, "Only this game's GM can do that.")
    assert (await game.play("player1: complete /gm move figure:")).names == []


async def test_a_hidden_change_is_announced_logged_and_undone(game):
    seen = await game.play("gm: /gm place what:marker at:H8 name:Relic hidden:true")
    assert "The GM changed something" in seen.by("player1").text
    assert "Relic" in seen.by("gm").text
    assert "Relic" not in seen.by("player1").text + "".join(file.alt_text for file in seen.by("player1").files)
    assert "Relic" not in (await game.play("player1: /game log")).text
    assert "Relic" in (await game.play("gm: /gm board")).files[0].alt_text
    await game.play("gm: /game undo")
    assert (await game.play("gm: complete /gm reveal figure:")).names == []


async def test_a_whisper_opens_only_for_its_reader_and_notes_only_for_their_author(game):
    seen = await game.play("gm: /gm whisper player:player2 text:You smell smoke.")
    assert "smoke" not in seen.by("player1").text
    assert seen.pinged == ["player2"]
    await game.play("gm: /gm notes add:The relic is fake\ngm: /gm team add person:player3\nrestart")
    assert "smoke" in (await game.play("player2: click Read whisper")).by("player2").text
    assert "somebody else" in (await game.play("player1: click Read whisper")).text
    assert "fake" not in (await game.play("player3: /gm notes")).text
    assert "1. The relic is fake" in (await game.play("gm: /gm notes")).text
    assert "no notes" in (await game.play("gm: /gm notes delete:1")).text


async def test_narration_is_public_and_a_form_that_is_too_long_is_handed_back(game):
    seen = await game.play("gm: /gm narrate\ngm: submit story:*Night* falls.\\nWolves howl.")
    assert seen.by("player1").markdown.startswith("> *Night* falls.\n> Wolves howl.")
    seen = await game.play(f"gm: /gm narrate\ngm: submit story:{'a' * 1501}")
    assert (seen.private, seen.files[0].data) == (True, b"a" * 1501)


async def test_seats_and_the_game_itself_change_hands(game):
    assert "already has a seat" in (await game.play("gm: /gm seat player:player1 to:player2")).text
    assert (await game.play("gm: /gm seat player:player1 to:player3")).pinged == ["player3"]
    assert (await game.play("gm: /gm seat player:player3")).pinged == ["player2"]
    assert "needs a GM" in (await game.play("gm: /gm team remove person:gm")).text
    await game.play("gm: /gm team hand-over person:player4")
    assert (await game.play("gm: /gm advance")).private
    assert "Manage Server" in (await game.play("player2: /game rescue")).text
    await game.play("gm: /game rescue")
    assert (await game.play("player4: /gm advance")).private
    assert "Round 2" in (await game.play("gm: /gm advance")).text


async def test_a_flag_holds_queued_orders_until_it_is_settled(game):
    await game.play("gm: /gm dice faces:6 5\ngm: /gm act player:player1 action:roll 2d6")
    assert (await game.play("player2: /game flag reason:Cocked")).pinged == ["gm"]
    assert "Only whoever raised" in (await game.play("player1: click Withdraw flag")).text
    seen = await game.play("gm: /gm redo ruling:Cocked dice count as they lie.")
    assert "🎲6 🎲5 = 11" in seen.text
    assert "Given by the GM" in seen.text
    await game.play("player2: /orders text:roll d8\nplayer2: click Queue\nplayer1: /game flag")
    assert "rolls d8" not in (await game.play("player1: /done")).text
    assert "rolls d8" in (await game.play("gm: /gm uphold")).text


async def test_a_ruling_is_found_by_rule_on_its_own_server_only(game):
    await game.play("gm: /gm ruling add title:Cocked dice text:Roll again.")
    await game.play("gm: /gm ruling add title:cocked DICE text:They count as they lie.")
    assert "as they lie" in (await game.play("player1: /rule name:cocked dice")).text
    assert "as they lie" not in (await game.play("in server Other\nplayer1: /rule name:cocked dice")).text
    assert "Did you mean" in (await game.play("in table\ngm: /gm ruling remove title:cocked")).text
    await game.play("gm: /gm ruling remove title:cocked dice")
    assert "GM's ruling" not in (await game.play("player1: /rule name:cocked dice")).text


@pytest.mark.parametrize("painting", [None])
async def test_a_map_picture_goes_under_the_board(game, tmp_path, painting):
    Image.new("RGB", (64, 64), "#ff00ff").save(tmp_path / "map.png")
    (tmp_path / "board.webp").write_bytes((await game.play(f"gm: /gm picture file:{tmp_path}/map.png")).files[0].data)
    with Image.open(tmp_path / "board.webp") as board:
        red, green, blue = board.convert("RGB").getpixel((board.width * 2 // 3, board.height // 2))
    assert green < min(red, blue) / 2

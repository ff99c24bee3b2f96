from io import BytesIO

import pytest
from PIL import Image

from renderers.pictures.board import board_image
from tests.support.maps import ONE_WALL, map_file, rooms

START = "gm: /game new game:freeform\nplayer1: /game join"


async def measured(driver, one, other):
    return (await driver.play(f"gm: /measure from:{one} to:{other}")).text


async def test_a_map_file_gives_a_scenario_its_picture_scale_and_walls_wherever_it_is_taken(driver, tmp_path):
    seen = await driver.play(f"gm: /scenario new name:Hall game:freeform\ngm: /scenario map picture:{ONE_WALL}")
    assert '24 × 24 squares of 1", so the board is 24" × 24". It has 1 wall piece.' in seen.text
    (file,) = (await driver.play("gm: /scenario export")).files
    assert b"[picture]" in file.data
    (tmp_path / file.name).write_bytes(file.data)
    await driver.play(f"in server Other\ngm: /scenario import file:{tmp_path / file.name}\n{START}\ngm: /scenario load")
    await driver.play("restart\nplayer1: /act action:add Knight at J5")
    assert "Wall 1" in await measured(driver, "J5", "O5")
    assert "Wall 1" not in await measured(driver, "J23", "O23")
    # Down to the wall's end at 12,20 and back is twice hypot(2.5, 15.5), or 31.4, and some more for the base.
    assert "33" in (await driver.play("player1: /move to:O5")).text


async def test_the_walls_lie_on_the_pictures_at_any_scale(driver, tmp_path, monkeypatch):
    monkeypatch.setattr("renderers.pictures.board.board_image", board_image)
    (tmp_path / "map.txt").write_bytes(
        map_file((20, 10), [[(5, 0), (5, 10)]], picture="WEBP", pixels=200, origin=(3, -7))
    )
    await driver.play(f"gm: /scenario import file:{tmp_path}/map.txt")
    seen = await driver.play("gm: /scenario map scale:2")
    assert 'the board is 40" × 20"' in seen.text
    board = Image.open(BytesIO(seen.files[0].data)).convert("RGB")
    # The map is 1,120 pixels wide, after a margin of 40. Its red wall is 28 wide, and ours is drawn pale along it.
    left, middle, right = (board.getpixel((40 + 280 + aside, 420)) for aside in (-11, 0, 11))
    assert min(middle) > 90
    assert all(red > 180 and green < 80 for red, green, _ in (left, right))


async def test_a_new_map_replaces_the_walls_and_keeps_the_rest(driver, tmp_path):
    (tmp_path / "rooms.uvtt").write_bytes(map_file(**rooms(2, 1), lights=[{}]))
    await driver.play(f"gm: /scenario import file:{ONE_WALL} name:Hall\ngm: /scenario terrain look:crates at:D4")
    seen = await driver.play(f"gm: /scenario import file:{tmp_path}/rooms.uvtt name:Hall replace:true")
    for words in ("14 × 9 squares", "1 door", "Not carried over: 1 light", "has no picture", "crates at D4"):
        assert words in seen.text
    assert (await driver.play("gm: /scenario edit")).form
    assert "1 door" in (await driver.play("gm: submit")).text
    assert "no walls" in (await driver.play("gm: /scenario remove part:walls")).text
    assert b"[picture]" in (await driver.play("gm: /scenario export")).files[0].data


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("freeform\ngm: /scenario map scale:2", "needs a Universal VTT file"),
        (f"freeform\ngm: /scenario map scale:4 picture:{ONE_WALL}", "from 0.13 to 3 in"),
        (f"freeform\ngm: /scenario map scale:1 size:30x30 picture:{ONE_WALL}", "size or scale"),
        (f"ghost-star\ngm: /scenario map picture:{ONE_WALL}", "no board"),
    ],
    ids=["no map", "too large", "both", "no board"],
)
async def test_a_map_that_cannot_be_laid_changes_nothing(driver, lines, words):
    assert words in (await driver.play(f"gm: /scenario new name:Hall game:{lines}")).text.replace("`", "")
    assert b"wall" not in (await driver.play("gm: /scenario export")).files[0].data


async def test_the_gm_lays_a_map_in_a_game_under_way_and_can_undo_it(driver):
    await driver.play(f"{START}\ngm: /game start")
    seen = await driver.play(f"gm: /gm picture file:{ONE_WALL} scale:2")
    assert 'the board is 48" × 48"' in seen.by("player1").text
    assert "Wall 1" in await measured(driver, "J5", "O5")
    await driver.play("gm: /game undo")
    assert "Wall 1" not in await measured(driver, "J5", "O5")

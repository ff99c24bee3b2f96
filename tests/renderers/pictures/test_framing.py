from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from renderers.pictures.board import board_image
from renderers.pictures.framing import Framing, view_of
from renderers.pictures.scene import Scene, Spot, Trail
from renderers.pictures.theme import DEFAULT_THEME
from renderers.pictures.viewport import whole
from rules.core.geometry.board import Board
from tests.support import scenes


@pytest.mark.parametrize("size", [(36, 36), (48, 12), (10, 40), (31, 25)])
def test_a_frame_holds_the_figures_and_plans_on_whole_squares_at_no_more_than_twice_the_size(size):
    board, random = Board(width=size[0], depth=size[1]), Random(1)
    zooms = []
    for _ in range(100):
        reach = random.uniform(0.05, 1)
        here, there, spot = (
            (random.uniform(0, size[0] * reach), size[1] * (1 - random.uniform(0, reach))) for _ in range(3)
        )
        token, plan = scenes.figure("A", "Ash", *here), Trail((here, there), planned=True)
        view = view_of(Scene("", "", board, (token,), (plan,), spots=(Spot(1, spot),)), Framing.ACTION)
        assert all(map(view.shows, (here, there, spot)))
        assert (view.west % 2, view.north % 2) == (0, 0)
        zooms.append(view.scale / whole(board).scale)
    assert 1.5 < max(zooms) <= 2.001


def test_the_whole_board_is_shown_when_asked_for_or_empty():
    board = Board(width=36, depth=36)
    assert view_of(Scene("", "", board, (scenes.figure("A", "Ash", 5, 5),)), Framing.WHOLE) == whole(board)
    assert view_of(Scene("", "", board), Framing.ACTION) == whole(board)


def test_a_close_up_holds_its_spots():
    scene = Scene("", "", Board(width=36, depth=36), focus=((4, 4),), spots=(Spot(1, (20, 9)),))
    view = view_of(scene, Framing.CLOSE)
    assert all(map(view.shows, [(20, 9), (4, 4)]))
    assert not view.shows((34, 34))


def test_framed_terrain_lies_under_the_right_grid_square():
    backdrop, buffer = Image.new("RGB", (360, 360), "black"), BytesIO()
    backdrop.paste("magenta", (260, 280, 280, 300))
    backdrop.save(buffer, "PNG")
    scene = Scene("", "", Board(width=36, depth=36), (scenes.figure("A", "Ash", 33, 33),), backdrop=buffer.getvalue())
    view = view_of(scene, Framing.ACTION)
    assert (view.west, view.north, view.east) == (18, 22, 36)
    red, green, blue = board_image(scene, DEFAULT_THEME, view).crop((40, 124, 1160, 800)).split()
    box = ImageChops.subtract(ImageChops.darker(red, blue), green).point(lambda level: 255 * (level > 128)).getbbox()
    # N15 runs from 26,28 to 28,30, and 18 inches fill 1,120 pixels.
    assert box == pytest.approx([inches * 1120 / 18 for inches in (8, 6, 10, 8)], abs=4)

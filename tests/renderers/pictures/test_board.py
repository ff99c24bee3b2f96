import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
import shapely
from PIL import Image, ImageChops

from renderers.pictures.board import board_image, draw_board
from renderers.pictures.cache import ImageCache
from renderers.pictures.framing import Framing, view_of
from renderers.pictures.free_space import FreeSpace
from renderers.pictures.outlines import nudged, swept
from renderers.pictures.scene import Link, LinkStyle, Mark, Meter, Scene, Trail, Zone
from renderers.pictures.terrain.layer import draw_layer
from renderers.pictures.theme import DEFAULT_THEME, Texture, Theme
from renderers.pictures.token_layout import lay_out
from renderers.pictures.viewport import whole
from rules.core.geometry.board import Board, Look, Terrain
from tests.support import scenes

STRIP = Board(width=36, depth=6)


def strip_with(*terrain, backdrop=None):
    return draw_layer(Board(width=36, depth=6, terrain=terrain), DEFAULT_THEME, whole(STRIP), backdrop)


def test_a_full_board_is_a_small_webp_that_says_where_everyone_is():
    picture = draw_board(scenes.skirmish(), DEFAULT_THEME)
    image = Image.open(BytesIO(picture.data))
    assert (picture.name, image.format, image.width) == ("board.webp", "WEBP", 1200)
    assert len(picture.data) < 250_000
    assert picture.alt.startswith("The Mill at Saint-Aubin.")
    assert "Pte Bellamy (B) at G9, 3 in up, Health 2/3." in picture.alt


def test_alt_text_counts_ranks_and_whoever_does_not_fit():
    assert "9 × Company 1 around C10" in draw_board(scenes.battle(), DEFAULT_THEME).alt
    alt = draw_board(scenes.throng(), DEFAULT_THEME).alt
    assert len(alt) <= 1024
    assert alt.endswith(f"And {200 - alt.count('Figure')} more.")


def test_a_zoom_is_larger_holds_the_focus_and_tells_only_of_what_it_shows():
    scene = scenes.skirmish()
    view = view_of(scene, Framing.CLOSE)
    assert view.scale > 1.5 * whole(scene.board).scale
    assert all(view.shows(point, -2) for point in scene.focus)
    alt = draw_board(scene, DEFAULT_THEME, framing=Framing.CLOSE).alt
    assert "Okonkwo" in alt
    assert "Scout" not in alt


def test_every_look_is_different_and_stays_near_its_outline():
    images = [strip_with(scenes.piece("It", look, scenes.box(18, 3, 4, 3), 1)) for look in Look]
    assert len({image.tobytes() for image in images}) == len(Look)
    inch = images[0].width / 36
    for image in images:
        left, _, right, _ = ImageChops.difference(image, strip_with()).getbbox()
        assert 14.5 < left / inch < 16.5
        assert 19.5 < right / inch < 21.5


@pytest.mark.parametrize("texture", Texture)
def test_slivers_specks_and_overhangs_are_drawn_in_every_look(texture):
    outlines = (((1, 1), (4, 1.02), (4, 1.06)), scenes.box(9, 3, 0.1, 0.1), scenes.ell(34, 4, 3, 0.5))
    terrain = tuple(
        Terrain(id=f"{look}{index}", name=look, look=look, outline=outline, height=1)
        for look in Look
        for index, outline in enumerate(outlines)
    )
    theme, view = Theme(texture=texture), whole(STRIP)
    drawn = draw_layer(Board(width=36, depth=6, terrain=terrain), theme, view, None)
    assert ImageChops.difference(drawn, draw_layer(STRIP, theme, view, None)).getbbox()[2] == drawn.width


def test_a_board_rebuilt_from_json_reuses_its_layer():
    board = scenes.village()
    rebuilt = Board.model_validate_json(board.model_dump_json())
    assert draw_layer(board, Theme(), whole(board), None) is draw_layer(rebuilt, Theme(), whole(rebuilt), None)


def test_a_backdrop_covers_the_board():
    buffer = BytesIO()
    Image.new("RGB", (60, 10), (200, 0, 90)).save(buffer, "PNG")
    assert strip_with(backdrop=buffer.getvalue()).getpixel((30, 30)) == (200, 0, 90)


def test_a_backdrop_does_not_show_on_the_next_board_of_its_shape():
    buffer = BytesIO()
    Image.new("RGBA", (60, 10), (255, 0, 255, 200)).save(buffer, "PNG")
    strip_with(backdrop=buffer.getvalue())
    red, green, _ = strip_with(scenes.piece("Post", Look.WALL, scenes.box(30, 3, 1, 1))).getpixel((30, 30))
    assert red - green < 30


def test_a_swept_shape_covers_every_place_that_it_passes_and_no_more():
    courtyard = shapely.box(0, 0, 100, 100) - shapely.box(20, 20, 80, 80) - shapely.box(90, 40, 100, 60)
    passed = shapely.union_all([nudged(courtyard, step / 10) for step in range(301)])
    assert swept(courtyard, 30).symmetric_difference(passed).area < 10


@pytest.mark.parametrize(
    "change",
    [
        {"spent": True},
        {"hidden": True},
        {"marks": (Mark("Prone", text="P"),)},
        {"icon": "ghost"},
        {"fallen": True},
        {"health": Meter("Health", 1, 3)},
        {"label": "B"},
    ],
)
def test_each_state_of_a_token_shows_on_the_map(change):
    token = scenes.figure("A", "Ash", 18, 3)
    plain, changed = (
        board_image(Scene("", "", STRIP, (one,)), DEFAULT_THEME, whole(STRIP)).crop((0, 124, 1200, 310))
        for one in (token, replace(token, **change))
    )
    assert ImageChops.difference(plain, changed).getbbox()


def test_lines_of_no_length_are_harmless():
    spot = (3, 3)
    links = tuple(Link(spot, spot, style, label="0") for style in LinkStyle)
    scene = Scene(
        "Still", "", STRIP, trails=(Trail(()), Trail((spot, spot))), links=links, zones=(Zone((spot,) * 3, label="Z"),)
    )
    assert draw_board(scene, DEFAULT_THEME).alt == "Still."


@pytest.mark.parametrize(
    "tokens", [scenes.throng().tokens, [scenes.figure(str(n), "Heap", 0.5, 0.5) for n in range(8)]], ids=["200", "heap"]
)
def test_crowded_tokens_are_eased_apart_and_stay_on_the_map(tokens):
    view = whole(Board(width=36, depth=36))
    placed = lay_out(tokens, view).tokens
    assert all(math.dist(a.centre, b.centre) >= a.radius + b.radius for a, b in combinations(placed, 2))
    assert all(one.radius <= part <= view.size[0] - one.radius for one in placed for part in one.centre)


def test_a_lone_small_base_is_legible_on_a_phone_and_drawn_where_it_stands():
    (one,) = lay_out([scenes.figure("A", "Ash", 18, 18)], whole(Board(width=36, depth=36))).tokens
    assert 2 * one.radius * 400 / 1200 >= 18
    assert one.centre == pytest.approx((560, 560))


def test_a_label_takes_the_first_free_spot_or_none():
    room = FreeSpace((300, 300))
    room.take((100, 100), (50, 50))
    assert room.claim((60, 20), [(110, 110), (0, 200)]) == (30, 200)
    assert room.claim((60, 20), [(110, 110), (50, 205)]) is None


def test_threads_draw_the_same_picture():
    with ThreadPoolExecutor(3) as pool:
        pictures = list(pool.map(draw_board, [scenes.battle()] * 3, [Theme(accent="#123456")] * 3))
    assert len(set(pictures)) == 1


def test_the_cache_drops_the_least_recently_used_past_its_limit():
    cache = ImageCache(100_000)
    square = cache.keep(lambda level: Image.new("RGB", (100, 100), level))
    first, second = square(1), square(2)
    square(1), square(3)
    assert square(1) is first
    assert square(2) is not second
    assert cache.size <= 100_000

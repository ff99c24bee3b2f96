import math
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops

from renderers.icon_words import status_mark
from renderers.pictures.board import board_image, draw_board
from renderers.pictures.emblem import draw_emblem
from renderers.pictures.key import legend
from renderers.pictures.scene import Hue, Meter, Scene, Shape, Spot
from renderers.pictures.theme import DEFAULT_THEME
from renderers.pictures.token_layout import lay_out
from renderers.pictures.token_parts import parts_of
from renderers.pictures.tokens import draw_spots, draw_token
from renderers.pictures.viewport import whole
from rules.core.geometry.board import Board
from tests.support import scenes

BOARD = Board(width=36, depth=36)
VIEW = whole(BOARD)
STATUSES = ("treasure", "wounded", "poisoned", "Glow", "stunned")


def melee(seed):
    """Six figures base to base, in the open, on an edge or in a corner, with two fallen among them."""
    random = Random(seed)
    x, y = random.choice([(18, 18), (0.5, 18), (0.5, 0.5), (33.5, 34.5)])
    living = [
        scenes.figure(
            random.choice(["W", "Tg", "MM2"]),
            f"Figure {index}",
            x + index % 3,
            y + index // 3,
            random.choice([0, 0, 2]),
            marks=STATUSES[: random.randint(0, 5)],
            shape=random.choice(list(Shape)),
            health=Meter("Health", 4, 10),
            spent=random.random() < 0.5,
        )
        for index in range(6)
    ]
    return [*living, *(scenes.figure(f"F{index}", "Fallen", x + 1, y + 0.5, fallen=True) for index in range(2))], (x, y)


def solid(draw):
    """The pixels that something covers: those that come out the same over black and over white."""
    dark, pale = Image.new("RGB", VIEW.size, "black"), Image.new("RGB", VIEW.size, "white")
    draw(dark), draw(pale)
    return ImageChops.difference(dark, pale).getchannel(0).point(lambda level: 255 * (level < 40)).convert("1")


@pytest.mark.parametrize("seed", range(8))
def test_no_token_label_badge_or_spot_covers_a_pixel_of_another_in_a_melee(seed):
    tokens, (x, y) = melee(seed)
    layout = lay_out(tokens, VIEW, spots=[Spot(1, (x + 1, y + 0.5)), Spot(2, (x + 1.2, y + 0.5))])
    masks = [
        *(
            solid(lambda im, one=one: draw_token(im, one.token, one.centre, one.radius, DEFAULT_THEME))
            for one in layout.tokens
        ),
        *(solid(lambda im, one=one: draw_spots(im, [replace(one, home=one.centre)])) for one in layout.spots),
    ]
    assert all(mask.getbbox() for mask in masks)
    assert not any(ImageChops.logical_and(*pair).getbbox() for pair in combinations(masks, 2))


def test_melees_come_clear_near_where_they_are_fought():
    for seed in range(200):
        tokens, place = melee(seed)
        placed = lay_out(tokens, VIEW).tokens
        for one, other in combinations((one.box for one in placed), 2):
            assert min(one[2], other[2]) <= max(one[0], other[0]) or min(one[3], other[3]) <= max(one[1], other[1])
        # With badges a token is some 3.5" wide: one width from home in the open, and four out of a corner.
        furthest = 3.5 * (1 if place == (18, 18) else 4)
        assert all(math.dist(one.home, one.centre) < furthest * VIEW.scale for one in placed if not one.token.fallen)


@pytest.mark.parametrize("radius", [17, 31, 40, 90])
def test_a_tokens_badges_clear_each_other_its_label_and_its_icon(radius):
    parts = parts_of(scenes.figure("MM2", "Ash", 1, 1, marks=STATUSES), radius)
    assert [mark.text for mark, _, _ in parts.badges][-1] == "+2"
    assert all(math.dist(a, b) >= size + other for (_, a, size), (_, b, other) in combinations(parts.badges, 2))
    assert all(centre[1] + size <= parts.label_box[1] + 1 for _, centre, size in parts.badges)
    assert all(math.hypot(*centre) - size >= radius * 0.6 for _, centre, size in parts.badges)


def test_a_spot_stays_where_it_is_and_is_named_in_the_alt_text():
    token, spot = scenes.figure("A", "Ash", 18, 18), Spot(3, (18, 18))
    assert lay_out([token], VIEW, spots=[spot]).spots[0].centre == pytest.approx((560, 560), abs=0.01)
    assert "Spot 3 at J10." in draw_board(Scene("Pick", "", BOARD, (token,), spots=(spot,)), DEFAULT_THEME).alt


def test_a_figure_that_has_acted_keeps_its_sides_colour():
    token = scenes.figure("A", "Ash", 18, 18, hue=Hue.SIDE_2)
    fresh, acted = (
        board_image(Scene("", "", BOARD, (one,)), DEFAULT_THEME, VIEW) for one in (token, replace(token, spent=True))
    )
    west_of_the_icon = 40 + 560 - 23, 124 + 560
    red, green, blue = acted.getpixel(west_of_the_icon)
    assert (red, green, blue) == fresh.getpixel(west_of_the_icon)
    assert red > 2 * max(green, blue)


def test_the_key_explains_each_badge_in_view_once():
    glow = status_mark("Glow", magic=True), status_mark("Strength", magic=True)
    tokens = [
        scenes.figure("A", "Ash", 1, 1, 2, marks=("treasure", "3 hits"), spent=True),
        scenes.figure("B", "Bo", 2, 2, 4, marks=("treasure", "5 hits")),
        replace(scenes.figure("C", "Cy", 3, 3), marks=glow),
    ]
    assert [meaning for _, meaning in legend(tokens)] == ["treasure", "hits", "height", "Glow, Strength", "has acted"]


def test_crowded_alt_text_still_names_the_fallen_and_statuses():
    scene = scenes.throng()
    alt = draw_board(
        replace(scene, tokens=(*scene.tokens, scenes.figure("Z", "Zed", 1, 1, fallen=True))), DEFAULT_THEME
    ).alt
    assert alt.startswith("Throng. Zed (Z) out of action at A1. Figure 0 (0) at ")
    assert ", Stunned." in alt


def test_an_emblem_shows_the_cards_icon():
    card = scenes.sergeant()
    one, other = (draw_emblem(replace(card, icon=icon), DEFAULT_THEME, 196) for icon in ("ghost", "tank"))
    assert one.tobytes() != other.tobytes()

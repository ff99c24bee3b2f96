"""What a board costs to draw, against a bare WebP encode of it. Run with `python -m tests.benchmarks.boards`."""

import time
from dataclasses import replace
from statistics import median

from renderers.pictures.board import board_image, draw_board
from renderers.pictures.cache import LAYERS, SPRITES
from renderers.pictures.picture import encode
from renderers.pictures.theme import DEFAULT_THEME
from renderers.pictures.viewport import whole
from rules.core.geometry.board import Board
from tests.support import scenes

REPEATS = 7


def seconds(work, *args):
    start = time.process_time()
    work(*args)
    return time.process_time() - start


def measure(scene):
    image = board_image(scene, DEFAULT_THEME, whole(scene.board))
    LAYERS.clear()
    SPRITES.clear()
    cold = seconds(draw_board, scene, DEFAULT_THEME)
    warm, bare = [], []
    for _ in range(REPEATS):
        reloaded = replace(scene, board=Board.model_validate_json(scene.board.model_dump_json()))
        warm.append(seconds(draw_board, reloaded, DEFAULT_THEME))
        bare.append(seconds(encode, image, "board", ""))
    return median(bare), median(warm), cold, len(draw_board(scene, DEFAULT_THEME).data)


def main():
    print("scene      encode ms  warm/encode  cold/encode  cold ms   KB")
    for build in (scenes.skirmish, scenes.battle, scenes.throng):
        bare, warm, cold, size = measure(build())
        ratios = f"{warm / bare:12.2f} {cold / bare:12.1f}"
        print(f"{build.__name__:10} {bare * 1000:9.0f} {ratios} {cold * 1000:8.0f} {size / 1000:4.0f}")


if __name__ == "__main__":
    main()

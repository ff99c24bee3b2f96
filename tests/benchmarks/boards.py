"""What a board costs to draw, against a bare WebP encode of it. Run with `python -m tests.benchmarks.boards`."""

import asyncio
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from bot.service.reports.posts import viewpoint_for
from renderers.pictures.board import board_image, draw_board
from renderers.pictures.cache import LAYERS, SPRITES
from renderers.pictures.disk_cache import TERRAIN
from renderers.pictures.framing import Framing, view_of
from renderers.pictures.picture import encode
from renderers.pictures.terrain.labels import terrain_labels
from renderers.pictures.theme import DEFAULT_THEME
from rules.core.geometry.board import Board
from rules.core.model.base import PUBLIC
from tests.support import scenes
from tests.support.service import begin, post, service

REPEATS = 7
BOARDS_OF_EACH = 6


def seconds(work, *args):
    start = time.process_time()
    work(*args)
    return time.process_time() - start


def forget_the_board():
    LAYERS.clear()
    terrain_labels.cache_clear()


def measure(scene, theme):
    """The encode's time, then the others' as multiples of it, and the size."""
    forget_the_board()
    SPRITES.clear()
    cold = seconds(draw_board, scene, theme)
    image, size = board_image(scene, theme, view_of(scene, Framing.ACTION)), len(draw_board(scene, theme).data)
    warm, bare, cached = [], [], []
    for _ in range(REPEATS):
        reloaded = replace(scene, board=Board.model_validate_json(scene.board.model_dump_json()))
        warm.append(seconds(draw_board, reloaded, theme))
        bare.append(seconds(encode, image, "board", ""))
        forget_the_board()
        cached.append(seconds(draw_board, scene, theme))
    return median(bare), *(each / median(bare) for each in (median(warm), median(cached), cold)), size


async def in_play(game_service, game_id, channel):
    record_id = await begin(game_service, game_id, guild=1, channel=channel, user=channel)
    for _ in range(8):
        session = await post(game_service, record_id, channel)
    return session.presenter.scene(await viewpoint_for(session, PUBLIC)), session.presenter.theme


def report(name, measured):
    *times, sizes = zip(*measured, strict=True)
    bare, warm, cached, cold = map(median, times)
    print(f"{name:14} {bare * 1000:9.0f} {warm:5.2f} {cached:10.2f} {cold:5.1f} {max(sizes) / 1000:8.0f}")


async def main():
    print("               encode ms  warm  from disk  cold  most KB")
    with tempfile.TemporaryDirectory() as folder:
        TERRAIN.open(Path(folder) / "terrain", 2**30)
        async with service(Path(folder) / "veilpost.db") as game_service:
            for hundred, game_id in enumerate(("ghost-front", "frostgrave", "nightmares", "ghost-legions"), 1):
                boards = [await in_play(game_service, game_id, hundred * 100 + each) for each in range(BOARDS_OF_EACH)]
                report(game_id, [measure(*board) for board in boards])
        report("200 tokens", [measure(scenes.throng(), DEFAULT_THEME) for _ in range(BOARDS_OF_EACH)])


if __name__ == "__main__":
    asyncio.run(main())

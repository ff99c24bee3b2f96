"""`/scenario map` with Universal VTT files: `python -m tests.benchmarks.maps`."""

import asyncio
import json
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from bot.local.driver import open_driver
from bot.settings import Settings
from tests.support.maps import ONE_WALL, cave, document, encoded, rooms


def large(fields, pixels, kind, **options):
    width, height = (side * pixels for side in fields["size"])
    noise = np.random.default_rng(0).integers(60, 160, (height // 16, width // 16, 3), dtype=np.uint8)
    picture = Image.fromarray(noise).resize((width, height), Image.Resampling.BILINEAR).point(lambda level: level & 248)
    return json.dumps(document(**fields, image=encoded(picture, kind, **options)), indent="\t").encode()


MAPS = {
    "24 x 24, one wall": ONE_WALL.read_bytes,
    "35 x 22, 18 rooms, a WebP of 50 megapixels": lambda: large(
        rooms(6, 3, windows=True) | {"size": (35, 22)}, 256, "WEBP", method=0
    ),
    "40 x 40, a cave of 5,000 points, a PNG of 64 megapixels": lambda: large(
        cave(40, 25, step=0.05)[0], 200, "PNG", compress_level=3
    ),
}


async def timed(driver, line):
    began = time.process_time()
    seen = await driver.play(line)
    assert "The map is" in seen.text, seen.text
    return time.process_time() - began


async def main(folder):
    async with open_driver(Settings(_env_file=None, db=folder / "veilpost.db"), seed=1) as driver:
        await driver.play("gm: /scenario new name:Trial game:frostgrave")
        for index, (name, make) in enumerate(MAPS.items()):
            megabytes = (folder / "map.dd2vtt").write_bytes(make()) / 2**20
            reading = await timed(driver, f"gm: /scenario map picture:{folder}/map.dd2vtt")
            await driver.play(f"in channel game-{index}\ngm: /game new game:frostgrave\nplayer1: /game join")
            loading = await timed(driver, "gm: /scenario load")
            print(f"{name}: {megabytes:.3f} MB, {reading:.2f} s; /scenario load {loading:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(Path(name)))

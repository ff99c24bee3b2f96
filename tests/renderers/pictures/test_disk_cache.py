import os

import pytest
from PIL import Image

from renderers.pictures import disk_cache as caches
from renderers.pictures.disk_cache import JPEG, DiskCache


class Painter:
    def __init__(self):
        self.painted = 0

    def __call__(self):
        self.painted += 1
        return Image.new("RGB", (32, 32), (200, 40, 40))


@pytest.fixture
def paint(monkeypatch):
    monkeypatch.setattr(caches, "_LEFT_FREE", 0)
    return Painter()


def opened(folder, limit=10**6):
    cache = DiskCache()
    cache.open(folder, limit)
    return cache


def test_a_later_process_reads_what_an_earlier_one_painted(tmp_path, paint):
    opened(tmp_path).fetch("ruins", paint, JPEG)
    assert opened(tmp_path).fetch("ruins", paint, JPEG).getpixel((9, 9)) == pytest.approx((200, 40, 40), abs=3)
    assert paint.painted == 1
    opened(tmp_path).fetch("woods", paint, JPEG)
    assert paint.painted == 2


def test_a_damaged_file_is_painted_again(tmp_path, paint):
    cache = opened(tmp_path)
    cache.fetch("ruins", paint, JPEG)
    (stored,) = tmp_path.iterdir()
    stored.write_bytes(stored.read_bytes()[:-30])
    for _ in range(2):
        cache.fetch("ruins", paint, JPEG)
    assert paint.painted == 2


def test_a_folder_that_cannot_be_made_costs_only_time(tmp_path, paint):
    (tmp_path / "taken").touch()
    assert opened(tmp_path / "taken").fetch("ruins", paint, JPEG).size == (32, 32)


def test_a_nearly_full_disk_is_left_to_the_database(tmp_path, paint, monkeypatch):
    monkeypatch.setattr(caches, "_LEFT_FREE", 2**70)
    opened(tmp_path).fetch("ruins", paint, JPEG)
    assert not list(tmp_path.iterdir())


def test_past_the_limit_the_least_recently_used_go(tmp_path, paint):
    for key in ("used", "idle"):
        opened(tmp_path).fetch(key, paint, JPEG)
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    cache = opened(tmp_path, limit=2 * path.stat().st_size)
    for key in ("used", "new", "used", "new"):
        cache.fetch(key, paint, JPEG)
    assert (paint.painted, len(list(tmp_path.iterdir()))) == (3, 2)


def test_a_release_that_draws_differently_paints_afresh(tmp_path, paint, monkeypatch):
    (code := tmp_path / "code").mkdir()
    monkeypatch.setattr(caches, "_DRAWING_CODE", code)
    painted = []
    for source in ("blur = 1", "blur = 1", "blur = 2"):
        (code / "brush.py").write_text(source)
        opened(tmp_path / "terrain").fetch("ruins", paint, JPEG)
        painted.append(paint.painted)
    assert painted == [1, 1, 2]

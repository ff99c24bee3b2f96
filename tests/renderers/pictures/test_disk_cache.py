import os

import pytest
from PIL import Image

from renderers.pictures import disk_cache as shelves
from renderers.pictures.disk_cache import DiskCache


class Painter:
    def __init__(self):
        self.painted = 0

    def __call__(self):
        self.painted += 1
        return Image.new("RGB", (32, 32), (200, 40, 40))


@pytest.fixture
def paint(monkeypatch):
    monkeypatch.setattr(shelves, "_LEFT_FREE", 0)
    return Painter()


def opened(folder, limit=10**6):
    shelf = DiskCache()
    shelf.open(folder, limit)
    return shelf


def test_a_later_process_reads_what_an_earlier_one_painted(tmp_path, paint):
    opened(tmp_path).fetch("ruins", paint)
    assert opened(tmp_path).fetch("ruins", paint).getpixel((9, 9)) == pytest.approx((200, 40, 40), abs=3)
    assert paint.painted == 1
    opened(tmp_path).fetch("woods", paint)
    assert paint.painted == 2


def test_a_damaged_file_is_painted_again(tmp_path, paint):
    shelf = opened(tmp_path)
    shelf.fetch("ruins", paint)
    (stored,) = tmp_path.iterdir()
    stored.write_bytes(stored.read_bytes()[:-30])
    for _ in range(2):
        shelf.fetch("ruins", paint)
    assert paint.painted == 2


def test_a_folder_that_cannot_be_made_costs_only_time(tmp_path, paint):
    (tmp_path / "taken").touch()
    assert opened(tmp_path / "taken").fetch("ruins", paint).size == (32, 32)


def test_a_nearly_full_disk_is_left_to_the_database(tmp_path, paint, monkeypatch):
    monkeypatch.setattr(shelves, "_LEFT_FREE", 2**70)
    opened(tmp_path).fetch("ruins", paint)
    assert not list(tmp_path.iterdir())


def test_past_the_limit_the_least_recently_used_go(tmp_path, paint):
    for key in ("used", "idle"):
        opened(tmp_path).fetch(key, paint)
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    shelf = opened(tmp_path, limit=2 * path.stat().st_size)
    for key in ("used", "new", "used", "new"):
        shelf.fetch(key, paint)
    assert (paint.painted, len(list(tmp_path.iterdir()))) == (3, 2)

"""A building of several pieces: its captions, and the colours of its storeys."""

import shapely
from PIL import Image, ImageStat

from renderers.frostgrave.theme import FROSTGRAVE
from renderers.pictures import captions, disk_cache
from renderers.pictures.caption_spots import spots_on
from renderers.pictures.free_space import FreeSpace
from renderers.pictures.lettering import Line
from renderers.pictures.terrain import labels
from renderers.pictures.terrain.layer import draw_layer
from renderers.pictures.viewport import whole
from rules.core.geometry.board import Board, Look, Tag
from rules.core.geometry.layout import Part, with_structures
from rules.core.geometry.shapes import rectangle

FLOOR, ATTIC = rectangle((10, 9), 6, 4), rectangle((9, 9), 4, 4)
HOUSE = [
    Part("House", Look.FLOOR, rectangle((10, 11), 6, 8)),
    Part("floor", Look.FLOOR, FLOOR, (Tag.WALKABLE,), 0.2, 1.8),
    Part("attic", Look.FLOOR, ATTIC, (Tag.WALKABLE,), 0.2, 3.8),
    Part("north wall", Look.WALL, rectangle((10, 7), 6, 0.5), (Tag.WALKABLE,), 5),
]
BOARD = with_structures(Board(width=36, depth=36), [HOUSE])


def written(monkeypatch, board):
    """Each caption, and where on the board it is."""
    view, found = whole(board), {}

    def note(image, centre, line, *_, **__):
        found[line.text] = shapely.Point(centre[0] / view.scale, centre[1] / view.scale)

    monkeypatch.setattr(captions, "write", note)
    captions.caption_terrain(Image.new("RGB", view.size), board, view, view, FROSTGRAVE, FreeSpace(view.size))
    return found


def test_a_house_is_named_once_and_each_height_lies_where_its_floor_shows(monkeypatch):
    found = written(monkeypatch, BOARD)
    assert set(found) == {"House", "↑2", "↑4"}
    assert shapely.Polygon(ATTIC).contains(found["↑4"])
    assert (shapely.Polygon(FLOOR) - shapely.Polygon(ATTIC)).contains(found["↑2"])
    assert not shapely.Polygon(FLOOR).contains(found["House"])


def test_walls_with_no_caption_do_not_use_up_the_names(monkeypatch):
    walls = [Part(f"{side} wall", Look.WALL, rectangle((20, 20), 5, 0.5)) for side in ("north", "east", "south")]
    ruins = [[Part("Ruin", Look.FLOOR, rectangle((20, 20), 5, 5)), *walls]] * 12
    statue = [Part("Statue", Look.STATUE, rectangle((4, 30), 1.2, 1.2))]
    assert "Statue" in written(monkeypatch, with_structures(Board(width=36, depth=36), [*ruins, statue]))


def test_places_for_captions_are_read_back_from_disk_which_holds_no_names(monkeypatch, tmp_path):
    def afresh():
        labels.terrain_labels.cache_clear()
        return written(monkeypatch, BOARD)

    expected = afresh()
    monkeypatch.setattr(disk_cache, "_LEFT_FREE", 0)
    monkeypatch.setattr(labels, "TERRAIN", disk_cache.DiskCache())
    labels.TERRAIN.open(tmp_path, 10**6)
    afresh()
    (stored,) = tmp_path.iterdir()
    assert b"House" not in stored.read_bytes()
    stored.write_bytes(stored.read_bytes()[:-9])
    assert afresh() == expected
    monkeypatch.delattr(labels, "_TerrainInView")
    assert afresh() == expected


def test_a_higher_floor_is_darker():
    view = whole(BOARD)
    grey = draw_layer(BOARD, FROSTGRAVE, view, None).convert("L")
    patches = ((8, 8, 10, 10), (12, 8, 12.7, 10), (10, 13, 12, 14.5))
    attic, floor, ground = (ImageStat.Stat(grey.crop([n * view.scale for n in box])).mean[0] for box in patches)
    assert attic + 25 < floor < ground - 10


def test_a_slanting_floor_with_a_hair_thin_spur_takes_a_caption():
    floor = shapely.from_wkt(
        "POLYGON ((817.911111111111 635.6, 918.7111111111111 749.7777777777778, 1025.7333333333333 655.1999999999999,"
        " 975.2561895608633 598.0237291219244, 921.8222222222222 645.2444444444444,"
        " 871.4222222222222 588.3111111111111, 924.9333333333333 541.0222222222222, 817.911111111111 635.6))"
    )
    for text in ("↑2", "House 2", "House 12"):
        spots = spots_on(floor, Line(text, 22))
        assert spots
        assert all(shapely.contains_xy(floor, *spot) for spot in spots)

import base64
import json
from io import BytesIO

import pytest
from PIL import Image

from bot.service.gm.map_uploads import import_map
from data.map_files import BrokenMapFile, MapLacksSize, is_map_file
from rules.core.maps.notices import Omissions
from rules.core.model.refusals import OverLimit
from tests.support import bombs
from tests.support.maps import ONE_WALL, document, encoded, map_file


def lines(imported):
    return [(wall.kind, wall.line) for wall in imported.plan.walls]


def read(size=(8, 6), walls=(), **fields):
    return import_map(json.dumps(document(size, walls, **fields)).encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_map_gives_its_grid_wall_and_picture(encoding):
    content = f"\r\n {ONE_WALL.read_text()}".encode(encoding)
    imported = import_map(content)
    assert is_map_file(content)
    assert (imported.plan.columns, imported.plan.rows, lines(imported)) == (24, 24, [("wall", "12,0 12,20")])
    assert Image.open(BytesIO(imported.picture)).size == (240, 240)
    assert imported.omissions == Omissions()


def test_lines_are_measured_from_the_origin_and_cut_at_the_pictures_edge():
    fields = document((8, 6), origin=(10, -2.5), lights=[{}, {}])
    walls = [[(7, -1), (12.25, -1)], [(0, 0), (1, 1)], [(18, 0), (18, 9)]]
    fields["line_of_sight"] = [[{"x": x, "y": y} for x, y in wall] for wall in walls]
    imported = import_map(json.dumps(fields).encode())
    assert lines(imported) == [("wall", "0,1.5 2.25,1.5"), ("wall", "8,2.5 8,6")]
    assert imported.omissions == Omissions(lights=2, outside=1, no_picture=True)


def test_a_wall_in_short_or_repeated_lengths_is_one_line():
    lengths = [[(x, 2), (x + 1, 2)] for x in range(6)]
    assert lines(read(walls=lengths + [each[::-1] for each in lengths])) == [("wall", "0,2 6,2")]


def test_a_closed_portal_is_a_door_unless_it_is_as_wide_as_a_stock_window():
    imported = read(doors=[[(1, y), (1 + width, y)] for y, width in enumerate((1, 0.753906, 0.6))])
    assert lines(imported) == [("wall", "1,1 1.75,1"), ("door", "1,0 2,0"), ("door", "1,2 1.6,2")]
    assert imported.omissions.shut_windows == 1


def test_what_cannot_be_read_is_counted_and_the_rest_kept():
    wall = [{"x": "1", "y": 1}, {"x": None, "y": 2}, {"x": float("nan"), "y": 2}, {"x": 1, "y": 4}]
    imported = read(line_of_sight=[wall, 7], portals=[{"position": {"x": 1, "y": 1}}], objects_line_of_sight=None)
    assert (lines(imported), imported.omissions.unreadable) == ([("wall", "1,1 1,4")], 4)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("head", ["", "data:image/png;base64,"])
def test_a_picture_is_read_in_any_usual_form(kind, head):
    picture = read(image=head + encoded(Image.new("RGB", (160, 120), "blue"), kind).rstrip("=")).picture
    assert Image.open(BytesIO(picture)).getpixel((80, 60)) == pytest.approx((0, 0, 255), abs=6)


def test_a_large_picture_shrinks_without_shifting():
    content = map_file((40, 4), [[(30, 0), (30, 4)], [(0, 3), (40, 3)]], picture="PNG", pixels=160)
    picture = Image.open(BytesIO(import_map(content).picture))
    reds = [picture.getpixel(point)[0] > 128 for point in ((1186, 20), (1193, 20), (1207, 20), (1213, 20), (9, 120))]
    assert (picture.size, reds) == ((1600, 160), [False, True, True, False, True])


def test_a_picture_that_ends_within_a_square_sets_the_maps_extent():
    imported = read(image=encoded(Image.new("RGB", (150, 120)), "PNG"))
    assert (imported.plan.columns, imported.plan.rows, imported.omissions.stretched) == (7.5, 6, False)
    assert read(image=encoded(Image.new("RGB", (60, 120)), "PNG")).omissions.stretched


@pytest.mark.parametrize(
    ("image", "problem"),
    [("maps/crypt.png", "unreadable_picture"), (bombs.png_claiming(11_000, 11_000), "picture_too_large")],
    ids=["path", "vast"],
)
@pytest.mark.filterwarnings("ignore:Image size")
def test_the_walls_outlive_a_picture_that_cannot_be_used(image, problem):
    text = image if isinstance(image, str) else base64.b64encode(image).decode()
    imported = read(walls=[[(1, 1), (2, 2)]], image=text)
    assert (lines(imported), imported.picture) == ([("wall", "1,1 2,2")], None)
    assert imported.omissions.bad_picture.kind == problem


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        (ONE_WALL.read_bytes()[:-9], BrokenMapFile),
        (b'{"header": {}, "world": {}}', MapLacksSize),
        (map_file((0, 5)), MapLacksSize),
        (map_file((1001, 5)), OverLimit),
        (b'{"a": [' + b"0," * 400_000 + b"0]}", OverLimit),
    ],
    ids=["cut short", "no resolution", "no width", "too wide", "too many values"],
)
def test_a_file_that_is_no_map_is_refused(content, refusal):
    with pytest.raises(refusal):
        import_map(content)

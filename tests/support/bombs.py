"""Small files that ask for a great deal of memory or time."""

import base64
import gzip
import struct
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from PIL import Image

from tests.support.game_files import forged, played_files

MB = 2**20


def picture(kind, size, mode="RGB", **options):
    saved = BytesIO()
    Image.new(mode, size).save(saved, kind, **options)
    return saved.getvalue()


def png_claiming(width, height):
    small, header = picture("PNG", (1, 1)), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def workbook_with(part, anchor, filling):
    """An ordinary table, with `filling` put before `anchor` in one part of its archive."""
    book, plain, filled = Workbook(), BytesIO(), BytesIO()
    for row in (["d2", "Result"], [1, "Fog"], [2, "Rain"]):
        book.active.append(row)
    book.save(plain)
    with ZipFile(plain) as old, ZipFile(filled, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            content = old.read(name)
            if part in name:
                assert anchor in content
                content = content.replace(anchor, filling + anchor, 1)
            new.writestr(name, content)
    return filled.getvalue()


def game_file(change):
    """An unfinished freeform game, changed and compressed."""
    return gzip.compress(forged(played_files("freeform", 4, round_limit=1)[1], change), 1)


def game_with_pictures(count, side):
    encoded = base64.b64encode(picture("PNG", (side, side), "1")).decode()
    return game_file(lambda document: document.update(pictures={f"{n:064x}": encoded for n in range(count)}))


def game_with_repeated_positions(steps):
    """Each step costs a few bytes, and stands for a whole position of 200 figures."""

    def repeat(document):
        position = document["position"]
        piece = next(iter(position["state"]["pieces"].values()))
        position["state"]["pieces"] = {f"x{n}": piece | {"id": f"x{n}"} for n in range(200)}
        document["steps"] = [{"number": n, "at": 0, "record": {"told": []}, "change": {}} for n in range(steps)]
        document["steps"][0]["change"] = [position]

    return game_file(repeat)

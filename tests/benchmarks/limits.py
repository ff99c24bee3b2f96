"""Every limit, at it and past it, each in a fresh process under a memory cap: `python -m tests.benchmarks.limits`.

Words after the command keep only the cases that hold them. It exits 1 if any case ends otherwise than it should.
"""

import asyncio
import base64
import gzip
import json
import math
import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from PIL import Image

from bot.client import Veilpost
from bot.local.driver import open_driver
from bot.model.owner import Owner
from bot.service.exports.importing import prepare
from bot.service.games.game_service import GameService
from bot.service.gm.map_uploads import import_map
from bot.service.play import lobby
from bot.service.rolls.tables import RollTableService
from bot.service.rosters.files import from_text, read_file
from bot.service.rosters.roster_service import RosterService
from bot.settings import Settings
from bot.store.database import Database
from bot.store.uploads import save_upload
from data.loader import load_content
from data.packs import read_pack
from data.scenario_files import read_scenario_file
from data.tables.catalogue import Links
from data.tables.reading import read_tables
from renderers.dice import describe_roll
from renderers.pictures.uploads import clean_upload
from rules.core.dice.forecast import forecast
from rules.core.dice.request import parse_request
from rules.core.dice.results import roll_request
from rules.core.dice.source import RandomDice
from rules.core.maps.scale import board_size
from rules.core.maps.tracing import MAX_MAP_PIECES, trace
from rules.core.model.refusals import Refusal
from rules.core.tables.checks import check_links
from rules.ghost_legions.rosters.army import Army
from tests.support import bombs, maps, warband_files
from tests.support.bombs import MB
from tests.support.service import person

CAP_MB = 1024
"""Of address space, which is more than is ever resident."""
MAP_CAP_MB = 1280
"""For map files, whose largest pictures stay under 850 MB resident."""
CAP_SECONDS = 60
OK = "accepted"


def dice(text):
    describe_roll(roll_request(parse_request(text), RandomDice(Random(0))))


def odds(text):
    forecast(parse_request(text), RandomDice(Random(0)))


def table(data):
    read = read_tables(data).tables
    check_links(read[0], Links(read))


def foundry(rows, description):
    results = [{"type": "text", "description": description, "range": [n, n]} for n in range(1, rows + 1)]
    return json.dumps({"name": "Big", "formula": f"1d{rows}", "results": results}).encode()


def upload(data):
    clean_upload(data, 2048)


def pack(data):
    read_pack(data, "pack.toml", load_content("freeform"))


def roster(data):
    from_text("frostgrave", read_file(data), load_content("frostgrave"), "Mine")


def scenario(data):
    read_scenario_file(data)


def vtt(data):
    imported = import_map(data)
    trace(imported.plan, *board_size(imported.plan, "in"), "in", MAX_MAP_PIECES)
    return imported.omissions.bad_picture and repr(imported.omissions.bad_picture)


def game(data):
    prepare(data)


class Timer:
    """A reader that has to set the scene restarts it before the part that counts."""

    began = 0

    @classmethod
    def restart(cls):
        cls.began = time.process_time()


async def command(lines, folder):
    """The last line is the one that is tried. A private answer is a refusal."""
    async with open_driver(Settings(_env_file=None, db=folder / "veilpost.db"), seed=1) as driver:
        with patch("renderers.pictures.board.board_image", lambda *_: Image.new("RGB", (64, 64))):
            await driver.play("\n".join(lines[:-1]))
        Timer.restart()
        seen = await driver.play(lines[-1])
    return seen.text if seen.private and not seen.files else OK


async def quota(given, folder):
    """Adds `count` things to one server, `each` for a person. The last is the one that is tried."""
    add, count, each = given
    bot = Veilpost(Settings(_env_file=None, db=folder / "veilpost.db"))
    bot.database = await Database.open(folder / "veilpost.db")
    try:
        for number in range(count):
            Timer.restart()
            await add(bot, number, 1 + number // each)
    finally:
        await bot.database.close()
    return OK


async def add_game(bot, number, user):
    async with bot.service(GameService).creating("freeform", person(user), 1, 1 + number) as session:
        await lobby.open_game(session, person(user), {})


async def add_roster(bot, _, user):
    await RosterService(bot, Owner(user, 1)).add("ghost-legions", Army(name="Levy"), None)


async def add_table(bot, number, user, guild=1):
    read = read_tables(b"Fog\nRain", name=f"Weather {number}").tables
    await RollTableService(bot, Owner(user, guild)).save(read, replace=False)


async def add_own_table(bot, number, user):
    await add_table(bot, number, user, None)


async def add_upload(bot, number, user):
    async with bot.database.transaction() as transaction:
        digest = await save_upload(transaction, str(number).encode(), 1, user)
        # One that nothing shows would be freed to make room.
        await transaction.run(
            "INSERT INTO scenarios VALUES (NULL, 1, ?, '', '', json_object('picture', ?), 0)", (user, digest)
        )


def rows(count, width=4):
    return "".join(f"{n},{'x' * width}\n" for n in range(1, count + 1)).encode()


def chain(depth):
    return "".join(f"T{n} (d2)\n1 Stop\n2 [[T{n + 1}]]\n\n" for n in range(depth + 1)).encode()


def padded(data, size):
    return data.ljust(size, b"\0")


def in_game(*lines, options="width=72, depth=72"):
    return [
        f"gm: {line}" for line in (f"/game new game:freeform options:{options}", "/game join", "/game start", *lines)
    ]


def crowd(count):
    groups = [min(20, count - done) for done in range(0, count, 20)]
    return in_game(*(f"/gm place what:figure at:{5 + 6 * n},30 count:{size}" for n, size in enumerate(groups)))


def rubble(count):
    return in_game(*(f"/gm terrain add look:crates at:{3 + n % 15 * 4},{3 + n // 15 * 4}" for n in range(count)))


def orders(count):
    return in_game(
        "/act action:add Knight at C4", "/orders text:Knight: " + "move N 0.1, move S 0.1, " * 25 + "hold" * count
    )


def map_with(kind, size, mode="RGB", padding=0, **options):
    picture = base64.b64encode(padded(bombs.picture(kind, size, mode, **options), padding)).decode()
    return maps.map_file((40, 40), image=picture)


def map_of(walls, side=70):
    return maps.map_file((side, side), walls)


def dashes(count):
    return map_of([[(n % 64, n // 64), (n % 64 + 0.5, n // 64)] for n in range(count)])


def spiral(points, roughness=0):
    turns = ((2 + 30 * n / points + n % 2 * roughness, 60 * n / points) for n in range(points))
    return map_of([[(35 + radius * math.cos(angle), 35 + radius * math.sin(angle)) for radius, angle in turns]])


DOTTED_KEY = b"a." * 300_000 + b"a = 1\n"
ACCENTS = ("a" + "\u0301\u0316" * 200_000).encode()

QUOTAS = (
    ("games of one person", add_game, 50, 50),
    ("games in a server", add_game, 500, 10),
    ("rosters of one person", add_roster, 100, 100),
    ("rosters in a server", add_roster, 5000, 10),
    ("tables of one person", add_own_table, 50, 50),
    ("tables in a server", add_table, 200, 10),
    ("uploads of one person", add_upload, 200, 200),
    ("uploads in a server", add_upload, 1000, 10),
)


def near_misses(count):
    return b"".join(b"Elemental Bo%c%c\n" % (97 + number % 26, 97 + number // 40) for number in range(count))


def keeper(**fields):
    return json.dumps(warband_files.keeper_veteran() | fields).encode()


def ros(count):
    """With the roster, its force and one soldier, it has three more selections than `count`."""
    selections = [{"name": "Thug"}, *({"name": f"Elemental Thing {number}"} for number in range(count))]
    return warband_files.as_xml({"forces": [{"selections": selections}]}).encode()


CASES = [
    (dice, "1,000 characters", lambda: "d6" + "+1" * 499, OK),
    (dice, "1,001 characters", lambda: "d10" + "+1" * 499, "characters"),
    (dice, "1,000 dice of 1,000,000 sides", lambda: "1000d1000000", OK),
    (dice, "1,001 dice", lambda: "1001d6", "dice"),
    (dice, "1,000,001 sides", lambda: "d1000001", "sides"),
    (dice, "explosions past 1,000", lambda: "900d6!", "explosions"),
    (dice, "re-rolls past 1,000", lambda: "d1000000rr<1000000", "explosions"),
    (dice, "20 brackets", lambda: "(" * 20 + "d6" + ")" * 20, OK),
    (dice, "21 brackets", lambda: "(" * 21 + "d6" + ")" * 21, "brackets"),
    (odds, "of the largest roll", lambda: "1000d1000000kh500", OK),
    (table, "5,000 rows in 1 MB", lambda: rows(5000, 200).ljust(MB, b"\n"), OK),
    (table, "1 MB and a byte", lambda: rows(5000, 200).ljust(MB + 1, b"\n"), "MB"),
    (table, "5,001 rows", lambda: rows(5001), "rows"),
    (table, "10 deep", lambda: chain(10), OK),
    (table, "11 deep", lambda: chain(11), "sub-tables"),
    (table, "1 MB of spaces", lambda: b"1 a" + b" " * (MB - 9) + b"b\n2 c", "TooLong"),
    (table, "1 MB of line ends", lambda: b"\n" * (MB - 1) + b"x", "rows"),
    (table, "1 MB of commas", lambda: b"," * (MB - 1) + b"x", "TooLong"),
    (table, "1 MB of brackets", lambda: b'[["1",' + b"[" * (MB - 9), "Table"),
    (table, "1 MB of accents on a letter", lambda: ACCENTS, OK),
    (table, "a key of 300,000 parts", lambda: b"rows = []\n" + DOTTED_KEY, "full stops"),
    (
        table,
        "Markdown, 5,000 rows",
        lambda: b"d5000|x\n-|-\n" + b"".join(b"%d|**a** [b](c)\n" % (n + 1) for n in range(5000)),
        OK,
    ),
    (table, "Markdown, 121,000 stars", lambda: b"# a\n" + b"*a" * 121_000, "marks"),
    (table, "Markdown, 100,000 open links", lambda: b"# a\n" + b"[a](" * 100_000, "TooLong"),
    (table, "Markdown, 9,000 sections with dice", lambda: b"# a 9d99\nb\n" * 9000, "sections"),
    (table, "HTML, 39,000 levels", lambda: b"<html>" + b"<div>" * 39_000, "levels"),
    (table, "HTML, 41,000 tags", lambda: b"<html>" + b"<p>" * 41_000, "tags"),
    (
        table,
        "HTML, bold left open",
        lambda: b"<html><p>" + b"".join(b"<b id=%d>" % n for n in range(19_000)) + b"<p>x" * 19_000,
        "levels",
    ),
    (
        table,
        "HTML, cells over 30,000 rows",
        lambda: b"<table><tr>" + b"<td rowspan=9999>a" * 50 + b"<tr>" * 30_000,
        "cells",
    ),
    (table, "Foundry, 5,000 rows", lambda: foundry(5000, "<p>[[/r 1d6]] @UUID[a.b]{wolves}</p>" * 9), OK),
    (table, "Foundry, 8 MB of rolls", lambda: foundry(2000, "[[1d6]]" * 550), "characters"),
    (table, "Foundry, 8 MB of brackets", lambda: foundry(1, "[" * 8 * MB), "HTML"),
    (table, "xlsx, 20 MB unpacked", lambda: bombs.workbook_with("sheet1", b"</row>", b" " * (20 * MB - 20_000)), OK),
    (table, "xlsx, 21 MB unpacked", lambda: bombs.workbook_with("sheet1", b"</row>", b" " * 21 * MB), "unpacked"),
    (table, "xlsx, 200 MB unpacked", lambda: bombs.workbook_with("sheet1", b"</row>", b" " * 200 * MB), "unpacked"),
    (table, "xlsx, 4,000,000 cells", lambda: bombs.workbook_with("sheet1", b"</row>", b"<c/>" * 4_000_000), "workbook"),
    (
        table,
        "xlsx, 3,000,000 rows",
        lambda: bombs.workbook_with("sheet1", b"</sheetData>", b"<row/>" * 3_000_000),
        "OverLimit",
    ),
    (
        table,
        "xlsx, 4,000,000 styles",
        lambda: bombs.workbook_with("styles", b"</cellXfs>", b"<xf/>" * 4_000_000),
        "workbook",
    ),
    (table, "xlsx, 199,000 cells", lambda: bombs.workbook_with("sheet1", b"</row>", b"<c/>" * 199_000), OK),
    (table, "xlsx, 29,000 styles", lambda: bombs.workbook_with("styles", b"</cellXfs>", b"<xf/>" * 29_000), OK),
    (upload, "8 MB", lambda: padded(bombs.picture("PNG", (9, 9)), 8 * MB), OK),
    (upload, "8 MB and a byte", lambda: padded(bombs.picture("PNG", (9, 9)), 8 * MB + 1), "TooHeavy"),
    (upload, "25 megapixels, PNG with alpha", lambda: bombs.picture("PNG", (5000, 5000), "RGBA"), OK),
    (upload, "25 megapixels, 16-bit PNG", lambda: bombs.picture("PNG", (5000, 5000), "I;16"), OK),
    (upload, "25 megapixels, JPEG", lambda: bombs.picture("JPEG", (5000, 5000), progressive=True), OK),
    (upload, "25 megapixels, WebP", lambda: bombs.picture("WEBP", (5000, 5000), "RGBA", method=0), OK),
    (upload, "25 megapixels, GIF", lambda: bombs.picture("GIF", (5000, 5000), "P", transparency=0), OK),
    (upload, "25 megapixels, one wide", lambda: bombs.picture("PNG", (1, 25_000_000), "1"), "side"),
    (upload, "25 megapixels and a row", lambda: bombs.picture("PNG", (5000, 5001), "1"), "TooLarge"),
    (upload, "10,000 megapixels", lambda: bombs.png_claiming(100_000, 100_000), "TooLarge"),
    (upload, "200 MB of colour profile", lambda: bombs.picture("PNG", (9, 9), icc_profile=bytes(200 * MB)), "Picture"),
    (pack, "3 MB of line ends", lambda: b"\n" * 3 * MB, "nothing"),
    (pack, "a key of 300,000 parts", lambda: DOTTED_KEY, "full stops"),
    (pack, "20,000 entries", lambda: b"".join(b'[[token]]\nname = "T%d"\n' % n for n in range(20_000)), "entries"),
    (scenario, "8 MB of line ends", lambda: b"\n" * 8 * MB, "missing"),
    (scenario, "a key of 300,000 parts", lambda: DOTTED_KEY, "full stops"),
    (scenario, "3 MB of empty pieces", lambda: b"piece = [" + b"{}," * 1_000_000 + b"]", "values"),
    (vtt, "80 MB with a PNG of 105 megapixels", lambda: map_with("PNG", (10_500, 10_000), "RGBA", 59 * MB), OK),
    (vtt, "80 MB and a byte", lambda: map_of([]).ljust(80 * MB + 1), "MB"),
    (vtt, "a PNG of 105 megapixels and a row", lambda: map_with("PNG", (10_500, 10_001), "1"), "too_large"),
    (vtt, "a JPEG of 105 megapixels", lambda: map_with("JPEG", (10_500, 10_000), progressive=True), OK),
    (vtt, "a WebP of 52 megapixels", lambda: map_with("WEBP", (8000, 6500), "RGBA", method=0), OK),
    (vtt, "a WebP of 52 megapixels and a row", lambda: map_with("WEBP", (8000, 6501), method=0), "too_large"),
    (vtt, "1,000 squares", lambda: map_of([maps.box(1, 1, 999, 999)], 1000), OK),
    (vtt, "1,001 squares", lambda: map_of([], 1001), "squares"),
    (vtt, "130,000 points", lambda: spiral(130_000), OK),
    (vtt, "140,000 points", lambda: spiral(140_000), "values"),
    (vtt, "11,000 real corners", lambda: spiral(11_000, 0.4), OK),
    (vtt, "130,000 real corners", lambda: spiral(130_000, 0.4), "OverLimit"),
    (vtt, "4,000 walls", lambda: dashes(4000), OK),
    (vtt, "4,001 walls", lambda: dashes(4001), "walls"),
    (vtt, "100 walls in a tangle", lambda: map_of([[(n / 2, 0), (70 - n / 3, 70 - n / 2)] for n in range(100)]), OK),
    (
        vtt,
        "4,000 walls that all cross",
        lambda: map_of([[(n / 60, 0), (70 - n / 60, 70)] for n in range(4000)]),
        "walls",
    ),
    (roster, "8 MB of text", lambda: b"\xe9\xe8\xe0 Thug\n" * (8 * MB // 9), "foreign"),
    (roster, "8 MB of empty lists", lambda: b'{"a":[' + b"[]," * (8 * MB // 3 - 9) + b"[]]}", "another program"),
    (roster, "a line of 8,000 spaces", lambda: b"Thug" + b" " * 7990 + b"x) (", OK),
    (roster, "a line of 8,001", lambda: b"Thug" + b" " * 7993 + b"x) (", "characters in a line"),
    (roster, "99,000 soldiers", lambda: b"99 Thug," * 1000, "figures"),
    (roster, "500 items", lambda: b"Thug\nVault\n" + b"Poison\n" * 500, OK),
    (roster, "501 items", lambda: b"Thug\nVault\n" + b"Poison\n" * 501, "items"),
    (roster, "1,000 lines of near misses", lambda: b"Thug\nSpells\n" + near_misses(998), OK),
    (roster, "1,001 lines", lambda: b"Thug\nSpells\n" + near_misses(999), "lines"),
    (
        roster,
        "40,000 characters of unknown words",
        lambda: b"Thug\nSpells\n" + (b"Abcd," * 399 + b"\n") * 20,
        "phrases",
    ),
    (roster, "40,000 characters of known words", lambda: b"Thug\n" + (b"ring of " * 999 + b"\n") * 5, OK),
    (roster, "40,000 characters of marks", lambda: b"Thug\n" + (b"x" + b'*[("- ' * 1330 + b"y\n") * 5, "phrases"),
    (roster, "40,001 characters", lambda: b"Thug\n" * 8000 + b"x", "characters"),
    (roster, "CSV, 999 headers", lambda: b"Name,Type,Move,Fight\n" * 999 + b"Bors,Thug", OK),
    (roster, "HTML, 9,000 deep", lambda: b"<div>" * 9000 + b"Thug", OK),
    (roster, "HTML, 30,000 deep", lambda: b"<div>" * 30_000 + b"Thug", "tags"),
    (
        roster,
        "HTML, bold left open",
        lambda: b"<p>" + b"".join(b"<b id=%d>" % n for n in range(4900)) + b"<p>x" * 4900,
        "lines",
    ),
    (roster, "Keeper, 2 MB", lambda: keeper(history=["x" * 200] * 10_000), OK),
    (roster, "Keeper, 3 MB", lambda: keeper(history=["x" * 300] * 10_000), "another program"),
    (roster, "Keeper, 20,000 spells", lambda: keeper(wizard={"spells": ["Fgo"] * 20_000}), "spells"),
    (roster, "Keeper, 40,000 deep", lambda: b'{"wizard":' + b"[" * 40_000, "json"),
    (roster, "ros, 2,000 selections", lambda: ros(1997), OK),
    (roster, "ros, 2,001 selections", lambda: ros(1998), "selections"),
    (roster, "ros, 20,000 deep", lambda: b"<roster>" + b"<a>" * 20_000 + b"</a>" * 20_000 + b"</roster>", "within"),
    (roster, "ros, 400,000 tags", lambda: b"<roster>" + b"<a/>" * 400_000 + b"</roster>", "tags"),
    (roster, "ros, entities", lambda: b'<!DOCTYPE roster [<!ENTITY a "aa">]><roster>&a;</roster>', "damaged"),
    (roster, "rosz, 2 MB unpacked", lambda: warband_files.zipped("a.ros", ros(9).ljust(2 * MB)), OK),
    (roster, "rosz, 200 MB unpacked", lambda: warband_files.zipped("a.ros", b" " * 200 * MB), "unpacked"),
    (roster, "xlsx, 1,000 rows", lambda: warband_files.workbook(A=[["Thug"], *[["Odd", "end"]] * 999]), OK),
    (roster, "xlsx, 1,001 rows", lambda: warband_files.workbook(A=[["Thug"], *[["Odd", "end"]] * 1000]), "rows"),
    (roster, "xlsx, 200 MB unpacked", lambda: bombs.workbook_with("sheet1", b"</row>", b" " * 200 * MB), "unpacked"),
    (game, "20 MB unpacked", lambda: gzip.compress(gzip.decompress(bombs.game_file(len)).ljust(20 * MB)), OK),
    (game, "200 MB unpacked", lambda: gzip.compress(b" " * 200 * MB, 1), "unpacked"),
    (game, "20 MB of empty lists", lambda: gzip.compress(b'["veilpost game",' + b"[]," * 6_900_000 + b"[]]"), "values"),
    (game, "2,400,000 faults", lambda: bombs.game_file(lambda file: file.update(content=[0] * 2_400_000)), "content"),
    (game, "100 pictures of 25 megapixels", lambda: bombs.game_with_pictures(100, 5000), "megapixels"),
    (game, "20,000 copies of a position", lambda: bombs.game_with_repeated_positions(20_000), "positions"),
    (command, "a board of 72 inches", in_game, OK),
    (command, "a board of 73 inches", lambda: in_game(options="width=73")[:1], "72"),
    (command, "200 figures", lambda: crowd(200), OK),
    (command, "201 figures", lambda: crowd(201), "200 figures"),
    (command, "a name of 64", lambda: in_game(f"/gm place what:figure at:C4 name:{'n' * 64}"), OK),
    (command, "a name of 65", lambda: in_game(f"/gm place what:figure at:C4 name:{'n' * 65}"), "64"),
    (command, "50 orders", lambda: orders(0), OK),
    (command, "51 orders", lambda: orders(1), "50 orders"),
    (command, "30 pictures in a minute", lambda: in_game(*["/board"] * 30, options="width=6"), OK),
    (command, "31 pictures in a minute", lambda: in_game(*["/board"] * 31, options="width=6"), "30"),
    *(
        (
            quota,
            f"{limit + over:,} {what}",
            partial(tuple, (add, limit + over, each + over)),
            str(limit) if over else OK,
        )
        for what, add, limit, each in QUOTAS
        for over in (0, 1)
    ),
    (command, "200 terrain pieces", lambda: rubble(200), OK),
    (command, "201 terrain pieces", lambda: rubble(201), "200 terrain"),
]
"""A reader, the case's name, what makes its input, and OK or else some words of the refusal."""


def make(index):
    return CASES[index][2]()


def attempt(index, given):
    """How it ended, the CPU seconds that it took, and the process's peak resident MB."""
    reader = CASES[index][0]
    resource.setrlimit(resource.RLIMIT_AS, ((MAP_CAP_MB if reader is vtt else CAP_MB) * MB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))
    Timer.restart()
    try:
        with tempfile.TemporaryDirectory() as folder:
            ending = asyncio.run(reader(given, Path(folder))) if reader in (command, quota) else reader(given) or OK
    except Refusal as refusal:
        ending = repr(refusal)
    return ending, time.process_time() - Timer.began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def apart(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        return process.submit(work, *arguments).result()


def main(words):
    refusals, peaks, failures = [], [], 0
    for index, (reader, name, _, expected) in enumerate(CASES):
        label = f"{reader.__name__}: {name}"
        if words and not any(word in label for word in words):
            continue
        given = apart(make, index)
        try:
            ending, seconds, peak = apart(attempt, index, given)
        except Exception as error:
            failures += 1
            print(f"{label:<52} FAILED with {error!r:.100}", flush=True)
            continue
        as_expected = expected in ending and (ending == OK) == (expected == OK)
        failures += not as_expected
        refusals += [] if ending == OK else [(round(seconds, 2), label)]
        peaks.append((peak, label))
        print(f"{label:<52} {seconds:6.2f} s {peak:4} MB  {'' if as_expected else 'WRONG: '}{ending:.80}", flush=True)
    print(f"{len(peaks)} cases ran. Slowest refusal: {max(refusals, default=None)}. Peak MB: {max(peaks)}")
    return failures


if __name__ == "__main__":
    sys.exit(bool(main(sys.argv[1:])))

"""Two games that differ only in secrets must look the same to another player, by every route."""

import asyncio
import gzip
import hashlib
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bot.local.driver import open_driver
from bot.settings import Settings
from tests.support.inspection import session_of

NAME = st.text(alphabet="bcdfgklmpqvxz", min_size=8, max_size=12).map(str.capitalize)
SQUARE = st.sampled_from(["E13", "G12", "J13", "K10", "B5"])
SECRETS = st.fixed_dictionaries(
    {"name": NAME, "square": SQUARE, "note": NAME, "whisper": NAME, "way": st.sampled_from(["N 3", "W 2", "to B"])}
)
ROUTES = """\
player2: /game status
player2: /board
player2: /card
player2: /card figure:Nobody
player2: complete /card figure:
player2: complete /move to:
player2: complete /act action:
player2: complete /hit target:
player2: /hit figure:Trooper target:#hidden-1
player2: /move figure:Trooper to:#hidden-1
player2: /measure to:G12
player2: /odds action:Trooper: move to G12
player2: /orders
player2: submit orders:Trooper: move to G12
player2: click My orders
player2: click All actions
player2: /gm notes
player2: /gm board
player2: /move figure:Trooper to:toward G12
player2: /game log
player2: /game export
player2: /me export"""


async def as_player2_sees_it(secrets):
    with tempfile.TemporaryDirectory() as folder:
        async with open_driver(Settings(_env_file=None, db=Path(folder) / "veilpost.db"), seed=3) as driver:
            await driver.play(
                "gm: /game new game:ghost-front options:tutorial\nplayer1: /game join\nplayer2: /game join\n"
                "gm: /game start\nplayer1: /done everyone:true"
            )
            keeping = await driver.play(
                "gm: /gm place what:Murk at:{square} name:{name} hidden:true\n"
                "gm: /gm notes add:{note}\n"
                "gm: /gm whisper player:player1 text:{whisper}\n"
                "player1: /orders text:Scout: move {way} preview:false".format(**secrets)
            )
            session = await session_of(driver)
            assert session.record.referee_state.queues["p1"].turns
            assert secrets["name"] in session.referee.state.model_dump_json()
            seen = [keeping.by("player2"), *[await driver.play(line) for line in ROUTES.splitlines()]]
    return [trace(each) for each in seen], session.record.referee_state.seed


def trace(seen):
    files = [(file.name, file.alt_text, readable(file)) for file in seen.files]
    return repr((seen.markdown, seen.buttons, seen.names, seen.form, files))


def readable(file):
    if file.name.endswith(".webp"):
        return hashlib.sha256(file.data).hexdigest()
    data = gzip.decompress(file.data) if file.name.endswith(".gz") else file.data
    # The simulator's clock moves on a little with every call.
    return re.sub(rb"\d{10}\.\d+", b"time", data)


@pytest.fixture(scope="module")
def usual():
    secrets = {"name": "Lurker", "square": "N2", "note": "Nothing", "whisper": "Hello", "way": "S 1"}
    return asyncio.run(as_player2_sees_it(secrets))[0]


@settings(max_examples=3, phases=[Phase.generate])
@given(SECRETS)
def test_no_secret_reaches_another_viewer(usual, secrets):
    traces, seed = asyncio.run(as_player2_sees_it(secrets))
    for route, one, other in zip(["keeping", *ROUTES.splitlines()], traces, usual, strict=True):
        assert one == other, route
        assert seed not in one, route

"""The drawing process gives the pictures that the bot would have drawn, and the bot does not depend on it."""

import os
import signal
import subprocess
import sys

import pytest

from bot.budget import TookTooLong, within
from bot.registry import TITLES
from bot.service.reports.posts import events_between, viewpoint_for
from renderers.pictures.card import draw_card
from renderers.pictures.picture import Picture
from renderers.pictures.render_process import RENDER_PROCESS
from rules.core.model.base import PUBLIC
from tests.support.service import begin, post, service


@RENDER_PROCESS.draws
def signed(fail=False):
    if fail:
        raise ZeroDivisionError(os.getpid())
    return Picture("signed", b"", str(os.getpid()))


@RENDER_PROCESS.draws
def endless():
    while True:
        pass


def impatient():
    sys.modules[type(RENDER_PROCESS).__module__]._LONGEST_DRAWING = 0.2


def painter():
    return int(signed().alt)


@pytest.fixture
def process():
    RENDER_PROCESS.open(os.getpid)
    yield
    RENDER_PROCESS.close()


def test_one_other_process_draws_until_it_is_closed(process):
    assert painter() == painter() != os.getpid()
    RENDER_PROCESS.close()
    assert painter() == os.getpid()


def test_a_killed_process_loses_no_picture_and_is_replaced(process, caplog):
    first = painter()
    os.kill(first, signal.SIGKILL)
    assert painter() == os.getpid()
    assert painter() not in (first, os.getpid())
    assert "drawing process failed" in caplog.text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer of processor time")
def test_a_picture_that_never_ends_is_abandoned_in_both_processes(process):
    RENDER_PROCESS.open(impatient)
    first = painter()
    with pytest.raises(TookTooLong):
        within(0.1, endless)
    assert first != os.getpid()
    assert RENDER_PROCESS._process is None


def test_an_error_in_drawing_is_raised_in_the_bot_and_the_process_goes_on(process):
    first = painter()
    with pytest.raises(ZeroDivisionError, match=f"^{os.getpid()}$"):
        signed(fail=True)
    assert painter() == first


def test_it_does_not_outlive_a_killed_bot():
    script = f"import os; from {__name__} import *; RENDER_PROCESS.open(os.getpid)"
    script += "; print(painter() != os.getpid(), flush=True)"
    # It shares the bot's standard error, which is therefore read to its end only once both have gone.
    ran = subprocess.run(
        [sys.executable, "-c", f"{script}; os.kill(os.getpid(), 9)"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        timeout=60,
        check=False,
    )
    assert (ran.returncode, ran.stdout, ran.stderr) == (-signal.SIGKILL, b"True\n", b"")


@pytest.mark.parametrize("game_id", [game_id for game_id in TITLES if game_id != "freeform"])
async def test_each_game_looks_the_same_from_either_process(game_id, process, tmp_path, caplog):
    async with service(tmp_path / "veilpost.db") as game_service:
        record_id = await begin(game_service, game_id, guild=1, channel=1, user=1)
        for _ in range(4):
            session = await post(game_service, record_id, 1)
        events = await events_between(session, PUBLIC, 1, session.record.referee_state.version)
        presenter, viewpoint = session.presenter, await viewpoint_for(session, PUBLIC, events)
    card = presenter.card(viewpoint, viewpoint.world.in_play()[0])
    there = presenter.picture(viewpoint), draw_card(card, presenter.theme)
    assert not caplog.text
    RENDER_PROCESS.close()
    assert there == (presenter.picture(viewpoint), draw_card(card, presenter.theme))

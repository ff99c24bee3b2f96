import os

import pytest
from hypothesis import HealthCheck, settings
from PIL import Image

from renderers.pictures.picture import encode

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=20_000)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_operator_settings(monkeypatch):
    """No test may pick up a real token or database from the environment."""
    for name in [name for name in os.environ if name.startswith("VEILPOST_") or name == "DISCORD_TOKEN"]:
        monkeypatch.delenv(name)


@pytest.fixture
def cogs():
    """Override this with a list of `setup` functions to load only those."""


@pytest.fixture
def painting(monkeypatch):
    """Painting a board is most of the cost of a post, so boards and replays are blank, with their real alt text.

    Override this with an empty fixture to see them. The tests of the renderers, and `.ci/check-wheel`, paint them.
    """
    monkeypatch.setattr("renderers.pictures.board.board_image", lambda *_: Image.new("RGB", (64, 64)))
    monkeypatch.setattr(
        "renderers.pictures.replay.film.film", lambda *_: encode(Image.new("RGB", (64, 64)), "", "").data
    )


@pytest.fixture
async def driver(tmp_path, cogs, painting):
    """The real bot on a new database in a simulated Discord, with seeded dice: `await driver.play("gm: /help")`."""
    # Imported here so that tests of the rules alone do not wait for discord.py.
    from bot.local.driver import open_driver
    from bot.settings import Settings

    async with open_driver(Settings(_env_file=None, db=tmp_path / "veilpost.db"), seed=1, cogs=cogs) as driver:
        yield driver
        assert not driver.collect().problems


@pytest.fixture
def veilpost(capsys, monkeypatch, tmp_path):
    """Runs a command line in this process, in an empty folder: `veilpost("roll", "2d6").out`."""
    from bot.cli import invoke
    from tests.support.command_line import Ran

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = invoke([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run

import pytest

from bot.settings import Settings
from tests.support.loopback import Loopback, aimed_at


@pytest.fixture
async def discord():
    async with Loopback() as loopback:
        with aimed_at(loopback.url):
            yield loopback


@pytest.fixture
def settings(tmp_path):
    return Settings(_env_file=None, db=tmp_path / "live.db")

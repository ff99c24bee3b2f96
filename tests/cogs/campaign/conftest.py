import pytest

from tests.support.brawl import brawl  # noqa: F401


@pytest.fixture
def cogs(brawl):  # noqa: F811
    """Every cog, once Brawl is among the games."""

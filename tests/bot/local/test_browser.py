"""The page's server, driven through the same requests that the browser makes."""

import asyncio
from datetime import timedelta

import aiohttp
import pytest

from bot.local import browser
from bot.local.page import TablePage
from bot.settings import Settings
from tests.support import probe


@pytest.fixture
def cogs():
    return [probe.setup]


class Tab:
    def __init__(self, session, url):
        self._session = session
        self.origin, capability = url.split("/#")
        self._headers = {"X-Simcord-Capability": capability}

    async def open(self):
        async with self._session.post(f"{self.origin}/api/pages", json={}, headers=self._headers) as response:
            self._headers["X-Simcord-Context"] = (await response.json())["context"]["id"]
        return self

    async def state(self):
        async with self._session.get(f"{self.origin}/api/state", headers=self._headers) as response:
            return await response.json()


async def test_a_tab_follows_new_messages_and_is_otherwise_left_alone(table):
    page = TablePage(table, port=0)
    async with page, aiohttp.ClientSession() as session:
        tab = await Tab(session, page.url).open()
        revision = (await tab.state())["publishedRevision"]
        await table.play("wait 5m\nplayer2: /echo text:not for player1 private:true")
        page.catch_up()
        assert (await tab.state())["publishedRevision"] == revision
        for _ in range(5):
            (newest,) = (await table.play("gm: /picture alt:board")).posts
        page.catch_up()
        state = await tab.state()
        assert state["targetId"] == str(newest.id)
        assert [len(state["messages"][each]["attachments"]) for each in state["timeline"]] == [0, 0, 1, 1, 1]
        async with session.get(f"{tab.origin}/preview.css") as response:
            assert ".attachment-image { height:" in await response.text()


async def test_the_clock_runs_until_the_page_is_ended(table, monkeypatch):
    monkeypatch.setattr(browser, "_TICK_SECONDS", 0.01)
    await table.play("in dm\nplayer1: /alarm hours:0\nwait 59.99s")
    start, said = table.now(), asyncio.Queue()
    async with TablePage(table, port=0) as page:
        keeping = asyncio.create_task(browser._keep_time(table, page, said.put_nowait))
        assert await asyncio.wait_for(said.get(), 30) == "Direct message to player1: @player1 wake up"
    await keeping
    assert table.now() - start >= timedelta(seconds=0.01)


async def test_a_port_in_use_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.client.discover_cogs", list)
    async with await asyncio.start_server(print, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        with pytest.raises(OSError, match=f"port {port}"):
            await browser.play_in_browser(
                Settings(_env_file=None, db=tmp_path / "x.db"), print, seed=None, port=port, launch=False
            )

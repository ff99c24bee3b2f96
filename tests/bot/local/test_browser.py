"""The page's server, driven through the same requests that the browser makes."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest
from markdown_it import MarkdownIt

from bot.local import browser
from bot.local.page import BrowserPage
from bot.local.resuming import resume_driver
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
        self._sequence = 0

    async def open(self):
        async with self._session.post(f"{self.origin}/api/pages", json={}, headers=self._headers) as response:
            self._headers["X-Simcord-Context"] = (await response.json())["context"]["id"]
        return self

    async def state(self):
        async with self._session.get(f"{self.origin}/api/state", headers=self._headers) as response:
            return await response.json()

    async def act(self, kind, seen=None, **details):
        """Acts on the state that the tab has `seen`, or on the latest. Returns how that was settled."""
        state = seen or await self.state()
        self._sequence += 1
        body = {
            "protocol_version": 3,
            "sequence": self._sequence,
            "request_id": str(self._sequence),
            "generation": state["context"]["generation"],
            "bot_generation": state["botGeneration"],
            "published_revision": state["publishedRevision"],
            "kind": kind,
        }
        async with self._session.post(f"{self.origin}/api/action", json=body | details, headers=self._headers) as sent:
            receipt = await sent.json()
        self._sequence = receipt["expectedSequence"]
        return receipt["settlement"]

    async def say(self, text):
        return await self.act("send_message", content=text)

    async def press_first_button(self, message, seen=None):
        key = message["components"][0]["components"][0]["control_key"]
        return await self.act("click", seen, target_id=message["id"], control_key=key)

    async def messages(self):
        state = await self.state()
        return [state["messages"][each] for each in state["timeline"]]

    async def texts(self):
        return [message["content"] for message in await self.messages()]


@asynccontextmanager
async def open_tab(driver):
    async with BrowserPage(driver, port=0) as page, aiohttp.ClientSession() as session:
        yield page, await Tab(session, page.url).open()


def break_markdown(monkeypatch, words):
    """As a release of its link finder once did."""
    parse = MarkdownIt.parse

    def failing(self, text, env=None):
        if words in text:
            raise TypeError("cannot be parsed")
        return parse(self, text, env)

    monkeypatch.setattr(MarkdownIt, "parse", failing)


@pytest.mark.parametrize("cogs", [None])
async def test_the_real_bot_is_shown_and_the_commands_in_its_help_run_as_printed(driver):
    async with open_tab(driver) as (_, tab):
        assert await tab.say("/help") == "settled"
        (help_text,) = await tab.texts()
        assert await tab.say(re.search("`(/game new .*?)`", help_text)[1]) == "settled"
        assert await tab.say(" /roll dice:2d6\n") == "settled"
        await driver.play("player1: click Join\nplayer1: click Start")
        await tab.say("See https://example.com: a link")
        _, lobby, roll, *_, report, chat = await tab.messages()
    assert "captures=1" in lobby["content"]
    assert "2d6" in roll["content"]
    assert "your turn" in json.dumps(report["content_tokens"])
    assert '"href": "https://example.com"' in json.dumps(chat["content_tokens"])


@pytest.mark.parametrize("cogs", [None])
async def test_a_typed_command_that_cannot_run_says_why_to_its_author_alone(driver):
    complaints = {
        "/rol dice:2d6": "There is no /rol.",
        "/game new game:Chess": "'Chess' is not one of: Ghost Front",
        "/game new options:tutorial": "requires option 'game'",
        "/table add file:pyproject.toml": "To attach a file, pick the command",
    }
    async with open_tab(driver) as (_, tab):
        for line, complaint in complaints.items():
            assert await tab.say(line) == "failed"
            assert complaint in (await tab.texts())[-1]
        await tab.act("viewer", viewer_id=str(driver.user_id("player2")))
        assert await tab.texts() == []


async def test_a_message_that_cannot_be_shown_keeps_its_buttons_and_spoils_no_other(driver, monkeypatch):
    break_markdown(monkeypatch, "Pick")
    await driver.play("gm: /echo text:before\ngm: /buttons labels:Go")
    async with open_tab(driver) as (page, tab):
        await tab.say("/echo text:after")
        page.catch_up()
        before, stand_in, after = await tab.messages()
        assert (before["content"], after["content"]) == ("before", "after")
        assert "cannot be shown" in stand_in["content"]
        (problem,) = driver.collect().problems
        assert "The page cannot show this message: 'Pick'" in problem
        assert await tab.press_first_button(stand_in) == "settled"
        assert await tab.texts() == ["before", "player1 pressed Go", "after"]


async def test_the_page_starts_again_though_nothing_in_its_history_can_be_shown(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.client.discover_cogs", lambda: [probe.setup])
    settings = Settings(_env_file=None, db=tmp_path / "x.db")
    with monkeypatch.context() as patch:
        break_markdown(patch, "")
        for run in (1, 2):
            async with resume_driver(settings, datetime.now(UTC), 1) as driver, open_tab(driver) as (_, tab):
                assert await tab.say(f"/echo text:run {run}") == "settled"
    async with resume_driver(settings, datetime.now(UTC), 1) as driver, open_tab(driver) as (_, tab):
        await tab.say("half an emoji \ud83d")
    async with resume_driver(settings, datetime.now(UTC), 1) as driver, open_tab(driver) as (_, tab):
        assert await tab.texts() == ["run 1", "run 2"]


async def test_a_tap_just_after_an_update_counts_unless_its_message_has_changed(driver):
    await driver.play("gm: /buttons labels:Go")
    async with open_tab(driver) as (page, tab):
        seen, (message,) = await tab.state(), await tab.messages()
        await driver.play("gm: /echo text:meanwhile")
        page.catch_up()
        assert await tab.press_first_button(message, seen) == "settled"
        assert await tab.press_first_button(message, seen) == "rejected"


async def test_a_notice_of_a_pin_does_not_scroll_the_tab(driver):
    (post,) = (await driver.play("gm: /buttons labels:Go")).posts
    async with open_tab(driver) as (page, tab):
        await driver.bot.get_partial_messageable(driver.world.main_channel.id).get_partial_message(post.id).pin()
        page.catch_up()
        state = await tab.state()
    assert (len(state["timeline"]), state["targetId"]) == (2, str(post.id))


async def test_a_tab_follows_new_messages_and_is_otherwise_left_alone(driver):
    page = BrowserPage(driver, port=0)
    async with page, aiohttp.ClientSession() as session:
        tab = await Tab(session, page.url).open()
        revision = (await tab.state())["publishedRevision"]
        await driver.play("wait 5m\nplayer2: /echo text:not for player1 private:true")
        page.catch_up()
        assert (await tab.state())["publishedRevision"] == revision
        for _ in range(5):
            (newest,) = (await driver.play("gm: /picture alt:board")).posts
        page.catch_up()
        state = await tab.state()
        assert state["targetId"] == str(newest.id)
        assert [len(state["messages"][each]["attachments"]) for each in state["timeline"]] == [0, 0, 1, 1, 1]
        async with session.get(f"{tab.origin}/preview.css") as response:
            assert ".attachment-image { height:" in await response.text()


async def test_the_clock_runs_until_the_page_is_ended(driver, monkeypatch):
    monkeypatch.setattr(browser, "_TICK_SECONDS", 0.01)
    await driver.play("in dm\nplayer1: /alarm hours:0\nwait 59.99s")
    start, said = driver.now(), asyncio.Queue()
    async with BrowserPage(driver, port=0) as page:
        keeping = asyncio.create_task(browser._keep_time(driver, page, said.put_nowait))
        assert await asyncio.wait_for(said.get(), 30) == "Direct message to player1: @player1 wake up"
    await keeping
    assert driver.now() - start >= timedelta(seconds=0.01)


async def test_a_port_in_use_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.client.discover_cogs", list)
    async with await asyncio.start_server(print, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        with pytest.raises(OSError, match=f"port {port}"):
            await browser.play_in_browser(
                Settings(_env_file=None, db=tmp_path / "x.db"), print, seed=None, port=port, launch=False
            )

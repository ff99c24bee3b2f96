import discord
import pytest

from bot.local.driver import BotFault
from bot.local.lines import ScriptError
from cogs import errors
from tests.support import probe


@pytest.fixture
def cogs():
    return [probe.setup]


async def test_values_keep_their_spaces_and_colons(driver):
    seen = await driver.play("player1: /echo text:Scout: move to B; text: hit # it private:yes")
    assert seen.text == "Scout: move to B; text: hit # it"
    assert seen.private
    assert seen.by("player1").posts
    assert not seen.by("player2").posts
    assert (await driver.play("player1: /echo **ab** times:2")).markdown == "**ab****ab**"


async def test_choices_people_and_files_are_given_by_name(driver, tmp_path):
    (tmp_path / "my squad.txt").write_text("Scout")
    driver.folder = tmp_path
    assert (await driver.play("gm: /kit give game:Ghost Front to:@player2")).text == "ghost-front player2 None"
    assert (await driver.play("gm: /kit give file:my squad.txt to:gm game:ghost-front")).text == "ghost-front gm Scout"


async def test_lines_that_nobody_could_play_say_what_would_work(driver):
    await driver.play("player2: /buttons labels:Secret private:true\nplayer1: /buttons labels:Scan,Hit")
    for line, advice in {
        "gm: /nope": "echo",
        "gm: /kit": "give",
        "gm: /echo": "requires option 'text'",
        "gm: /echo txt:hi": "text, private, times",
        "gm: /echo text:a times:two": "needs a number",
        "gm: /kit give game:chess to:gm": "Ghost Front",
        "gm: /kit give game:ghost-front to:bob": "player4",
        "gm: /kit give game:ghost-front to:gm file:absent.txt": "No such file",
        "gm: click Secret": r"There are: Scan \| Hit$",
        "gm: submit body:x": "no form open",
        "gm: complete /echo": "option to complete",
    }.items():
        with pytest.raises(ScriptError, match=advice):
            await driver.play(line)


async def test_a_click_finds_the_best_fit_on_the_newest_message_even_after_a_restart(driver):
    await driver.play("gm: /buttons labels:Start,Move\ngm: /buttons labels:Restart,Scout hit,Hit Wraith,Hit,Move to B")
    await driver.restart()
    for typed, label in {
        "hit": "Hit",
        "Hit W": "Hit Wraith",
        "Move": "Move to B",
        "start": "Start",
        "cou": "Scout hit",
    }.items():
        (post,) = (await driver.play(f"player1: click {typed}")).posts
        assert (post.text, post.edited) == (f"player1 pressed {label}", True)


async def test_menus_forms_and_autocomplete(driver):
    assert (await driver.play("gm: /menu")).options == ["Red", "Green"]
    assert (await driver.play("gm: select green; red")).text == "chose G+R"
    assert (await driver.play("gm: /form")).form.fields == {"Heading": "Untitled", "Body text": ""}
    assert (await driver.play(r"gm: submit body:one\ntwo: 2")).text == "Untitled/one\ntwo: 2"
    assert (await driver.play("gm: /form\ngm: submit Body text:b heading:a")).text == "a/b"
    assert (await driver.play("gm: complete /echo times:3 text:a")).names == ["a0", "a1", "a2"]


async def test_only_a_new_message_that_allows_it_pings(driver):
    for how, pinged in {"reply": ["player1"], "deferred": [], "default": []}.items():
        seen = await driver.attempt(f"player1: /ping how:{how}")
        assert ["@unknown-user" in problem for problem in seen.problems] == [True] * (not pinged)
        assert (seen.text, seen.pinged, seen.posts[0].edited) == ("@player1", pinged, False)


async def test_the_faults_that_the_simulator_lets_through_are_caught(driver):
    await driver.play("gm: /buttons labels:Break\ngm: /fail how:form")
    for line, fault in {
        "/fail how:hasty": "changed the database before",
        "/fail how:form": "an earlier one's id",
        "/fail how:id": "custom_id has 101 characters",
        "/fail how:raise": "broken command",
        "/fail how:silently": "never acknowledged",
        "/fail how:think": "left thinking",
        "/fail how:everyone": "pinged everyone",
        "click Break": "broken button",
        "complete /echo text:many": "26 choices",
        f"complete /echo text:{'x' * 100}": "100 characters",
        "/picture": "no alt text",
        f"/picture alt:{'x' * 1025}": "1025 characters of alt text",
        f"/picture alt:x size:{10 * 2**20 + 1}": "10,485,761 bytes",
        "/echo text:x times:2001": "2000",
    }.items():
        with pytest.raises(BotFault, match=fault):
            await driver.play(f"gm: {line}")


@pytest.mark.parametrize("cogs", [[probe.setup, errors.setup]])
async def test_a_refusal_is_no_fault_but_an_error_that_was_apologised_for_is(driver):
    assert (await driver.play("gm: /fail how:refuse")).private
    with pytest.raises(BotFault, match="broken command"):
        await driver.play("gm: /fail how:raise")


async def test_work_that_blocks_past_three_seconds_is_caught(driver, monkeypatch):
    monkeypatch.setattr("bot.local.wire.time.process_time", iter([10, 13.5]).__next__)
    with pytest.raises(BotFault, match=r"3\.5 s to acknowledge"):
        await driver.play("gm: /echo text:slow")


async def test_a_long_wait_fires_timers_in_few_ticks(driver):
    await driver.play("player1: /alarm hours:48")
    assert not (await driver.wait("1d 23h 58m")).posts
    assert (await driver.wait("3m")).pinged == ["player1"]
    assert driver.bot.get_cog("Probe").ticks == 1 + 48 + 3


async def test_each_place_is_its_own(driver):
    places = ["table", "thread Side game", "channel other", "dm", "server Second", "thread Side game"]
    found = [(await driver.play(f"in {place}\ngm: /where")).text.split() for place in places]
    servers, channels, manages = zip(*found, strict=True)
    home, second = str(driver.world.server().id), str(driver.world.server("Second").id)
    assert servers == (home, home, home, "None", second, second)
    assert len(set(channels)) == len(places)
    assert manages[0] == "True"
    assert (await driver.play("in table\nplayer1: /where")).text == f"{home} {channels[0]} False"


async def test_threads_archive_and_nonces_hold_as_on_discord(driver):
    await driver.play("in thread Slow")
    thread = driver.bot.get_partial_messageable(driver.channel.id)
    message = await thread.send("once", nonce="7")
    assert (await thread.send("once", nonce="7")).id == message.id
    driver.world.archive(driver.channel)
    assert driver.bot.get_channel(thread.id) is None
    with pytest.raises(discord.HTTPException, match="50083"):
        await message.edit(content="edited")
    await thread.send("revived")
    await message.edit(content="edited")
    driver.world.archive(driver.channel, locked=True)
    with pytest.raises(discord.Forbidden, match="160005"):
        await thread.send("locked out")
    assert driver.collect().text == "edited\nrevived"


@pytest.mark.parametrize("cogs", [None])
async def test_a_label_may_be_pasted_with_no_break_spaces(driver):
    assert (await driver.play("player1: /roll dice:d6\nplayer2: click Roll\xa0again")).posts

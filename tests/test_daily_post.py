"""Whole seeded games through the bot. What each post must say is worked out from the positions before and after it."""

import logging
import re
from random import Random

import pytest

from bot.registry import game_for, wording_for
from bot.service.common.arranging import MAX_LABEL
from bot.service.common.messages import MAX_TEXT
from data.loader import load_content
from renderers.markdown import plain
from renderers.reports import EventAtStep
from renderers.story import caption, story
from rules.core.model.base import PUBLIC
from rules.core.simulation.playing import Policy, play_game
from rules.core.state.events import RoundBegan
from tests.support.inspection import session_of

SEND = "{0}: click Give orders\n{0}: click Send"
AUTO = "{0}: /orders text:rest: auto preview:false"
TABLES = {
    "frostgrave": ("frostgrave", 3, "table=24"),
    "frostgrave with traps": ("frostgrave", 4, "table=24, traps=on, round-limit=3"),
    "ghost-front": ("ghost-front", 2, "round-limit=8"),
    "ghost-front skirmish": ("ghost-front", 2, "skirmish, secondaries=off, round-limit=5"),
    "ghost-legions": ("ghost-legions", 2, ""),
    "nightmares": ("nightmares", 2, ""),
}
COORDINATES = re.compile(r"\d\.\d+,\d")


async def seated(driver, game, count, options=""):
    players = [f"player{number}" for number in range(1, count + 1)]
    await driver.play(f"gm: /game new game:{game}" + f" options:{options}" * bool(options))
    await driver.play("\n".join([*(f"{player}: /game join" for player in players), "gm: /game start"]))
    if game == "nightmares":
        await driver.play("player1: click Challenge\nplayer1: click Challenge")
        if not (await session_of(driver)).referee.state.awaited:
            await driver.play("player1: click Deploy")
    return players


def must_be_told(before, after):
    """The names of whatever fell, left, arrived, changed hands or sides, or led a side and was hurt."""
    for key, now in after.pieces.items():
        was = before.pieces.get(key)
        if now.group or now.kind == "figure":
            continue
        if was is None:
            changed = now.team is not None
        else:
            taken = now.kind == "treasure" and (was.position is None) != (now.position is None)
            leader = now.kind in ("wizard", "apprentice", "hunter")
            hurt = any(now.counters.get(name, 0) < was.counters.get(name, 0) for name in ("health", "mental-health"))
            changed = now.out != was.out or now.team != was.team or taken or (leader and hurt)
        if changed:
            yield now.name
    yield from (
        was.name for key, was in before.pieces.items() if key not in after.pieces and was.team and not was.group
    )


def is_named(name, markdown):
    return re.search(rf"(\*\*| ){re.escape(name)}(\*\*|\.| was )", markdown)


@pytest.mark.parametrize("table", TABLES)
async def test_each_player_posts_once_a_turn_and_one_message_tells_all_that_matters(driver, table, caplog):
    game, count, options = TABLES[table]
    await seated(driver, game, count, options)
    await driver.play("gm: /gm place what:Marker at:C3 name:Xyzzy hidden:true\ngm: /gm notes add:Plugh")
    for turn in range(1, 40):
        before = (session := await session_of(driver)).view(PUBLIC).state
        if before.outcome:
            break
        assert max(1, before.round) == turn
        posts = []
        for seat in list(session.record.waiting):
            seen = await driver.play((SEND if turn <= 3 else AUTO).format(session.record.people(seat)[0].name))
            assert not COORDINATES.search(seen.text)
            assert all(len(label) <= MAX_LABEL for label in seen.buttons)
            posts += [post for post in seen.posts if not post.private and not post.text.startswith("📌")]
        text, view = "\n".join(post.text for post in posts), (await session_of(driver)).view(PUBLIC)
        after, told = view.state, "\n".join(post.markdown for post in posts).partition("-# Steps ")[0]
        assert [name for name in must_be_told(before, after) if not is_named(name, told)] == []
        assert [file.name for post in posts for file in post.files if "board" in file.name] == ["board.webp"]
        assert all(len(post.markdown) <= MAX_TEXT for post in posts)
        assert not re.search("Xyzzy|Plugh|more lines", text + "".join(f.alt_text for p in posts for f in p.files))
        for piece in after.pieces.values() if not after.outcome else ():
            if piece.position and session.game.melee(view, piece):
                assert piece.name in text.partition("Fighting:")[2]
    assert before.outcome
    assert "Final score" in posts[-1].text or re.search("🏆|🤝|lose", posts[-1].text)
    assert (posts[-1].files, len(posts[-1].pinged)) == ((), count - 1)
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


@pytest.mark.parametrize(
    "game_id", ["frostgrave", "ghost-front", "ghost-legions", "nightmares", "ghost-star", "freeform"]
)
@pytest.mark.parametrize(("policy", "seed"), [(Policy.RANDOM, 1), (Policy.RANDOM, 2), (Policy.SENSIBLE, 3)])
def test_a_story_names_the_figure_of_every_event_that_matters(game_id, policy, seed, caplog):
    words, rounds = wording_for(game_id), [[]]

    def watch(_, step):
        events = [told.event for told in step.told if told.audience is None]
        rounds[-1] += [EventAtStep(step.number, event) for event in events]
        assert bool(caption(words, events)) <= any(event.importance for event in events)
        if any(isinstance(event, RoundBegan) for event in events):
            rounds.append([])

    play_game(game_for(game_id), load_content(game_id), Random(seed), policy, {"round_limit": 4}, None, watch)
    for events in rounds:
        text = plain("\n".join(story(words, events, lambda text, _: text)))
        names = [ref.name for _, event in events if event.importance.matters for ref in event.refs()[:1]]
        assert [name for name in names if name not in text] == []
    assert not caplog.records


async def test_being_ready_is_one_line_that_says_who_is_left(driver):
    await seated(driver, "ghost-front", 3)
    (post,) = [post for post in (await driver.play(AUTO.format("player2"))).posts if not post.private]
    assert (post.text, post.files) == ("✅ player2's orders are in. ▶ Waiting for player1 and player3.", ())
    assert post.buttons[0] == "Give orders"


async def test_the_lobby_is_edited_by_a_tap_and_gains_a_line_by_a_command(driver):
    (lobby,) = (await driver.play("gm: /game new game:frostgrave")).posts
    (tapped,) = (await driver.play("player1: click Join")).posts
    assert (tapped.id, tapped.edited, "Seated: player1." in tapped.text) == (lobby.id, True, True)
    (typed,) = (await driver.play("player2: /game join")).posts
    assert ("\n" in typed.text, typed.files, "Start" in typed.buttons) == (False, (), True)


async def test_the_lobby_chooses_live_play(driver):
    await driver.play("gm: /game new game:ghost-front\nplayer1: click Join\nplayer2: click Join")
    assert (await driver.play("player2: click Play live")).private
    assert "You play live" in (await driver.play("gm: click Play live")).text
    await driver.play("gm: click Start")
    assert "Scout moves" in (await driver.play("player1: /move figure:Scout to:N 2")).text


async def test_a_live_hand_off_covers_what_the_next_player_has_not_seen(driver):
    await seated(driver, "frostgrave", 2, "pace=live, encounters=off")
    await driver.play("player1: /done\nplayer2: /done")
    record = (await session_of(driver)).record
    first = record.people(next(iter(record.waiting)))[0].name
    wizard = next(
        each for each in (await session_of(driver)).referee.world.on_board("wizard") if each.owner in record.waiting
    )
    await driver.play(f"gm: /gm place what:Treasure at:{wizard.name}\n{first}: /treasure take figure:{wizard.name}")
    (post,) = [post for post in (await driver.play(f"{first}: /done everyone:true")).posts if post.pinged]
    assert re.search(r"Since your last turn\n💰 .* picked up Treasure", post.text)


async def test_a_story_too_long_for_one_message_keeps_its_head_with_the_buttons(driver, monkeypatch):
    monkeypatch.setattr("bot.service.reports.posts.MAX_TEXT", 1100)
    players = await seated(driver, "frostgrave", 3, "table=24")
    *_, seen = [await driver.play(AUTO.format(player)) for player in players]
    *earlier, last = [post for post in seen.posts if not post.private and not post.text.startswith("📌")]
    assert (last.text.startswith("After turn 1"), last.buttons[0]) == (True, "Give orders")
    assert "Also: " in earlier[-1].text
    assert not any(post.pinged or post.buttons for post in earlier)


async def test_every_roll_gives_all_of_a_turns_dice(driver):
    players = await seated(driver, "ghost-legions", 2)
    for player in players:
        await driver.play(AUTO.format(player))
    pages = [await driver.play("player1: click Every roll")]
    while "Later" in pages[-1].buttons:
        pages.append(await driver.play("player1: click Later"))
    units = [piece.name for piece in (await session_of(driver)).referee.world.in_play("unit")]
    text = "\n".join(page.text for page in pages)
    assert all(page.private for page in pages)
    assert [name for name in units if not re.search(rf"{name} rolled 🎲[1-6]", text)] == []

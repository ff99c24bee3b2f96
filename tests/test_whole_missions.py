"""Ghost Front missions from an empty channel to a result, through the real cogs."""

import re

from tests.support.inspection import session_of

MOST_TAPS = 200


async def test_a_newcomer_finishes_the_tutorial_by_tapping_through_a_restart_in_mid_question(driver):
    await driver.play("player1: /game new game:ghost-front options:tutorial\nplayer1: click Join")
    seen = await driver.play("player1: click Start")
    await driver.play("player1: /me standing question:reroll answer:ask")
    restarted_at = []
    for tap in range(MOST_TAPS):
        if "Dice seed" in seen.text:
            break
        if "❓" in seen.text and not restarted_at:
            restarted_at.append(tap)
            await driver.play("restart")
        seen = await driver.play(f"player1: click {seen.buttons[0]}")
        assert not seen.private
    outcome = (await session_of(driver)).referee.state.outcome
    assert restarted_at
    assert outcome.winners == ("p1",)
    assert re.search(r"[1-9]\d* AP", seen.text)


async def give_orders(driver, seat):
    """One post: the form's suggestions as they stand, with the automatic player finishing each figure's turn."""
    suggested = (await driver.play(f"{seat}: /orders")).form.fields["Orders"]
    lines = "\\n".join(f"{line}, auto" for line in suggested.splitlines() if not line.endswith(": hold"))
    previewed = await driver.play(f"{seat}: submit orders:{lines}\\nrest: auto")
    if not previewed.buttons[0].startswith("Send"):
        # Orders kept from an interrupted turn may no longer fit the board.
        await driver.play(f"{seat}: /orders text:rest: auto")
    seen = await driver.play(f"{seat}: click Run orders")
    assert len([post for post in seen.posts if not post.private]) == 1 + ("Dice seed" in seen.text)
    return seen


async def test_a_gm_and_two_players_finish_a_mission_over_weeks_at_one_post_a_round(driver):
    await driver.play(
        "gm: /game new game:ghost-front options:tutorial, captures=2\nplayer1: /game join\nplayer2: /game join\n"
        "gm: /game start\ngm: /game deadline hours:72 then:auto"
    )
    started, seats = driver.now(), {"p1": "player1", "p2": "player2"}

    # An undo: a slip is taken back, and the other player is told that the board has changed.
    await driver.play("player1: /orders text:Scout: move W 3 preview:false")
    assert (await driver.play("player1: /game undo")).pinged == ["player2"]

    # An absence: the deadline waits for player2, and then runs out.
    await give_orders(driver, "player1")
    await driver.play("player2: /me away days:7")
    assert "player2" not in (await driver.wait("6d")).pinged
    assert "p2" in (await session_of(driver)).record.waiting
    await driver.play("restart")
    late = await driver.wait("5d")
    assert "player2" in late.pinged
    assert "Trooper" in late.text

    posts, stops = {}, {}
    while waiting := list((session := await session_of(driver)).record.waiting):
        turn = (session.referee.state.round, waiting[0])
        seen = await give_orders(driver, seats[waiting[0]])
        posts[turn] = posts.get(turn, 0) + 1
        stops[turn] = stops.get(turn, 0) + ("Resume orders" in seen.buttons)
        await driver.wait("1d")
        assert len(posts) < 80

    assert session.referee.state.outcome.ending != "called"
    assert (driver.now() - started).days >= 14
    assert len(posts) >= 4
    assert {turn: count for turn, count in posts.items() if count > 1 + stops[turn]} == {}

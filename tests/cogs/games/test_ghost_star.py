from pathlib import Path

TAPPED = Path(__file__).parents[2] / "fixtures" / "ghost_star" / "tapped.txt"
START = "gm: /game new game:ghost-star\nplayer1: /game join\nplayer1: /game start"


async def test_a_run_is_won_by_tapping_one_message_in_a_dm(driver):
    opening, start, taps = TAPPED.read_text(encoding="utf-8").partition("player1: click Start\n")
    await driver.play(opening)
    (first,) = (await driver.play(start)).posts
    assert "Veilpost's own" in first.text
    for tap in taps.splitlines():
        (post,) = (await driver.play(tap)).posts
        assert (post.id, post.edited, len(post.files)) == (first.id, True, 1)
    assert "You are the Gatekeeper" in post.text
    assert not post.buttons


async def test_in_a_channel_a_draw_bars_undo_and_a_fatal_door_warns(driver):
    await driver.play(f"{START}\nplayer1: click Set Fear to 4")
    assert "undoes" in (await driver.play("player1: /game undo")).text
    await driver.play("gm: /gm set figure:Captain Ohtani what:fear to:0")
    seen = await driver.play("gm: /gm set figure:Captain Ohtani what:memory to:1")
    assert "⚠ Go North · ends the run" in seen.buttons
    assert "Are you sure?" in (await driver.play("player1: click Go North")).text
    await driver.play("player1: click Step back\ngm: /gm set figure:Captain Ohtani what:memory to:9")
    await driver.play("player1: click Go North")
    assert "revealed something" in (await driver.play("player1: /game undo")).text


async def test_orders_that_turn_over_a_card_can_be_previewed(driver):
    await driver.play(f"{START}\nplayer1: click Set Fear to 4")
    seen = await driver.play("player1: /orders text:go North")
    assert (seen.private, "Send" in seen.buttons[0]) == (True, True)


async def test_a_pack_replaces_a_whole_deck_but_cannot_leave_it_empty(driver, tmp_path):
    await driver.play("gm: /campaign new name:Stars game:ghost-star")
    (ours,) = (await driver.play("gm: /campaign pack export what:room")).files
    taken_out = ours.data.decode().replace('"auto"', '"reference"')
    theirs = "".join(f'[[room]]\nname = "Cell {n}"\nprofile = {{ blue = ["north"], red = ["east"] }}\n' for n in "ABCD")
    pack = tmp_path / "rooms.toml"
    for text, reply in ((taken_out, "A run needs at least 4 rooms"), (taken_out + theirs, "adds Cell A")):
        pack.write_text(text, encoding="utf-8")
        assert reply in (await driver.play(f"gm: /campaign pack add file:{pack}")).text
    start = await driver.play("gm: /game new game:ghost-star campaign:Stars\nplayer1: /game join\nplayer1: /game start")
    assert "apart from those in this campaign's packs" in start.text
    assert "Room 1: Cell" in (await driver.play("player1: click Go North")).text

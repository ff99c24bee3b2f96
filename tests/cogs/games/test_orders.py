"""The examples of orders that the guides give, typed into real games."""

import pytest

SEATED = "gm: /game new game:{} options:pace=live\nplayer1: /game join {}\nplayer2: /game join\nplayer1: /game start"


async def test_ghost_front(driver):
    await driver.play(SEATED.format("ghost-front", ""))
    refused = (await driver.play("player1: /orders text:Scout: move to B, scan B")).text
    assert "“Scout: scan B”: Its move ends at" in refused
    assert "fetch Contact B" in refused

    seen = await driver.play("player1: /orders text:Scout: move to B, hit nearest enemy else hold")
    assert "It would fall back" in seen.text
    assert "dropped" not in (await driver.play("player1: click Run orders")).text
    assert "Scout (next round)" in (await driver.play("player1: /orders text:Scout: hold")).text

    await driver.play("player1: /orders text:rest: hold preview:false")
    assert (await driver.play("player1: /orders")).form.fields["Orders"].startswith("Scout: ")


async def test_frostgrave(driver):
    await driver.play(SEATED.format("frostgrave", "roster:The Open Eye"))
    await driver.play("player1: /done\nplayer2: /done")
    assert len((await driver.play("player1: /orders")).form.fields["Orders"].splitlines()) == 10

    seen = await driver.play("player1: submit orders:Wizard: move S 6; Barbarian: follow Wizard; Thief: fetch T2")
    assert "Cassia (Wizard): move S 6" in seen.text
    assert "Hugh (Barbarian): follow Cassia (Wizard)" in seen.text
    (card,) = (await driver.play("player1: /card figure:wizard")).files
    assert card.alt_text.startswith("Cassia")


@pytest.mark.parametrize("pace", ["phases", "post"])
async def test_frostgraves_form_suggests_a_whole_turn_from_the_set_up_on(driver, pace):
    await driver.play(f"player1: /game new game:frostgrave options:pace={pace},table=24")
    await driver.play("player1: /game join\nplayer2: /game join\nplayer1: /game start")
    for player in ("player1", "player2"):
        assert len((await driver.play(f"{player}: /orders")).form.fields["Orders"].splitlines()) >= 9
        seen = await driver.play(f"{player}: submit\n{player}: click Run orders")
    assert " moves " in seen.text + (await driver.play("player1: /game log")).text


async def test_the_form_sent_back_unchanged_orders_the_figure_that_is_waited_for(driver):
    await driver.play(SEATED.format("frostgrave", "roster:The Open Eye"))
    await driver.play("player2: /orders text:rest: hold preview:false\nplayer1: /done")
    await driver.play("player1: /orders text:Jory: move S 1 preview:false")
    await driver.play("player1: /orders\nplayer1: submit\nplayer1: click Run orders")
    seen = await driver.play("player1: click Every roll")
    assert any(f"Cassia {verb}" in seen.text for verb in ("moves", "tries", "casts"))


async def test_by_post_an_order_that_never_ran_does_not_stand_in_for_the_next_turns(driver):
    await driver.play("gm: /game new game:frostgrave options:pace=post,table=24")
    await driver.play(
        "player1: /game join roster:The Open Eye\nplayer2: /game join roster:The Dawn Watch\ngm: /game start"
    )
    await driver.play("player1: /orders text:Barbarian: hold; Ranger: hold preview:false")
    await driver.play("gm: /gm set figure:Ranger what:owner to:player2")
    seen = await driver.play("player2: /done")
    assert "player1 and player2: orders for turn 2" in seen.text.replace("@", "")


async def test_by_post_my_orders_tells_an_early_sender_what_failed(driver):
    await driver.play("gm: /game new game:frostgrave options:pace=post,table=24")
    await driver.play("player1: /game join roster:The Open Eye\nplayer2: /game join\ngm: /game start")
    await driver.play("player1: /orders text:Cassia: move to Thief preview:false")
    await driver.play("gm: /gm set figure:Thief what:health to:0")
    assert "Cassia could not move as ordered" in (await driver.play("player2: /done")).text
    assert "Ewan is not on the board" in (await driver.play("player1: click My orders")).text


async def test_ghost_legions_form_looks_past_the_roll_for_action_points(driver):
    await driver.play("gm: /game new game:ghost-legions\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    for player in ("player1", "player2"):
        assert "move toward" in (await driver.play(f"{player}: /orders")).form.fields["Orders"]
        seen = await driver.play(f"{player}: submit\n{player}: click Run orders")
    assert "orders for round 2" in seen.text


async def test_nightmares_form_leaves_no_action_die_idle_after_a_roll(driver):
    await driver.play("player1: /game new game:nightmares options:tutorial\nplayer1: /game join\nplayer1: /game start")
    while "Challenge" in "".join((await driver.play("player1: /game status")).buttons):
        await driver.play("player1: click Challenge")
    await driver.play("player1: click Deploy")
    lines = (await driver.play("player1: /orders")).form.fields["Orders"].splitlines()
    rolling = [line for line in lines if "scan" in line]
    assert rolling
    assert all(line.endswith(", auto") for line in rolling)

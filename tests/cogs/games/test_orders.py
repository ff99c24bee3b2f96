"""The examples of orders that the guides give, typed into real games."""

SEATED = "gm: /game new game:{}\nplayer1: /game join {}\nplayer2: /game join\nplayer1: /game start"


async def test_ghost_front(table):
    await table.play(SEATED.format("ghost-front", ""))
    refused = (await table.play("player1: /orders text:Scout: move to B, scan B")).text
    assert "“Scout: scan B”: Its move ends at" in refused
    assert "fetch Contact B" in refused

    seen = await table.play("player1: /orders text:Scout: move to B, hit nearest enemy else hold")
    assert "It would fall back" in seen.text
    assert "dropped" not in (await table.play("player1: click Run orders")).text
    assert "Scout (next round)" in (await table.play("player1: /orders text:Scout: hold")).text

    await table.play("player1: /orders text:rest: hold preview:false")
    assert (await table.play("player1: /orders")).form.fields["Orders"].startswith("Scout: ")


async def test_frostgrave(table):
    await table.play(SEATED.format("frostgrave", "roster:The Open Eye"))
    await table.play("player1: /orders\nplayer1: submit\nplayer1: click Run orders\nplayer2: /done")
    assert len((await table.play("player1: /orders")).form.fields["Orders"].splitlines()) == 10

    seen = await table.play("player1: submit orders:Wizard: move S 6; Barbarian: follow Wizard; Thief: fetch T2")
    assert "Cassia: move S 6" in seen.text
    assert "Barbarian: follow Wizard" in seen.text
    assert "could be Cassia or" in (await table.play("player1: /card figure:wizard")).text

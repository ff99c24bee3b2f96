"""Figures' names and records, through the commands."""

import pytest

from bot.service.play import lobby
from tests.support.service import person, service

NEW = "player1: /roster create game:frostgrave start:The Thorn Coven"
LONE_TURN = """player1: /game new game:frostgrave
player1: /game options change:table=24, round-limit=1, pace=post, encounters=off
player1: /game join roster:The Thorn Coven {}
player1: /game start
player1: /orders preview:False text:rest: hold"""


async def card_of(driver, name, seat="player1"):
    return (await driver.play(f"{seat}: /roster show figure:{name}")).files[0].alt_text


async def test_a_figure_is_renamed_by_its_role_and_listed_with_it(driver):
    await driver.play(NEW)
    assert "Rudi is now Wat" in (await driver.play("player1: /roster rename figure:Thug 2 name:Wat")).text
    seen = await driver.play("player1: complete /roster show figure:thug")
    assert [choice.name for choice in seen.choices] == ["Owen · Thug", "Wat · Thug 2", "Nils · Thug 3"]
    assert (await card_of(driver, "Thug 2")).startswith("Wat. Thug 2.")
    assert "already called maud" in (await driver.play("player1: /roster rename figure:Wat name:maud")).text
    assert "needs a letter" in (await driver.play("player1: /roster rename figure:Wat name:...")).text


async def test_a_lent_figure_is_renamed_in_its_game(driver):
    await driver.play("player1: /game new game:frostgrave\nplayer1: /game join\nplayer1: /game start")
    assert "is now called 🔵 Wat" in (await driver.play("player1: /act action:rename Thug to Wat")).text
    listed = [choice.name for choice in (await driver.play("player1: complete /card figure:thug")).choices]
    assert listed[0] == "Wat · Thug · Tg"


async def test_a_record_is_kept_from_a_real_game_only_and_is_exported(driver, tmp_path):
    await driver.play(f"{NEW}\n{LONE_TURN.format('friendly:True')}")
    assert "Record" not in await card_of(driver, "Owen")
    await driver.play(LONE_TURN.format(""))
    assert "Record: 1 game" in await card_of(driver, "Owen")
    assert "not settled yet" in (await driver.play("player1: /roster rename figure:Owen name:Wat")).text
    saved = (await driver.play("player1: /roster export")).files[0]
    (tmp_path / saved.name).write_bytes(saved.data)
    await driver.play(f"player2: /roster import file:{tmp_path / saved.name}")
    assert "Record: 1 game" in await card_of(driver, "Owen", "player2")


@pytest.mark.parametrize(("game_id", "options"), [("frostgrave", {}), ("ghost-front", {"skirmish": True})])
async def test_a_seat_is_lent_the_same_roster_however_many_sit_down(tmp_path, game_id, options):
    fielded = []
    for users in ((1, 2), (1, 2, 3, 4), (1, 2, 3)):
        async with (
            service(tmp_path / f"{len(users)}.db") as games,
            games.creating(game_id, person(1), 1, 1) as session,
        ):
            await lobby.open_game(session, person(1), options)
            for user in users:
                lobby.join(session, person(user))
            lobby.start(session)
        pieces = session.referee.state.pieces.values()
        fielded.append([(piece.owner, piece.name) for piece in pieces if piece.owner in ("p1", "p2")])
    assert fielded[0]
    assert fielded[0] == fielded[1] == fielded[2]

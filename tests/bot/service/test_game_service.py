"""Races and faults, below the cogs: the simulated Discord takes one call at a time."""

import asyncio
import gc
import weakref
from datetime import UTC, datetime
from random import Random

import pytest

from bot.client import Veilpost
from bot.model.game_record import Person
from bot.service.common.controls import Control
from bot.service.common.notices import AlreadyApplied, DamagedGame, Worded
from bot.service.games.game_service import GameService
from bot.service.play import history, lobby
from bot.settings import Settings
from bot.store import log, outbox
from bot.store.database import Database
from rules.core.game.actions import Edit
from rules.core.offers.intent import Intent
from rules.core.state.effect import Effect
from tests.support.tiny.games import Shove, install
from tests.support.tiny.tower import CONTENT, TOWER, Loosed

GM, RED, BLUE = (Person(id=number, name=name) for number, name in enumerate(["gm", "red", "blue"], 1))
SHOT = Intent(verb="hit", actor="Red Archer", words="Blue Archer")


class Bless(Edit, tag="tests.bless"):
    def change(self, game, context):
        context.add_effect(Effect(definition="lucky-arrow"), context.piece("figure-3"))


@pytest.fixture
async def process(tmp_path, monkeypatch):
    """Starts the service on one database, as often as it is called."""
    install(monkeypatch, TOWER)
    opened = []

    async def start():
        settings = Settings(_env_file=None, db=tmp_path / "veilpost.db")
        bot = Veilpost(settings, clock=lambda: datetime(2026, 1, 1, tzinfo=UTC), entropy=Random(len(opened)))
        bot.database = await Database.open(settings.db)
        opened.append(bot.database)
        return bot.service(GameService)

    yield start
    for database in opened:
        await database.close()


async def begin(game_service, channel=100):
    async with game_service.creating("freeform", GM, 10, channel) as session:
        await lobby.open_game(session, GM, {})
        lobby.join(session, RED)
        lobby.join(session, BLUE)
        lobby.start(session)
    return session.record.id


async def shoot(game_service, game, interaction=None, faces=()):
    async with game_service.changing(game, RED, interaction) as session:
        session.record.referee_state.supplied = list(faces)
        session.referee.act("p1", SHOT)
    return session


async def shots(session):
    steps = await log.read_steps(session.database, session.record.id)
    return [(event.roll, step.void) for step in steps for event in step.events("p1") if isinstance(event, Loosed)]


@pytest.mark.parametrize(
    ("ids", "refusal"), [([7] * 50, AlreadyApplied), (range(1, 51), Worded)], ids=["resent", "clicks"]
)
async def test_fifty_at_once_apply_once(process, ids, refusal):
    game_service = await process()
    game = await begin(game_service)
    results = await asyncio.gather(*(shoot(game_service, game, each) for each in ids), return_exceptions=True)
    assert sum(isinstance(result, refusal) for result in results) == 49
    assert len(await shots(await game_service.load(game))) == 1


async def test_two_games_cannot_open_in_one_channel_at_once(process):
    game_service = await process()
    results = await asyncio.gather(begin(game_service), begin(game_service), return_exceptions=True)
    assert sorted(type(result).__name__ for result in results) == ["Worded", "int"]


async def test_a_question_stays_open_through_a_teammates_action_and_a_new_process_until_the_gm_edits(process):
    first = await process()
    game = await begin(first)
    async with first.changing(game, BLUE) as session:
        session.record.referee_state.standing["p2"] = {"dodge": "ask"}
    await shoot(first, game, faces=[6])
    async with first.changing(game, RED) as session:
        session.referee.act("p1", Intent(verb="move", actor="Red Captain", words="W 3"))

    second = await process()
    assert list((await second.load(game)).referee.questions) == ["p2"]
    async with second.changing(game, GM) as session:
        session.referee.edit(Shove(piece="figure-7", x=5, y=55))
    pieces = {piece.name: piece for piece in (await second.load(game)).referee.state.pieces.values()}
    assert pieces["Blue Archer"].counters["health"] == 1
    assert (pieces["Rat"].position.x, pieces["Red Captain"].position.x) == (5, 17)
    assert len(await shots(session)) == 1


async def test_a_failure_at_the_end_of_the_transaction_stores_none_of_the_post(process):
    game_service = await process()
    game = await begin(game_service)
    before = await game_service.load(game)
    owed = await outbox.owed_by(before.database, game)

    async def fail(*_):
        raise OSError("database or disk is full")

    game_service.listeners.append(fail)
    with pytest.raises(OSError, match="disk is full") as raised:
        await shoot(game_service, game, interaction=9)
    assert f"Game {game}, from step {before.record.referee_state.version}" in raised.value.__notes__[0]
    after = await game_service.load(game)
    assert (after.record, after.referee.state) == (before.record, before.referee.state)
    assert await outbox.owed_by(after.database, game) == owed
    game_service.listeners.remove(fail)
    assert len(await shots(await shoot(game_service, game, interaction=9))) == 1


@pytest.mark.parametrize(
    "damage", ["UPDATE games SET record = '{' WHERE id = ?", "UPDATE steps SET snapshot = x'00' WHERE game_id = ?"]
)
async def test_one_damaged_game_harms_no_other(process, damage):
    game_service = await process()
    broken, sound = await begin(game_service), await begin(game_service, channel=101)
    async with (await game_service.load(broken)).database.transaction() as transaction:
        await transaction.run(damage, (broken,))
    with pytest.raises(DamagedGame):
        await shoot(game_service, broken)
    assert len(await shots(await shoot(game_service, sound))) == 1


async def test_a_game_keeps_the_content_that_it_began_with(process, monkeypatch):
    game = await begin(await process())
    upgraded = CONTENT.plus([CONTENT["haste"].changed(name="Great Haste")])
    monkeypatch.setattr("bot.service.games.game_service.load_content", lambda _: upgraded)
    game_service = await process()
    assert (await game_service.load(game)).referee.content["haste"].name == "Haste"
    assert (await game_service.load(await begin(game_service, channel=101))).referee.content[
        "haste"
    ].name == "Great Haste"


async def test_redo_resolves_a_step_again_with_its_own_die_and_the_correction(process):
    game_service = await process()
    game = await begin(game_service)
    step = (await shoot(game_service, game)).record.referee_state.version
    async with game_service.changing(game, GM) as session:
        await history.redo(session, step, [Bless()], Control(game, "redo"), None)
    (old, old_void), (new, new_void) = await shots(session)
    assert (new.base, new.total, old_void, new_void) == (old.base, old.total + 2, True, False)
    assert session.record.referee_state.drawn == 1


async def test_a_stored_post_frees_its_session_without_the_collector(process):
    game_service = await process()
    record_id = await begin(game_service)
    gc.disable()
    try:
        async with game_service.changing(record_id, GM) as session:
            session.prompt = True
        watched = weakref.ref(session)
        del session
        await game_service.load(record_id)
        assert watched() is None
    finally:
        gc.enable()


async def test_a_position_in_use_is_shared_and_a_post_that_fails_leaves_it_as_it_was(process):
    game_service = await process()
    game = await begin(game_service)
    looking = await game_service.load(game)
    before = looking.referee.snapshot.to_json(TOWER)

    async def shoot_and_fail():
        async with game_service.changing(game, RED) as session:
            assert session.referee.snapshot is looking.referee.snapshot
            session.referee.act("p1", SHOT)
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await shoot_and_fail()
    assert (await game_service.load(game)).referee.snapshot.to_json(TOWER) == before
    shot = await shoot(game_service, game)
    assert (await game_service.load(game)).referee.snapshot is shot.referee.snapshot
    assert looking.referee.snapshot.to_json(TOWER) == before


async def test_a_lobby_is_loaded_with_its_new_options_while_the_post_that_set_them_is_still_in_hand(process):
    game_service = await process()
    async with game_service.creating("freeform", GM, 10, 100) as session:
        await lobby.open_game(session, GM, {})
        session.record.options = {"round_limit": 3}
    assert (await game_service.load(session.record.id)).referee.state.options.round_limit == 3

"""The game service with no Discord at all, for benchmarks and for filling databases."""

from contextlib import asynccontextmanager
from random import Random

from bot.client import Veilpost
from bot.model.game_record import Person
from bot.service.games.game_service import GameService
from bot.service.play import lobby
from bot.settings import Settings
from bot.store.database import Database
from rules.core.engine.stand_in import sensible_intent


@asynccontextmanager
async def service(path, seed=0):
    bot = Veilpost(Settings(_env_file=None, db=path), entropy=Random(seed))
    bot.database = await Database.open(path)
    try:
        yield bot.service(GameService)
    finally:
        await bot.database.close()


def person(user_id):
    return Person(id=user_id, name=f"player {user_id}")


async def begin(game_service, game_id, *, guild, channel, user, **options):
    """One person opens a game, sits down and starts. Returns the game's id."""
    async with game_service.creating(game_id, person(user), guild, channel) as session:
        await lobby.open_game(session, person(user), options)
        lobby.join(session, person(user))
        lobby.start(session)
    return session.record.id


def play_sensibly(session):
    seat, referee = session.seat, session.referee
    if question := referee.questions.get(seat):
        referee.answer(seat, question.sensible)
    else:
        referee.act(seat, sensible_intent(referee, seat))


async def post(game_service, record_id, user, interaction_id=None):
    async with game_service.changing(record_id, person(user), interaction_id) as session:
        play_sensibly(session)
    return session

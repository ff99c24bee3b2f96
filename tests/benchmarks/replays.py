"""What a replay costs, from the stored log to the file. Run with `python -m tests.benchmarks.replays`.

Each is drawn with nothing cached, and compared with a board of the same game that is drawn the same way.
"""

import asyncio
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.service.play import lobby
from bot.service.reports.replays import reel_of_turns
from bot.store.archives import whole_log
from renderers.pictures.cache import GROUNDS, SPRITES
from renderers.pictures.replay.film import draw_replay
from renderers.presenter import Viewpoint
from rules.core.model.base import PUBLIC
from tests.benchmarks.boards import forget_the_board, seconds
from tests.support.service import person, post, service

GAMES = (("frostgrave", 4), ("ghost-legions", 2), ("ghost-front", 2), ("nightmares", 4))
GAMES_OF_EACH = 2
_MOST_POSTS = 1500


async def played_out(game_service, game_id, players, channel):
    async with game_service.creating(game_id, person(1), 1, channel) as session:
        await lobby.open_game(session, person(1), {})
        for user in range(1, players + 1):
            lobby.join(session, person(user))
        lobby.start(session)
    for _ in range(_MOST_POSTS):
        if session.referee.state.outcome:
            break
        user = session.record.seats[session.referee.waiting_on()[0]].person.id
        session = await post(game_service, session.record.id, user)
    return session


def from_cold(work):
    forget_the_board()
    GROUNDS.clear()
    SPRITES.clear()
    return seconds(work)


def measure(session, log, first, last):
    """Seconds, that as a multiple of a board's, kilobytes and frames. None if it is empty."""
    drawn = []

    def replay():
        if reel := reel_of_turns(session, log, first, last, {}):
            drawn.append(draw_replay(reel, session.presenter.theme).data)

    spent, board = from_cold(replay), from_cold(lambda: session.presenter.picture(Viewpoint(session.view(PUBLIC))))
    return (spent, spent / board, len(drawn[0]) / 1000, Image.open(BytesIO(drawn[0])).n_frames) if drawn else None


def report(name, measured):
    spent, ratio, size, frames = map(max, zip(*filter(None, measured), strict=True))
    print(f"{name:32} {spent:6.2f} {ratio:7.1f} {size:6.0f} {frames:7}")


async def main():
    print("The most of each                  CPU s  boards     KB  frames")
    with tempfile.TemporaryDirectory() as folder:
        async with service(Path(folder) / "veilpost.db") as game_service:
            for hundred, (game_id, players) in enumerate(GAMES, 1):
                turns, wholes = [], []
                for each in range(GAMES_OF_EACH):
                    session = await played_out(game_service, game_id, players, hundred * 100 + each)
                    log = await whole_log(session.database, session.record.id, session.record.referee_state.version)
                    last = session.referee.state.round
                    turns += [measure(session, log, turn, turn) for turn in range(1, last + 1)]
                    wholes.append(measure(session, log, 1, last))
                report(f"{game_id} for {players}, a turn", turns)
                report(f"{game_id} for {players}, whole", wholes)


if __name__ == "__main__":
    asyncio.run(main())

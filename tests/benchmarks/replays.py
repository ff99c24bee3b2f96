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
from rules.ghost_legions.rosters.army import Army, Unit
from tests.benchmarks.boards import forget_the_board, seconds
from tests.support.service import person, post, service

HORDE = Army(name="Horde", units=[Unit(name=f"{name} Company", size=10, kit={"bow": 10}) for name in "ABCDEFGH"])
GAMES = {
    "Frostgrave for four": ("frostgrave", 4, {}, None),
    "Ghost Legions, 160 figures": ("ghost-legions", 2, {"points": 1000}, HORDE),
    "Ghost Front for two": ("ghost-front", 2, {}, None),
    "Nightmares for four": ("nightmares", 4, {}, None),
}
GAMES_OF_EACH = 2
_MOST_POSTS = 1500


async def played_out(game_service, channel, game_id, players, options, roster):
    async with game_service.creating(game_id, person(1), 1, channel) as session:
        await lobby.open_game(session, person(1), options)
        for user in range(1, players + 1):
            seat = lobby.join(session, person(user))
            if roster:
                session.record.seats[seat].roster = roster.model_dump(mode="json")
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
    print(f"{name:36} {spent:6.2f} {ratio:7.1f} {size:6.0f} {frames:7}")


async def main():
    print("The most of each                      CPU s  boards     KB  frames")
    with tempfile.TemporaryDirectory() as folder:
        async with service(Path(folder) / "veilpost.db") as game_service:
            for hundred, (name, game) in enumerate(GAMES.items(), 1):
                turns, wholes = [], []
                for each in range(GAMES_OF_EACH):
                    session = await played_out(game_service, hundred * 100 + each, *game)
                    log = await whole_log(session.database, session.record.id, session.record.referee_state.version)
                    last = session.referee.state.round
                    turns += [measure(session, log, turn, turn) for turn in range(1, last + 1)]
                    wholes.append(measure(session, log, 1, last))
                report(f"{name}, a turn", turns)
                report(f"{name}, whole", wholes)


if __name__ == "__main__":
    asyncio.run(main())

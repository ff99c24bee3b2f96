"""Today's side of `against_release`: it does one job for each line of JSON. `release/jobs.py.txt` is the other side."""

import asyncio
import gc
import json
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

import bot
from bot.local.driver import open_driver
from bot.settings import Settings
from renderers.pictures.disk_cache import TERRAIN
from renderers.pictures.terrain.layer import draw_layer
from renderers.pictures.viewport import whole
from rules.core.engine.referee import Referee
from rules.core.game.actions import Act
from rules.core.model.base import PUBLIC
from rules.core.simulation.playing import Policy, play_game
from tests.benchmarks.processes import family_cpu_seconds
from tests.support.service import post, service

INTERACTION = 2**60
"""As long as Discord's ids, which are stored."""


class Enough(Exception):
    pass


async def simulate(path, turns=None):
    """`simulate --policy sensible` from the stored position, to the end or for so many turns."""
    async with service(Path(path)) as game_service:
        referee = (await game_service.load(1)).referee
    first, actions = referee.state.round, 0

    def watch(_, step):
        nonlocal actions
        actions += isinstance(step.action, Act) and step.origin == step.number
        if turns and referee.state.round >= first + turns:
            raise Enough

    gc.collect()
    began = family_cpu_seconds()
    with patch.object(Referee, "begin", lambda *_, **__: referee), suppress(Enough):
        play_game(referee.game, referee.content, Random(0), Policy.SENSIBLE, {}, watch=watch)
    return {"cost": family_cpu_seconds() - began, "actions": actions}


def keep_terrain(path):
    """Beside the database, as `veilpost run` does."""
    TERRAIN.open(Path(f"{path}.terrain"), 2**30)


async def finish(path, painted=False):
    """One action to a post, each by the player who is waited on. If `painted`, each post's terrain is left on disk."""
    posts = 0
    keep_terrain(path)
    async with service(Path(path)) as game_service:
        while not (session := await game_service.load(1)).referee.state.outcome:
            player = session.record.seats[session.referee.waiting_on()[0]].person
            session = await post(game_service, 1, player.id, INTERACTION + session.record.referee_state.version)
            if painted:
                board = session.view(PUBLIC).board
                draw_layer(board, session.presenter.theme, whole(board), None)
            posts += 1
    return {"actions": posts}


async def export(path):
    keep_terrain(path)
    async with open_driver(Settings(_env_file=None, db=Path(path))) as driver:
        gc.collect()
        began = family_cpu_seconds()
        seen = await driver.play("player1: /game export")
        cost = family_cpu_seconds() - began
    assert len(seen.files) == 2, seen.text
    return {"cost": cost}


async def create_empty(path):
    async with service(Path(path)):
        return {}


if __name__ == "__main__":
    assert Path(bot.__file__).is_relative_to(Path.cwd()), bot.__file__
    for line in sys.stdin:
        job, arguments = json.loads(line)
        print(json.dumps(asyncio.run(globals()[job](**arguments))), flush=True)

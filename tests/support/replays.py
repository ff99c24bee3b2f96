"""Seeded games as the steps of a replay."""

from contextlib import suppress
from io import BytesIO
from random import Random

from PIL import Image, ImageSequence

from bot.registry import game_for, presenter_for, wording_for
from data.loader import load_content
from renderers.replay import PublicStep, reel_of
from rules.core.model.base import PUBLIC
from rules.core.simulation.playing import Policy, play_game


class _Enough(Exception):
    pass


def played(game_id, players, seed, rounds):
    """The public side of each step of a game's first rounds."""
    game, content, steps = game_for(game_id), load_content(game_id), []

    def watch(_, step):
        world = game.world(game.view(step.after.state, PUBLIC), content)
        steps.append(PublicStep(step.number, [t.event for t in step.told if t.audience is None], lambda: world))
        if world.state.round > rounds:
            raise _Enough

    with suppress(_Enough):
        play_game(game, content, Random(seed), Policy.SENSIBLE, {}, players, watch)
    return steps


def reel(game_id, steps):
    """The replay of all but the first, which is how things stood."""
    return reel_of(presenter_for(game_id), wording_for(game_id), steps[0].world(), steps[1:], {}, lambda text, _: text)


def frames(data):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(data)))]

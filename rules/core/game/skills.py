"""The automatic player's next action, at each level of skill."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.game.likely_actions import likely_actions
from rules.core.model.base import SeatId
from rules.core.offers.intent import Intent
from rules.core.offers.source import Actor
from rules.core.state.game_state import Skill

_LAPSES = 0.5
_PLAUSIBLE = 10


def choose_with(
    skill: Skill, game: Game[Any], view: World[Any], seat: SeatId, actors: Sequence[Actor], rng: Random
) -> Intent:
    if skill is Skill.HARD:
        return game.choose_expertly(view, seat, actors, rng)
    sensible = game.choose(view, seat, actors, rng)
    if skill is Skill.NORMAL or sensible.actor is None or rng.random() >= _LAPSES:
        return sensible
    # A beginner's mistake is to tap another of the buttons, not to do something absurd.
    buttons = [bound for bound in likely_actions(game, view, seat, _PLAUSIBLE) if not bound.forecast().caution]
    return rng.choice([bound.intent for bound in buttons if bound.intent.actor == sensible.actor] or [sensible])

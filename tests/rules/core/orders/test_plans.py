"""Games by post in which every figure is given one of its listed plans at random."""

import re
from random import Random

import pytest

from bot.registry import game_for
from rules.core.engine.flow import finish_turn
from rules.core.orders.plans import Planner
from rules.core.orders.preview import after_orders
from rules.core.orders.queue import Turn
from tests.support.playtest import Playtest
from tests.support.strict_orders import preview, read_orders


def random_sheet(play, seat, rng):
    view, lines = play.referee.view(seat), []
    for piece in view.commanded_by(seat):
        planner = Planner(play.game, after_orders(play.game, view, seat, Turn(), piece.id), seat, piece)
        plans = [*planner.plans(), *planner.spots()]
        assert not [plan.words for plan in plans if re.search(r"\d,\s*\d", plan.words)]
        lines.append(f"{piece.handle}: {rng.choice(plans).words if plans else 'hold'}")
        (first, *_) = preview(play.game, view, seat, read_orders(play.game, view, seat, lines[-1]))
        assert first.doubt is None, lines[-1]
    return "\n".join(lines)


def play_at_random(game_id, seed, rounds):
    play, rng = Playtest(game_for(game_id)).begin(2, seed=seed, pace="post", round_limit=rounds), Random(seed)
    while not play.state.outcome:
        seat = play.referee.waiting_on()[0]
        if play.state.awaited:
            play.orders(random_sheet(play, seat, rng), seat=seat)
        else:
            assert not play.state.round, "a round stopped half-way"
            finish_turn(play.referee, seat, sensibly=True)
            play.run_on()
    return play


@pytest.mark.parametrize("game_id", ["frostgrave", "ghost-front", "ghost-legions", "nightmares"])
def test_every_plan_is_in_words_and_can_be_ordered(game_id):
    assert play_at_random(game_id, 1, rounds=3).state.round == 3

"""The form, sent back as the bot wrote it."""

from random import Random

import pytest

from bot.registry import game_for
from rules.core.orders.checking import check_orders
from rules.core.orders.suggesting import suggested_orders
from tests.support.playtest import Playtest


@pytest.mark.parametrize("pace", ["post", "live"])
@pytest.mark.parametrize("game_id", ["frostgrave", "ghost-front", "ghost-legions", "nightmares"])
def test_it_is_all_understood_and_possible_and_moves_the_game_on(game_id, pace):
    play = Playtest(game_for(game_id)).begin(2, seed=5, pace=pace, round_limit=2)
    while not play.state.outcome:
        seat, before = play.referee.waiting_on()[0], play.referee.own_state.version
        if question := play.referee.questions.get(seat):
            play.answer(question.sensible, seat=seat)
            continue
        view = play.referee.view(seat)
        form = suggested_orders(play.game, view, seat, play.referee.own_state.queue(seat).goals, Random(0))
        found = check_orders(play.game, view, seat, form, {})
        assert (found.problems, found.remarks, found.endangered) == ([], [], []), form
        play.orders(form, seat=seat)
        assert play.referee.own_state.version > before, form

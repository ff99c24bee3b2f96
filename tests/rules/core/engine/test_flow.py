from random import Random

import pytest

from rules.core.engine.flow import finish_turn
from rules.core.engine.notices import DiceSupplied, FacesDiscarded, NothingToUndo, PastTheBarrier, Rewound
from rules.core.engine.undo import Trace, check_own_undo, last_input, rewind
from rules.core.game.actions import Conclude, Proceed
from rules.core.offers.intent import Intent, intend
from rules.core.offers.refusals import GameOver
from rules.core.simulation.playing import Policy, Stuck, play_game
from tests.support.tiny.duel import DUEL
from tests.support.tiny.games import duel, tower
from tests.support.tiny.tower import CONTENT, TOWER, Loosed


def test_the_last_players_action_runs_the_monsters_and_begins_the_next_round():
    play = tower()
    play.orders("rest: hold")
    play.orders("rest: hold", seat="p2")
    assert play.state.round == 2
    assert play.piece("Rat").last_move.round == 1


def test_monsters_run_by_hand_wait_for_the_gm_who_may_skip_them():
    play = tower()
    play.referee.own_state.monsters_by_hand = True
    play.orders("rest: hold")
    play.orders("rest: hold", seat="p2")
    assert play.referee.waiting_on() == ("gm",)
    play.run(Proceed(skip=True))
    play.run_on()
    assert (play.state.round, play.piece("Rat").last_move) == (2, None)


def test_finishing_a_turn_stops_at_the_next_round():
    play = tower()
    play.referee.own_state.automatic = ["p2"]
    finish_turn(play.referee, "p1", sensibly=False)
    assert play.state.round == 2
    assert "p1" in play.referee.waiting_on()


def test_a_dispute_stops_queued_orders_until_it_is_settled():
    play = tower()
    play.referee.own_state.disputed = 1
    play.orders("Red Archer: move N 2")
    assert play.piece("Red Archer").position.y == 14
    play.referee.own_state.disputed = None
    play.run_on()
    assert play.piece("Red Archer").position.y == 12


def test_supplied_faces_are_marked_and_draw_nothing_from_the_seed():
    play = tower()
    play.do("Red Archer: hit Blue Archer", 2)
    assert (play.last(DiceSupplied).faces, play.referee.own_state.drawn) == ((2,), 0)


def test_faces_that_cannot_fit_the_die_are_thrown_away_in_public():
    play = tower()
    play.referee.own_state.supplied = [17, 3]
    play.referee.act("p1", intend("hit", play.piece("Red Archer"), target="Blue Archer"))
    assert FacesDiscarded(faces=(17, 3)) in [told.event for told in play.referee.steps[-1].told]
    assert (play.referee.own_state.drawn, play.referee.own_state.supplied) == (1, [])


def test_a_called_game_takes_no_more_actions():
    play = tower()
    play.edit(Conclude(ending="called", winners=("p2",)))
    assert (play.state.outcome.winners, play.referee.waiting_on()) == (("p2",), ())
    with pytest.raises(GameOver):
        play.do("Red Archer: done")


@pytest.mark.parametrize(
    ("later", "cause"),
    [
        (Trace(3, None, 2, False), "dice"),
        (Trace(3, "p1", 0, True), "reveal"),
        (Trace(3, "p2", 0, False), "other-player"),
    ],
)
def test_a_player_cannot_undo_past_a_barrier(later, cause):
    with pytest.raises(PastTheBarrier) as refused:
        check_own_undo([Trace(2, "p1", 0, False), later], "p1", 2)
    assert (refused.value.step, refused.value.cause) == (3, cause)


def test_undo_goes_back_to_the_players_own_last_input():
    history = [Trace(2, "p2", 1, False), Trace(3, "p1", 0, False), Trace(4, None, 0, False)]
    assert last_input(history, "p1") == 3
    check_own_undo(history, "p1", 3)
    with pytest.raises(NothingToUndo):
        last_input(history, "p3")


def test_drawing_a_card_is_a_reveal_though_the_game_never_says_so():
    play = duel()
    play.referee.act("p1", Intent(verb="draw"))
    step = play.referee.steps[-1]
    assert (step.reveals, step.dice) == (True, ())


def test_undo_keeps_the_dice_counter_the_version_and_the_queues():
    play = tower()
    play.orders("Blue Captain: done; Blue Archer: done\nnext turn\nrest: hold", seat="p2")
    before = play.referee.snapshot
    play.do("Red Archer: hit Blue Archer")
    version = play.referee.own_state.version
    rewind(play.referee, before, Rewound(by="gm", first=version, void_dice=1))
    referee_state = play.referee.own_state
    assert (play.state, referee_state.drawn, referee_state.version, referee_state.queues["p2"].paused) == (
        before.state,
        1,
        version + 1,
        False,
    )
    play.referee.act("p1", intend("hit", play.piece("Red Archer"), target="Blue Archer"))
    assert [die.index for die in play.referee.steps[-1].dice] == [1]


def test_the_same_seed_gives_the_same_game():
    def shots(seed):
        play = tower(seed=seed, round_limit=4)
        play.referee.own_state.automatic = ["p1", "p2"]
        return [event.roll.base for event in play.run_on() if isinstance(event, Loosed)]

    assert shots(1) == shots(1) != shots(2)


@pytest.mark.parametrize("game", [TOWER, DUEL], ids=lambda game: game.id)
@pytest.mark.parametrize("policy", Policy)
def test_whole_games_end(game, policy):
    for seed in range(3):
        played = play_game(game, CONTENT, Random(seed), policy, {"round_limit": 3})
        assert played.referee.state.outcome
        assert played.actions.total()


def test_hand_offs_count_each_wait_for_a_different_person():
    # Four draws alternate (three hand-offs), p1 calls the showdown (a fourth) and answers, then p2 answers (a fifth).
    assert play_game(DUEL, CONTENT, Random(0), Policy.SENSIBLE, {}).handoffs == 5


def test_the_fuzzer_finds_a_dead_end(monkeypatch):
    monkeypatch.setattr(DUEL, "verbs", DUEL.verbs[:1])
    with pytest.raises(Stuck):
        play_game(DUEL, CONTENT, Random(0), Policy.RANDOM, {})

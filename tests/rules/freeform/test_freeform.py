import pytest

from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.model.ranges import ValueOutOfRange
from rules.core.offers.refusals import NotYourFigure, NotYourTurn
from rules.core.simulation.playing import Policy
from rules.freeform.events import DiceRolled, UnreadableCounter
from rules.freeform.game import GAME
from tests.support.conformance import assert_complete, assert_plays
from tests.support.playtest import Playtest


@pytest.fixture
def play():
    play = Playtest(GAME).begin(2)
    play.do("add Knight at C4")
    return play


def test_everything_is_worded():
    assert_complete(GAME)


@pytest.mark.parametrize(("policy", "seed"), [("sensible", 1), ("random", 1), ("random", 2)])
def test_a_game_ends_at_its_round_limit(policy, seed):
    assert assert_plays(GAME, Policy(policy), seed).referee.state.outcome.ending == "round-limit"


def test_a_token_moves_any_distance_and_says_how_far(play):
    play.do("Knight: move to R4")
    assert play.piece("Knight").position.point == (35, 7)
    assert play.lines[-1] == '🔵 **Knight** moves 30" to R4.'


def test_two_tokens_never_share_a_spot_or_a_name(play):
    play.do("add Knight at C4")
    assert play.piece("Knight 2").position != play.piece("Knight").position


@pytest.mark.parametrize(
    ("change", "counters"),
    [("health -3", {"health": 7}), ("Health−3", {"health": 7}), ("health to 4", {"health": 4}), ("health off", {})],
)
def test_counters_are_set_adjusted_and_removed(play, change, counters):
    play.do("Knight: set health 10/10")
    play.do(f"Knight: set {change}")
    assert play.piece("Knight").counters == counters


@pytest.mark.parametrize(("text", "refusal"), [("health", UnreadableCounter), ("gold 100000", ValueOutOfRange)])
def test_a_bad_counter_is_refused(play, text, refusal):
    with pytest.raises(refusal):
        play.do(f"Knight: set {text}")


def test_players_take_turns_with_their_own_tokens(play):
    with pytest.raises(NotYourTurn):
        play.do("add Orc", seat="p2")
    play.do("done")
    with pytest.raises(NotYourFigure):
        play.do("Knight: remove", seat="p2")
    play.do("done", seat="p2")
    assert (play.state.round, play.referee.waiting_on()) == (2, ("p1",))


def test_everybody_may_play_at_once():
    assert Playtest(GAME).begin(3, turns="together").referee.waiting_on() == ("p1", "p2", "p3")


def test_one_post_of_orders_is_a_whole_turn(play):
    play.do("add Squire at A1")
    play.orders("Knight: move E 4, mark tired; Squire: move S 2; roll 2d6+1; rest: hold", 3, 4)
    assert (play.piece("Knight").position.point, play.piece("Squire").position.point) == ((9, 7), (1, 3))
    assert play.piece("Knight").statuses == ["tired"]
    assert play.last(DiceRolled).total == 8
    assert play.referee.waiting_on() == ("p2",)


def test_nobody_is_still_to_play_once_the_game_is_over(play):
    assert "Still to play" in play.words.say("status", play.world)
    play.edit(Conclude(ending=CALLED))
    assert "Still to play" not in play.words.say("status", play.world)

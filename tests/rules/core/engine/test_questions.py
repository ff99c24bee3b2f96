import json
import re
from dataclasses import replace

import pytest

from rules.core.engine.notices import (
    ActionLapsed,
    ActionQueued,
    AlreadyQueued,
    AnswerFirst,
    AnswersDropped,
    NoQuestion,
    QuestionVoided,
    StepRetold,
)
from rules.core.engine.referee import Referee
from rules.core.engine.snapshot import Snapshot
from rules.core.game.actions import Act
from rules.core.model.formats import NewerFormat
from rules.core.model.refusals import UnknownName
from rules.core.offers.intent import Intent
from rules.core.state.events import Answered, RoundBegan
from rules.core.state.questions import ASK, Question, Topic
from tests.support.tiny.games import Shove, duel, tower
from tests.support.tiny.tower import TOWER, Hit, Loosed


def asked(players=2):
    """Red's Archer has hit Blue's, who is being asked whether to dodge."""
    play = tower(players)
    play.stand("dodge", ASK, seat="p2")
    play.do("Red Archer: hit Blue Archer", 5)
    return play


def health(play, name):
    return play.piece(name).counters["health"]


def test_a_default_standing_order_answers_without_a_wait():
    play = tower()
    play.do("Red Archer: hit Blue Archer", 5)
    assert (play.referee.questions, health(play, "Blue Archer")) == ({}, 1)


def test_a_figures_standing_order_beats_its_players():
    play = tower()
    play.stand("dodge", "no", seat="p2")
    play.stand(f"dodge@{play.piece('Blue Archer').id}", "yes", seat="p2")
    play.do("Red Archer: hit Blue Archer", 5, 6)
    play.do("Red Captain: hit Blue Captain", 5)
    assert (health(play, "Blue Archer"), health(play, "Blue Captain")) == (2, 1)


def test_an_open_question_shows_the_state_at_the_question_and_waits_on_its_seat():
    play = asked()
    assert play.referee.waiting_on() == ("p2",)
    assert play.last(Loosed).hit
    assert health(play, "Blue Archer") == 2


def test_answering_keeps_the_dice_and_tells_only_what_is_new():
    play = asked()
    events = play.answer("dodge", 4, seat="p2")
    assert [type(event) for event in events if event.kind != "dice_supplied"] == [Answered]
    assert (health(play, "Blue Archer"), play.piece("Blue Archer").statuses) == (1, ["shaken"])


def test_a_wrong_answer_or_answerer_changes_nothing():
    play = asked()
    before = play.referee.snapshot
    with pytest.raises(UnknownName):
        play.answer("fly away", seat="p2")
    with pytest.raises(NoQuestion):
        play.answer("dodge", seat="p1")
    with pytest.raises(AnswerFirst):
        play.do("Blue Captain: done", seat="p2")
    assert play.referee.snapshot is before


def test_another_seats_action_queues_behind_the_question_and_then_runs():
    play = asked(players=3)
    (queued,) = play.do("Green Captain: move S 5", seat="p3")
    assert isinstance(queued, ActionQueued)
    assert play.piece("Green Captain").position.y == 50
    with pytest.raises(AlreadyQueued):
        play.do("Green Archer: done", seat="p3")
    play.answer("stand", seat="p2")
    assert play.piece("Green Captain").position.y == 55


def test_a_queued_action_that_the_answer_made_illegal_lapses_in_private():
    play = tower()
    with play.arrange() as context:
        context.piece(play.piece("Blue Archer").id).counters["health"] = 1
    play.stand("dodge", ASK, seat="p2")
    play.do("Red Archer: hit Blue Archer", 5)
    play.do("Red Captain: hit Blue Archer")
    play.answer("stand", seat="p2")
    assert play.last(ActionLapsed).verb == "hit"
    assert play.piece("Red Captain").id not in play.state.finished


def test_a_gm_edit_first_settles_the_question_sensibly():
    play = asked()
    play.edit(Shove(piece=play.piece("Blue Archer").id, x=50, y=5))
    assert play.referee.questions == {}
    assert (health(play, "Blue Archer"), play.piece("Blue Archer").position.x) == (1, 50)


def test_voiding_a_question_drops_its_whole_step():
    play = asked()
    play.referee.void_question()
    play.run_on()
    assert play.last(QuestionVoided)
    assert (play.state.finished, health(play, "Blue Archer")) == ([], 2)


def test_a_stored_question_is_answered_by_another_referee():
    play = asked()
    referee_state = type(play.referee.own_state).model_validate_json(play.referee.own_state.model_dump_json())
    play.referee = Referee(
        TOWER, play.content, Snapshot.from_json(TOWER, play.referee.snapshot.to_json(TOWER)), referee_state
    )
    play.answer("dodge", 5, seat="p2")
    assert health(play, "Blue Archer") == 2
    assert play.piece("Red Archer").id in play.state.finished


@pytest.mark.parametrize("newer", [b'"format":99', b'"format":99,"unheard_of":1'])
def test_a_snapshot_from_a_newer_release_is_refused(newer):
    stored = re.sub(rb'"format":\d+', newer, tower().referee.snapshot.to_json(TOWER), count=1)
    with pytest.raises(NewerFormat):
        Snapshot.from_json(TOWER, stored)


def test_a_changed_question_keeps_the_dice_and_drops_the_answers(monkeypatch):
    play = asked()

    def upgraded(self, context, target):
        choices = {"duck": "Duck", "no": "Stand", "yes": "Dodge"}
        return context.ask(target.controller, Question(topic="dodge", choices=choices, sensible="no")) == "duck"

    monkeypatch.setattr(Hit, "dodges", upgraded)
    events = play.answer("stand", seat="p2")
    assert isinstance(events[0], AnswersDropped)
    assert play.last(Loosed).roll.base == 5
    assert list(play.referee.questions["p2"].choices) == ["duck", "no", "yes"]
    assert play.referee.own_state.drawn == 0


def before_dodging(monkeypatch, change):
    """As a release might, the rule does something more before it asks."""
    dodges = Hit.dodges
    monkeypatch.setattr(
        Hit, "dodges", lambda self, context, target: (change(context), dodges(self, context, target))[1]
    )


def test_a_new_event_before_the_question_is_not_lost(monkeypatch):
    play = asked()
    before_dodging(monkeypatch, lambda context: context.emit(RoundBegan(round=77)))
    events = play.answer("stand", seat="p2")
    assert events[0] == StepRetold(same_dice=True)
    assert (RoundBegan(round=77) in events, play.last(Loosed).roll.base) == (True, 5)


def test_an_event_that_has_changed_is_told_again(monkeypatch):
    play = asked()
    monkeypatch.setattr("tests.support.tiny.tower.Loosed", lambda **_: RoundBegan(round=77))
    assert play.answer("stand", seat="p2")[:2] == [StepRetold(same_dice=True), RoundBegan(round=77)]


def test_new_dice_are_never_called_the_same(monkeypatch):
    play = asked()
    before_dodging(monkeypatch, lambda context: context.roll("wind"))
    assert play.answer("stand", seat="p2")[0] == StepRetold(same_dice=False)


def test_a_suspension_from_the_first_release_finds_dice_that_were_named_in_words():
    play = asked()
    stored = json.loads(play.referee.snapshot.to_json(TOWER)) | {"format": 1}
    del stored["suspension"]["digest"]
    (die,) = stored["suspension"]["journal"]["dice"]
    die["purpose"] = die["purpose"].title()
    play.referee.snapshot = Snapshot.from_json(TOWER, json.dumps(stored).encode())
    assert [type(event) for event in play.answer("stand", seat="p2")] == [Answered]
    assert play.referee.own_state.drawn == 0


def test_a_fault_in_a_rule_leaves_the_game_and_its_dice_as_they_were(monkeypatch):
    play = tower()
    before, referee_state = play.referee.snapshot, play.referee.own_state.model_copy(deep=True)
    monkeypatch.setattr("tests.support.tiny.tower.finish", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play.do("Red Archer: hit Blue Archer")
    assert (play.referee.snapshot, play.referee.own_state) == (before, referee_state)


def test_everybody_asked_at_once_may_answer_in_any_order_unseen():
    play = duel()
    hands = {seat: play.state.secrets[seat].value for seat in ("p1", "p2")}
    play.do("showdown")
    assert play.referee.waiting_on() == ("p1", "p2")
    assert play.answer(min(hands["p2"]), seat="p2") == []
    assert play.referee.waiting_on() == ("p1",)
    play.answer(max(hands["p1"]))
    assert play.state.outcome.winners == ("p1" if max(hands["p1"]) > min(hands["p2"]) else "p2",)


def test_a_seat_handed_to_the_automatic_player_has_its_open_question_answered():
    play = asked()
    play.referee.own_state.automatic = ["p2"]
    play.run_on()
    assert play.referee.waiting_on() == ("p1",)


@pytest.mark.parametrize(("live", "expected"), [(True, ["p1"]), (False, [])])
def test_some_questions_are_put_only_to_a_player_who_is_present(monkeypatch, live, expected):
    play = duel()
    monkeypatch.setattr(play.game, "topics", (replace(play.game.topics[0], default="sensible", ask_when_live=True),))
    play.run(Act(seat="p1", intent=Intent(verb="showdown"), live=live))
    assert list(play.referee.questions) == expected


@pytest.mark.parametrize(
    ("policy", "worthwhile", "answer"),
    [
        ("up to 2", None, "2"),
        ("up to 9", None, "4"),
        ("up to 3", (3,), "3"),
        ("up to 2", (3,), "0"),
        ("ask", None, None),
    ],
)
def test_a_budget_buys_the_most_that_is_worth_buying(policy, worthwhile, answer):
    question = Question(topic="spend", choices={str(n): str(n) for n in range(5)}, sensible="1", worthwhile=worthwhile)
    assert question.under(policy) == answer


@pytest.mark.parametrize(
    ("typed", "policy"), [("Ask me", "ask"), ("UP TO 4", "up to 4"), ("2", "up to 2"), ("nevr", "never")]
)
def test_standing_orders_read_as_people_type_them(typed, policy):
    assert Topic("spend", policies=("never",), budgeted=True).read_policy(typed) == policy

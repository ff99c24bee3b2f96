"""A game that was running keeps its pace."""

import json

import pytest

from bot.model.game_record import RECORD_FORMAT, GameRecord
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.snapshot import Snapshot
from rules.core.orders.queue import Fallback, Queue
from rules.frostgrave.game import GAME
from tests.support.playtest import Playtest


@pytest.mark.parametrize(("options", "then"), [({"pace": "post"}, "intent"), ({"pace": "phases"}, "ask"), ({}, "ask")])
def test_the_old_default_of_asking_adds_no_wait_to_a_game_by_post(options, then):
    state = RefereeState(seed="00", queues={"p1": Queue(on_stale=Fallback.ASK), "p2": Queue(on_stale=Fallback.HOLD)})
    stored = GameRecord(game="frostgrave", options=options, referee_state=state).model_dump(mode="json")
    queues = RECORD_FORMAT.read(GameRecord, json.dumps(stored | {"format": 2})).referee_state.queues
    assert (queues["p1"].on_stale, queues["p2"].on_stale) == (then, "hold")


@pytest.mark.parametrize(("pace", "by_post"), [("post", True), ("phases", False)])
def test_frostgrave_still_waits_for_the_seat_that_had_not_finished(pace, by_post):
    play = Playtest(GAME).begin(2, pace=pace)
    play.do("done")
    old = json.loads(play.referee.snapshot.to_json(GAME)) | {"format": 4}
    del old["state"]["awaited"]
    old["state"] |= {"slots": {"p2": {}}, "options": old["state"]["options"] | {"pace": pace}}
    play.referee.snapshot = Snapshot.from_json(GAME, json.dumps(old))
    assert (play.referee.waiting_on(), play.state.options.by_post) == (("p2",), by_post)
    play.do("done", seat="p2")
    assert play.state.round == 1 + by_post

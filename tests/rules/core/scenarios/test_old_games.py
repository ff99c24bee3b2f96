import json
from pathlib import Path

from rules.core.engine.snapshot import Snapshot
from rules.core.model.attachments import Attachment
from rules.core.scenarios.notices import RewardsNoted, ScenarioTableRolled
from tests.rules.core.scenarios.test_scenarios import GAME, next_round, stories
from tests.support.playtest import Playtest

STORED = Path(__file__).parents[3] / "fixtures" / "old_scenarios" / "armed_triggers.json"
"""A scenario of format 2 in its first round, whose trigger for that round has sprung."""


def test_armed_triggers_go_on_as_rules_and_sprung_ones_stay_sprung():
    stored, play = json.loads(STORED.read_text(encoding="utf-8")), Playtest(GAME).begin(2)
    attachment = Attachment.of(stored["scenario"].encode())
    play.referee.snapshot = Snapshot.from_json(GAME, json.dumps(stored["snapshot"]).encode())
    play.referee.snapshot.attach({attachment.key: attachment})
    play.do("Knight: move to Altar", 2)
    assert [effect.definition[-1] for effect in play.state.effects] == ["2", "3", "4"]
    assert ([each.name for each in play.world.on_board()], stories(play)) == (["Knight", "Wight"], [])
    assert play.last(ScenarioTableRolled).text == "Silence"
    next_round(play)
    next_round(play)
    assert (play.state.round, play.state.outcome.winners) == (2, ("p1", "p2"))
    noted = [(line.seat, line.amount, line.currency) for line in play.last(RewardsNoted).lines]
    assert noted == [("p1", 5, "gold"), ("p1", 3, "glory"), ("p2", 3, "glory")]

"""A recorded mission for each way of ending replays to the same result."""

import json

import pytest

from rules.ghost_front.battle import scoring
from tests.support.ghost_front.recordings import FOLDER, replay, result

RECORDINGS = sorted(FOLDER.glob("*.txt"))


def test_every_ending_has_a_recording():
    endings = {
        json.loads(path.read_text(encoding="utf-8").partition("\n")[0])["result"]["ending"] for path in RECORDINGS
    }
    assert endings == {scoring.CONTAINED, scoring.CLEARED, scoring.ROUTED, scoring.TIME}


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.stem)
def test_a_recording_replays(path):
    recorded, play = replay(path)
    assert result(play) == recorded

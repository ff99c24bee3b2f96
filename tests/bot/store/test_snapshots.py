"""Key frames and changes give back every snapshot exactly, from a bounded number of rows."""

import json
from random import Random

import pytest

from bot.model.game_record import KeyFrame
from bot.registry import TITLES, game_for
from bot.store import log
from bot.store.snapshots import MOST_CHANGES, pack_snapshot, unpacked
from data.loader import load_content
from rules.core.engine.snapshot import Snapshot, SnapshotReader
from rules.core.simulation.playing import Policy, play_game
from tests.support.service import begin, post, service


def written(snapshot):
    """Without the code under test, and with the order of every key."""
    parts = snapshot.state, snapshot.before, snapshot.suspension, *snapshot.behind
    return [each and each.model_dump_json() for each in parts]


def played(game_id, seed):
    game, snapshots = game_for(game_id), []
    options = {"round_limit": 2}
    play_game(
        game,
        load_content(game_id),
        Random(seed),
        Policy.RANDOM,
        options,
        watch=lambda _, step: snapshots.append(step.after),
    )
    return game, snapshots


@pytest.mark.parametrize("game_id", TITLES)
def test_snapshots_come_back_in_whatever_order_they_were_stored(game_id):
    """An undo can put any snapshot after any other."""
    game, snapshots = played(game_id, 3)
    snapshots += Random(0).choices(snapshots, k=40)
    key_frame, rows, reader = KeyFrame(), [], SnapshotReader(game)
    for old, new in zip([None, *snapshots], snapshots, strict=False):
        packed = pack_snapshot(game, key_frame, old, new)
        rows = [packed] if packed.snapshot else [*rows, packed]
        assert len(rows) <= MOST_CHANGES + 1
        assert written(reader.read(unpacked(rows))) == written(new)


@pytest.mark.parametrize("key", ["", "pieces", 'a":"b', "line\nbreak\ttab", "#é"])
def test_any_text_can_be_the_key_of_a_piece(key):
    game, (*_, first) = played("freeform", 4)
    piece = next(iter(first.state.pieces.values()))
    state = first.state.model_copy(update={"pieces": {key: piece} | first.state.pieces})
    second, key_frame = Snapshot(first.state, before=state), KeyFrame()
    rows = [pack_snapshot(game, key_frame, None, first), pack_snapshot(game, key_frame, first, second)]
    assert written(SnapshotReader(game).read(unpacked(rows))) == written(second)


def test_a_change_never_follows_a_key_frame_of_another_format():
    game, (first, *_, last) = played("freeform", 4)
    current = json.loads(first.to_json(game))["format"]
    assert pack_snapshot(game, KeyFrame(format=current), first, last).snapshot is None
    assert pack_snapshot(game, KeyFrame(format=current - 1), first, last).change is None


async def test_a_long_game_loads_at_every_step_from_a_few_rows(tmp_path, monkeypatch):
    async with service(tmp_path / "veilpost.db") as games:
        record_id, expected = await begin(games, "freeform", guild=1, channel=1, user=1, round_limit="none"), {}
        while len(expected) < 3 * MOST_CHANGES:
            session = await post(games, record_id, 1)
            expected |= {step.number: written(step.after) for step in session.referee.steps}
        counts = []
        monkeypatch.setattr(log, "unpacked", lambda rows: counts.append(len(rows := list(rows))) or unpacked(rows))
        for number, snapshot in expected.items():
            assert written(await log.snapshot_at(session.database, record_id, session.game, number)) == snapshot
    assert max(counts) == MOST_CHANGES + 1


def test_loads_share_a_board():
    game, (*_, last) = played("ghost-front", 3)
    one, other = (SnapshotReader(game).read(last.to_parts(game)).state.board for _ in range(2))
    assert one is other
    assert one == last.state.board

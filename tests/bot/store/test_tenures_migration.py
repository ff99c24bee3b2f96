"""Games stored before tenures were kept: the log says who held which seat, and since when."""

import json
import sqlite3
from contextlib import closing

from bot.model.game_record import RECORD_FORMAT, GameRecord
from bot.store.database import migrations

GM, FIRST, LEAVER, NEWCOMER, LATER_GM = 10, 11, 12, 13, 14
NOTES = [
    (FIRST, {"tag": "service.joined", "seat": "p1"}),
    (LEAVER, {"tag": "service.joined", "seat": "p2"}),
    (FIRST, {"tag": "service.table_roll", "user_id": FIRST, "text": "blind"}),
    (LEAVER, {"tag": "service.left", "seat": "p2", "in_play": True}),
    (NEWCOMER, {"tag": "service.joined", "seat": "p2"}),
    (GM, {"tag": "service.gm_changed", "how": "add", "user_id": LATER_GM}),
]
RECORD = {
    "game": "freeform",
    "desk": {"seed": "00"},
    "gms": [{"id": GM, "name": "A"}, {"id": LATER_GM, "name": "B"}],
    "seats": {"p1": {"person": {"id": FIRST, "name": "C"}}, "p2": {"person": {"id": NEWCOMER, "name": "D"}}, "p3": {}},
    "proposal": {"kind": "end", "step": 0, "agreed": [FIRST]},
}


def test_tenures_and_blind_rolls_readers_come_from_the_log():
    scripts = migrations()
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("".join(script for number, script in scripts.items() if number <= 8))
        for record in (json.dumps(RECORD), "{ damaged"):
            database.execute("INSERT INTO games (status, record, updated_at) VALUES ('live', ?, 0)", (record,))
        database.executemany(
            "INSERT INTO steps VALUES (1, ?, 0, ?, NULL, 0, 0, 0, 0, ?, NULL)",
            [(n, author, json.dumps({"told": [{"event": event}]})) for n, (author, event) in enumerate(NOTES, 1)],
        )
        database.execute("INSERT INTO kept_rolls (user_id, blind, text) VALUES (?, 1, 'blind')", (FIRST,))
        database.executescript("".join(script for number, script in scripts.items() if number > 8))
        (record,), (damaged,) = database.execute("SELECT record FROM games")
        readers = database.execute("SELECT user_id FROM roll_readers").fetchall()
    game = RECORD_FORMAT.read(GameRecord, record)
    assert {(each.seat, each.person.id, each.first, each.last) for each in game.tenures} == {
        ("gm", GM, 0, None),
        ("gm", LATER_GM, 6, None),
        ("p1", FIRST, 1, None),
        ("p2", LEAVER, 2, 3),
        ("p2", NEWCOMER, 5, None),
    }
    assert (game.host, game.answerable("p2").id, readers, damaged) == (GM, LEAVER, [(GM,)], "{ damaged")

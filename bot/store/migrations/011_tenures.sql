-- Each seat's queued orders as they stood before a recent step. `queue` is a compressed rules.core.orders.queue.Queue.
CREATE TABLE past_orders (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    step INTEGER NOT NULL,
    seat TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    queue BLOB NOT NULL,
    PRIMARY KEY (game_id, step, seat)
) STRICT;

CREATE INDEX past_orders_by_user ON past_orders (user_id);

-- A blind roll made in a game is for those who were its GMs at the time.
ALTER TABLE kept_rolls ADD COLUMN for_gms INTEGER NOT NULL DEFAULT 0;

CREATE TABLE roll_readers (
    roll_id INTEGER NOT NULL REFERENCES kept_rolls ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (roll_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX roll_readers_by_user ON roll_readers (user_id);

-- The rest works out from each game's log who has held which seat, and since when.
CREATE TEMP TABLE notes AS
SELECT game_id, number, author, record ->> '$.told[0].event.tag' AS tag, record -> '$.told[0].event' AS event
FROM steps WHERE NOT is_action AND json_valid(record);

CREATE INDEX temp.notes_by_game ON notes (game_id, number);

CREATE TEMP VIEW arrivals AS
SELECT game_id, number, event ->> 'seat' AS seat FROM notes WHERE tag IN ('service.joined', 'service.seat_handed_over');

CREATE TEMP TABLE tenures AS
SELECT game_id, event ->> 'seat' AS seat, author AS user_id, 'Player' AS name, number - 1 AS last, (
    SELECT coalesce(max(number), 0) FROM arrivals
    WHERE game_id = notes.game_id AND seat = notes.event ->> 'seat' AND number < notes.number
) AS first
FROM notes WHERE tag = 'service.left' AND event ->> 'in_play' AND author IS NOT NULL
UNION ALL
SELECT games.id, held.key, held.value ->> '$.person.id', held.value ->> '$.person.name', NULL, (
    SELECT coalesce(max(number), 0) FROM arrivals WHERE game_id = games.id AND seat = held.key
)
FROM games, json_each(iif(json_valid(record), record, '{}'), '$.seats') AS held
WHERE held.value ->> '$.person.id' IS NOT NULL
UNION ALL
SELECT games.id, 'gm', gm.value ->> 'id', gm.value ->> 'name', NULL, (
    SELECT coalesce(max(number), 0) FROM notes
    WHERE game_id = games.id AND tag = 'service.gm_changed' AND event ->> 'user_id' = gm.value ->> 'id'
)
FROM games, json_each(iif(json_valid(record), record, '{}'), '$.gms') AS gm;

CREATE INDEX temp.tenures_by_game ON tenures (game_id);

-- An open proposal lapses, since it does not say who must agree.
UPDATE games SET record = json_set(record, '$.proposal', NULL, '$.host', record ->> '$.gms[0].id', '$.tenures', json((
    SELECT json_group_array(json_object(
        'seat', seat, 'person', json_object('id', user_id, 'name', name), 'first', first, 'last', last
    ))
    FROM (SELECT * FROM tenures WHERE game_id = games.id ORDER BY first)
)))
WHERE json_valid(record);

CREATE TEMP TABLE blind_rolls AS
SELECT kept_rolls.id, game_id, number FROM notes JOIN kept_rolls ON user_id = author AND text = event ->> 'text'
WHERE blind AND tag = 'service.table_roll';

UPDATE kept_rolls SET for_gms = 1 WHERE id IN (SELECT id FROM blind_rolls);

INSERT OR IGNORE INTO roll_readers
SELECT id, user_id FROM blind_rolls JOIN tenures USING (game_id) WHERE seat = 'gm' AND first <= number;

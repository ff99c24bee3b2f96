-- A seat's timers. A new wait replaces its row, which clears them.
ALTER TABLE seats ADD COLUMN counted_from REAL; -- When its clock was last restarted, as after a dispute.
ALTER TABLE seats ADD COLUMN reminded_at REAL;
ALTER TABLE seats ADD COLUMN reminders INTEGER NOT NULL DEFAULT 0;

-- Games that stopped short of a decision, with how many posts in a row have done so.
CREATE TABLE running (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    posts INTEGER NOT NULL
) STRICT;

-- Games whose channel has been deleted. Nothing is sent or timed until they are given another.
CREATE TABLE stranded (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE
) STRICT;

-- The message that shows a game's board among its channel's pins. `due_at` is set while it is out of date.
CREATE TABLE pins (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    message_id INTEGER,
    state TEXT NOT NULL DEFAULT 'wanted',
    due_at REAL
) STRICT;
CREATE INDEX pins_by_due ON pins (due_at) WHERE due_at IS NOT NULL;

-- Who imported what, for the daily quota.
CREATE TABLE imports (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    at REAL NOT NULL
) STRICT;
CREATE INDEX imports_by_user ON imports (user_id, at);

CREATE INDEX steps_by_author ON steps (author, game_id) WHERE author IS NOT NULL;

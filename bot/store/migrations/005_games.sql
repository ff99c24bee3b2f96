-- Content that games have pinned, stored once however many share it.
CREATE TABLE contents (
    digest TEXT PRIMARY KEY,
    document BLOB NOT NULL
) STRICT;

-- `record` is a `GameRecord`; the other columns repeat what queries need from it.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    channel_id INTEGER,
    status TEXT NOT NULL,
    creator INTEGER,
    record TEXT NOT NULL,
    updated_at REAL NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_game_to_a_channel ON games (channel_id) WHERE status != 'ended';
CREATE INDEX games_by_channel ON games (channel_id, id);
CREATE INDEX games_by_guild ON games (guild_id, status);
CREATE INDEX games_by_creator ON games (creator, status);

-- Who sits where, the GMs included. `due_at` is when the timers should next look at a seat that is being waited on.
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    waiting_since REAL,
    due_at REAL,
    PRIMARY KEY (game_id, seat, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);
CREATE INDEX seats_by_due ON seats (due_at) WHERE due_at IS NOT NULL;

-- The log. Undo marks steps void and never removes them. A step that changed nothing has no snapshot.
CREATE TABLE steps (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    author INTEGER,
    seat TEXT,
    is_action INTEGER NOT NULL,
    dice INTEGER NOT NULL,
    reveals INTEGER NOT NULL,
    void INTEGER NOT NULL DEFAULT 0,
    record TEXT NOT NULL,
    snapshot BLOB,
    PRIMARY KEY (game_id, number)
) STRICT;

-- Messages that must reach a channel, written with the steps that they report and removed once sent.
CREATE TABLE owed (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    record TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at REAL NOT NULL
) STRICT;
CREATE INDEX owed_by_game ON owed (game_id, id);

-- Discord may deliver an interaction twice.
CREATE TABLE applied (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    interaction_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, interaction_id)
) STRICT, WITHOUT ROWID;

-- Portraits and map pictures. Discord's links expire, so the bytes are kept.
CREATE TABLE uploads (
    digest TEXT NOT NULL,
    guild_id INTEGER,
    user_id INTEGER NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (digest, guild_id, user_id)
) STRICT;

CREATE TABLE people (
    user_id INTEGER PRIMARY KEY,
    record TEXT NOT NULL
) STRICT;

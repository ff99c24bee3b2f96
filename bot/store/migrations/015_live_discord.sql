-- Spells in which some players could not post. One covers the games on a shard, and of those only one server's or one
-- channel's if it names them. `ended` is null while it lasts.
CREATE TABLE outages (
    shard INTEGER NOT NULL,
    shards INTEGER NOT NULL,
    guild_id INTEGER,
    channel_id INTEGER,
    refused INTEGER NOT NULL,
    began REAL NOT NULL,
    ended REAL
) STRICT;
CREATE INDEX outages_by_end ON outages (ended);

-- How many times in a row Discord has refused the pinned board.
ALTER TABLE pins ADD COLUMN refusals INTEGER NOT NULL DEFAULT 0;

-- The revision of the roster that the draft was written for. Null if it is for a new one, or is not known.
ALTER TABLE roster_drafts ADD COLUMN revision INTEGER;

-- The payloads of buttons whose ids have room only for a key.
CREATE TABLE long_payloads (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    key TEXT NOT NULL,
    payload TEXT NOT NULL,
    PRIMARY KEY (game_id, key)
) STRICT, WITHOUT ROWID;

-- Servers that the bot has left and whose data is waiting to be purged.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    left_at INTEGER NOT NULL -- Unix seconds
) STRICT;

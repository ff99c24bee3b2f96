-- Tables that people added. Each belongs to a server or, with no guild_id, to the user who added it.
CREATE TABLE own_tables (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER,
    user_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    row_count INTEGER NOT NULL,
    links TEXT NOT NULL,
    version INTEGER NOT NULL,
    document BLOB NOT NULL
) STRICT;

CREATE UNIQUE INDEX own_tables_of_server ON own_tables (guild_id, key) WHERE guild_id IS NOT NULL;
CREATE UNIQUE INDEX own_tables_of_user ON own_tables (user_id, key) WHERE guild_id IS NULL;

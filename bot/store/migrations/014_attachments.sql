-- Large documents that a game's snapshots refer to by key, such as its scenario. `packed` is compressed.
CREATE TABLE attachments (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    key TEXT NOT NULL,
    packed BLOB NOT NULL,
    PRIMARY KEY (game_id, key)
) STRICT;

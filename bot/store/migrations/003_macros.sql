-- A person's saved rolls. `key` is the name without case or accents.
CREATE TABLE macros (
    user_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (user_id, key)
) STRICT;

-- Text that a button needs but cannot carry: a blind roll's result, or dice too long for a custom id.
-- Ids are never reused, so an old button cannot open a newer roll.
CREATE TABLE kept_rolls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    guild_id INTEGER,
    blind INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;

CREATE INDEX kept_rolls_by_user ON kept_rolls (user_id, blind);

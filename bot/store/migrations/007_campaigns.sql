-- `key` is a name without case or accents. `record` is a bot.store.campaigns.Terms.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    record TEXT NOT NULL,
    UNIQUE (guild_id, key)
) STRICT;

-- Somebody who drops out keeps their row, and so their place in the standings.
CREATE TABLE members (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    is_gm INTEGER NOT NULL DEFAULT 0,
    playing INTEGER NOT NULL DEFAULT 0,
    UNIQUE (campaign_id, user_id)
) STRICT;
CREATE INDEX members_by_user ON members (user_id);

-- `held_by` is the one live game or sitting that may change it.
CREATE TABLE rosters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    campaign_id INTEGER REFERENCES campaigns ON DELETE SET NULL,
    held_by INTEGER REFERENCES games ON DELETE SET NULL,
    sitting_due INTEGER NOT NULL DEFAULT 0,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX rosters_by_owner ON rosters (user_id, guild_id);
CREATE INDEX rosters_by_campaign ON rosters (campaign_id) WHERE campaign_id IS NOT NULL;
CREATE INDEX rosters_by_holder ON rosters (held_by) WHERE held_by IS NOT NULL;

-- Sittings that are building a roster which does not exist yet, with the name that its player asked for.
CREATE TABLE builds (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL
) STRICT;
CREATE INDEX builds_by_owner ON builds (user_id, guild_id);

-- The text of a roster form that was refused. With no `roster_id`, it was for a new roster.
CREATE TABLE roster_drafts (
    guild_id INTEGER,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    roster_id INTEGER REFERENCES rosters ON DELETE CASCADE,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX roster_drafts_by_owner ON roster_drafts (user_id);

-- A finished game. One played in person and typed in has no `game_id`. Undoing its end makes it void.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    campaign_id INTEGER REFERENCES campaigns ON DELETE SET NULL,
    game_id INTEGER REFERENCES games ON DELETE SET NULL,
    channel_id INTEGER,
    round INTEGER NOT NULL,
    ending TEXT NOT NULL,
    at REAL NOT NULL,
    void INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX one_result_to_a_game ON results (game_id) WHERE NOT void;
CREATE INDEX results_by_campaign ON results (campaign_id);

-- Each player's part in a result. `change` is a bot.store.results.Change, by which it can be undone.
CREATE TABLE placings (
    result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    score INTEGER,
    roster_name TEXT NOT NULL,
    roster_id INTEGER REFERENCES rosters ON DELETE SET NULL,
    change TEXT
) STRICT;
CREATE INDEX placings_by_result ON placings (result_id);
CREATE INDEX placings_by_roster ON placings (roster_id);

-- Every gain and loss. A line is never changed: a later one reverses or corrects it.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    user_id INTEGER NOT NULL,
    campaign_id INTEGER REFERENCES campaigns ON DELETE SET NULL,
    roster_id INTEGER REFERENCES rosters ON DELETE SET NULL,
    result_id INTEGER REFERENCES results ON DELETE SET NULL,
    origin TEXT NOT NULL,
    currency TEXT NOT NULL,
    amount INTEGER NOT NULL,
    reason TEXT NOT NULL,
    at REAL NOT NULL
) STRICT;
CREATE INDEX ledger_by_campaign ON ledger (campaign_id);
CREATE INDEX ledger_by_roster ON ledger (roster_id);
CREATE INDEX ledger_by_result ON ledger (result_id);

-- Who meets whom in each round. Somebody alone in a group has a bye.
CREATE TABLE pairings (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    UNIQUE (campaign_id, round, user_id)
) STRICT;

CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    at REAL NOT NULL
) STRICT;
CREATE INDEX journal_by_campaign ON journal (campaign_id);

-- Content packs, applied in order of id. A pack is never changed: replacing it makes a new row.
CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name TEXT NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX packs_by_campaign ON packs (campaign_id);

-- What a campaign's member has entered for themselves, until one of its GMs decides. `record` is a
-- bot.store.approvals.Details.
CREATE TABLE approvals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    roster_id INTEGER UNIQUE REFERENCES rosters ON DELETE CASCADE,
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    record TEXT NOT NULL,
    at REAL NOT NULL
) STRICT;
CREATE INDEX approvals_by_campaign ON approvals (campaign_id);
CREATE INDEX approvals_by_game ON approvals (game_id);

-- Members who have made the one claim that needs no approval: the starting rolls of their first roster.
CREATE TABLE free_claims (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    UNIQUE (campaign_id, user_id)
) STRICT;

-- A GM's private notes. They show in the channel where they were made, and throughout its campaign.
CREATE TABLE gm_notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    user_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    campaign_id INTEGER REFERENCES campaigns ON DELETE SET NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX gm_notes_by_author ON gm_notes (user_id);
CREATE INDEX gm_notes_by_campaign ON gm_notes (campaign_id) WHERE campaign_id IS NOT NULL;

-- With no campaign a ruling holds for the server, and with no server for its author's own games.
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    user_id INTEGER NOT NULL,
    campaign_id INTEGER REFERENCES campaigns ON DELETE CASCADE,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX rulings_by_server ON rulings (guild_id, user_id);
CREATE INDEX rulings_by_campaign ON rulings (campaign_id) WHERE campaign_id IS NOT NULL;

-- Only its author sees a scenario. `document` is a rules.core.scenarios.scenario.Scenario, and `touched` rises with use.
CREATE TABLE scenarios (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    document TEXT NOT NULL,
    touched INTEGER NOT NULL
) STRICT;
CREATE INDEX scenarios_by_author ON scenarios (user_id, guild_id);
CREATE INDEX scenarios_by_server ON scenarios (guild_id);

-- Small facts about the installation, such as the hash of the last command tree sent to Discord.
CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

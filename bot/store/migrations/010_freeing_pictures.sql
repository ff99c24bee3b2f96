-- For finding a server's pictures, and the rosters that may show them.
CREATE INDEX uploads_by_server ON uploads (guild_id, user_id, digest);
CREATE INDEX uploads_by_owner ON uploads (user_id);
CREATE INDEX rosters_by_server ON rosters (guild_id);

-- A step that changes the game has either a whole `snapshot` or the `change` from the last. See bot.store.snapshots.
ALTER TABLE steps ADD COLUMN change BLOB;

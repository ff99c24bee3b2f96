"""Running for real: one process to a database, backups, purging, logs and clean stops."""

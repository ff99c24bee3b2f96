"""Roll tables: their shape, the checks on them, and rolling."""

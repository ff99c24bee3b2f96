"""What a rule is handed: a world to read, and a context in which to roll, ask and change it."""

"""The verbs that a player may use."""

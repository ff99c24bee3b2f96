"""`/scenario`: preparing a game in private, keeping it, sharing it and playing it."""

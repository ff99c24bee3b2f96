"""Looking things up in the games' content."""

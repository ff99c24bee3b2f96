"""Setting up a mission: the map and deployment."""

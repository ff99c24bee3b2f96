"""The services: every change to a game goes through here, under its lock and in one transaction."""

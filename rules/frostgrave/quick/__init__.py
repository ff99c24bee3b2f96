"""Rolls made with no game in the channel."""

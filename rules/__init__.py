"""The rules of every game: pure functions from state and dice to typed events."""

"""The rules of a mission: the round, hunters' activations, Locks, trapping and the entities' behaviour."""

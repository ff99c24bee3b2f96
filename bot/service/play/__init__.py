"""What players do in a game: the lobby, actions, orders, speech, undo and ending."""

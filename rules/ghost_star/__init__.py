"""Ghost Star: a solo card game of one mind against a haunted station."""

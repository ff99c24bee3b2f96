"""Ghost Legions: two armies of units on a 60 cm board, activating in turn."""

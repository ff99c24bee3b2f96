"""Army lists: their cost, what is legal, and their form as text."""

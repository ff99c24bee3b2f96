"""The base of everything stored, and what all rules share: names, numbers, refusals and formats."""

"""Frostgrave, second edition: wizards and their warbands after treasure in a frozen city."""

"""Squads: what is stored, what is legal, and their form as text."""

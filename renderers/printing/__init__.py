"""Rosters as PDF, for play in person."""

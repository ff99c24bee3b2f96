"""Casting, and the functions that spells, potions, items and traps name in their entries."""

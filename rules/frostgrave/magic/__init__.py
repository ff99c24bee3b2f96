"""Casting, and the functions that spells, potions and items name in their entries."""

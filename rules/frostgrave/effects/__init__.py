"""Frostgrave's own words of the rule language."""

"""Headquarters: building a squad, and spending its Analysis Points between missions."""

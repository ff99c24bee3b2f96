"""Rolls that work in any channel: quick rolls and roll tables."""

"""Rolls that work in any channel: quick rolls, roll tables and mutations."""

"""Time zones: how one is stored and shown, and finding one from an offset, an abbreviation or a place."""

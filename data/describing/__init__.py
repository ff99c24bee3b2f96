"""Putting rules into English, from the way that they are written and the wording in `language.toml`."""

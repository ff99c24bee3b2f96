"""Each game's content as TOML, its loader, and the fonts."""

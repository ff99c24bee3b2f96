"""A warband between games, as the subject of rules: what they make of its limits and prices, and do to its roster."""

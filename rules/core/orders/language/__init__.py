"""Orders in plain words: from what a player wrote, to the same orders in the short syntax."""

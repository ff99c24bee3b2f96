"""From a line of text to words, and the verbs, spells and gear that those words name."""

"""From a line's words to its clauses: who, what verb, the words after it, and on what condition."""

"""The words that every game has for its board, its counters and its ending."""

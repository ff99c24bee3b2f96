"""One person's dealings across all their games: what is waiting, their data, and its erasure."""

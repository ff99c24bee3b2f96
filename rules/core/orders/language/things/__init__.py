"""From a noun phrase to the piece, terrain or place that it means."""

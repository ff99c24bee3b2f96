"""What a game supplies to the engine, and what can be worked out from that alone."""

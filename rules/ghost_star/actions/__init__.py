"""What the player can do. Every verb belongs to the seat, since there are no figures to activate."""

"""`/gm`: the GM's hands. Each module adds its commands to the one group."""

"""`/gm`: the GM's commands. Each module adds its own to the one group."""

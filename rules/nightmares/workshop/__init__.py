"""The sitting in which a crew is built, and spends what it has earned."""

"""The books beyond the Core Rules: switching them on, and the functions that their entries name."""

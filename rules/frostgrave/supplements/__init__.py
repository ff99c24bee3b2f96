"""The books beyond the Core Rules: the functions that their entries name."""

"""What each spell, scroll and potion is worth just now. It is judged by what its entry does, never by its name."""

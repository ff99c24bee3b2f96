"""How Ghost Star reads and looks."""

"""The expert player. It shares out the side's work, lists what one figure could do, and ranks that in points."""

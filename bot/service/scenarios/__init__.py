"""Building, keeping and loading scenarios."""

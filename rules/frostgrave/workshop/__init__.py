"""Building a warband by tapping, one choice at a time."""

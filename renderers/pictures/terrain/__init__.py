"""The ground and everything that stands on it. Lengths here are pixels of the unzoomed map."""

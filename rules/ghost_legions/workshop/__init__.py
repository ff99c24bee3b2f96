"""The sitting in which an army is built."""

"""Converting what older releases stored."""

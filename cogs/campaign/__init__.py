"""`/campaign`: what lasts between games."""

"""The state of a workshop sitting and the base of its offers, which the workshop and the post-game share."""

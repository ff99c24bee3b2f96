"""What players keep between games, and who meets whom in a campaign."""

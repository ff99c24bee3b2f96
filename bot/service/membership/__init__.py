"""Who is in a campaign, whom they meet and how they stand."""

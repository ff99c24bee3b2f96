"""What a crew does between Incidents."""

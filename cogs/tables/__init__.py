"""`/table`: rolling, browsing and managing roll tables."""

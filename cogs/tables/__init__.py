"""`/table`: rolling, browsing and keeping tables."""

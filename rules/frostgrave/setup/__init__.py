"""Setting the table, and the scenarios played on it."""

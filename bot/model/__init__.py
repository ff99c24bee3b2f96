"""The plain values that the store reads and writes, services work on and cogs present. No SQL is here."""

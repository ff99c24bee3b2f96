"""Everything that Veilpost remembers, in one SQLite file."""

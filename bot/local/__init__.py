"""The real bot in a simulated Discord, for the browser, scripts and tests. Needs the `local` extra."""

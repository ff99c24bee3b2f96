"""The battle report: a whole game as one HTML file."""

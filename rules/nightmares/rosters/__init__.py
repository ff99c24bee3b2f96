"""Crews: making Hunters, what is legal, and their form as text."""

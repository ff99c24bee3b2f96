"""Slash commands, buttons and delivery. A cog reads options, calls a service and presents the result."""

"""Slash commands, buttons and forms. A cog reads options, calls a service and presents the result."""

"""The process: command line, settings, the Discord client, the services and the store."""

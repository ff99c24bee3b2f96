"""The process: command line, settings, the Discord client, the table service and the store."""

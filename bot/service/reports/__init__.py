"""What people are shown of a game: reports, prompts, menus, boards and the log."""

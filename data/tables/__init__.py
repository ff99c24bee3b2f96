"""Where tables come from: the games' own folders, and files that people bring."""

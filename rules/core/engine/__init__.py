"""Running a game one step at a time: dice, questions, suspension and undo."""

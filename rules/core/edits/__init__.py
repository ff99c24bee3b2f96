"""What a GM can change in any game, outside its rules."""

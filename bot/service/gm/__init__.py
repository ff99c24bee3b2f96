"""What a GM does round a game: seats, speech, stuck turns and disputes."""

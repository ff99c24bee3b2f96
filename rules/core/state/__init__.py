"""What a game's state holds, what each viewer sees of it, and the events and questions that come of it."""

"""What the bot does unprompted: sending the messages that games owe, keeping pinned boards, and the timers."""

"""From one clause to one figure's next orders in the short syntax, tried out on the board to see what they mean."""

"""What a player brings: a wizard, an apprentice and their soldiers."""

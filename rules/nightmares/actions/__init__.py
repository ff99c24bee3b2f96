"""What Hunters and their players can do."""

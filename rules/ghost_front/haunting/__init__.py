"""How entities behave."""

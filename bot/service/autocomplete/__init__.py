"""What autocomplete lists."""

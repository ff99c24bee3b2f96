"""The words of the rule language that every game has."""

"""Abilities, traits, tools, spells and items: stored instances of definitions in the content."""

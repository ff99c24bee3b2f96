"""Importing this registers every condition, reaction and step that the mutations name."""

from rules.frostgrave.mutations import conditions, conjuring, growth, lasting, reactions, striking, table, unleashing

MODULES = (conditions, conjuring, growth, lasting, reactions, striking, table, unleashing)

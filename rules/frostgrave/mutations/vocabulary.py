"""Importing this registers every condition, reaction and step that the mutations name."""

from rules.frostgrave.mutations import (
    attack_steps,
    conditions,
    lasting_steps,
    onset,
    reactions,
    spell_steps,
    table,
    triggering,
)

MODULES = (attack_steps, conditions, lasting_steps, onset, reactions, spell_steps, table, triggering)

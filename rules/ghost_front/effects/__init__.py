"""The conditions and reactions that content names. Importing this package registers them all."""

from rules.ghost_front.battle import entity_behaviours
from rules.ghost_front.effects import conditions, dice, entities, harms, objectives, tools, weapons

__all__ = ["conditions", "dice", "entities", "entity_behaviours", "harms", "objectives", "tools", "weapons"]

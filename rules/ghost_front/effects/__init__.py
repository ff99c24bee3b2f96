"""The conditions and reactions that content names. Importing this package registers them all."""

from rules.ghost_front.effects import conditions, dice, feats, harms, spirits, tools, weapons
from rules.ghost_front.haunting import behaviours

__all__ = ["behaviours", "conditions", "dice", "feats", "harms", "spirits", "tools", "weapons"]

"""What Frostgrave's templates ask of its rules, as in `world|fact("turn_limit")`."""

from rules.frostgrave.battle.scenario import scenario, to_defend, to_use
from rules.frostgrave.battle.turn import turn_limit

__all__ = ["scenario", "to_defend", "to_use", "turn_limit"]

"""The conditions and reactions that content names. Importing this package registers them all."""

from rules.nightmares.effects import conditions, dark_spawn, hunters, kit, magic, panic, scars

__all__ = ["conditions", "dark_spawn", "hunters", "kit", "magic", "panic", "scars"]

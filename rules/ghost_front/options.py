"""The choices that a GM makes for a mission."""

from typing import Literal

from rules.core.state.game_state import Options

SKIRMISH_ROUNDS = 10

HouseRule = Literal["rare_echoes", "short_handed", "strain", "prowling", "reluctant_escape", "training"]


class FrontOptions(Options):
    mode: Literal["co-op", "skirmish"] = "co-op"
    captures: Literal[1, 2, 3, "all"] = 2
    map: str = "random"
    weather: str = "random"
    bonus: str = "random"
    secondaries: bool | None = None
    """Left unset, only a skirmish has them."""
    equipment: Literal["by-size", "three"] = "by-size"
    long_lock: Literal["any-range", "within-10"] = "any-range"
    close_lock: Literal["within-10", "in-contact"] = "within-10"
    trap_tries: Literal["per-hunter", "per-entity"] = "per-hunter"
    agility: Literal["printed", "nimble"] = "printed"
    rare_echoes: bool = True
    short_handed: bool = True
    strain: bool = True
    prowling: bool = True
    reluctant_escape: bool = True
    training: bool = False

    def house(self, rule: HouseRule) -> bool:
        """Whether a house rule is in force."""
        return not self.as_printed and bool(getattr(self, rule))

    @property
    def skirmish(self) -> bool:
        return self.mode == "skirmish"

    @property
    def quota(self) -> int | None:
        """The captures that win, or None if the board must be cleared."""
        return None if self.captures == "all" or self.skirmish or self.as_printed else self.captures

    @property
    def last_round(self) -> int | None:
        return self.round_limit or (SKIRMISH_ROUNDS if self.skirmish else None)

    @property
    def has_secondaries(self) -> bool:
        return self.skirmish if self.secondaries is None else self.secondaries

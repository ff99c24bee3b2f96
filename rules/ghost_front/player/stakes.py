"""What Locks, Mental Health and activations are worth. The expert counts everything in captures."""

from collections.abc import Iterable

from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import counted, locks_of, patterns, shortfall
from rules.ghost_front.figures import MIND, STRAIN, STUNNED, immune, unstable
from rules.ghost_front.profiles import SLOTS, Slot
from rules.ghost_front.state import Mission

ACTIVATION = 0.06
"""A squad of four makes a capture in about four rounds."""
CHARGE = 0.016
"""A weapon's last charge, which brings a reload nearer."""
_PROGRESS = (0.95, 0.5, 0.22, 0.04, 0.0)
"""The chance of capturing the easiest of entities soon, by the number of Locks that are still wanted."""
_EASY_TRAP = 2
_HARDER = 0.2
"""How much longer a capture takes for each further point of Trap."""
_HORIZON = 6
"""The most rounds for which a hunter's fitness is counted."""
_LOST_TO_STUN = 2 / 3
_SHAKEN, _UNSTABLE = 0.62, 0.3
"""What a hunter is good for, just above the Instability Threshold and at it."""
_RIVALRY, _GUARDING = 0.85, 1.2
"""What a rival's loss counts for: to a squad that needs a capture, and to one that leads."""


class Stakes:
    """What is at stake for one side."""

    def __init__(self, mission: Mission, side: str | None) -> None:
        self._mission, self._side = mission, side
        state = mission.state
        last = state.options.last_round
        self._rounds_left = min(_HORIZON, max(1, last - state.round + 1)) if last else _HORIZON

    def gain(self, hunter: Piece, entity: Piece, slot: Slot) -> float:
        """What a new Lock adds to those of the hunter's comrades."""
        held = self._comrades_locks(hunter, entity)
        return self._progress(entity, hunter.team, [*held, slot]) - self._progress(entity, hunter.team, held)

    def held_by(self, hunter: Piece) -> float:
        """What the hunter's Locks add to those of their comrades."""
        locks = locks_of(self._mission, hunter)
        return sum(self.gain(hunter, self._mission.piece(lock.entity), lock.slot) for lock in locks if lock.usable)

    def harm(self, hunter: Piece, amount: int) -> float:
        """What it costs a hunter's side if they lose this much Mental Health. Healing is a negative amount."""
        if immune(hunter):
            return 0
        mind = hunter.counters[MIND]
        return ACTIVATION * self._rounds_left * (self._fitness(hunter, mind) - self._fitness(hunter, mind - amount))

    def stun(self, hunter: Piece) -> float:
        """What it costs a hunter's side if they are Stunned, which also breaks their Locks."""
        acts_again = self._rounds_left > 1 or not self._mission.state.turn(hunter).done
        able = 0 if STUNNED in hunter.statuses else self.reliability(hunter)
        return _LOST_TO_STUN * ACTIVATION * acts_again * able + self.held_by(hunter)

    def reliability(self, hunter: Piece) -> float:
        """The chance that the hunter's activation goes as ordered."""
        steady = _UNSTABLE if unstable(self._mission, hunter) else 1
        return steady * (1 - _LOST_TO_STUN if STUNNED in hunter.statuses else 1)

    def rivalry(self, rival: Piece) -> float:
        """What a rival's loss is worth to this side. Among several rivals, the leader's matters most."""
        standings = {name: 1 + len(side.captures) for name, side in self._mission.state.sides.items()}
        own = standings.pop(self._side or "", 1)
        share = standings.get(rival.team or "", 1) / max(1, sum(standings.values()))
        return share * (_GUARDING if own > max(standings.values(), default=own) else _RIVALRY)

    def _progress(self, entity: Piece, side: str | None, held: Iterable[Slot]) -> float:
        """The chance that a side with these Locks on an entity goes on to capture it."""
        mission = self._mission
        wanted = len(shortfall(tuple(sorted(held, key=SLOTS.index)), patterns(mission, side)))
        difficulty = max(0, mission.stat(entity, "trap") - entity.counters.get(STRAIN, 0) - _EASY_TRAP)
        in_time = min(1, (self._rounds_left + 1) / (wanted + 2))
        return _PROGRESS[min(wanted, len(_PROGRESS) - 1)] * in_time / (1 + _HARDER * difficulty)

    def _comrades_locks(self, hunter: Piece, entity: Piece) -> list[Slot]:
        held = list(counted(self._mission, entity, hunter.team))
        for lock in locks_of(self._mission, hunter):
            if lock.entity == entity.id and lock.usable and lock.slot in held:
                held.remove(lock.slot)
        return held

    def _fitness(self, hunter: Piece, mind: int) -> float:
        threshold, full = (self._mission.stat(hunter, stat) for stat in ("threshold", MIND))
        if mind <= threshold:
            return _UNSTABLE * (1 + mind / threshold) / 2 if mind > 0 else 0
        return 1 - (1 - _SHAKEN) * max(0, full - mind) / max(1, full - threshold - 1)

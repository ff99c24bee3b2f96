"""Where faces come from: a game's secret seed, a script, or a plain generator."""

import hashlib
import hmac
from collections import deque
from collections.abc import Iterable
from random import Random
from typing import Protocol

from rules.core.model.refusals import Refusal

_DIGEST_VALUES = 2**256


class DiceSource(Protocol):
    def draw(self, sides: int) -> int:
        """One face, from 1 to `sides`."""


class ImpossibleFace(Refusal):
    face: int
    sides: int


def commitment(seed: bytes) -> str:
    """The hash posted at the start of a game, which binds the bot to its seed."""
    return hashlib.sha256(seed).hexdigest()


def seeded_face(seed: bytes, index: int, sides: int) -> int:
    """Draw number `index` of a game. Values past the last whole multiple of `sides` are skipped: no modulo bias."""
    fair_values = _DIGEST_VALUES - _DIGEST_VALUES % sides
    attempt = 0
    while (value := int.from_bytes(hmac.digest(seed, f"{index}:{attempt}".encode(), "sha256"))) >= fair_values:
        attempt += 1
    return value % sides + 1


class SeededDice:
    """A game's verifiable dice. `drawn` only ever rises, so undo cannot fish for a better roll."""

    def __init__(self, seed: bytes, drawn: int = 0) -> None:
        self._seed = seed
        self.drawn = drawn

    def draw(self, sides: int) -> int:
        self.drawn += 1
        return seeded_face(self._seed, self.drawn - 1, sides)


class RandomDice:
    def __init__(self, generator: Random) -> None:
        self._generator = generator

    def draw(self, sides: int) -> int:
        return self._generator.randrange(sides) + 1


class GivenDice:
    """Faces that somebody supplied, in order, and then another source."""

    def __init__(self, faces: Iterable[int], then: DiceSource) -> None:
        self.unused = deque(faces)
        self._then = then

    def draw(self, sides: int) -> int:
        if not self.unused:
            return self._then.draw(sides)
        if not 1 <= self.unused[0] <= sides:
            raise ImpossibleFace(self.unused[0], sides)
        return self.unused.popleft()

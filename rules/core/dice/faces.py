"""Faces that a player threw on real dice and typed in."""

import re
from collections import deque
from collections.abc import Iterable

from rules.core.dice.limits import MAX_DICE
from rules.core.dice.rolling import Roller
from rules.core.dice.scanner import Scanner
from rules.core.dice.source import DiceSource, GivenDice
from rules.core.dice.syntax import D66, FATE, Die
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key

_MAX_CHARACTERS = 10 * MAX_DICE
_WORD = re.compile(r"[^\s,;/&\[\]()、，]+")
_FACE = re.compile(r"[-+]?[0-9]{1,9}")
_FATE_SIGNS = {"+": 1, "-": -1}


class UnreadableFace(Refusal):
    text: str


class ImpossibleFateFace(Refusal):
    face: int


class TooFewFaces(Refusal):
    given: int


class TooManyFaces(Refusal):
    given: int
    used: int


def parse_faces(text: str) -> tuple[int, ...]:
    """Read numbers set apart by commas or spaces. Whether a die can show one is checked when that die is rolled."""
    words = _WORD.findall(text[:_MAX_CHARACTERS])
    if len(words) > MAX_DICE or len(text) > _MAX_CHARACTERS:
        raise OverLimit(text_key("core.dice"), MAX_DICE)
    tidied = [(word, Scanner(word[:20]).text.strip()) for word in words]
    faces = [(word, face) for word, face in tidied if face not in ("", "and")]
    # Lone signs are Fate dice, unless they stand among other numbers, as in `3 + 4`.
    signs = _FATE_SIGNS if all(face in ("+", "-", "0") for _, face in faces) else {}
    for word, face in faces:
        if face not in signs and not _FACE.fullmatch(face):
            raise UnreadableFace(word[:20])
    return tuple(signs.get(face) or int(face) for _, face in faces)


class _NoMoreDice:
    def __init__(self, given: int) -> None:
        self._given = given

    def draw(self, sides: int) -> int:
        raise TooFewFaces(self._given)


class GivenFacesRoller(Roller):
    """Uses exactly the faces given, each as its die shows it: -1, 0 or 1 for Fate, and `3,4` or `34` for a d66.

    Re-rolls that come after the last face are drawn from `rerolls`, if there is one.
    """

    def __init__(self, faces: Iterable[int], rerolls: DiceSource | None = None) -> None:
        self._given = tuple(faces)
        self._rerolls = rerolls
        self.supplied = 0
        source = GivenDice(self._given, _NoMoreDice(len(self._given)))
        self._unused: deque[int] = source.unused
        super().__init__(source)

    def faces(self, die: Die, count: int) -> list[int]:
        return [self._face(die) for _ in range(count)]

    def new_faces(self, die: Die, count: int) -> list[int]:
        if self._unused or self._rerolls is None:
            return self.faces(die, count)
        self.supplied += count
        return Roller(self._rerolls).faces(die, count)

    def finish(self) -> None:
        if self._unused:
            raise TooManyFaces(len(self._given), len(self._given) - len(self._unused))

    def _face(self, die: Die) -> int:
        if self._unused and die in (FATE, D66):
            if self._unused[0] in die.faces:
                return self._unused.popleft()
            if die is FATE:
                raise ImpossibleFateFace(self._unused[0])
        return super().faces(die, 1)[0]

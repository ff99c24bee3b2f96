"""The typed parameters of an offer. `check` is the only authority on what is legal."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar

from rules.core.context.world import World, nearest_first
from rules.core.model.base import Syntax
from rules.core.model.names import LISTED, clean_name, find, fold
from rules.core.model.refusals import AmbiguousName, Refusal, UnknownName
from rules.core.offers.intent import Arguments
from rules.core.offers.naming import (
    carrier_of,
    described,
    find_candidate,
    namesakes,
    of_sort,
    refuse_if_all_gone,
    says_whose,
    typed_name,
    why_absent,
)
from rules.core.offers.refusals import BadNumber, MissingArgument, NothingToChoose, WrongTarget
from rules.core.state.pieces import Piece

T = TypeVar("T")
R = TypeVar("R")

Given: TypeAlias = T | Callable[[Arguments], T]
"""A value, or a function that works it out from the earlier parameters."""

_ALL: frozenset[Syntax] = frozenset(("all", "max", "rest", "the rest", "everything"))
_NEEDS_QUOTES = re.compile(r"[,;:]|(?<!\S)(?:and|then|else|otherwise|at)(?!\S)", re.IGNORECASE)


class Suggestion(NamedTuple):
    """A value to suggest. `text` is what a player could type; `label` is how a menu shows it."""

    text: Syntax
    label: str
    detail: str = ""
    """What else a list may say of it where there is room, such as a named figure's role."""


@dataclass
class Parameter(ABC):
    name: str
    _: KW_ONLY
    keywords: tuple[Syntax, ...] = ()
    """Words that introduce it in an order, as `with` does a weapon. The first is the one that the bot writes."""
    require: Callable[[Any, Arguments], None] | None = None
    """The game's own test of a value, given the earlier ones. It raises a refusal."""
    automatic: bool = False
    """Left out, it takes the first legal suggestion. Otherwise it does so only if there is just one."""
    optional: bool = False

    costly: ClassVar[bool] = False
    """Checking finds a path, so listings trust the suggestions instead."""

    def check(self, text: str, arguments: Arguments) -> object:
        value = self.read(text.strip(), arguments)
        if self.require:
            self.require(value, arguments)
        return value

    @abstractmethod
    def read(self, text: str, arguments: Arguments) -> object: ...

    @abstractmethod
    def suggest(self, arguments: Arguments) -> Sequence[Suggestion]:
        """Likely values, best first. They may still fail `check`."""

    def sample(self, arguments: Arguments, rng: Random) -> str:
        """Any text worth trying, legal or not, for the fuzzer."""
        suggestions = self.suggest(arguments)
        return rng.choice(suggestions).text if suggestions else ""

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        return Suggestion(text, text)


@dataclass
class PieceParameter(Parameter):
    world: World[Any]
    actor: Piece | None
    candidates: Given[Sequence[Piece]]

    def check(self, text: str, arguments: Arguments) -> object:
        nearest = None if text.startswith("#") else described(text, self.actor, _given(self.candidates, arguments))
        if nearest is None:
            return super().check(text, arguments)
        nearest = nearest if says_whose(text) else self._likelier(nearest, arguments) or nearest
        return first_legal(nearest, lambda piece: Parameter.check(self, piece.handle, arguments))

    def read(self, text: str, arguments: Arguments) -> Piece:
        candidates = _given(self.candidates, arguments)
        meant = self._meant(text, candidates, arguments)
        if not any(candidate.out for candidate in candidates):
            refuse_if_all_gone(meant, self.world)
        # An exact name means that piece even if it is no candidate; a near miss must not land on another.
        named = [piece for piece in meant if piece.out is None]
        try:
            piece = named[0] if len(named) == 1 else find_candidate(text, candidates, self.world)
        except UnknownName:
            if not candidates:
                raise NothingToChoose(self.name) from None
            raise
        if all(piece.id != candidate.id for candidate in candidates):
            if carrier_of(self.world, piece):
                raise why_absent(self.world, piece)
            raise WrongTarget(piece.name, tuple(candidate.name for candidate in candidates))
        return piece

    @property
    def harmful(self) -> bool:
        """Whether it is meant for enemies, though it could be aimed at the actor's own side."""
        return False

    def _is_hostile(self, arguments: Arguments) -> bool:
        team = self.actor and self.actor.team
        return self.harmful or all(each.team != team for each in _given(self.candidates, arguments))

    def _likelier(self, pieces: Sequence[Piece], arguments: Arguments) -> list[Piece]:
        """Those on the side that it is meant for: an attack means an enemy, and anything else a friend."""
        team, hostile = self.actor and self.actor.team, self._is_hostile(arguments)
        return [piece for piece in pieces if team and (piece.team != team) == hostile]

    def _meant(self, text: str, candidates: Sequence[Piece], arguments: Arguments) -> Sequence[Piece]:
        """The pieces that the text names exactly. A word such as `archer` is looked for on the likelier side first."""
        named, actor = self.world.named(text), self.actor
        if actor is None or text.startswith("#"):
            return named
        hostile = self._is_hostile(arguments)
        personal = [piece for piece in named if not of_sort(text, [piece]) or not (hostile or piece.role)]
        if not (personal or self._likelier(named, arguments)):
            if len(alike := of_sort(text, self._likelier(candidates, arguments))) > 1:
                raise AmbiguousName(text, tuple(piece.name for piece in nearest_first(actor, alike)[:LISTED]))
            named = alike or named
        return namesakes(text, named, actor, own=not hostile)

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        return [Suggestion(piece.handle, piece.name, piece.role) for piece in _given(self.candidates, arguments)]

    def sample(self, arguments: Arguments, rng: Random) -> str:
        anything = self.world.in_play()
        return rng.choice(anything).handle if anything and rng.random() < 0.1 else super().sample(arguments, rng)

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        return (
            Suggestion(typed_name(value), value.name, value.role)
            if isinstance(value, Piece)
            else Suggestion(text, text)
        )


@dataclass
class ChoiceParameter(Parameter):
    """One of a few things. `choices` maps each key, which is the value, to its name."""

    choices: Given[Mapping[str, str]]

    def read(self, text: str, arguments: Arguments) -> str:
        choices = _given(self.choices, arguments)
        if not choices:
            raise NothingToChoose(self.name)
        return text if text in choices else find(text, choices, lambda key: (choices[key], key))

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        return [Suggestion(key, name) for key, name in _given(self.choices, arguments).items()]

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        key = str(value)
        choices = _given(self.choices, arguments)
        name = choices[key]
        # An id such as `shield-spell` says more than its name only to tell it from another entry's.
        enough = f"{fold(key)} ".startswith(f"{fold(name)} ") and [*choices.values()].count(name) == 1
        return Suggestion(name if fold(name) == fold(key) or (enough and name not in choices) else key, name)


@dataclass
class NumberParameter(Parameter):
    """A whole number from `amounts`, which lists them best first. `up to 2` and `the rest` fit what is there."""

    amounts: Given[Sequence[int]]

    def read(self, text: str, arguments: Arguments) -> int:
        amounts = _given(self.amounts, arguments)
        if not amounts:
            raise NothingToChoose(self.name)
        words = fold(text)
        if words in _ALL:
            return max(amounts)
        digits = text.lower().removeprefix("up to").strip()
        if digits.isdecimal() and len(digits) < 10:
            number = int(digits)
            if number in amounts:
                return number
            if words.startswith("up to") and (fitting := [n for n in amounts if n < number]):
                return max(fitting)
        raise BadNumber(text[:40], min(amounts), max(amounts))

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        return [Suggestion(str(amount), str(amount)) for amount in _given(self.amounts, arguments)]

    def sample(self, arguments: Arguments, rng: Random) -> Syntax:
        return rng.choice(("the rest", "up to 2", "99")) if rng.random() < 0.2 else super().sample(arguments, rng)

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        return Suggestion(text, str(value))


@dataclass
class NameParameter(Parameter):
    """Free text that names something. It is typed, never picked from a menu."""

    examples: Sequence[str]

    def read(self, text: str, arguments: Arguments) -> str:
        if name := clean_name(text):
            return name
        raise MissingArgument("", self.name, tuple(self.examples))

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        return [Suggestion(example, example) for example in self.examples]

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        quoted = f"“{text}”" if '"' in text else f'"{text}"'
        return Suggestion(quoted if _NEEDS_QUOTES.search(text) else text, text)


def first_legal(candidates: Iterable[T], attempt: Callable[[T], R]) -> R:
    """The result for the first candidate that is not refused. If all are, the first refusal."""
    refusals = []
    for candidate in candidates:
        try:
            return attempt(candidate)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _given(value: Given[T], arguments: Arguments) -> T:
    return value(arguments) if callable(value) else value

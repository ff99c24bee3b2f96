"""A game at one instant: the snapshot that is stored after every step, and that undo goes back to."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from rules.core.attachments import Attachment
from rules.core.engine.actions import Act, StoredAction
from rules.core.engine.journal import Journal
from rules.core.game import Game
from rules.core.model import Frozen, SeatId
from rules.core.questions import Question
from rules.core.ranges import field_ranges
from rules.core.refusals import Refusal
from rules.core.scenarios.plot import PLOT, PlotUpgrader
from rules.core.state import GameState, Secret

S = TypeVar("S", bound=GameState)

_RANGES_KEPT = 2
"""The first format in which a GM could not set a value outside its range."""


class NewerFormat(Refusal):
    what: str
    found: int
    known: int


class Suspension(Frozen):
    """A step that is waiting for answers. `told` counts the events that have already gone out."""

    action: StoredAction
    origin: int
    """The number of the step that began it."""
    journal: Journal
    ask: int
    questions: dict[SeatId, Question]
    told: int


@dataclass(frozen=True)
class Match(Generic[S]):
    """While a step is suspended, `state` is the state at its question and `before` the one that it runs from."""

    state: S
    suspension: Suspension | None = None
    before: S | None = None
    behind: tuple[Act, ...] = ()
    """Other seats' actions, waiting for the suspended step."""

    @property
    def attachments(self) -> list[Attachment]:
        return [secret.attachment for secret in self._secrets() if secret.attachment]

    def attach(self, attachments: Mapping[str, Attachment]) -> None:
        """Complete one that has just been read. `attachments` must hold all that it still lacks."""
        for secret in self._secrets():
            if secret.attachment and not secret.attachment.packed:
                secret.attachment = attachments[secret.attachment.key]

    def _secrets(self) -> list[Secret]:
        return [secret for state in (self.state, self.before) if state for secret in state.secrets.values()]

    def to_json(self, game: Game[S]) -> bytes:
        parts = {
            "format": str(game.format),
            "state": self.state.model_dump_json(),
            "suspension": self.suspension.model_dump_json() if self.suspension else "null",
            "before": self.before.model_dump_json() if self.before else "null",
            "behind": f"[{','.join(act.model_dump_json() for act in self.behind)}]",
        }
        return ("{" + ",".join(f'"{key}":{text}' for key, text in parts.items()) + "}").encode()

    @classmethod
    def from_json(cls, game: Game[S], document: bytes) -> "Match[S]":
        upgrader = PlotUpgrader()
        stored = _as_it_is(game, document) or _upgraded(game, json.loads(document), upgrader)
        if stored.format < _RANGES_KEPT:
            for state in filter(None, (stored.state, stored.before)):
                _bring_into_range(game, state)
        match = cls(stored.state, stored.suspension, stored.before, stored.behind)
        if upgrader.attachments:
            match.attach(upgrader.attachments)
        return match


class _Stored(Frozen, Generic[S]):
    format: int
    state: S
    suspension: Suspension | None
    before: S | None
    behind: tuple[Act, ...]


@cache
def _stored_as(state_type: type[S]) -> type[_Stored[S]]:
    return _Stored[state_type]  # type: ignore[valid-type]


def _as_it_is(game: Game[S], document: bytes) -> _Stored[S] | None:
    """None unless it is in today's format, which is read in one pass."""
    try:
        stored = _stored_as(game.state_type).model_validate_json(document)
    except ValidationError:
        return None
    plot = stored.state.secrets.get(PLOT)
    return stored if stored.format == game.format and (plot is None or plot.attachment) else None


def _upgraded(game: Game[S], snapshot: dict[str, Any], plots: PlotUpgrader) -> _Stored[S]:
    found = snapshot["format"]
    _refuse_newer(game, found)
    states = {name: game.upgraded(snapshot[name], found) for name in ("state", "before") if snapshot[name]}
    return _stored_as(game.state_type).model_validate_json(json.dumps(plots.upgraded(snapshot | states)))


def _bring_into_range(game: Game[S], state: S) -> None:
    """Only what the rules cannot work with is changed."""
    state.round = max(0, state.round)
    for name, allowed in field_ranges(type(state)).items():
        if allowed.strict:
            setattr(state, name, allowed.nearest(getattr(state, name)))
    for piece in state.pieces.values():
        for name, value in piece.stats.items():
            if (allowed := game.vocabulary.stat_range(name)).strict:
                piece.stats[name] = allowed.nearest(value)
        for name, value in piece.counters.items():
            if (allowed := game.vocabulary.counter_range(name)).strict:
                piece.counters[name] = int(allowed.nearest(value))


def _refuse_newer(game: Game[S], found: int) -> None:
    if found > game.format:
        raise NewerFormat("game", found, game.format)

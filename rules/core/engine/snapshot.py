"""A game at one instant: the snapshot that is stored after every step, and that undo goes back to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import PositiveInt
from pydantic_core import from_json, to_json

from rules.core.context.journal import Journal
from rules.core.engine.snapshot_format import snapshot_format
from rules.core.engine.snapshot_parts import BEFORE, HEAD, SnapshotDocuments, before_part, parts_before
from rules.core.game.actions import Act, StoredAction
from rules.core.game.definition import Game
from rules.core.model.attachments import Attachment
from rules.core.model.base import Frozen, SeatId
from rules.core.scenarios.progress import ScenarioUpgrader
from rules.core.state.game_state import GameState, Secret
from rules.core.state.parts import Parts, StateReader, state_change
from rules.core.state.questions import Question

S = TypeVar("S", bound=GameState)


class Suspension(Frozen):
    """A step that is waiting for answers. `told` counts the events that have already gone out."""

    action: StoredAction
    origin: int
    """The number of the step that began it."""
    journal: Journal
    ask: int
    questions: dict[SeatId, Question]
    told: int
    digest: int | None = None
    """Of those events. Release 0.1.0 kept none."""


@dataclass(frozen=True)
class Snapshot(Generic[S]):
    """A game at one instant.

    While a step is suspended, `state` is the state at its question and `before` the one that it runs from.
    """

    state: S
    suspension: Suspension | None = None
    before: S | None = None
    behind: tuple[Act, ...] = ()
    """Other seats' actions, waiting for the suspended step."""

    @property
    def attachments(self) -> list[Attachment]:
        return [secret.attachment for secret in self._secrets() if secret.attachment]

    def attach(self, attachments: Mapping[str, Attachment]) -> None:
        """Fills in the attachments of a snapshot that has just been read. `attachments` must hold all that it lacks."""
        for secret in self._secrets():
            if secret.attachment and not secret.attachment.packed:
                secret.attachment = attachments[secret.attachment.key]

    def _secrets(self) -> list[Secret]:
        return [secret for state in (self.state, self.before) if state for secret in state.secrets.values()]

    def to_parts(self, game: Game[S], since: "Snapshot[S] | None" = None) -> Parts:
        """All of its parts, or only the change since another snapshot."""
        parts = state_change(since.state if since else None, self.state)
        if since is None or self.suspension is not since.suspension or self.behind != since.behind:
            head = _Head(format=current_format(game), suspension=self.suspension, behind=self.behind)
            parts[HEAD] = head.model_dump_json().encode()
        if self.before:
            parts[BEFORE] = before_part(state_change(self.state, self.before))
        elif since and since.before:
            parts[BEFORE] = b""
        return parts

    def to_json(self, game: Game[S]) -> bytes:
        return to_json(SnapshotDocuments().document(self.to_parts(game)))

    @classmethod
    def from_json(cls, game: Game[S], document: bytes) -> "Snapshot[S]":
        return SnapshotReader(game).read(SnapshotDocuments().parts(from_json(document)))


class SnapshotReader(Generic[S]):
    """Reads one snapshot after another, in any release's format. Each shares with the last what has not changed."""

    def __init__(self, game: Game[S]) -> None:
        self._game = game
        self._states = StateReader(game.state_type)
        self._documents = SnapshotDocuments()

    def read(self, parts: Parts) -> Snapshot[S]:
        upgrader = ScenarioUpgrader()
        if not parts[HEAD].startswith(b'{"format":%d,' % current_format(self._game)):
            upgraded = snapshot_format(self._game, upgrader).upgraded(self._documents.document(parts))
            parts = self._documents.parts(upgraded)
        head, state, before = _Head.model_validate_json(parts[HEAD]), self._states.read(parts), parts_before(parts)
        snapshot = Snapshot(
            state, head.suspension, self._states.read(before, "before") if before else None, head.behind
        )
        if upgrader.attachments:
            snapshot.attach(upgrader.attachments)
        return snapshot


def current_format(game: Game[Any]) -> int:
    return snapshot_format(game, ScenarioUpgrader()).current


class _Head(Frozen):
    format: PositiveInt
    suspension: Suspension | None
    behind: tuple[Act, ...]

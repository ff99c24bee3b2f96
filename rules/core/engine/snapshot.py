"""A game at one instant: the snapshot that is stored after every step, and that undo goes back to."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

from pydantic import PositiveInt

from rules.core.context.journal import Journal
from rules.core.engine.snapshot_format import snapshot_format
from rules.core.game.actions import Act, StoredAction
from rules.core.game.definition import Game
from rules.core.model.attachments import Attachment
from rules.core.model.base import Frozen, SeatId
from rules.core.scenarios.progress import ScenarioUpgrader
from rules.core.state.game_state import GameState, Secret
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
            "format": str(snapshot_format(game, ScenarioUpgrader()).current),
            "state": self.state.model_dump_json(),
            "suspension": self.suspension.model_dump_json() if self.suspension else "null",
            "before": self.before.model_dump_json() if self.before else "null",
            "behind": f"[{','.join(act.model_dump_json() for act in self.behind)}]",
        }
        return ("{" + ",".join(f'"{key}":{text}' for key, text in parts.items()) + "}").encode()

    @classmethod
    def from_json(cls, game: Game[S], document: bytes) -> "Snapshot[S]":
        upgrader = ScenarioUpgrader()
        stored = snapshot_format(game, upgrader).read(_stored_as(game.state_type), document)
        snapshot = cls(stored.state, stored.suspension, stored.before, stored.behind)
        if upgrader.attachments:
            snapshot.attach(upgrader.attachments)
        return snapshot


class _Stored(Frozen, Generic[S]):
    format: PositiveInt
    state: S
    suspension: Suspension | None
    before: S | None
    behind: tuple[Act, ...]


@cache
def _stored_as(state_type: type[S]) -> type[_Stored[S]]:
    return _Stored[state_type]  # type: ignore[valid-type]

"""What a game keeps of a loaded scenario, as a secret of the GM's."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple, cast

from pydantic import Field, JsonValue

from rules.core.content.script import tables_in
from rules.core.effects.held_effect import HeldEffect
from rules.core.model.attachments import Attachment
from rules.core.model.base import GM, PUBLIC, Model, PieceId
from rules.core.model.text_keys import Text
from rules.core.scenarios.cues import is_called
from rules.core.scenarios.prizes import Prize
from rules.core.scenarios.scenario import Scenario
from rules.core.state.game_state import GameState, LedgerLine, Secret
from rules.core.state.pieces import Piece
from rules.core.tables.decks import Drawn

SCENARIO_KEY = "gm-scenario"

_PUBLIC_NAMES = "scenario-names"
_DONE_AT_LOADING = {"terrain", "piece", "briefing", "picture", "columns", "rows", "wall"}


class ScenarioProgress(Model):
    """The part of a scenario that changes in play. The scenario itself is the secret's attachment."""

    earned: list[LedgerLine] = Field(default_factory=list)
    """Running totals of what will be paid at the end."""
    noted: list[LedgerLine] = Field(default_factory=list)
    """Running totals of the rewards that no roster can take."""
    promised: list[tuple[str, Prize]] = Field(default_factory=list)
    """What the winners will earn, each with its reason."""
    names: dict[PieceId, str] = Field(default_factory=dict)
    """What rules call a piece, where that is not its present name. An empty one answers to no name."""
    drawn: Drawn = Field(default_factory=dict)
    counts: dict[str, dict[str, int]] = Field(default_factory=dict)
    """As `GameState.counts`, for the counters that are secret."""
    unsprung: list[int] | None = None
    """In a game of an older release: the triggers that are still to be armed as rules."""

    @classmethod
    def of(cls, state: GameState) -> "ScenarioProgress":
        return cls.model_validate(state.secrets[SCENARIO_KEY].value) if SCENARIO_KEY in state.secrets else cls()

    def keep_in(self, state: GameState) -> None:
        secret = state.secrets.setdefault(SCENARIO_KEY, Secret(value={}, seen_by=(GM,)))
        secret.value = self.model_dump(mode="json", exclude_defaults=True)

    def begin(self, state: GameState, scenario: Scenario) -> None:
        state.secrets[SCENARIO_KEY] = Secret(value={}, seen_by=(GM,), attachment=attached(scenario))
        self.keep_in(state)

    def promise(self, reason: str, prize: Prize) -> None:
        for place, (why, earlier) in enumerate(self.promised):
            if (why, earlier.currency, earlier.note) == (reason, prize.currency, prize.note):
                self.promised[place] = why, prize._replace(amount=earlier.amount + prize.amount)
                return
        self.promised.append((reason, prize))


@contextmanager
def changing_progress(state: GameState) -> Iterator[ScenarioProgress]:
    """A pack's rules keep their rewards and cards here too, in a game with no scenario."""
    progress = ScenarioProgress.of(state)
    yield progress
    progress.keep_in(state)


def names_in(state: GameState) -> Mapping[PieceId, str]:
    """`ScenarioProgress.names`, or in a player's view those that public rules need."""
    secret = state.secrets.get(SCENARIO_KEY) or state.secrets.get(_PUBLIC_NAMES)
    names: Any = secret.value.get("names", {}) if secret and isinstance(secret.value, dict) else {}
    return cast("Mapping[PieceId, str]", names)


def answers_to(names: Mapping[PieceId, str], piece: Piece, name: str) -> bool:
    known = names.get(piece.id, piece.name)
    others = (piece.role, *piece.also_called) if known else ()
    return any(is_called(each, piece.kind, name) for each in (known, *others))


def publish_names(state: GameState, rules: Iterable[HeldEffect]) -> None:
    """Let players' views find the same pieces for the public rules as the game itself does."""
    names, needed = names_in(state), dict[str, JsonValue]()
    public = [held.entry.model_dump() for held in rules if held.effect.seen_by is None] if names else []
    for name in {str(table["called"]) for table in tables_in(public) if "called" in table}:
        for piece in state.pieces.values():
            if piece.seen_by is None and answers_to(names, piece, name) != answers_to({}, piece, name):
                needed[piece.id] = names[piece.id]
    state.secrets.pop(_PUBLIC_NAMES, None)
    if needed:
        value: JsonValue = {"names": dict(sorted(needed.items()))}
        state.secrets[_PUBLIC_NAMES] = Secret(value=value, seen_by=(GM, PUBLIC, *state.seats))


def attached(scenario: Scenario) -> Attachment:
    return Attachment.of(scenario.model_dump_json(exclude=_DONE_AT_LOADING).encode())


def scenario_in(state: GameState) -> Scenario | None:
    secret = state.secrets.get(SCENARIO_KEY)
    return _read(secret.attachment) if secret and secret.attachment else None


@lru_cache(maxsize=8)
def _read(attachment: Attachment) -> Scenario:
    return Scenario.model_validate_json(attachment.document)


def totalled(lines: list[LedgerLine]) -> list[LedgerLine]:
    """One line for each seat, currency and reason, so that a reward every round does not make the state grow."""
    totals: dict[tuple[str, str, Text], int] = {}
    for line in lines:
        key = line.seat, line.currency, line.reason
        totals[key] = totals.get(key, 0) + line.amount
    return [LedgerLine(seat=seat, currency=what, amount=sum_, reason=why) for (seat, what, why), sum_ in totals.items()]


class _Converted(NamedTuple):
    scenario: dict[str, Any]
    key: str
    size: int


class ScenarioUpgrader:
    """Converts states stored by release 0.1.0, which held the whole scenario in every snapshot.

    It works on plain documents, and remembers the last scenario, so that a long log is converted quickly.
    """

    def __init__(self) -> None:
        self.attachments: dict[str, Attachment] = {}
        self._last: _Converted | None = None

    def saving(self, snapshot: dict[str, Any]) -> int:
        """About how many bytes less there are to read for upgrading it. A scenario not seen before saves none."""
        last, state = self._last, snapshot["state"]
        return last.size if self._state(state) is not state and last and last is self._last else 0

    def upgraded(self, snapshot: dict[str, Any]) -> dict[str, Any]:
        """The snapshot without its scenario. `snapshot` itself is not changed."""
        return snapshot | {name: _without_last_places(self._state(snapshot[name])) for name in ("state", "before")}

    def _state(self, state: Any) -> Any:  # noqa: ANN401
        match state:
            case {"secrets": {"gm-scenario": {"value": {"scenario": dict(scenario)} as value} as secret}}:
                progress = ScenarioProgress(earned=totalled(ScenarioProgress(earned=value.get("earned", [])).earned))
                secret = secret | {"value": progress.model_dump(mode="json", exclude_defaults=True)}
                secret["attachment"] = {"key": self._key(scenario)}
                return state | {"secrets": state["secrets"] | {SCENARIO_KEY: secret}}
        return state

    def _key(self, scenario: dict[str, Any]) -> str:
        if self._last is None or self._last.scenario != scenario:
            attachment = attached(Scenario.model_validate({"format": 1} | scenario))
            self.attachments[attachment.key] = attachment
            self._last = _Converted(scenario, attachment.key, len(json.dumps(scenario, separators=(",", ":"))))
        return self._last.key


def _without_last_places(state: Any) -> Any:  # noqa: ANN401
    """The state without the place that a `defeat` trigger used to remember for its piece."""
    match state:
        case {"effects": list(effects)}:
            return state | {"effects": list(map(_without_last_place, effects))}
    return state


def _without_last_place(effect: Any) -> Any:  # noqa: ANN401
    match effect:
        case {"inline": {"kind": "scenario-trigger"}, "memory": dict(memory)}:
            return effect | {"memory": {key: value for key, value in memory.items() if key != "seen"}}
    return effect

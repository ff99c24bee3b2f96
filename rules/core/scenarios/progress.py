"""What a game keeps of a loaded scenario, as a secret of the GM's."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import Field

from rules.core.model.attachments import Attachment
from rules.core.model.base import GM, Model, PieceId
from rules.core.model.text_keys import Text
from rules.core.scenarios.scenario import Scenario
from rules.core.scenarios.trigger_conditions import is_called
from rules.core.state.game_state import GameState, LedgerLine, Secret
from rules.core.state.pieces import Piece
from rules.core.tables.decks import Drawn

SCENARIO_KEY = "gm-scenario"

_DONE_AT_LOADING = {"terrain", "piece", "briefing", "picture", "columns", "rows", "wall"}


class ScenarioProgress(Model):
    """The part of a scenario that changes in play. The scenario itself is the secret's attachment."""

    earned: list[LedgerLine] = Field(default_factory=list)
    """Running totals of what will be paid at the end."""
    noted: list[LedgerLine] = Field(default_factory=list)
    """Running totals of the rewards that no roster can take."""
    names: dict[PieceId, str] = Field(default_factory=dict)
    """What triggers call a piece, where that is not its present name. An empty one answers to no name."""
    drawn: Drawn = Field(default_factory=dict)

    @classmethod
    def of(cls, state: GameState) -> "ScenarioProgress":
        return cls.model_validate(state.secrets[SCENARIO_KEY].value) if SCENARIO_KEY in state.secrets else cls()

    def keep_in(self, state: GameState) -> None:
        state.secrets[SCENARIO_KEY].value = self.model_dump(mode="json", exclude_defaults=True)

    def begin(self, state: GameState, scenario: Scenario) -> None:
        state.secrets[SCENARIO_KEY] = Secret(value={}, seen_by=(GM,), attachment=attached(scenario))
        self.keep_in(state)

    def calls(self, piece: Piece, name: str) -> bool:
        known = self.names.get(piece.id, piece.name)
        others = (piece.role, *piece.also_called) if known else ()
        return any(is_called(each, piece.kind, name) for each in (known, *others))


def attached(scenario: Scenario) -> Attachment:
    return Attachment.of(scenario.model_dump_json(exclude=_DONE_AT_LOADING).encode())


def scenario_in(state: GameState) -> Scenario:
    attachment = state.secrets[SCENARIO_KEY].attachment
    if attachment is None:
        raise LookupError("the scenario is not attached")
    return _read(attachment)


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

"""Checking a finished game: its seeds against their commitments, its dice against them, and its play against those."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from bot.service.common.notices import SeedCommitted, SeedRevealed
from bot.service.exports.archive import GameFile, UnpackedStep, checksum, parse
from data.words import all_worded
from rules.core.context.journal import DiceSupply, Die, Journal
from rules.core.dice.source import SeededDice, commitment, seeded_face
from rules.core.engine.notices import AnswersDropped, DiceSupplied, FacesDiscarded, QuestionVoided, Rewound, StepRetold
from rules.core.engine.snapshot import Snapshot, Suspension
from rules.core.engine.steps import run_action
from rules.core.game.actions import Action
from rules.core.model.base import GM, SeatId
from rules.core.model.refusals import Refusal
from rules.core.scenarios.notices import StepFailed, TriggerFailed, TriggerSprung
from rules.core.scenarios.old_games import as_with_triggers
from rules.core.state.copies import WorkingCopies
from rules.core.state.events import EffectTriggered, Told
from rules.core.state.game_state import GameState
from rules.core.state.parts import Parts, state_change, with_change
from rules.core.state.questions import Question

_ABOUT_THE_RUN = (AnswersDropped, StepRetold, DiceSupplied, FacesDiscarded)
_DESCRIPTIVE = ("kind", "side", "text", "at")
"""Fields of events that an older release left empty. They change nothing about what happened."""
_MOST_SIDES = 2**64

_Position: TypeAlias = tuple[bytes | None, bytes | None]
"""Checksums of a state and, during a question, of the state before it."""


class UnfinishedFile(Refusal):
    pass


@dataclass(frozen=True)
class Fault:
    """One way in which a file failed a check. The macro `fault_<kind>` words it."""

    kind: str
    step: int | None = None
    die: Die | None = None
    expected: int | None = None


@dataclass
class Verdict:
    """What checking a file found."""

    fork: bool
    commitments: list[str]
    dice: int = 0
    """Drawn from the seeds, void ones included."""
    void: int = 0
    supplied: list[tuple[int, Die]] = field(default_factory=list)
    """Faces that a person gave, each with its step. No seed can vouch for them."""
    replayed: int = 0
    faults: list[Fault] = field(default_factory=list)


def verify(file: GameFile) -> Verdict:
    dice, play = DiceCheck(file), _Replay(file)
    for step in file.steps():
        dice.check(step)
        play.check(step, dice.verdict)
    return dice.finish()


class DiceCheck:
    """The check of a file's dice.

    It needs no rules, so it holds for a file from any release. Give it every step in order, then call `finish`.
    """

    def __init__(self, file: GameFile) -> None:
        if file.archive.seeds is None:
            raise UnfinishedFile
        self._seeds = file.archive.seeds.used
        self.verdict = Verdict(file.archive.fork, [commitment(bytes.fromhex(seed)) for seed, _ in self._seeds])
        self._intact = file.intact
        self._committed: list[str] = []
        self._revealed: list[tuple[str, int]] = []
        self._journals: set[tuple[Die, ...]] = {()}
        self._actions: dict[int, bool] = {}
        self._undone: set[int] = set()
        self._last: UnpackedStep | None = None
        self._state: GameState | None = None

    def check(self, step: UnpackedStep) -> None:
        number, record = step.exported.number, step.record
        if self._state and self._last and number != self._last.exported.number + 1:
            self._fault("missing_step", number)
        self._last, self._state = step, step.snapshot.state if step.snapshot else self._state
        for die in record.dice:
            self._check_die(die, step)
        if record.action:
            self._actions[number] = step.exported.void
            self._check_journal(step)
        for event in (told.event for told in record.told):
            if isinstance(event, SeedCommitted):
                self._committed.append(event.commitment)
            elif isinstance(event, SeedRevealed):
                self._revealed.append((event.seed, self.verdict.dice))
            elif isinstance(event, Rewound) and self._state:
                self._undone |= {action for action in self._actions if action >= event.first}

    def finish(self) -> Verdict:
        if self._committed != self.verdict.commitments:
            self._fault("commitment")
        if self._revealed != list(self._seeds) or self.verdict.dice != self._seeds[-1][1]:
            self._fault("draws")
        if wrong := [number for number, void in self._actions.items() if void != (number in self._undone)]:
            self._fault("void", wrong[0])
        if self._state is None or self._state.outcome is None:
            self._fault("no_ending")
        if not self._intact:
            self._fault("checksum")
        return self.verdict

    def _check_die(self, die: Die, step: UnpackedStep) -> None:
        verdict, number = self.verdict, step.exported.number
        if not 1 <= die.face <= die.sides <= _MOST_SIDES:
            self._fault("impossible_die", number, die)
        elif die.index is None:
            verdict.supplied.append((number, die))
        elif die.index != verdict.dice or len(self._committed) != len(self._revealed) + 1:
            self._fault("order", number, die)
            verdict.dice = die.index + 1
        else:
            seed, _ = self._seeds[min(len(self._revealed), len(self._seeds) - 1)]
            if (face := seeded_face(bytes.fromhex(seed), die.index, die.sides)) != die.face:
                verdict.faults.append(Fault("die", number, die, face))
            verdict.dice += 1
            verdict.void += step.exported.void

    def _check_journal(self, step: UnpackedStep) -> None:
        """Checks that a step ran on the dice that it drew, after any that it took over from a question or a redo."""
        record = step.record
        used = record.journal.dice if record.journal else ()
        kept = len(used) - len(record.dice)
        announced = [face for told in record.told if isinstance(told.event, DiceSupplied) for face in told.event.faces]
        # A step that is told from its beginning announces again the faces that it took over.
        given = [[die.face for die in dice if die.index is None] for dice in (record.dice, used)]
        if kept < 0 or used[kept:] != record.dice or used[:kept] not in self._journals or announced not in given:
            self._fault("journal", step.exported.number)
        self._journals.add(used)

    def _fault(self, kind: str, step: int | None = None, die: Die | None = None) -> None:
        self.verdict.faults.append(Fault(kind, step, die))


class _Replay:
    """Runs each action again from the position before it, so that no report or position can differ from its dice."""

    def __init__(self, file: GameFile) -> None:
        self._game = file.game
        self._content = file.content()
        self._fork = file.archive.fork
        self._snapshot: Snapshot[Any] | None = None
        self._copies = WorkingCopies()
        self._checksums = _Checksums()
        self._positions: dict[int, _Position] = {}
        """After each step."""

    def check(self, step: UnpackedStep, verdict: Verdict) -> None:
        number, after = step.exported.number, step.snapshot or self._snapshot
        if after is None:
            return
        self._positions[number] = (
            self._checksums.position(after) if step.snapshot else self._positions.get(number - 1, (None, None))
        )
        if step.record.action:
            verdict.replayed += 1
            if not self._follows(step, step.record.action, after):
                verdict.faults.append(Fault("replay", number))
        elif not (self._fork and self._snapshot is None) and self._positions[number] != self._left_by_note(step):
            verdict.faults.append(Fault("position", number))
        self._snapshot = after

    def _left_by_note(self, step: UnpackedStep) -> _Position:
        """The position after a step that has no action.

        Only an undo or a voided question changes the position without an action.
        """
        state, before = self._positions.get(step.exported.number - 1, (None, None))
        for event in (told.event for told in step.record.told):
            if isinstance(event, Rewound):
                return self._positions.get(event.first - 1, (None, None))
            if isinstance(event, QuestionVoided):
                return before, None
        return state, before

    def _follows(self, step: UnpackedStep, action: Action, after: Snapshot[Any]) -> bool:
        before, resuming = self._start(step, after)
        dice_supply, journal = DiceSupply(SeededDice(b""), []), step.record.journal or Journal()
        try:
            run = run_action(
                self._game, self._content, before, action, dice_supply, lambda *_: None, journal, self._copies, resuming
            )
        except Exception:
            # A forged step can break the rules in any way at all.
            return False
        asked = run.suspended.questions if run.suspended else None
        state, stories = run.state, (run.told, step.record.told)
        if older := as_with_triggers(state, after.state, before):
            state, stories = older, (_in_any_order(run.told), _in_any_order(step.record.told))
        return (
            not run.fresh
            and self._checksums.position(Snapshot(state, before=before if asked else None))
            == self._positions[step.exported.number]
            and _agrees(_wording_of(asked), _wording_of(after.suspension.questions if after.suspension else None))
            and _agrees(*map(_story, stories))
        )

    def _start(self, step: UnpackedStep, after: Snapshot[Any]) -> tuple[GameState, Suspension | None]:
        """The state that an action ran from, and the suspended step that it carried on."""
        last = self._snapshot
        if last is None:
            return self._game.state_type(options=after.state.options, seats=after.state.seats), None
        if last.suspension and last.before and step.record.origin == last.suspension.origin:
            restarted = any(isinstance(told.event, AnswersDropped | StepRetold) for told in step.record.told)
            return last.before, None if restarted else last.suspension
        return last.state, None


def _agrees(replayed: object, stored: object) -> bool:
    if isinstance(replayed, dict) and isinstance(stored, dict) and replayed.keys() == stored.keys():
        return all(
            _agrees(value, stored[key]) for key, value in replayed.items() if stored[key] or key not in _DESCRIPTIVE
        )
    if isinstance(replayed, list) and isinstance(stored, list):
        return len(replayed) == len(stored) and all(map(_agrees, replayed, stored))
    return replayed == stored


def _story(told: tuple[Told, ...]) -> object:
    return _as_read([each.model_dump(mode="json") for each in told if not isinstance(each.event, _ABOUT_THE_RUN)])


def _in_any_order(told: tuple[Told, ...]) -> tuple[Told, ...]:
    """Triggers acted later in a step than rules do, and told the GM of themselves in other events."""
    of_rules = TriggerSprung | TriggerFailed | StepFailed | EffectTriggered
    kept = (each for each in told if not (each.audience == (GM,) and isinstance(each.event, of_rules)))
    return tuple(sorted(kept, key=lambda each: each.event.tag))


def _wording_of(questions: Mapping[SeatId, Question] | None) -> object:
    return questions and _as_read({seat: each.model_dump(mode="json") for seat, each in questions.items()})


def _checksum_of(part: bytes) -> bytes:
    document = parse(b"{%b}" % part)
    return checksum(_as_read(document) if b'"text_key"' in part else document).encode()


def _as_read(document: Any) -> Any:  # noqa: ANN401
    """An older release stored words where the rules now give keys. A forged key has none, and so matches nothing."""
    with suppress(LookupError, OSError, ValueError):
        return all_worded(document)
    return document


class _Checksums:
    """Works out the checksums of one state after another, at the cost of what changes between them."""

    def __init__(self) -> None:
        self._state: GameState | None = None
        self._parts: Parts = {}

    def position(self, snapshot: Snapshot[Any]) -> _Position:
        return self._of(snapshot.state), self._of(snapshot.before) if snapshot.before else None

    def _of(self, state: GameState) -> bytes:
        change = state_change(self._state, state)
        checksums = {name: text and _checksum_of(text) for name, text in change.items()}
        self._state, self._parts = state, with_change(self._parts, checksums)
        return hashlib.sha256(b"".join(sorted(self._parts.values()))).digest()

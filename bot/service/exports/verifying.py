"""Checking a finished game: its seeds against their commitments, its dice against them, and its play against those."""

from dataclasses import dataclass, field
from typing import Any

from bot.service.exports.archive import GameFile, Unpacked, checksum, parse
from bot.service.notices import SeedCommitted, SeedRevealed
from rules.core.dice.source import SeededDice, commitment, seeded_face
from rules.core.engine.actions import Action, Begin
from rules.core.engine.journal import DiceCup, Die, Journal
from rules.core.engine.match import Match
from rules.core.engine.notices import AnswersDropped, DiceSupplied, FacesDiscarded, Rewound
from rules.core.engine.steps import Run, run_action
from rules.core.events import Told
from rules.core.refusals import Refusal
from rules.core.state import GameState

_ABOUT_THE_RUN = (AnswersDropped, DiceSupplied, FacesDiscarded)
_MOST_SIDES = 2**64


class UnfinishedFile(Refusal):
    pass


@dataclass(frozen=True)
class Fault:
    """The macro `fault_<kind>` words it."""

    kind: str
    step: int | None = None
    die: Die | None = None
    expected: int | None = None


@dataclass
class Verdict:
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
    """Needs no rules, so it holds for a file from any version. Give it every step in order, then `finish`."""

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
        self._last: Unpacked | None = None
        self._state: GameState | None = None

    def check(self, step: Unpacked) -> None:
        number, record = step.filed.number, step.record
        if self._state and self._last and number != self._last.filed.number + 1:
            self._fault("missing_step", number)
        self._last, self._state = step, step.match.state if step.match else self._state
        for die in record.dice:
            self._check_die(die, step)
        if record.action:
            self._actions[number] = step.filed.void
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

    def _check_die(self, die: Die, step: Unpacked) -> None:
        verdict, number = self.verdict, step.filed.number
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
            verdict.void += step.filed.void

    def _check_journal(self, step: Unpacked) -> None:
        """A step runs on the dice that it drew, after any that it took over from a question or a redo."""
        record = step.record
        used = record.journal.dice if record.journal else ()
        kept = len(used) - len(record.dice)
        announced = [face for told in record.told if isinstance(told.event, DiceSupplied) for face in told.event.faces]
        given = [die.face for die in record.dice if die.index is None]
        if kept < 0 or used[kept:] != record.dice or used[:kept] not in self._journals or announced != given:
            self._fault("journal", step.filed.number)
        self._journals.add(used)

    def _fault(self, kind: str, step: int | None = None, die: Die | None = None) -> None:
        self.verdict.faults.append(Fault(kind, step, die))


class _Replay:
    """Runs each action again from the position before it, so that no report or position can differ from its dice."""

    def __init__(self, file: GameFile) -> None:
        self._game = file.game
        self._content = file.content()
        self._fork = file.archive.fork
        self._match: Match[Any] | None = None
        self._positions: set[str] = set()

    def check(self, step: Unpacked, verdict: Verdict) -> None:
        after = step.match or self._match
        if after and step.record.action:
            verdict.replayed += 1
            if not self._follows(step, step.record.action, after):
                verdict.faults.append(Fault("replay", step.filed.number))
        elif step.match and not self._may_return_to(step.match.state):
            verdict.faults.append(Fault("position", step.filed.number))
        if step.match:
            self._match = step.match
            self._positions |= {_fingerprint(state) for state in (step.match.state, step.match.before) if state}

    def _may_return_to(self, state: GameState) -> bool:
        return _fingerprint(state) in self._positions or (self._fork and self._match is None)

    def _follows(self, step: Unpacked, action: Action, after: Match[Any]) -> bool:
        try:
            run = self._run(step, action, after)
        except Exception:
            # A forged step can break the rules in any way at all.
            return False
        asked = run.suspended.questions if run.suspended else None
        return (
            not run.fresh
            and _fingerprint(run.state) == _fingerprint(after.state)
            and asked == (after.suspension.questions if after.suspension else None)
            and _story(run.told) == _story(step.record.told)
        )

    def _run(self, step: Unpacked, action: Action, after: Match[Any]) -> Run[Any]:
        record, before, told = step.record, self._match, 0
        if before is None or isinstance(action, Begin):
            state = self._game.state_type(options=after.state.options, seats=after.state.seats)
        else:
            state = before.state
        if before and before.suspension and record.origin == before.suspension.origin:
            restarted = any(isinstance(each.event, AnswersDropped) for each in record.told)
            state, told = before.before, 0 if restarted else before.suspension.told
        cup, journal = DiceCup(SeededDice(b""), []), record.journal or Journal()
        return run_action(self._game, self._content, state, action, cup, lambda *_: None, journal, told)


def _story(told: tuple[Told, ...]) -> list[object]:
    return [each.model_dump(mode="json") for each in told if not isinstance(each.event, _ABOUT_THE_RUN)]


def _fingerprint(state: GameState) -> str:
    return checksum(parse(state.model_dump_json().encode()))

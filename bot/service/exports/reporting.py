"""Gathering a battle report from the log. It holds only what the whole channel saw, so it is safe to share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot.model.game_record import Status
from bot.service.common.notices import Joined, SeedCommitted, SeedRevealed
from bot.service.games.session import Session
from bot.service.play.speech import Spoke
from bot.service.reports.prompts import standing
from bot.service.reports.replays import reel_of_turns
from bot.store.archives import StoredStep
from bot.store.log import StepRecord
from bot.store.snapshots import unpacked
from data.words import worded
from renderers.battle_report.page import Chapter, Passage, Report, Roll, write_report
from renderers.markdown import plain
from renderers.pictures.picture import Picture
from renderers.pictures.replay.film import draw_replay
from renderers.presenter import Viewpoint
from renderers.reports import EventAtStep
from rules.core.dice.source import commitment
from rules.core.engine.snapshot import SnapshotReader
from rules.core.model.base import GM, PUBLIC
from rules.core.state.events import Event, GameEnded, RoundBegan
from rules.core.state.parts import Parts

MOST_BOARDS = 60

_SHOWN_ELSEWHERE = (Joined, SeedCommitted, SeedRevealed, GameEnded)
_MOST_SIDES_SHOWN = 100
"""Larger draws are bearings and map layouts, which nobody would call dice."""


@dataclass
class _Round:
    number: int
    at: float
    events: list[EventAtStep] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    snapshot: Parts | None = None
    """How it ended."""


def battle_report(session: Session, steps: Sequence[StoredStep], uploads: Mapping[str, bytes]) -> bytes:
    record, view = session.record, session.view(PUBLIC)
    finished, outcome = record.status is Status.ENDED, view.state.outcome
    rounds = _rounds(steps, with_dice=finished)
    every = -(-len(rounds) // MOST_BOARDS)
    chapters = [
        _chapter(session, each, uploads, drawn=(len(rounds) - 1 - index) % every == 0)
        for index, each in enumerate(rounds)
    ]
    reel = reel_of_turns(session, steps, 1, view.state.round, uploads) if view.state.board else None
    seeds = [*(seed for seed, _ in record.spent_seeds), record.referee_state.seed]
    report = Report(
        title=worded(session.game.title),
        names=_names(session),
        players=list(record.seats),
        gms=[gm.name for gm in record.gms],
        began=_day(steps[0].at),
        ended=_day(steps[-1].at),
        result=session.words.event(GameEnded(outcome=outcome)) if outcome else "",
        status="\n".join(filter(None, standing(session, view))),
        fork=record.fork,
        reopened=bool(record.spent_seeds),
        chapters=chapters,
        replay=draw_replay(reel, session.presenter.theme) if reel else None,
        seals=[(commitment(bytes.fromhex(seed)), seed if finished else None) for seed in seeds],
    )
    return write_report(report)


def _rounds(steps: Sequence[StoredStep], *, with_dice: bool) -> list[_Round]:
    """The log, by round. Undone steps give only their dice. Dice could betray a secret, so they wait for the end."""
    rounds = [_Round(0, steps[0].at)]
    parts: Parts = {}
    for step in steps:
        changed = step.packed.size > 0
        if changed:
            parts = unpacked([step.packed], parts)
        step_record = StepRecord.read(step.record_json)
        rounds[-1].rolls += [
            Roll(step.number, die.purpose, die.sides, die.face, supplied=die.index is None, void=bool(step.void))
            for die in step_record.dice
            if with_dice and die.sides <= _MOST_SIDES_SHOWN
        ]
        if step.void:
            continue
        for event in (told.event for told in step_record.told if told.audience is None):
            if isinstance(event, RoundBegan):
                rounds[-1].snapshot = rounds[-1].snapshot or (parts if changed else None)
                rounds.append(_Round(event.round, step.at))
            elif not isinstance(event, _SHOWN_ELSEWHERE):
                rounds[-1].events.append(EventAtStep(step.number, event))
        if changed:
            rounds[-1].snapshot = parts
    return rounds


def _chapter(session: Session, played: _Round, uploads: Mapping[str, bytes], *, drawn: bool) -> Chapter:
    passages = [
        Passage(line.text, minor=line.minor, speech=isinstance(event, Spoke), portrait=_portrait(event, uploads))
        for step, event in played.events
        for line in session.lines([EventAtStep(step, event)])
    ]
    board = _board(session, played, uploads) if drawn else None
    return Chapter(played.number, _day(played.at), passages, board, played.rolls)


def _portrait(event: Event, uploads: Mapping[str, bytes]) -> bytes | None:
    return uploads.get(event.portrait or "") if isinstance(event, Spoke) else None


def _board(session: Session, played: _Round, uploads: Mapping[str, bytes]) -> Picture | None:
    if not played.snapshot:
        return None
    game = session.game
    view = game.world(game.view(SnapshotReader(game).read(played.snapshot).state, PUBLIC), session.referee.content)
    return session.presenter.picture(Viewpoint(view, [each.event for each in played.events], uploads))


def _names(session: Session) -> dict[str, str]:
    """People's names by seat, and by user id for the lines that mention them."""
    record = session.record
    names = {GM: "the GM"} | {str(each.person.id): each.person.name for each in record.tenures}
    for seat, held in record.seats.items():
        names[seat] = held.person.name if held.person else plain(session.words.say("automatic_seat", seat))
    return names


def _day(at: float) -> str:
    moment = datetime.fromtimestamp(at, UTC)
    return f"{moment.day} {moment:%B %Y}"

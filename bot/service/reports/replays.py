"""Replays, from the log. They hold only the public side of steps that still stand, so anybody may be shown one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.service.games.session import Session
from bot.store.archives import StoredStep, log_between, whole_log
from bot.store.log import StepRecord
from bot.store.snapshots import unpacked
from bot.store.uploads import load_uploads
from renderers.markdown import mentioned_in, name_seats, plain
from renderers.pictures.picture import Picture
from renderers.pictures.replay.film import draw_replay
from renderers.pictures.replay.reel import Reel
from renderers.replay import PublicStep, reel_of
from rules.core.context.world import NoBoard, World
from rules.core.engine.snapshot import SnapshotReader
from rules.core.model.base import GM, PUBLIC
from rules.core.model.refusals import Refusal
from rules.core.state.events import Event, RoundBegan
from rules.core.state.parts import Parts


class NothingToReplay(Refusal):
    turn: int = 0


class TurnNotPlayed(Refusal):
    turn: int
    latest: int


async def replay_steps(session: Session, first: int, last: int, for_user: int) -> Picture:
    log = await log_between(session.database, session.record.id, first, last)
    return await _drawn(session, partial(reel_between, session, log, first), for_user, NothingToReplay())


async def replay_turn(session: Session, turn: int | None, for_user: int) -> Picture:
    """One turn: by default the last that was played to its end, or the first while that is still going."""
    state = session.view(PUBLIC).state
    if state.board is None:
        raise NoBoard
    turn = turn or max(1, state.round - (state.outcome is None))
    if turn > state.round:
        raise TurnNotPlayed(turn, state.round)
    log = await whole_log(session.database, session.record.id, session.record.referee_state.version)
    return await _drawn(session, partial(reel_of_turns, session, log, turn, turn), for_user, NothingToReplay(turn))


def reel_between(session: Session, log: Sequence[StoredStep], first: int, uploads: Mapping[str, bytes]) -> Reel | None:
    """The steps of `log` from `first` on."""
    steps = list(_public_steps(session, log))
    earlier = [step for step in steps if step.number < first]
    return _reel(session, earlier[-1] if earlier else None, steps[len(earlier) :], uploads)


def reel_of_turns(
    session: Session, log: Sequence[StoredStep], first: int, last: int, uploads: Mapping[str, bytes]
) -> Reel | None:
    """Some turns of a whole log. A step that ends one turn and begins the next gives each its own events."""
    turn, opening, steps = 0, None, []
    for step in _public_steps(session, log):
        events: list[Event] = []
        for event in step.events:
            was, turn = turn, event.round if isinstance(event, RoundBegan) else turn
            if first <= turn <= last or first <= was <= last:
                events.append(event)
        if events or first <= turn <= last:
            steps.append(replace(step, events=events))
        elif not steps:
            opening = step
        if turn > last:
            break
    return _reel(session, opening, steps, uploads)


async def _drawn(
    session: Session, make: Callable[[Mapping[str, bytes]], Reel | None], for_user: int, nothing: Refusal
) -> Picture:
    state = session.view(PUBLIC).state
    uploads = await load_uploads(session.database, [state.backdrop, *(each.portrait for each in state.pieces.values())])

    def draw() -> Picture:
        if reel := make(uploads):
            return draw_replay(reel, session.presenter.theme)
        raise nothing

    return await session.render_queue.draw(draw, for_user, can_wait=True)


def _reel(
    session: Session, opening: PublicStep | None, steps: Sequence[PublicStep], uploads: Mapping[str, bytes]
) -> Reel | None:
    before = opening.world() if opening else None
    return reel_of(session.presenter, session.words, before, steps, uploads, partial(_named, session))


def _public_steps(session: Session, log: Sequence[StoredStep]) -> Iterator[PublicStep]:
    """The actions that still stand. An undo is not one, and its snapshot may hold steps that were undone later."""
    game, reader = session.game, SnapshotReader(session.game)

    def world(parts: Parts) -> World[Any]:
        return game.world(game.view(reader.read(parts).state, PUBLIC), session.referee.content)

    parts: Parts = {}
    for step in log:
        if step.packed.size:
            parts = unpacked([step.packed], parts)
        if step.is_action and not step.void and parts:
            events = [told.event for told in StepRecord.read(step.record_json).told if told.audience is None]
            yield PublicStep(step.number, events, partial(world, parts))


def _named(session: Session, text: str, step: int) -> str:
    """Plain text with people's names for seats, since a picture cannot show a mention."""
    record = session.record
    names = {GM: "the GM", "gms": "the GM"}
    for seat in record.seats:
        person = record.holder_at(seat, step)
        names[seat] = person.name if person else plain(session.words.say("automatic_seat", seat))
    people = {each.id: each.name for each in (*record.gms, *(tenure.person for tenure in record.tenures))}
    for user_id in mentioned_in(text):
        text = text.replace(f"<@{user_id}>", people.get(user_id, "somebody"))
    return name_seats(text, names)

"""What goes into a game's file: everything once it is over, and until then only what the asker may see."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_core import from_json

from bot.model.game_record import KeyFrame, Status
from bot.service.common.notices import SeedRevealed
from bot.service.exports.archive import (
    FORMAT,
    MEGABYTE,
    Archive,
    ExportedStep,
    SeatHolder,
    Seeds,
    check_stored,
    stored_limit,
)
from bot.service.exports.deltas import difference, folded, unfolded
from bot.service.games.session import Session
from bot.store.archives import StoredStep
from bot.store.log import STEP_FORMAT, LoggedStep, StepRecord
from bot.store.snapshots import pack_parts, unpacked
from bot.store.uploads import load_uploads, pictures_named
from bot.stored_content import write_content
from renderers.pictures.uploads import fitted
from rules.core.edits.gm_view import seen_by_gm
from rules.core.engine.snapshot import Snapshot
from rules.core.engine.snapshot_parts import SnapshotDocuments, change_between
from rules.core.game.actions import Begin
from rules.core.model.attachments import Attachment
from rules.core.model.base import GM, sees
from rules.core.model.formats import Document
from rules.core.rosters.roster import Entrant
from rules.core.scenarios.progress import ScenarioUpgrader
from rules.core.state.events import Told
from rules.core.state.game_state import GameState
from rules.core.state.parts import Parts

_PICTURE_BYTES = 4 * MEGABYTE
"""Half of what a file can hold."""


def exported_state(session: Session) -> GameState:
    """The state that a file holds. An unfinished game's is from before any open question, whose step holds secrets."""
    snapshot = session.referee.snapshot
    state: GameState = snapshot.state
    if session.record.status is not Status.ENDED:
        game, viewer, state = session.game, session.viewer, snapshot.before or state
        state = seen_by_gm(game, state, session.unseen) if viewer == GM else game.view(state, viewer)
    return state


async def pictures_in(session: Session, state: GameState) -> dict[str, bytes]:
    """The pictures that a state shows, with those of figures that are still to be deployed."""
    documents = [state.model_dump_json(), *(entrant.model_dump_json() for entrant in _entrants(session))]
    digests = {digest for document in documents for digest in pictures_named(document.encode())}
    return dict(sorted((await load_uploads(session.database, digests)).items()))


def _entrants(session: Session) -> tuple[Entrant, ...]:
    """Who has come with what, if set-up is waiting for an answer and so there is no position yet."""
    suspension = session.referee.snapshot.suspension
    return suspension.action.entrants if suspension and isinstance(suspension.action, Begin) else ()


def archive_of(
    session: Session, steps: Sequence[StoredStep], pictures: dict[str, bytes], attachments: Sequence[Attachment] = ()
) -> Archive:
    """The document of a game's file. Of its stored `attachments`, an unfinished game's holds those the asker sees."""
    record, viewer = session.record, session.viewer
    finished = record.status is Status.ENDED
    position: Snapshot[Any] = Snapshot(exported_state(session))
    upgrader = ScenarioUpgrader()
    exported = tuple(_whole(steps, session, upgrader) if finished else _as_seen(steps, session))
    needed = (*attachments, *upgrader.attachments.values()) if finished else position.attachments
    return Archive(
        kind="veilpost game",
        format=FORMAT.current,
        game=record.game,
        fork=record.fork,
        viewer=viewer,
        seats={
            seat: held.person and SeatHolder(user_id=held.person.id, name=held.person.name)
            for seat, held in record.seats.items()
        },
        deadline=record.deadline,
        standing=record.referee_state.standing.get(viewer, {}),
        seeds=Seeds(used=(*record.spent_seeds, (record.referee_state.seed, record.referee_state.drawn)))
        if finished
        else None,
        position=None if finished else json.loads(position.to_json(session.game)),
        entrants=_entrants(session),
        steps=exported,
        attachments=tuple(each.document.decode() for each in {each.key: each for each in needed}.values()),
        content=json.loads(write_content(record.game, session.referee.content)),
        pictures={digest: b64encode(data).decode() for digest, data in fitted(pictures, _PICTURE_BYTES).items()},
    )


def _whole(steps: Sequence[StoredStep], session: Session, upgrader: ScenarioUpgrader) -> Iterator[ExportedStep]:
    """A finished game's steps, with its own secrets. Whispers and blind rolls stay with those who had them."""
    for step, change in zip(steps, _differences(steps, upgrader), strict=True):
        record = STEP_FORMAT.upgraded(from_json(step.record_json))
        if not step.is_action:
            note = StepRecord.read(step.record_json)
            record = note.model_copy(update={"told": _visible(step, note, session)}).model_dump(mode="json")
        yield _exported(step, record, reveals=bool(step.reveals), change=change)


def _differences(steps: Sequence[StoredStep], upgrader: ScenarioUpgrader) -> Iterator[object]:
    """How each step's snapshot differs from the last. A game that would be too large to import is refused."""
    # An import stores about as much as is stored here, or less, so most games need not be measured.
    may_be_too_large = 2 * sum(step.packed.size for step in steps) > stored_limit()
    documents, imported = SnapshotDocuments(), _ImportedSize(upgrader)
    parts: Parts = {}
    last: Document | None = None
    for step in steps:
        if not step.packed.size:
            yield None
            continue
        parts = unpacked([step.packed], parts)
        document = folded(documents.document(parts), upgrader)
        if may_be_too_large:
            imported.add(document)
        yield difference(last, document)
        last = document


class _ImportedSize:
    """The bytes that an import would store. An older release's snapshots take far more here than they would there."""

    def __init__(self, upgrader: ScenarioUpgrader) -> None:
        self._upgrader, self._documents, self._key_frame = upgrader, SnapshotDocuments(), KeyFrame()
        self._parts: Parts = {}
        self._size = 0

    def add(self, document: Document) -> None:
        old, new = self._parts, self._documents.parts(unfolded(document, self._upgrader))
        packed = pack_parts(self._key_frame, 1, lambda whole: new if whole else change_between(old, new))
        self._parts, self._size = new, self._size + packed.size
        check_stored(self._size)


def _as_seen(steps: Sequence[StoredStep], session: Session) -> Iterator[ExportedStep]:
    """An unfinished game's steps, with only the events that the asker was shown."""
    for step in steps:
        visible = _visible(step, StepRecord.read(step.record_json), session)
        if told := tuple(each for each in visible if not isinstance(each.event, SeedRevealed)):
            yield _exported(step, StepRecord(told=told).model_dump(mode="json"))


def _visible(step: StoredStep, step_record: StepRecord, session: Session) -> tuple[Told, ...]:
    readable = session.readable(LoggedStep(step.number, step.at, step.seat, step.void, step_record))
    return tuple(told for told in readable if sees(session.viewer, told.audience))


def _exported(step: StoredStep, record: Document, *, reveals: bool = False, change: object = None) -> ExportedStep:
    return ExportedStep(
        number=step.number,
        at=step.at,
        seat=step.seat,
        void=bool(step.void),
        reveals=reveals,
        record=record,
        change=change,
    )

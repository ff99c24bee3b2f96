"""Importing an untrusted game file. `prepare` checks everything and stores nothing; `install` cannot fail on it."""

import asyncio
import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from bot.model.game_record import KeyFrame, Person, Seat, Status
from bot.registry import wording_for
from bot.service.common.notices import RollLogged, SeedCommitted, SeedRevealed
from bot.service.exports.archive import Archive, GameFile, UnpackedStep, check_stored, reading, unpack
from bot.service.exports.trial import Fork, UnplayableFile, check_bounds, try_out
from bot.service.exports.verifying import DiceCheck, Fault
from bot.service.games.session import Session
from bot.service.pacing.quiet_hours import DAY
from bot.service.play.lobby import check_room
from bot.store import archives
from bot.store.archives import StoredStep
from bot.store.attachments import save_attachments
from bot.store.database import Queries, Transaction
from bot.store.log import StepRecord, record_columns
from bot.store.snapshots import Packed, pack_snapshot
from bot.store.uploads import digest_of, save_upload, with_digests
from data.parsing import check_values
from renderers.markdown import escape, plain
from renderers.pictures.uploads import clean_uploads
from rules.core.content.entries import Content
from rules.core.dice.source import commitment
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.snapshot import Snapshot
from rules.core.game.actions import Begin
from rules.core.game.content_check import check_content
from rules.core.game.options import read_options_in
from rules.core.model.attachments import Attachment
from rules.core.model.base import GM, SeatId
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.simulation.playing import seat_ids
from rules.core.state.events import Event, Told

IMPORTS_A_DAY = 10

_LONGEST_SIDE = 2048
_MENTION = re.compile(r"<@\d+>")


class AlteredFile(Refusal):
    fault: Fault


class Imported(Event, tag="service.imported"):
    fork: bool
    vacant: tuple[SeatId, ...]


@dataclass(frozen=True)
class PreparedImport:
    """A game file that has passed every check, ready to store."""

    archive: Archive
    content: Content
    snapshot: Snapshot[Any]
    begin: Begin | None
    """For a game that was exported before its set-up had finished."""
    steps: list[StoredStep]
    pictures: list[bytes]
    attachments: list[Attachment]


async def check_quota(database: Queries, user_id: int, now: float) -> None:
    if await archives.imports_since(database, user_id, now - DAY) >= IMPORTS_A_DAY:
        raise OverLimit("imported games in a day", IMPORTS_A_DAY)


def prepare(data: bytes) -> PreparedImport:
    """Checks a game file, and turns it into rows."""
    file = unpack(data)
    if not file.intact:
        raise AlteredFile(Fault("checksum"))
    content, reader = file.content(), _Reader(file)
    check_content(file.game, content)
    steps = list(reader.steps())
    snapshot, begin = reader.last_position(content), reader.begin()
    try_out(file.game, content, _set_up(file, content, snapshot, begin) if begin else snapshot, reader.pictures)
    return PreparedImport(
        file.archive, content, snapshot, begin, steps, list(reader.pictures.values()), list(reader.attachments.values())
    )


def _set_up(file: GameFile, content: Content, blank: Snapshot[Any], begin: Begin) -> Snapshot[Any]:
    try:
        return Referee.begin(file.game, content, RefereeState(seed="00"), blank.state.options, begin.entrants).snapshot
    except Exception as error:
        raise UnplayableFile("play") from error


async def install(session: Session, prepared: PreparedImport, here: Mapping[int, Person], importer: Person) -> None:
    """Makes a new game of a prepared file, with the importer as its GM. `here` is its players in this server."""
    record, archive, referee_state = session.record, prepared.archive, session.record.referee_state
    await check_room(session, importer)
    record.gms, record.deadline, record.fork = [importer], archive.deadline, archive.fork or archive.seeds is None
    record.seats = _seats(archive, here, importer)
    record.options = prepared.snapshot.state.options.model_dump(mode="json", exclude_defaults=True)
    record.content = prepared.content.digest
    referee_state.version = prepared.steps[-1].number if prepared.steps else 0
    referee_state.standing = {archive.viewer: dict(archive.standing)} if archive.viewer in record.seats else {}
    referee_state.automatic = [seat for seat, held in record.seats.items() if held.person is None]
    session.referee = referee = Referee(session.game, prepared.content, prepared.snapshot, referee_state)
    referee.note(Imported(fork=archive.seeds is None, vacant=tuple(referee_state.automatic)), by=GM)
    if archive.seeds:
        record.status = Status.ENDED
        *record.spent_seeds, (referee_state.seed, referee_state.drawn) = archive.seeds.used
    else:
        record.status = Status.LIVE
        referee.note(SeedCommitted(commitment=commitment(bytes.fromhex(referee_state.seed))))
        if prepared.begin:
            await asyncio.to_thread(referee.run, prepared.begin, by=None)
        else:
            await asyncio.to_thread(referee.edit, Fork())

    async def store(transaction: Transaction) -> None:
        await check_quota(transaction, importer.id, session.now)
        await archives.note_import(transaction, record.id, importer.id, session.now)
        await archives.restore_log(transaction, record.id, prepared.steps)
        await save_attachments(transaction, record.id, prepared.attachments)
        for picture in prepared.pictures:
            await save_upload(transaction, picture, record.guild_id, importer.id)

    session.writes.append(store)


def _seats(archive: Archive, here: Mapping[int, Person], importer: Person) -> dict[SeatId, Seat]:
    seats = {seat: Seat(person=holder and here.get(holder.user_id)) for seat, holder in archive.seats.items()}
    if archive.seeds is None and not any(held.person for held in seats.values()):
        # Automatic players alone would finish the game before anybody could join it.
        seats.get(archive.viewer, next(iter(seats.values()))).person = importer
    return seats


class _Reader:
    """Turns a file's steps into rows, checking each and leaving out whatever belonged to the place it came from."""

    def __init__(self, file: GameFile) -> None:
        self._file = file
        self._words = wording_for(file.archive.game)
        self._last: Snapshot[Any] | None = None
        self._key_frame = KeyFrame()
        self.attachments: dict[str, Attachment] = {}
        with reading("pictures"):
            decoded = {digest: b64decode(text, validate=True) for digest, text in file.archive.pictures.items()}
        cleaned = clean_uploads(decoded, _LONGEST_SIDE)
        self._digests = {digest: digest_of(data) for digest, data in cleaned.items()}
        self.pictures = {self._digests[digest]: data for digest, data in cleaned.items()}

    def steps(self) -> Iterator[StoredStep]:
        dice = DiceCheck(self._file) if self._file.archive.seeds else None
        size = 0
        for step in self._file.steps():
            if dice:
                dice.check(step)
            with reading(f"step {step.exported.number}"):
                stored = self._stored(step) if dice else self._as_history(step)
            check_stored(size := size + stored.packed.size)
            yield stored
        if dice and (faults := dice.finish().faults):
            raise AlteredFile(faults[0])

    def last_position(self, content: Content) -> Snapshot[Any]:
        """The position that the game will have. Call it after `steps`."""
        with reading("position"):
            snapshot = self._last or Snapshot(self._file.position().state)
            self._admit(snapshot)
            snapshot = Snapshot.from_json(self._file.game, self._with_own_digests(snapshot.to_json(self._file.game)))
            snapshot.attach(self.attachments)
            seats = snapshot.state.seats
            read_options_in(self._file.game, content, {}, snapshot.state.options)
            if not seats or not set(seats) <= set(
                seat_ids(self._file.game.seating_in(content, snapshot.state.options).most)
            ):
                raise ValueError("its seats are not the game's")
            if (snapshot.state.outcome is None) != (self._file.archive.seeds is None):
                raise ValueError("a finished game must come with its seed")
        return snapshot

    def begin(self) -> Begin | None:
        """The set-up to run again, if the game was exported before that had finished."""
        archive = self._file.archive
        if not archive.entrants:
            return None
        with reading("entrants"):
            state = self._file.position().state
            blank = self._file.game.state_type(
                options=state.options, seats=tuple(each.seat for each in archive.entrants)
            )
            if state != blank:
                raise ValueError("the game has already been set up")
            begin = Begin(entrants=archive.entrants).model_dump_json().encode()
            check_values(begin)
            return Begin.model_validate_json(self._with_own_digests(begin))

    def _stored(self, step: UnpackedStep) -> StoredStep:
        exported, step_record = step.exported, step.record
        step_record = step_record.model_copy(update={"told": tuple(map(self._told, step_record.told))})
        packed = Packed()
        if step.snapshot:
            self._admit(step.snapshot)
            packed = pack_snapshot(self._file.game, self._key_frame, self._last, step.snapshot, self._with_own_digests)
            self._last = step.snapshot
        is_action = step_record.action is not None
        facts = is_action, len(step_record.dice), exported.reveals, exported.void
        written = record_columns(self._with_own_digests(step_record.model_dump_json().encode()), is_action=is_action)
        return StoredStep(exported.number, exported.at, exported.seat, *facts, *written, *packed)

    def _as_history(self, step: UnpackedStep) -> StoredStep:
        """A step as a fork stores it.

        A fork can read what came before it, but cannot undo into it, and has a seed of its own.
        """
        told = tuple(told for told in step.record.told if not isinstance(told.event, SeedCommitted | SeedRevealed))
        return self._stored(UnpackedStep(step.exported, StepRecord(told=told), None))

    def _told(self, told: Told) -> Told:
        event = told.event
        if isinstance(event, RollLogged):
            # Its text is posted as it stands, so it must not be the file's own markup.
            event = RollLogged(user_id=0, text=escape(plain(_MENTION.sub("Somebody", event.text))))
        try:
            self._words.event(event)
        except Exception:
            raise ValueError(f"its {event.kind} makes no sense") from None
        return Told(event=event, audience=told.audience)

    def _admit(self, snapshot: Snapshot[Any]) -> None:
        """Checks its bounds, and keeps its attachments."""
        for state in filter(None, (snapshot.state, snapshot.before)):
            check_bounds(state, tuple(self._file.archive.seats))
        self.attachments |= {each.key: each for each in snapshot.attachments}
        check_stored(sum(len(each.packed) for each in self.attachments.values()))

    def _with_own_digests(self, text: bytes) -> bytes:
        return with_digests(text, self._own_digest)

    def _own_digest(self, digest: str) -> str:
        """The digest that a picture has once it is imported.

        A digest opens its picture on any server, so one whose picture is not in the file is made to open nothing.
        """
        return self._digests.get(digest) or digest_of(digest.encode())

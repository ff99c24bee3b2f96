"""The game file: one JSON document, compressed only if it is too large to send otherwise."""

import gzip
import hashlib
import importlib
import json
import pkgutil
import zlib
from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import Annotated, Any, Literal

from pydantic import FailFast, Field, ValidationError
from pydantic_core import PydanticSerializationError

from bot.model.game_record import Deadline
from bot.registry import TITLES, game_for
from bot.service.exports.deltas import growth, patched, unfolded
from bot.store.log import StepRecord
from bot.stored_content import open_content
from data.parsing import check_values
from data.words import worded
from renderers.markdown import clip
from rules.core.content.entries import Content
from rules.core.engine.snapshot import Snapshot, SnapshotReader
from rules.core.engine.snapshot_parts import SnapshotDocuments
from rules.core.game.definition import Game
from rules.core.model.attachments import Attachment
from rules.core.model.base import Frozen, whole
from rules.core.model.formats import Document, Format
from rules.core.model.lazy import lazy
from rules.core.model.names import MAX_NAME
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import problem_of
from rules.core.rosters.roster import Entrant
from rules.core.scenarios.progress import ScenarioUpgrader
from rules.core.scenarios.scenario import Scenario

KIND = "veilpost game"
FORMAT = Format("game file", [lambda archive: archive | {"content": {"entries": archive["content"]}}])
"""In format 1 the content was a bare list. The content, the steps and the snapshots have formats of their own."""
MAX_MEGABYTES = 8
MAX_UNPACKED_MEGABYTES = 20
MAX_STEPS = 20_000

MEGABYTE = 2**20
_MAX_SNAPSHOT_MEGABYTES = 400
"""Of all the snapshots together, which a few small differences could otherwise multiply without end."""
_MAX_STORED_MEGABYTES = 60
_MAX_VALUES = 2_500_000
"""A real file has one to every ten bytes."""
_GZIP = b"\x1f\x8b"
_QUOTED = 120

Hex = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]
SeatName = Annotated[str, Field(pattern=r"^\w{1,8}$")]


class NotAGameFile(Refusal):
    pass


class DamagedFile(Refusal):
    where: str
    problem: str


class SeatHolder(Frozen):
    user_id: int = Field(gt=0, lt=2**63)
    name: str = Field(max_length=MAX_NAME)


class ExportedStep(Frozen):
    """A step as a game file holds it."""

    number: Count
    at: float = Field(ge=0, lt=2**33)
    seat: SeatName | None = None
    void: bool = False
    reveals: bool = False
    record: Document
    change: Any = None
    """How its snapshot differs from the last one. None if it changed nothing."""


class Seeds(Frozen):
    """A finished game's seeds, each with the number of draws made by the time that it was revealed."""

    used: tuple[tuple[Hex, Count], ...] = Field(min_length=1)


class Archive(Frozen):
    """A game file's document. A finished game has `seeds` and every snapshot; an unfinished one, only a `position`."""

    kind: Literal["veilpost game"]
    format: int
    game: str
    fork: bool = False
    viewer: SeatName
    seats: dict[SeatName, SeatHolder | None]
    deadline: Deadline | None = None
    standing: dict[str, str] = Field(default_factory=dict, max_length=1000)
    """The viewer's own standing orders."""
    seeds: Seeds | None = None
    position: Document | None = None
    entrants: tuple[Entrant, ...] = Field(default=(), max_length=16)
    """Only if set-up had not finished. The fork begins it again."""
    steps: Annotated[tuple[ExportedStep, ...], FailFast()]
    content: Document
    pictures: dict[Hex, str] = Field(default_factory=dict, max_length=1000)
    """In Base64, by digest."""
    attachments: tuple[str, ...] = Field(default=(), max_length=1000)
    """The scenarios that its snapshots refer to, each as the text that its key is made from."""


@dataclass(frozen=True)
class UnpackedStep:
    """A step of a game file, with its record and snapshot read and validated."""

    exported: ExportedStep
    record: StepRecord
    snapshot: Snapshot[Any] | None


@dataclass(frozen=True)
class GameFile:
    """A game file that has been unpacked. Each part is validated as it is read."""

    archive: Archive
    intact: bool
    """Its checksum holds. That shows it to be undamaged, not honest: anybody can make a checksum."""

    @property
    def game(self) -> Game[Any]:
        return game_for(self.archive.game)

    def content(self) -> Content:
        with reading("content"):
            return open_content(self.archive.game, _part(self.archive.content))

    def position(self) -> Snapshot[Any]:
        with reading("position"):
            snapshot = Snapshot.from_json(self.game, _part(self.archive.position))
            snapshot.attach(self._attachments)
            return snapshot

    @lazy
    def _attachments(self) -> dict[str, Attachment]:
        with reading("attachments"):
            documents = [text.encode() for text in self.archive.attachments]
            for document in documents:
                check_values(document)
                Scenario.model_validate_json(document)
            return {each.key: each for each in map(Attachment.of, documents)}

    def steps(self) -> Iterator[UnpackedStep]:
        game, document, size, previous = self.game, None, 0, -1
        upgrader, documents, reader = ScenarioUpgrader(), SnapshotDocuments(), SnapshotReader(game)
        _know_every_tag()
        self._estimate_snapshots()
        for exported in self.archive.steps:
            with reading(f"step {exported.number}"):
                if exported.number <= previous:
                    raise ValueError("it is out of order")
                previous, snapshot = exported.number, None
                if exported.change is not None:
                    document = patched(document, exported.change)
                    parts = documents.parts(unfolded(document, upgrader))
                    text = b",".join(parts.values())
                    _check_snapshots(size := size + len(text))
                    check_values(text)
                    snapshot = reader.read(parts)
                    snapshot.attach(ChainMap(self._attachments, upgrader.attachments))
                check_values(text := _compact(exported.record))
                record = StepRecord.read(text)
            yield UnpackedStep(exported, record, snapshot)

    def check_limits(self) -> None:
        """Refuses a file past any limit that reading its parts would enforce, without reading them."""
        for part in (
            self.archive.content,
            self.archive.position,
            *(exported.record for exported in self.archive.steps),
        ):
            _part(part)
        self._estimate_snapshots()

    def _estimate_snapshots(self) -> None:
        """Refuses a file whose snapshots are plainly past their limit, which reading them would be slow to find."""
        document, size, total, upgrader = None, 0, 0, ScenarioUpgrader()
        for exported in (exported for exported in self.archive.steps if exported.change is not None):
            with reading(f"step {exported.number}"):
                document, size = patched(document, exported.change), size + growth(document, exported.change)
                total += size - upgrader.saving(document)
            _check_snapshots(total)


def pack(archive: Archive) -> tuple[bytes, str]:
    """The file's bytes and its suffix. A file that could not be read back is refused."""
    _check_steps(len(archive.steps))
    body = _compact(parse(archive.model_dump_json(exclude_defaults=True).encode()))
    data = body.removesuffix(b"}") + b',"checksum":"%s"}' % hashlib.sha256(body).hexdigest().encode()
    _check_unpacked(data)
    GameFile(archive, intact=True).check_limits()
    if len(data) <= MAX_MEGABYTES * MEGABYTE:
        return data, ".json"
    packed = gzip.compress(data, mtime=0)
    check_size(len(packed))
    return packed, ".json.gz"


def unpack(data: bytes) -> GameFile:
    """Opens an untrusted game file."""
    gzipped = data.startswith(_GZIP)
    if gzipped:
        check_size(len(data))
        with reading("its compression"), gzip.GzipFile(fileobj=BytesIO(data)) as stream:
            data = stream.read(MAX_UNPACKED_MEGABYTES * MEGABYTE + 1)
    _check_unpacked(data)
    if KIND.encode() not in data.replace(b"\0", b""):
        raise NotAGameFile
    with reading("its text"):
        document = parse(data)
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise NotAGameFile
    with reading(""):
        _check_steps(len(document.get("steps", ())))
        claimed = document.pop("checksum", None)
        archive = Archive.model_validate(FORMAT.upgraded(document))
        if archive.game not in TITLES:
            raise ValueError(f"{archive.game} is not a game that I play")
        if (archive.seeds is None) == (archive.position is None):
            raise ValueError("it is neither finished nor unfinished")
        return GameFile(archive, intact=claimed == checksum(document))


def checksum(document: Document) -> str:
    return hashlib.sha256(_compact(document)).hexdigest()


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * MEGABYTE:
        raise OverLimit("MB in a game file", MAX_MEGABYTES)


def stored_limit() -> int:
    """The most bytes that an imported game's snapshots may take in the database."""
    return _MAX_STORED_MEGABYTES * MEGABYTE


def check_stored(size: int) -> None:
    """Refuses a game whose snapshots would take more than their limit in the database."""
    if size > stored_limit():
        raise OverLimit("MB of stored positions in a game", _MAX_STORED_MEGABYTES)


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Turns any fault in a part of the file into a refusal that names the part."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        place = ", ".join(filter(None, [where, ".".join(map(str, fault["loc"]))]))
        raise DamagedFile(clip(place, _QUOTED), clip(worded(problem_of(fault)), _QUOTED)) from None
    except json.JSONDecodeError as error:
        raise DamagedFile(f"line {error.lineno}, column {error.colno}", "it is cut short or is not JSON") from None
    except KeyError as error:
        raise DamagedFile(where, clip(f"{error} is missing", _QUOTED)) from None
    except AttributeError:  # An older format is converted before it is validated.
        raise DamagedFile(where, "a value is of the wrong kind") from None
    except RecursionError:
        raise DamagedFile(where, "it is nested too deeply") from None
    except (ValueError, TypeError, OverflowError, OSError, EOFError, zlib.error, PydanticSerializationError) as error:
        raise DamagedFile(where, clip(str(error), _QUOTED)) from None


def _check_steps(count: int) -> None:
    if count > MAX_STEPS:
        raise OverLimit("steps in a game file", MAX_STEPS)


def _check_snapshots(size: int) -> None:
    if size > _MAX_SNAPSHOT_MEGABYTES * MEGABYTE:
        raise OverLimit("MB of positions in a game file", _MAX_SNAPSHOT_MEGABYTES)


def _check_unpacked(data: bytes) -> None:
    if len(data) > MAX_UNPACKED_MEGABYTES * MEGABYTE:
        raise OverLimit("MB in a game file, once unpacked", MAX_UNPACKED_MEGABYTES)
    check_values(data, _MAX_VALUES)


def _part(document: object) -> bytes:
    """A part of the file as JSON. Its limit is lower than the whole's, since validation lists every fault."""
    data = json.dumps(document).encode()
    check_values(data)
    return data


def parse(data: bytes) -> Any:  # noqa: ANN401
    """Reads JSON so that its checksum survives an editor, which may write 2.0 as 2 or change the encoding."""
    return json.loads(data, parse_float=lambda text: whole(float(text)))


def _compact(document: Document) -> bytes:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode()


@cache
def _know_every_tag() -> None:
    """Imports every event's class, so that it can be read. The command line loads no cogs to do that."""
    for package in ("rules.core", "bot.service"):
        for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
            importlib.import_module(module.name)

"""Snapshots as the log stores them: now and then a whole one, the key frame, and between those only what changed."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json

from bot.model.game_record import KeyFrame
from rules.core.engine.snapshot import Snapshot, current_format
from rules.core.engine.snapshot_parts import SnapshotDocuments, as_lines, from_lines
from rules.core.game.definition import Game
from rules.core.state.parts import Parts, with_change

MOST_CHANGES = 23
"""After a key frame, which bounds the rows that a load reads."""
_QUICK_COMPRESSION = 3

ROWS_OF_SNAPSHOT = """steps.game_id = {game} AND (snapshot IS NOT NULL OR change IS NOT NULL) AND number BETWEEN (
    SELECT number FROM steps WHERE game_id = {game} AND number <= {step} AND snapshot IS NOT NULL
    ORDER BY number DESC LIMIT 1
) AND {step}"""
"""The condition for the steps that `unpacked` needs to give a game's snapshot after a step."""


class Packed(NamedTuple):
    """A step's columns `snapshot` and `change`. A step that changed nothing has neither."""

    snapshot: bytes | None = None
    change: bytes | None = None

    @property
    def size(self) -> int:
        return len(self.snapshot or self.change or b"")


def pack_snapshot(
    game: Game[Any],
    last: KeyFrame,
    old: Snapshot[Any] | None,
    new: Snapshot[Any],
    rewrite: Callable[[bytes], bytes] = bytes,
) -> Packed:
    """The columns for the snapshot that follows `old`. It brings `last` up to date."""
    return pack_parts(last, current_format(game), lambda whole: new.to_parts(game, None if whole else old), rewrite)


def pack_parts(
    last: KeyFrame, in_format: int, parts: Callable[[bool], Parts], rewrite: Callable[[bytes], bytes] = bytes
) -> Packed:
    """As `pack_snapshot`, from a function that gives either all of a snapshot's parts or only its change."""
    # An upgrader needs the whole of a snapshot in one format.
    whole = last.format != in_format or last.changes >= MOST_CHANGES
    data = zlib.compress(rewrite(as_lines(parts(whole))), _QUICK_COMPRESSION)
    last.format, last.changes = in_format, 0 if whole else last.changes + 1
    return Packed(snapshot=data) if whole else Packed(change=data)


def unpacked(rows: Iterable[Packed], parts: Parts | None = None) -> Parts:
    """The snapshot after these steps. They begin with a key frame, or else follow from `parts`."""
    changes: list[bytes] = []
    for snapshot, change in rows:
        if snapshot is not None:
            parts, changes = _key_frame(zlib.decompress(snapshot)), []
        elif change is not None:
            changes.append(zlib.decompress(change))
    return with_change(parts or {}, from_lines(changes))


def searchable_text(rows: Sequence[Packed]) -> bytes:
    """The snapshot after these steps, as text that holds each of its JSON values."""
    alone = rows[0].snapshot if len(rows) == 1 else None
    return zlib.decompress(alone) if alone else b"\n".join(unpacked(rows).values())


def _key_frame(text: bytes) -> Parts:
    """A key frame's parts. Release 0.1.0 stored each snapshot as one JSON document."""
    return SnapshotDocuments().parts(from_json(text)) if text.startswith(b"{") else from_lines([text])

"""Large documents that a game needs and never changes. Each is stored once, and every snapshot holds only its key."""

import hashlib
import zlib

from pydantic import Field, PrivateAttr

from rules.core.model.base import Frozen


class Attachment(Frozen):
    key: str = Field(pattern=r"^[0-9a-f]{32}$")
    _packed: bytes = PrivateAttr(default=b"")
    """Private, so that it is neither written to a snapshot nor taken from one."""

    @classmethod
    def of(cls, document: bytes) -> "Attachment":
        return cls.stored(hashlib.sha256(document).hexdigest()[:32], zlib.compress(document, 1))

    @classmethod
    def stored(cls, key: str, packed: bytes) -> "Attachment":
        attachment = cls(key=key)
        attachment._packed = packed
        return attachment

    @property
    def packed(self) -> bytes:
        """The document, compressed. It is empty in a snapshot that has just been read, until `Snapshot.attach`."""
        return self._packed

    @property
    def document(self) -> bytes:
        return zlib.decompress(self.packed)

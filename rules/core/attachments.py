"""Large documents that a game needs and never changes. Each is stored once, and every snapshot holds only its key."""

import hashlib
import zlib

from pydantic import Field

from rules.core.model import Frozen


class Attachment(Frozen):
    key: str = Field(pattern=r"^[0-9a-f]{32}$")
    packed: bytes = Field(default=b"", exclude=True, repr=False)
    """The document, compressed. It is empty in a snapshot that has just been read, until `Match.attach`."""

    @classmethod
    def of(cls, document: bytes) -> "Attachment":
        return cls(key=hashlib.sha256(document).hexdigest()[:32], packed=zlib.compress(document, 1))

    @property
    def document(self) -> bytes:
        return zlib.decompress(self.packed)

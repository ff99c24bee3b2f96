"""The numbered formats of stored documents, and the chain of upgraders that each document goes through as it opens."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from pydantic import BaseModel

from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import Text

M = TypeVar("M", bound=BaseModel)

Document: TypeAlias = dict[str, Any]
Upgrader: TypeAlias = Callable[[Document], Document]
"""Returns a document in the next format, and leaves the one that it was given as it is."""


class NewerFormat(Refusal):
    what: Text
    found: int
    known: int


@dataclass(frozen=True)
class Format:
    """One kind of stored document. `upgraders[0]` takes it from format 1 to 2; to change the format, append one."""

    what: Text
    upgraders: Sequence[Upgrader] = ()

    @property
    def current(self) -> int:
        return len(self.upgraders) + 1

    def upgraded(self, document: Document) -> Document:
        """The document in the current format.

        A `format` that is not a positive number is left for validation to refuse.
        """
        found = document.get("format", 1)
        if type(found) is not int or found < 1:
            return document
        if found > self.current:
            raise NewerFormat(self.what, found, self.current)
        for upgrade in self.upgraders[found - 1 :]:
            document = upgrade(document)
        return document | {"format": self.current}

    def read(self, model: type[M], text: str | bytes) -> M:
        """Read a stored document as a model, upgrading it if need be.

        Every writer puts `format` first, so a current document is known at a glance and parsed only once.
        """
        opening = f'{{"format":{self.current},'
        if not (text.startswith(opening) if isinstance(text, str) else text.startswith(opening.encode())):
            document = json.loads(text)
            text = json.dumps(self.upgraded(document) if isinstance(document, dict) else document)
        return model.model_validate_json(text)

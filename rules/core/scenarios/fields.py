"""The types of a scenario's fields, and saying which of them a fault lies in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, TypeAlias

from pydantic import Field, StringConstraints

from rules.core.edits.notices import MAX_NARRATION
from rules.core.edits.pieces import MAX_AT_ONCE
from rules.core.model.base import Syntax
from rules.core.model.names import MAX_NAME
from rules.core.model.refusals import Reason, Refusal
from rules.core.scenarios.notices import BadScenario

Name: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
Words: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]
Story: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NARRATION)]
Player: TypeAlias = Annotated[int, Field(ge=1, le=8)]
Count: TypeAlias = Annotated[int, Field(ge=1, le=MAX_AT_ONCE)]


@contextmanager
def blaming(field: Syntax) -> Iterator[None]:
    """Says which part of the scenario a refusal is about."""
    try:
        yield
    except BadScenario:
        raise
    except Refusal as refusal:
        raise BadScenario(field, Reason.of(refusal)) from refusal

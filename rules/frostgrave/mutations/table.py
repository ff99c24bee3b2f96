"""The d1000 table of mutations."""

from collections.abc import Container
from typing import Any

from rules.core.content.entries import Entry
from rules.core.context.context import Context
from rules.core.state.events import Event
from rules.frostgrave.figures import MUTATION

_D10 = 10


class MutationRolled(Event, tag="frostgrave.mutation_rolled"):
    startling = True

    digits: tuple[int, ...]
    number: int
    name: str
    text: str


def roll_mutation(context: Context[Any], taken_ids: Container[str] = ()) -> Entry:
    """Roll a mutation on three d10 read as digits, 000 being 1000. One that is already taken is rolled again."""
    while True:
        digits = tuple(face % _D10 for face in context.roll_many(MUTATION, 3, _D10))
        number = int("".join(map(str, digits))) or _D10**3
        entry = context.content.rolled(MUTATION, number)
        if entry.id not in taken_ids:
            context.emit(MutationRolled(digits=digits, number=number, name=entry.name, text=entry.text))
            return entry

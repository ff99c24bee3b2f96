"""The d1000 table of mutations."""

from collections.abc import Callable, Container
from typing import Any

from rules.core.content.clauses import Permit
from rules.core.content.entries import Entry
from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.effects.moments import Moment
from rules.core.state.effect import Effect
from rules.core.state.events import Event
from rules.core.state.pieces import Piece
from rules.frostgrave.figures import MUTATION
from rules.frostgrave.home.household import Household
from rules.frostgrave.rosters.warband import Member

_D10 = 10
_UNSUITED = "forbids mutate"
_MOST_REROLLS = 50
"""For mutations that do not suit, since a pack could have none that does."""


class MutationRolled(Event, tag="frostgrave.mutation_rolled"):
    startling = True

    digits: tuple[int, ...]
    number: int
    name: str
    text: str


def suits(view: World[Any], piece: Piece, entry: Entry) -> bool:
    """A figure cannot gain a mutation by a roll if, as the figure is now, that would forbid it `mutate`."""
    held, moment = view.hold(Effect(definition=entry.id), piece), Moment(piece=piece)
    bars = [clause for clause in entry.clauses.get(_UNSUITED, ()) if isinstance(clause, Permit)]
    return not any(view.holds(clause.when, held, moment) for clause in bars)


def suits_member(home: Household, member: Member, entry: Entry) -> bool:
    return _UNSUITED not in entry.clauses or suits(home.world, home.piece(member), entry)


def roll_mutation(context: Context[Any], taken_ids: Container[str], suited: Callable[[Entry], bool]) -> Entry:
    """Roll a mutation on three d10 read as digits, 000 being 1000. One that is taken or unsuited is rolled again."""
    rolls = 0
    while True:
        rolls += 1
        digits = tuple(face % _D10 for face in context.roll_many(MUTATION, 3, _D10))
        number = int("".join(map(str, digits))) or _D10**3
        entry = context.content.rolled(MUTATION, number)
        if entry.id not in taken_ids and (rolls > _MOST_REROLLS or suited(entry)):
            context.emit(MutationRolled(digits=digits, number=number, name=entry.name, text=entry.text))
            return entry

"""Captain Ohtani's eleven traits, and the end of the run that comes with losing a vital one."""

from collections.abc import Mapping
from typing import NoReturn

from rules.core.model.base import Number
from rules.core.state.game_state import Outcome
from rules.core.state.pieces import Piece
from rules.ghost_star.events import MindChanged, Shift, TraitEmptied
from rules.ghost_star.profiles import Trait, TraitCard
from rules.ghost_star.state import CAPTAIN, Run, Station

VICTORY = "gatekeeper"
DEAD_ENDED = "dead-ended"
ROUND_LIMIT = "round-limit"


class RunEnded(Exception):
    """Unwinds the rule that was running, since nothing happens after the end."""


def captain(world: Station) -> Piece:
    return world.piece(CAPTAIN)


def trait_card(world: Station, trait: Trait) -> TraitCard:
    return world.content.profile(trait, TraitCard)


def points(world: Station, trait: Trait) -> int:
    return captain(world).counters.get(trait, 0)


def cap(world: Station, trait: Trait) -> int:
    return int(world.stat(captain(world), trait))


def drain(world: Station) -> int:
    """The Memory that entering the next room will cost."""
    if world.state.unseen:
        return 0
    return sum(trait_card(world, trait).drain for trait in Trait if not points(world, trait))


def shift(context: Run, changes: Mapping[Trait, int]) -> tuple[Shift, ...]:
    """Move traits within their bounds. Report the result, then call `check_empty_traits`."""
    shifts = []
    for trait, amount in changes.items():
        before = points(context, trait)
        # A GM may have set a trait above its cap, and a gain must not pull it down.
        now = max(0, min(before + amount, max(before, cap(context, trait))))
        captain(context).counters[trait] = now
        shifts.append(Shift(trait=trait, amount=now - before, now=now))
    return tuple(shifts)


def spend(context: Run, cost: Mapping[Trait, int]) -> tuple[Shift, ...]:
    return shift(context, {trait: -amount for trait, amount in cost.items()})


def change(context: Run, changes: Mapping[Trait, int], cause: str, source: str = "") -> None:
    shifts = shift(context, changes)
    context.emit(MindChanged(cause=cause, source=source, shifts=shifts))
    check_empty_traits(context, shifts)


def check_empty_traits(context: Run, shifts: tuple[Shift, ...] = ()) -> None:
    """End the run if a vital trait is gone. Otherwise say which traits have just run out."""
    for trait in Trait:
        if trait_card(context, trait).vital and not points(context, trait):
            end_run(context, trait.value)
    for each in shifts:
        if each.amount and not each.now:
            context.emit(TraitEmptied(trait=each.trait))


def outcome(world: Station, ending: str) -> Outcome:
    return Outcome(ending=ending, winners=world.state.seats if ending == VICTORY else ())


def end_run(context: Run, ending: str) -> NoReturn:
    context.state.option = None
    context.finish(outcome(context, ending))
    raise RunEnded


def add_captain(context: Run) -> Piece:
    """Add the captain's piece, with an empty mind. Her stats are the traits' caps."""
    caps: dict[str, Number] = {trait.value: trait_card(context, trait).cap for trait in Trait}
    caps[Trait.MEMORY] = context.state.options.memory_cap or caps[Trait.MEMORY]
    seat = context.state.seats[0]
    return context.add(
        Piece(
            id=CAPTAIN, kind=CAPTAIN, name=context.content.word("ghost-star.captain"), owner=seat, side=seat, stats=caps
        )
    )

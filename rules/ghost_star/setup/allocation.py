"""Rolling the starting points and sharing them out. Memory holds whatever the other traits do not."""

from itertools import cycle, islice

from rules.core.model.tally import Tally
from rules.ghost_star.battle.decks import has_pack_cards
from rules.ghost_star.battle.mind import add_captain, cap, points, trait_card
from rules.ghost_star.events import PointsRolled
from rules.ghost_star.profiles import Difficulty, Trait
from rules.ghost_star.refusals import BadAllocation
from rules.ghost_star.state import Run, Station

SMALL_TRAITS = tuple(trait for trait in Trait if trait is not Trait.MEMORY)


def allocate(context: Run) -> None:
    difficulty = context.content[context.state.options.difficulty]
    allowance = context.content.profile(difficulty.id, Difficulty).points
    total = Tally(base=context.roll("starting-points")).plus(difficulty.name, allowance)
    context.emit(PointsRolled(difficulty=difficulty.name, points=total, pack_cards=has_pack_cards(context)))
    piece = add_captain(context)
    piece.counters = _preset(context, int(total.total))


def check_allocation(world: Station, trait: Trait, value: int) -> None:
    memory = points(world, Trait.MEMORY) + points(world, trait) - value
    if not 1 <= memory <= cap(world, Trait.MEMORY):
        raise BadAllocation(memory, cap(world, Trait.MEMORY))


def _preset(world: Station, total: int) -> dict[str, int]:
    """The suggested spread. If Memory cannot hold the rest, or gets none, the other traits even it out in turn."""
    mind = {trait: trait_card(world, trait).preset for trait in SMALL_TRAITS}
    most = cap(world, Trait.MEMORY)
    for trait in islice(cycle(SMALL_TRAITS), total * len(SMALL_TRAITS)):
        rest = total - sum(mind.values())
        if 1 <= rest <= most:
            break
        mind[trait] = max(1, min(mind[trait] + (1 if rest > most else -1), cap(world, trait)))
    memory = min(most, total - sum(mind.values()))
    return {Trait.MEMORY.value: memory} | {trait.value: value for trait, value in mind.items()}

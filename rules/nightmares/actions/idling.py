"""Activations in which a player has nothing to decide, and which therefore end by themselves."""

from contextlib import suppress

from rules.core.context.cached_world import remembered_for_each_piece
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, open_offer
from rules.core.offers.listing import completions
from rules.core.offers.offer import DONE
from rules.core.state.pieces import Piece
from rules.nightmares.actions.catalogue import VERBS
from rules.nightmares.actions.fighting import Hit
from rules.nightmares.actions.moving import Move, Stand
from rules.nightmares.actions.using import Use
from rules.nightmares.battle.action_dice import FREE, dice_left, holds, lose_dice
from rules.nightmares.battle.fear import FEARS, TAKEN
from rules.nightmares.battle.turn import begin_acting, due, finish_acting
from rules.nightmares.events import NothingToDo
from rules.nightmares.figures import adjacent_foes, stand_up
from rules.nightmares.profiles import Item
from rules.nightmares.state import ACTING, PRONE, IncidentState, Play, View

_CHOICES = sorted(
    (verb for verb in VERBS if verb.needs_actor and verb.verb not in (DONE, Stand.verb)),
    key=lambda verb: (verb is not Move, verb is not Hit),
)
"""The likeliest to be open come first."""


@remembered_for_each_piece
def is_idle(world: View, hunter: Piece) -> bool:
    """Whether the Hunter can do nothing, or nothing but stand up."""
    dice = len(dice_left(hunter))
    if PRONE in hunter.statuses and (dice > 1 or (dice and holds(hunter, FREE) and not adjacent_foes(world, hunter))):
        return False
    for verb in _CHOICES:
        with suppress(Refusal):
            offer = open_offer(verb, world, hunter.controller or "", hunter)
            # A Move always has somewhere to go, and in melee there are always bare hands.
            certain = verb is Move or (verb is Hit and adjacent_foes(world, hunter))
            if certain or not all(map(_can_wait, completions(offer))):
                return False
    return True


def _can_wait(action: Bound[IncidentState]) -> bool:
    """Whether the action is no reason to keep an idle activation open.

    A token that costs no action and only readies an attack is as good in an activation that has one.
    """
    if not isinstance(action.offer, Use):
        return False
    item = action.offer.world.content.profile(action.arguments.word("item"), Item)
    return item.instant and not item.escapes


def next_idler(world: View) -> Piece | None:
    """The next Hunter whose activation ends by itself.

    One who has begun ends at once. The others wait for the rest of the crew, who may yet free, heal or calm them.
    """
    hunters = due(world)
    begun = next((each for each in hunters if ACTING in each.statuses and is_idle(world, each)), None)
    return begun or (hunters[0] if hunters and all(is_idle(world, each) for each in hunters) else None)


def pass_idly(context: Play, hunter: Piece) -> None:
    begin_acting(context, hunter)
    stands = PRONE in hunter.statuses and (holds(hunter, FREE) or bool(dice_left(hunter)))
    locked = holds(hunter, FREE) and not dice_left(hunter) and bool(adjacent_foes(context, hunter))
    fears = [held for held in context.effects_on(hunter) if held.entry.id in FEARS and held.effect.memory.get(TAKEN)]
    why = "prone" if stands else "engaged" if locked else "spent"
    context.emit(NothingToDo(piece=hunter.ref, why=why, fear=fears[0].entry.name if fears else ""))
    if stands:
        lose_dice(hunter, dice_left(hunter))
        stand_up(context, hunter)
    finish_acting(context, hunter)

"""Action Dice and the Free Move. They are counters on the figure, where a GM can change them."""

from collections.abc import Iterable, Sequence

from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import Piece
from rules.nightmares.battle.effect_memory import recalled_dice
from rules.nightmares.events import StanceChanged
from rules.nightmares.figures import afflict, wounds
from rules.nightmares.moments import DealDice, SpawningOver
from rules.nightmares.state import ACTED, ACTING, HUNTER, Phase, Play, View

ACTION_DICE = (10, 8, 6)
"""In the order that Wounds take them."""
_COUNTERS = tuple((f"d{sides}", sides) for sides in ACTION_DICE)
FREE = "free"
BONUS = "bonus"
"""A D6 that a critical has earned, good only for an Interact."""
SIDES = {"d10": 10, "d8": 8, "d6": 6, BONUS: 6}
WATCHING, WATCH_DICE = "watching", 2
_SET_ASIDE = "dice"


def sides_of(key: str) -> list[int]:
    """The dice that a payment rolls: one, or Overwatch's two, as in `d10/d8`."""
    return [SIDES[each] for each in key.split("/")]


def dice_left(piece: Piece) -> list[int]:
    """The Action Dice in hand, largest first."""
    held = piece.counters
    return [sides for key, sides in _COUNTERS if key in held for _ in range(held[key])]


def holds(piece: Piece, key: str) -> bool:
    return piece.counters.get(key, 0) > 0


def gain(piece: Piece, key: str, count: int = 1) -> None:
    if (total := piece.counters.get(key, 0) + count) > 0:
        piece.counters[key] = total
    else:
        piece.counters.pop(key, None)


def spend(piece: Piece, key: str) -> None:
    gain(piece, key, -1)


def gain_dice(piece: Piece, dice: Iterable[int]) -> None:
    for sides in dice:
        gain(piece, f"d{sides}")


def lose_dice(piece: Piece, dice: Iterable[int]) -> None:
    for sides in dice:
        spend(piece, f"d{sides}")


def keep_watch(context: Play, piece: Piece, dice: Sequence[int], plan: str = "") -> Effect:
    """Set dice aside for Overwatch, until the figure's own side next acts."""
    lose_dice(piece, dice)
    effect = afflict(context, piece, WATCHING, this_turn=True)
    if piece.kind != HUNTER:
        effect.until = Until(moment=SpawningOver.name)
    set_aside(piece, dice)
    context.emit(StanceChanged(piece=piece.ref, stance="overwatch", plan=plan))
    return effect


def watch_dice(piece: Piece) -> list[int]:
    effect = piece.effect(WATCHING)
    return recalled_dice(effect, _SET_ASIDE) if effect else []


def set_aside(piece: Piece, dice: Iterable[int]) -> None:
    if effect := piece.effect(WATCHING):
        effect.memory[_SET_ASIDE] = [*dice]


def strip_die(piece: Piece, sides: int) -> None:
    """Take a die for a Wound, from the hand or else from those set aside."""
    if holds(piece, f"d{sides}"):
        lose_dice(piece, [sides])
    elif sides in (kept := watch_dice(piece)):
        kept.remove(sides)
        set_aside(piece, kept)


def forfeit(piece: Piece) -> None:
    for key in (*SIDES, FREE):
        piece.counters.pop(key, None)


def full_pool(world: View, piece: Piece) -> list[int]:
    """The dice that a figure's caste and Wounds allow."""
    if actions := int(piece.stats.get("actions", 0)):
        return [int(piece.stats.get("die", min(ACTION_DICE)))] * actions
    return list(ACTION_DICE[wounds(world, piece) :])


def deal(context: Play, piece: Piece) -> None:
    forfeit(piece)
    gain_dice(piece, context.announce(DealDice(piece=piece, dice=full_pool(context, piece))).dice)
    gain(piece, FREE)


def yet_to_act(world: View, piece: Piece) -> bool:
    """Whether the figure's next activation is in this turn, with dice that are already dealt."""
    return world.state.phase == Phase.HUNTERS and ACTED not in piece.statuses and ACTING not in piece.statuses

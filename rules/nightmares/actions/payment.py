"""Choosing what pays for an action, and how that is written: `spending D8`, or `for free`."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.model.text_keys import Text, text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, Parameter, Suggestion
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import BONUS, FREE, holds, watch_dice
from rules.nightmares.state import Phase, View

DIE = "die"
_SPENDING, _FOR = "spending", "for"
_NAMES: dict[str, Text] = {FREE: FREE, BONUS: text_key("nightmares.bonus-die")}


@dataclass
class _LonePayment(ChoiceParameter):
    """The payment of a verb with no other parameter.

    A first parameter is written without its keyword, so this one carries its own.
    """

    def read(self, text: str, arguments: Arguments) -> str:
        return super().read(text.removeprefix(f"{self.keywords[0]} "), arguments)

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        return Suggestion(*(f"{self.keywords[0]} {part}" for part in super().describe(text, value, arguments)))


def reaction_dice(world: View, actor: Piece) -> list[int]:
    """The Overwatch dice, which are all that a Hunter can act with in the Dark Spawn phase. In other phases, none."""
    return watch_dice(actor) if world.state.phase == Phase.SPAWN else []


def can_pay(world: View, actor: Piece, keys: Sequence[str]) -> bool:
    return any(holds(actor, key) for key in keys) or bool(reaction_dice(world, actor))


def payable(world: View, actor: Piece, keys: Sequence[str]) -> dict[str, str]:
    """The names of the payments among `keys` that the actor holds."""
    if dice := reaction_dice(world, actor):
        both = "/".join(f"d{sides}" for sides in dice)
        return {both: both.upper()}
    return {key: world.content.worded(_NAMES.get(key, key.upper())) for key in keys if holds(actor, key)}


def keywords(*, free: bool) -> tuple[str, ...]:
    return (_FOR, DIE, _SPENDING) if free else (_SPENDING, DIE, _FOR)


def payment(world: View, actor: Piece, keys: Sequence[str], *, alone: bool = False) -> Parameter:
    """The parameter that says what pays for an action.

    Left out, it is the first of `keys` that the actor holds. `alone` is for a verb with no other parameter.
    """
    choices, kind = payable(world, actor, keys), _LonePayment if alone else ChoiceParameter
    return kind(DIE, choices, keywords=keywords(free=FREE in choices), automatic=True)

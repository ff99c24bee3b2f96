"""The spells that are in play."""

from rules.core.effects.held_effect import HeldEffect
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.state import Play, View


def live_effects(view: View) -> list[HeldEffect]:
    """The effects in play, without those on figures that have gone."""
    return [held for held in view.effects() if not (held.bearer and held.bearer.out)]


def castings(view: View, spell: str, caster: Piece | None = None) -> list[HeldEffect]:
    """Each casting of a spell that is in play, or only one caster's."""
    bearers: list[tuple[list[Effect], Piece | None]] = [(view.state.effects, None)]
    bearers += [(piece.effects, piece) for piece in view.in_play()]
    return [
        view.hold(effect, bearer)
        for effects, bearer in bearers
        for effect in effects
        if effect.definition == spell and (not caster or effect.source == caster.id)
    ]


def can_be_cancelled(held: HeldEffect) -> bool:
    """Whether an effect is a spell that Dispel can find. One that made its bearer is not."""
    return "key" in held.effect.memory and not held.effect.memory.get("made")


def cancel(play: Play, key: str | None) -> None:
    for held in list(play.effects()):
        if held.effect.memory.get("key") == key:
            play.end_effect(held)

"""Torches and Flares. Each charge is one effect on the captain, so what they grant is ordinary content."""

import math

from rules.core.effects.held_effect import HeldEffect
from rules.core.state.effect import Effect
from rules.ghost_star.battle.mind import captain
from rules.ghost_star.events import LightFound, TorchDimmed, TorchSaved
from rules.ghost_star.state import Run, Station

TORCH = "torch"
FLARE = "flare"
_MOST_CHARGES = {TORCH: 2, FLARE: 1}


def row_of(world: Station, kind: str) -> list[str]:
    """Every Torch or every Flare, from left to right."""
    # Read singly, since the rest of a card that is only for reference is never checked.
    numbers = {entry.id: entry.profile.get("number") for entry in world.content.of_kind(kind)}
    return sorted(numbers, key=lambda light: number if isinstance(number := numbers[light], int) else math.inf)


def carried(world: Station, kind: str) -> list[HeldEffect]:
    """Every charge of one kind, lowest number first."""
    charges = [held for held in world.effects_on(captain(world)) if held.entry.kind == kind]
    places = {light: place for place, light in enumerate(row_of(world, kind))}
    return sorted(charges, key=lambda held: places.get(held.entry.id, math.inf))


def charges(world: Station, light: str) -> int:
    return sum(effect.definition == light for effect in captain(world).effects)


def pick_up(context: Run, light: str) -> bool:
    """Pick up a Torch or a Flare. Returns whether there was room for it."""
    entry = context.content[light]
    kept = charges(context, light) < _MOST_CHARGES[entry.kind]
    if kept:
        context.add_effect(Effect(definition=light), captain(context), quiet=True)
    context.emit(LightFound(name=entry.name, text=entry.text, held=charges(context, light) if kept else 0))
    return kept


def extinguish(context: Run, count: int, source: str) -> None:
    for _ in range(count):
        torch = next(iter(carried(context, TORCH)), None)
        if torch is None:
            return
        if flare := context.granter("eternal-flame", captain(context)):
            context.end_effect(flare, quiet=True)
            context.emit(TorchSaved(name=torch.entry.name, flare=flare.entry.name))
        else:
            burn(context, torch, source)


def burn(context: Run, torch: HeldEffect, source: str = "") -> None:
    context.end_effect(torch, quiet=True)
    context.emit(TorchDimmed(name=torch.entry.name, source=source, left=charges(context, torch.entry.id)))

"""Turning a roster's hunters into pieces."""

from collections.abc import Sequence

from rules.core.content.entries import Content
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.ghost_front.figures import HUNTER, MIND, initials
from rules.ghost_front.profiles import ArchetypeProfile, FactionProfile, WeaponProfile
from rules.ghost_front.rosters.squad import Hunter, Squad

_FOES, _FRIENDS = "foes", "friends"


def hunter_piece(content: Content, hunter: Hunter, squad: Squad | None = None) -> Piece:
    profile = content.profile(hunter.archetype, ArchetypeProfile)
    piece = Piece(
        kind=HUNTER,
        name=hunter.name,
        label=initials(hunter.name),
        profile=hunter.archetype,
        portrait=squad.portraits.get(hunter.name) if squad else None,
        stats=profile.model_dump(include={"move", "combat", "toughness", "agility"}),
    )
    if profile.mental_health is not None:
        piece.stats |= {MIND: profile.mental_health, "threshold": profile.threshold}
        piece.counters[MIND] = max(1, profile.mental_health - hunter.trauma)
    shared = [*_relation(content, hunter, squad.hunters), *squad.facilities] if squad else []
    personal = (hunter.faction, *profile.abilities, hunter.tool, *hunter.panics)
    piece.effects = [Effect(definition=entry) for entry in (*personal, *shared) if entry in content]
    for slot, arm in hunter.arms.items():
        weapon = content.profile(arm.weapon, WeaponProfile)
        piece.counters[slot] = weapon.charges + arm.extra_charges
        upgrades = arm.ratings | ({"extra-charges": arm.extra_charges} if arm.extra_charges else {})
        piece.effects.append(Effect(definition=arm.weapon, slot=slot, memory=dict(upgrades)))
        piece.effects += [Effect(definition=trait, slot=slot) for trait in weapon.traits]
    return piece


def _relation(content: Content, hunter: Hunter, squad: Sequence[Hunter]) -> list[str]:
    """The Friends or Foes effect that a hunter has in this squad, if either.

    Fixed for the mission. A friend in the squad cancels a foe.
    """
    own, present = content.profile(hunter.faction, FactionProfile), {each.faction for each in squad}
    balance = (own.foe in present) - (own.friend in present)
    return [_FOES] if balance > 0 else [_FRIENDS] if balance < 0 else []

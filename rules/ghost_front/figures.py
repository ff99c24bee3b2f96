"""Reading hunters, entities and contact tokens."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.core.content.entries import Entry
from rules.core.effects.held_effect import HeldEffect
from rules.core.geometry.space import gap, within
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.ghost_front.profiles import (
    ArchetypeProfile,
    EntityClassProfile,
    HunterClassProfile,
    Kind,
    Rating,
    Slot,
    WeaponProfile,
)
from rules.ghost_front.state import Mission

HUNTER, ENTITY, CONTACT, ASSET = "hunter", "entity", "contact", "asset"
ENTITIES = "entities"
"""The side that every entity is on."""

MIND = "mental-health"
STRAIN = "strain"

STUNNED = "stunned"
COMING_ROUND = "coming-round"
PARANOID = "paranoid"
BROKEN = "broken"
"""At 0 Mental Health, and kept on the field by an effect."""
UNSTABLE = "unstable"
PANICKED = "panicked"
"""The next trap roll on this entity uses its highest die."""
FADING = "fading"
"""Captured, but still on the board."""

ADJACENT = 1


class Weapon(NamedTuple):
    effect: Effect
    entry: Entry
    profile: WeaponProfile

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def capacity(self) -> int:
        extra = self.effect.memory.get("extra-charges")
        return self.profile.charges + (extra if isinstance(extra, int) else 0)

    def rating(self, entity_class: str) -> Rating:
        if improved := self.effect.memory.get(entity_class):
            return Rating(str(improved))
        if entity_class in self.profile.very_suitable:
            return Rating.VERY_SUITABLE
        return Rating.UNSUITABLE if entity_class in self.profile.unsuitable else Rating.SUITABLE


def hunters(mission: Mission, side: str | None = None) -> list[Piece]:
    return [piece for piece in mission.on_board(HUNTER) if side is None or piece.team == side]


def comrades(mission: Mission, hunter: Piece) -> list[Piece]:
    return [piece for piece in mission.on_board(HUNTER) if hunter.is_ally_of(piece)]


def rivals(mission: Mission, hunter: Piece) -> list[Piece]:
    return [piece for piece in mission.on_board(HUNTER) if hunter.is_enemy_of(piece)]


def entities(mission: Mission) -> list[Piece]:
    """The entities that are still at large."""
    return [piece for piece in mission.on_board(ENTITY) if FADING not in piece.statuses]


def contacts(mission: Mission) -> list[Piece]:
    return mission.on_board(CONTACT)


def standing(*pieces: Piece | None) -> bool:
    """Whether all these pieces are still on the board: almost any roll can take a hunter off it."""
    return all(piece is not None and piece.position is not None for piece in pieces)


def distance(one: Piece, other: Piece) -> float:
    return gap(one.body, other.body)


def near(origin: Piece, pieces: Iterable[Piece], radius: float) -> list[Piece]:
    if origin.position is None:
        return []
    return [piece for piece in pieces if piece.position and within(distance(origin, piece), radius)]


def number(mission: Mission, piece: Piece, stat: str) -> int:
    return int(mission.stat(piece, stat))


def immune(hunter: Piece) -> bool:
    return MIND not in hunter.counters


def unstable(mission: Mission, hunter: Piece) -> bool:
    return not immune(hunter) and hunter.counters[MIND] <= mission.stat(hunter, "threshold")


def trauma(mission: Mission, hunter: Piece) -> int:
    """The Mental Health that a hunter has lost."""
    return 0 if immune(hunter) else max(0, number(mission, hunter, MIND) - hunter.counters[MIND])


def borne(mission: Mission, piece: Piece, *kinds: Kind) -> list[HeldEffect]:
    return [held for held in mission.effects_on(piece) if held.entry.kind in kinds]


def faction(mission: Mission, piece: Piece) -> Entry | None:
    return next((held.entry for held in reversed(borne(mission, piece, Kind.FACTION))), None)


def hunter_class(mission: Mission, hunter: Piece) -> str | None:
    if hunter.kind != HUNTER or hunter.profile is None:
        return None
    return mission.content.profile(hunter.profile, ArchetypeProfile).hunter_class


def can(mission: Mission, hunter: Piece, verb: str) -> bool:
    """Whether its class or an effect gives it a verb that not everybody has."""
    own = hunter_class(mission, hunter)
    return mission.has(hunter, verb) or bool(own and verb in mission.content.profile(own, HunterClassProfile).verbs)


def tools_that(mission: Mission, hunter: Piece, word: str, **fields: str) -> list[Entry]:
    """What the hunter has that does this, so that a pack's are found as well as the book's."""
    return [
        held.entry
        for held in mission.effects_on(hunter)
        if any(
            step.word == word and fields.items() <= vars(step).items()
            for step in mission.vocabulary.steps_on(held.entry)
        )
    ]


def weapons(mission: Mission, hunter: Piece) -> dict[Slot, Weapon]:
    content, found = mission.content, {}
    for effect in hunter.effects:
        if (entry := effect.inline or content[effect.definition]).kind == Kind.WEAPON:
            profile = content.profile(entry.id, WeaponProfile)
            found[profile.slot] = Weapon(effect, entry, profile)
    return found


def charges(hunter: Piece, slot: Slot) -> int:
    return hunter.counters.get(slot, 0)


def suitability(mission: Mission, weapon: Weapon, entity: Piece) -> Rating:
    if entity.kind != ENTITY or entity.profile is None:
        return Rating.SUITABLE
    return weapon.rating(mission.content.profile(entity.profile, EntityClassProfile).rated_as or entity.profile)


def initials(name: str) -> str:
    """A board label: `Hollow Walker` is HW, and `Scout` is Sc."""
    words = [word for word in name.split() if word[0].isalpha()] or [name]
    return (words[0][0] + words[-1][0]).upper()[:2] if len(words) > 1 else words[0][:2].capitalize()[:2]

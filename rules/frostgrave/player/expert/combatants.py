"""A figure boiled down to the numbers that the expert reckons with, and what it is worth."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.model.lazy import lazy
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import FURTHEST_SIGHT, opponents
from rules.frostgrave.battle.damage import armour
from rules.frostgrave.battle.melee import needs_no_weapon
from rules.frostgrave.battle.rolls import chance_of
from rules.frostgrave.effects.attacks import Attack
from rules.frostgrave.figures import (
    APPRENTICE,
    SPELL,
    carried,
    counted,
    full_health,
    health,
    is_wounded,
    weapons,
)
from rules.frostgrave.magic.leanings import usually
from rules.frostgrave.magic.purposes import nodes_of
from rules.frostgrave.moments import Invoked
from rules.frostgrave.player.expert import weights
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.state import View

_WOUND_SHARE, _HEALTH_SHARE = 0.2, 0.6
"""Of a figure's worth: what goes when it is wounded, and what goes with its Health. The rest goes when it falls."""

_UNARMED = -2
_CASTERS_USUAL_RANGE = 12


class Missile(NamedTuple):
    """A figure's best attack from a distance. For a spell, `chance` is that of casting it."""

    bonus: float
    damage: float
    range: float
    chance: float = 1


@dataclass(frozen=True, eq=False)
class Combatant:
    piece: Piece
    move: float
    fight: float
    shoot: float
    armour: float
    will: float
    damage: float
    casting: float
    actions: float
    health: int
    full_health: int
    wounded: bool
    bow: Missile | None = None
    bolt: Missile | None = None
    carrying: bool = False
    engaged_with: tuple[str, ...] = ()
    harmless: bool = False
    magical: bool = False
    needs_magic: bool = False
    flies: bool = False
    share: float = 1
    """How much of its worth matters to the side that is planning."""
    stake: float = 0
    """What its fall would mean for the scenario, on top of its own worth."""

    @property
    def id(self) -> str:
        return self.piece.id

    @property
    def missile(self) -> Missile | None:
        return self.bow or self.bolt

    @property
    def is_fighter(self) -> bool:
        return not (self.missile or self.carrying)

    @property
    def speed(self) -> float:
        """Inches in a turn of nothing but moving."""
        return self.move * (1 + self.actions) / 2 if self.actions else 0

    @lazy
    def brawn(self) -> float:
        """Its worth hand to hand. Each point of a stat multiplies that by about what it adds to the odds."""
        edge = 0.12 * (self.fight - 2) + 0.08 * (self.armour - 10) + 0.04 * (self.damage + self.full_health - 10)
        return weights.THUG * math.exp(min(edge, 1.5)) * (0.3 if self.harmless else 1)

    @lazy
    def firepower(self) -> float:
        shooting = max(0, 3 + self.shoot + 0.4 * self.bow.damage) if self.bow else 0
        return shooting + (weights.CASTING * max(0.2, 1 + self.casting / 8) if self.bolt else 0)

    @lazy
    def worth(self) -> float:
        """At full Health."""
        return (self.brawn + self.firepower) * self.share

    @lazy
    def condition(self) -> float:
        return 1 - _HEALTH_SHARE * (1 - self.health / self.full_health) - _WOUND_SHARE * self.wounded

    @property
    def might(self) -> float:
        """What it brings to a struggle now."""
        return (self.brawn + self.firepower) * self.condition

    @property
    def health_point(self) -> float:
        return (self.worth + self.stake / 2) * _HEALTH_SHARE / self.full_health

    @property
    def wound(self) -> float:
        """What is lost as it becomes wounded. A wounded carrier is easier to catch."""
        return _WOUND_SHARE * (self.worth + self.stake)

    @property
    def life(self) -> float:
        """All that is lost if it falls now."""
        return self.worth * self.condition + self.stake

    @property
    def freedom(self) -> float:
        """What it loses by being held in a fight for a turn."""
        return (0.25 * self.firepower + weights.IDLENESS * self.brawn) * self.share + 0.4 * self.stake


def size_up(view: View, piece: Piece) -> Combatant:
    arms = weapons(view, piece).values()
    blade = next((each for each in arms if each.range is None), None)
    bow = next((each for each in arms if each.range), None)
    wounded, spells = is_wounded(view, piece), counted(piece, SPELL)
    luck = view.value("roll", piece) - 2 * wounded
    bare = _UNARMED * (blade is None and not needs_no_weapon(view, piece))
    shoot = view.stat(piece, "shoot") + luck
    casting = (
        view.value("casting", Invoked(piece=piece, entry="")) + luck - 2 * (piece.kind == APPRENTICE) if spells else 0
    )
    return Combatant(
        piece=piece,
        move=0 if view.forbidder("move", piece) else max(0, view.stat(piece, "move")),
        fight=view.stat(piece, "fight") + luck + bare,
        shoot=shoot,
        armour=armour(view, piece),
        will=view.stat(piece, "will") + luck,
        damage=view.value("damage", piece, blade.damage if blade else bare),
        casting=casting,
        actions=activation.actions_allowed(view, piece),
        health=health(piece),
        full_health=max(1, health(piece), full_health(view, piece)),
        wounded=wounded,
        bow=Missile(shoot, bow.damage, bow.range or 0) if bow else None,
        bolt=_best_bolt(view, spells, casting) if spells else None,
        carrying=bool(carried(view, piece)),
        engaged_with=tuple(foe.id for foe in opponents(view, piece)),
        harmless=view.has(piece, "harmless") or view.has(piece, "inert") or bool(view.forbidder("hit", piece)),
        magical=view.has(piece, "magic-attack"),
        needs_magic=view.has(piece, "immune-to-normal-weapons"),
        flies=view.has(piece, "flying") or view.has(piece, "phasing"),
    )


def _best_bolt(view: View, spells: dict[str, int], bonus: float) -> Missile:
    """A spellcaster with no attack is still taken to be about as much trouble as a poor shot."""
    bolts = [Missile(0, 0, _CASTERS_USUAL_RANGE, 0.5)]
    for spell in filter(view.content.__contains__, spells):
        profile = view.content.profile(spell, SpellProfile)
        for step in nodes_of(view.content, spell) if profile.target != "nothing" else ():
            if isinstance(step, Attack) and "shot" in step.tags and not step.harmless:
                chance = chance_of(spells[spell], bonus + 2)
                bolts.append(Missile(usually(step.bonus), step.damage, profile.range or FURTHEST_SIGHT, chance))
    return max(bolts, key=lambda bolt: (bolt.bonus + 5) * bolt.chance)

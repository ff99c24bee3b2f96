"""Lining up an attack: whether it is legal, what modifies it, and its exact odds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.core.geometry.space import touching, within
from rules.core.model.lazy import lazy
from rules.core.model.refusals import Refusal
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text, text_key
from rules.core.state.pieces import Piece
from rules.nightmares.battle.damage import Threat, defence_bonus, defence_die
from rules.nightmares.battle.rolls import ACTION, NO_MODIFIERS, chance, doing, every_roll, plain_chance
from rules.nightmares.battle.sight import Screening, require_light, require_sight, screening, under_teardrop
from rules.nightmares.battle.weapons import UNARMED, CarriedWeapon, weapons_of
from rules.nightmares.figures import adjacent_foes, distance
from rules.nightmares.moments import Doing
from rules.nightmares.refusals import Hindered, NotInContact, Unsuitable
from rules.nightmares.state import View

INTO_MELEE = "into-melee"
_LONG_RANGE, _AT_CLOSE_QUARTERS, _TWO_HANDED = 4, 2, 2


@dataclass(frozen=True)
class Strike:
    """An attack that is ready to roll. The tallies hold what its circumstances add, before any effects."""

    attacker: Piece
    target: Piece
    arm: CarriedWeapon
    tags: frozenset[str] = frozenset()
    to_hit: Tally = NO_MODIFIERS
    to_defend: Tally = NO_MODIFIERS

    @lazy
    def situation(self) -> Doing:
        weapon = self.arm.weapon
        grip = ("two-handed",) if weapon.slots >= _TWO_HANDED else ()
        tags = (ACTION, "attack", weapon.method, *grip, *self.tags)
        return doing(self.attacker, *tags, other=self.target, slot=self.arm.key)

    def tagged(self, *tags: str) -> "Strike":
        return replace(self, tags=self.tags.union(tags))

    def modified(self, name: Text, to_hit: int = 0, to_defend: int = 0) -> "Strike":
        return replace(self, to_hit=self.to_hit.plus(name, to_hit), to_defend=self.to_defend.plus(name, to_defend))

    def through(self, screen: Screening) -> "Strike":
        screened = replace(self, to_hit=screen.on_attack(self.to_hit), to_defend=screen.on_defence(self.to_defend))
        return screened.tagged("cover") if screen.cover else screened

    def at_long_range(self) -> "Strike":
        return self.modified(text_key("nightmares.long-range"), -_LONG_RANGE)

    def bonus(self, world: View) -> Tally:
        return world.tally("attack", self.situation, self.to_hit)

    def hits(self, world: View) -> int:
        return int(world.value("hits", self.situation, self.arm.weapon.rate))

    def threat(self, world: View, critical: int = 0) -> Threat:
        situation = self.situation
        damage = world.value("damage", situation, self.arm.weapon.damage)
        penalty = self.to_defend.plus(text_key("nightmares.damage"), -damage).plus(
            text_key("nightmares.critical"), -critical
        )
        tags = situation.tags - {ACTION} | ({"sure"} if critical or world.has(situation, "aimed") else set())
        return Threat(self.attacker, tags, penalty, self.arm.key)


def line_up(world: View, attacker: Piece, target: Piece, arm: CarriedWeapon) -> Strike:
    """The attack, or the reason why it cannot be made. Thrown weapons have rules of their own."""
    if arm.chores:
        raise Unsuitable(arm.name, "unloaded")
    strike = Strike(attacker, target, arm)
    in_contact = touching(attacker.body, target.body)
    if not in_contact and adjacent_foes(world, attacker):
        raise Hindered(attacker.name, "engaged")
    if in_contact:
        return strike.modified(text_key("nightmares.in-melee"), -_AT_CLOSE_QUARTERS) if arm.weapon.range else strike
    if not arm.weapon.range:
        raise NotInContact(attacker.name, target.name, distance(attacker, target))
    return _shot(world, strike)


def _shot(world: View, strike: Strike) -> Strike:
    attacker, target, weapon = strike.attacker, strike.target, strike.arm.weapon
    require_sight(world, attacker, target.body, target.name, weapon.range * (1 if weapon.template else 2))
    away = distance(attacker, target)
    require_light(world, attacker, away, target.name)
    if not weapon.template and adjacent_foes(world, target):
        if not world.state.options.shoot_into_melee:
            raise Unsuitable(target.name, "in-melee")
        strike = strike.modified(text_key("nightmares.into-melee"), -_AT_CLOSE_QUARTERS).tagged(INTO_MELEE)
    strike = strike if within(away, weapon.range) else strike.at_long_range()
    return strike.through(screening(world, attacker.body, target.body))


def odds(world: View, strike: Strike, sides: int) -> dict[str, Fraction]:
    """The chances of a miss, of every Hit being blocked, and of a failed defence, before any re-roll."""
    rolls = every_roll(world, strike.situation, sides, strike.bonus(world))
    criticals = [roll.critical for roll in rolls if roll.success]
    blocked = sum(criticals.count(each) * _all_blocked(world, strike, each) for each in set(criticals))
    share = Fraction(1, len(rolls))
    return {
        "miss": 1 - share * len(criticals),
        "blocked": share * blocked,
        "through": share * (len(criticals) - blocked),
    }


def harm_chance(world: View, strike: Strike, sides: int) -> float:
    """Roughly the chance of doing harm, for choosing between attacks."""
    to_hit = chance(world, strike.situation, sides, strike.bonus(world))
    return float(to_hit and to_hit * (1 - _all_blocked(world, strike, 0)))


def best_strike(world: View, attacker: Piece, target: Piece, sides: int) -> Strike | None:
    """Of the `safe_strikes`, the likeliest to do harm."""
    legal = safe_strikes(world, attacker, target)
    if len(legal) < 2:
        return next(iter(legal), None)
    return max(legal, key=lambda strike: harm_chance(world, strike, sides))


def safe_strikes(world: View, attacker: Piece, target: Piece) -> list[Strike]:
    """An attack with each weapon that can make one, short of throwing it or catching a friend in its spray."""
    in_contact = touching(attacker.body, target.body)
    legal: list[Strike] = []
    for arm in weapons_of(world, attacker):
        if arm.weapon.blast or not (in_contact or arm.weapon.range):
            continue
        if arm.key == UNARMED and any(not strike.arm.weapon.range for strike in legal):
            continue
        with suppress(Refusal):
            strike = line_up(world, attacker, target, arm)
            if not friends_at_risk(world, strike):
                legal.append(strike)
    return legal


def friends_at_risk(world: View, strike: Strike) -> Sequence[Piece]:
    if strike.arm.weapon.spray:
        return [*filter(strike.attacker.is_ally_of, under_teardrop(world, strike.attacker, strike.target))]
    return adjacent_foes(world, strike.target) if INTO_MELEE in strike.tags else []


def _all_blocked(world: View, strike: Strike, critical: int) -> Fraction:
    burns = world.has(strike.situation, "burn")
    threat = Threat.of_fire(strike.attacker, strike.situation.tags) if burns else strike.threat(world, critical)
    saved = plain_chance(world, defence_die(strike.target), defence_bonus(world, strike.target, threat))
    return saved if burns else saved ** strike.hits(world)

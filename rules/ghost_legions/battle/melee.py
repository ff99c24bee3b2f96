"""Melee: both units roll at once, and the one that then carries more hits falls back."""

from typing import NamedTuple

from rules.core.geometry.space import Point, bearing, offset
from rules.core.model.tally import Tally
from rules.core.state.pieces import Piece, Ref
from rules.ghost_legions.battle.formation import moved
from rules.ghost_legions.battle.ground import CLEARANCE
from rules.ghost_legions.battle.movement import take_stride
from rules.ghost_legions.battle.retreat import retreat
from rules.ghost_legions.battle.scoring import lose_unit
from rules.ghost_legions.events import ActivationLost, Blows, MeleeFought
from rules.ghost_legions.figures import centre, figures, hits_on, kit_of, point_of, troop_of
from rules.ghost_legions.rosters.army import melee_bonus
from rules.ghost_legions.state import ACTIVATED, HITS, MP, Battle, Battlefield

ATTACKER_NEEDS, DEFENDER_NEEDS = 3, 4
MACHINE_DICE = 3
FALL_BACK = 8.0


class Fighter(NamedTuple):
    """One side of a melee. It rolls `dice`, or twice that with the higher MP."""

    ref: Ref
    mp: Tally
    dice: int
    carried: int

    def dice_against(self, other: "Fighter") -> int:
        return self.dice * (2 if self.mp.total > other.mp.total else 1)


def melee_power(world: Battlefield, unit: Piece) -> Tally:
    troop = troop_of(world, unit)
    if troop.is_machine:
        return world.tally(MP, unit, unit.stats.get(MP, troop.mp))
    members = figures(world, unit)
    return world.tally(MP, unit, sum(1 + melee_bonus(world.content, troop, kit_of(world, each)) for each in members))


def fighter(world: Battlefield, unit: Piece) -> Fighter:
    dice = MACHINE_DICE if troop_of(world, unit).is_machine else len(figures(world, unit))
    return Fighter(unit.ref, melee_power(world, unit), dice, hits_on(unit))


def attacker_wins(attacker: Fighter, defender: Fighter, dealt: int, taken: int, *, fresh_hits: bool) -> bool:
    """Whether the attacker wins a melee. Fewer hits win, then higher MP, then the defender."""
    own, theirs = (taken, dealt) if fresh_hits else (attacker.carried + taken, defender.carried + dealt)
    return own < theirs or (own == theirs and attacker.mp.total > defender.mp.total)


def exchange_blows(context: Battle, attacker: Fighter, defender: Fighter) -> MeleeFought:
    attack = context.roll_many("attack", attacker.dice_against(defender))
    defence = context.roll_many("defence", defender.dice_against(attacker))
    dealt, taken = sum(face >= ATTACKER_NEEDS for face in attack), sum(face >= DEFENDER_NEEDS for face in defence)
    fought = MeleeFought(
        attacker=attacker.ref,
        target=defender.ref,
        hit=attacker_wins(attacker, defender, dealt, taken, fresh_hits=context.state.options.fresh_hits),
        attack=Blows(mp=attacker.mp, dice=attack, needs=ATTACKER_NEEDS, hits=dealt, carried=attacker.carried + taken),
        defence=Blows(mp=defender.mp, dice=defence, needs=DEFENDER_NEEDS, hits=taken, carried=defender.carried + dealt),
    )
    context.emit(fought)
    return fought


def fight(context: Battle, unit: Piece, target: Piece) -> None:
    fought = exchange_blows(context, fighter(context, unit), fighter(context, target))
    unit.counters[HITS], target.counters[HITS] = fought.attack.carried, fought.defence.carried
    winner, loser = (unit, target) if fought.hit else (target, unit)
    was_to_act = loser is target and ACTIVATED not in target.statuses
    loser.set_status(ACTIVATED)
    if troop_of(context, loser).pace:
        _fall_back(context, loser, winner)
    elif context.state.options.guns_stand:
        _step_back(context, winner, loser)
    else:
        lose_unit(context, loser, "overrun")
    if was_to_act and not loser.out:
        context.emit(ActivationLost(unit=loser.ref))


def _fall_back(context: Battle, loser: Piece, winner: Piece) -> None:
    shift = _away(context, loser, winner, FALL_BACK)
    if not all(context.board.contains(moved(point_of(each), shift), loser.radius) for each in figures(context, loser)):
        lose_unit(context, loser, "driven-off")
    elif stride := retreat(context, loser, shift):
        take_stride(context, loser, stride, "fall-back")
    else:
        lose_unit(context, loser, "trapped")


def _step_back(context: Battle, winner: Piece, gun: Piece) -> None:
    if stride := retreat(context, winner, _away(context, winner, gun, CLEARANCE)):
        take_stride(context, winner, stride, "step-back")


def _away(world: Battlefield, unit: Piece, other: Piece, distance: float) -> Point:
    return offset((0, 0), bearing(centre(figures(world, other)), centre(figures(world, unit))), distance)

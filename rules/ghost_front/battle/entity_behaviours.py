"""The rows of the four behaviour tables. A row that cannot be carried out sets `impossible`, and becomes Stalk."""

import math
from typing import Literal

from rules.core.content.script import EntryName
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment, RoundEnd
from rules.core.geometry.path_crossings import first_within
from rules.core.geometry.shapes import circle
from rules.core.geometry.space import bearing
from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import entity_movement, rolls
from rules.ghost_front.battle.activation import holds_breath
from rules.ghost_front.battle.entity_attacks import attack, can_attack, choose_target, first_of, in_reach
from rules.ghost_front.battle.locks import lockers
from rules.ghost_front.battle.mental_health import harm
from rules.ghost_front.battle.movement import push
from rules.ghost_front.battle.panic import is_prevented
from rules.ghost_front.battle.sight import sees
from rules.ghost_front.figures import comrades, distance, entities, hunters, immune, near, standing
from rules.ghost_front.moments import VOCABULARY, Behave
from rules.ghost_front.state import Play, Restriction

STALKING_RANGE = 12
_CROWD = 3


@VOCABULARY.step
def wander(play: Play, held: HeldEffect, moment: Behave) -> None:
    entity_movement.go_straight(play, moment.piece, play.direction("wander"), play.roll("wander"))


@VOCABULARY.step
def stalk(play: Play, held: HeldEffect, moment: Behave) -> None:
    if prey := stalking_prey(play, moment.piece):
        creep_up_on(play, moment.piece, prey)
    moment.impossible = prey is None


def stalking_prey(play: Play, entity: Piece) -> Piece | None:
    return choose_target(play, entity, near(entity, _heard(play, entity), STALKING_RANGE))


def creep_up_on(play: Play, entity: Piece, prey: Piece) -> None:
    if not is_prevented(play, entity, "move"):
        entity_movement.go(play, entity, entity_movement.hidden_approach(play, entity, prey))
    _pounce(play, entity, prey)


@VOCABULARY.step
def mirror(play: Play, held: HeldEffect, moment: Behave, of: Literal["hunter", "entity"]) -> None:
    """Copy the length and direction of the nearest hunter's or entity's last move."""
    entity = moment.piece
    others = _heard(play, entity) if of == "hunter" else [each for each in entities(play) if each is not entity]
    model = first_of(play, entity, others)
    if model is None or model.last_move is None or not sees(play, entity, model):
        moment.impossible = True
        return
    start, end = model.last_move.points[0], model.last_move.points[-1]
    entity_movement.go_straight(play, entity, bearing(start, end), math.dist(start, end))


@VOCABULARY.step
def charge_crowd(play: Play, held: HeldEffect, moment: Behave, inches: int) -> None:
    entity = moment.piece

    def loneliness(hunter: Piece) -> int:
        return -len(near(hunter, comrades(play, hunter), _CROWD))

    if prey := choose_target(
        play, entity, hunters(play), loneliness, stride=entity_movement.stride(play, entity, inches)
    ):
        entity_movement.close_on(play, entity, prey, inches)
        _pounce(play, entity, prey)


@VOCABULARY.step
def vanish(play: Play, held: HeldEffect, moment: Behave) -> None:
    entity, watchers = moment.piece, lockers(play, moment.piece)
    spots = entity_movement.spots_around(play, entity, play.roll("vanish"), walking=False)
    if spot := next(filter(entity_movement.shelter_from(play, entity, watchers), spots), None):
        entity_movement.teleport(play, entity, spot)
    else:
        moment.impossible = True


@VOCABULARY.step
def take_cover(play: Play, held: HeldEffect, moment: Behave) -> None:
    """Move into cover. These rows rule out an attack, even when there is no cover to be had and it stalks instead."""
    entity, watchers = moment.piece, lockers(play, moment.piece)
    play.state.turn_for(entity).curb = Restriction.HIDING
    if spot := entity_movement.deeper_cover(play, entity, watchers):
        entity_movement.go(play, entity, entity_movement.entity_mover(play, entity).toward(spot))
    else:
        moment.impossible = not entity_movement.shelter_from(play, entity, watchers)(entity.body.position)


@VOCABULARY.step
def strike(
    play: Play,
    held: HeldEffect,
    moment: Behave,
    target: Literal["nearest", "furthest", "last-locker"],
    bonus: int = 0,
    loss: int = 1,
) -> None:
    """Attack without moving."""
    entity = moment.piece
    pool = [hunter for hunter in hunters(play) if can_attack(play, entity, hunter)]
    if target == "last-locker":
        pool = [hunter for hunter in lockers(play, entity)[-1:] if hunter in pool]
    prey = choose_target(
        play, entity, pool, (lambda hunter: -distance(entity, hunter)) if target == "furthest" else None
    )
    if prey:
        attack(play, entity, prey, (held.name, bonus), loss=loss)
    moment.impossible = prey is None


@VOCABULARY.step
def strike_lockers(play: Play, held: HeldEffect, moment: Behave) -> None:
    entity = moment.piece
    targets = [hunter for hunter in lockers(play, entity) if can_attack(play, entity, hunter)]
    for hunter in targets:
        attack(play, entity, hunter)
    moment.impossible = not targets


@VOCABULARY.step
def rush(
    play: Play,
    held: HeldEffect,
    moment: Behave,
    bonus: int = 0,
    inches: int = 0,
    phasing: bool = False,
    attacks: int = 1,
) -> None:
    """Make for the nearest hunter, and attack on getting there."""
    entity = moment.piece
    if prey := choose_target(play, entity, hunters(play), stride=entity_movement.stride(play, entity, inches or None)):
        entity_movement.close_on(play, entity, prey, inches or None, phasing=phasing)
        if in_reach(play, entity, prey):
            attack(play, entity, prey, (held.name, bonus), blows=attacks)


@VOCABULARY.step
def screech(play: Play, held: HeldEffect, moment: Behave, radius: float, loss: int) -> None:
    """Harm the hunters nearby unless they hold their breath. The test is free, and avoids only this loss."""
    if not is_prevented(play, moment.piece):
        for hunter in near(moment.piece, hunters(play), radius):
            if not immune(hunter) and not holds_breath(play, hunter):
                harm(play, hunter, loss, held, moment.piece)


@VOCABULARY.step
def slam(play: Play, held: HeldEffect, moment: Behave, inches: int, width: float, shove: float) -> None:
    """Move straight at the nearest hunter, bowling over those beside its path."""
    entity = moment.piece
    prey = choose_target(play, entity, hunters(play), stride=entity_movement.stride(play, entity, inches) + width)
    if prey is None:
        return
    start = entity.body
    path = entity_movement.go_straight(play, entity, bearing(start.position.point, prey.body.position.point), inches)
    if is_prevented(play, entity):
        return
    for hunter in hunters(play):
        passing = first_within(path, start, hunter.body, width) if standing(hunter) else None
        if passing and rolls.happens(play, held.id, held.name, hunter, (1, 3)):
            harm(play, hunter, 1, held, entity)
            push(play, hunter, passing.end.point, shove)


@VOCABULARY.step
def spread_veil(play: Play, held: HeldEffect, moment: Moment, effect: EntryName, radius: float) -> bool:
    """Put a template on the entity that counts as cover for the rest of the round."""
    entity = held.piece
    if not standing(entity) or is_prevented(play, entity):
        return False
    area = circle(entity.body.position.point, radius)
    play.add_effect(Effect(definition=effect, source=entity.id, area=area, until=Until(moment=RoundEnd.name)))
    return True


def _heard(play: Play, entity: Piece) -> list[Piece]:
    """The hunters whose movement the entity notices."""
    touched = near(entity, hunters(play), 0)
    return [hunter for hunter in hunters(play) if hunter in touched or not play.has(hunter, "unheard")]


def _pounce(play: Play, entity: Piece, prey: Piece) -> None:
    if play.state.options.house("prowling") and in_reach(play, entity, prey):
        attack(play, entity, prey)

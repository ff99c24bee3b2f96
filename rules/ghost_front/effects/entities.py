"""Reactions of entities' abilities, equipment and panics."""

from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.geometry.places import Route
from rules.core.geometry.space import Point, offset
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import entity_movement
from rules.ghost_front.battle.contacts import add_contact, has_room
from rules.ghost_front.battle.entity_attacks import attack, can_attack, choose_target, may_attack
from rules.ghost_front.battle.locks import break_locks, locks_on
from rules.ghost_front.battle.manifesting import manifest, roll_entity
from rules.ghost_front.battle.movement import plan_move, walk
from rules.ghost_front.battle.panic import calm, enrage
from rules.ghost_front.battle.placement import ground_touching, open_ground
from rules.ghost_front.effects.harms import Faces, occurs
from rules.ghost_front.figures import entities, hunters, near, standing
from rules.ghost_front.moments import VOCABULARY, Deciding, Personal, Stirring
from rules.ghost_front.state import Play, Restriction


@VOCABULARY.step
def shed_locks(play: Play, held: HeldEffect, moment: Moment) -> None:
    if locks := locks_on(play, held.piece):
        play.report(held)
        break_locks(play, locks, "shed")


@VOCABULARY.step
def heal_panic(play: Play, held: HeldEffect, moment: Moment) -> None:
    calm(play, held.piece, held.name)


@VOCABULARY.step
def return_contact(play: Play, held: HeldEffect, moment: Moment, radius: int) -> None:
    if play.state.spent_contacts and has_room(play) and standing(held.piece):
        play.report(held)
        play.state.spent_contacts -= add_contact(play, _somewhere_near(play, held.piece, radius))


@VOCABULARY.step
def leave_contact(play: Play, held: HeldEffect, moment: Personal, faces: Faces) -> None:
    """Put a contact token touching the hunter."""
    hunter = moment.piece
    if standing(hunter) and occurs(play, held, held.piece, faces):
        add_contact(play, ground_touching(play, hunter, held.piece.body.position.point).point)


@VOCABULARY.step
def leave_copy(play: Play, held: HeldEffect, moment: Moment, faces: Faces, radius: int) -> None:
    """Bring a copy of the entity onto the board. It is Size 1, and cannot have this trait itself."""
    entity = held.piece
    if entity.profile and occurs(play, held, entity, faces):
        copy = roll_entity(play, play.content[entity.profile], size=1, without=[held.entry.id])
        manifest(play, copy, open_ground(play, _somewhere_near(play, entity, radius), copy.radius))


@VOCABULARY.step
def flicker(play: Play, held: HeldEffect, moment: Moment, inches: float) -> None:
    """Teleport the entity to a random place."""
    entity = held.piece
    spots = entity_movement.spots_around(play, entity, inches, walking=False)
    if spots:
        play.report(held)
        entity_movement.teleport(play, entity, play.pick("flicker", spots))


@VOCABULARY.step
def recoil(play: Play, held: HeldEffect, moment: Personal, faces: Faces) -> None:
    """Move the entity away from whoever hit it."""
    entity, hunter = held.piece, moment.piece
    if standing(hunter) and occurs(play, held, entity, faces):
        entity_movement.go(
            play, entity, entity_movement.entity_mover(play, entity).away_from(hunter.body.position.point)
        )


@VOCABULARY.step
def strike_nearby(play: Play, held: HeldEffect, moment: Moment, radius: float) -> None:
    entity = held.piece
    targets = [hunter for hunter in near(entity, hunters(play), radius) if can_attack(play, entity, hunter)]
    if may_attack(play, entity) and (prey := choose_target(play, entity, targets)):
        play.report(held)
        attack(play, entity, prey)


@VOCABULARY.step
def repel(play: Play, held: HeldEffect, moment: Personal, faces: Faces) -> None:
    """Spend the hunter's Movement Action on getting away."""
    hunter, turn = moment.piece, play.state.turn_for(moment.piece)
    if turn.movement_spent or play.forbidder("move", hunter) or not occurs(play, held, hunter, faces):
        return
    turn.movement_spent = True
    point = held.piece.body.position.point
    walk(play, hunter, plan_move(play, hunter, lambda mover: Route(path=mover.away_from(point))).path, "stumble")


@VOCABULARY.step
def think_again(play: Play, held: HeldEffect, moment: Deciding, faces: Faces) -> None:
    moment.again = occurs(play, held, moment.piece, faces)


@VOCABULARY.step
def bolt(play: Play, held: HeldEffect, moment: Stirring, faces: Faces) -> None:
    """Run the entity 2D6 in a random direction, in place of anything else."""
    if not moment.cancelled and occurs(play, held, moment.piece, faces):
        entity, moment.cancelled = moment.piece, True
        play.state.turn_for(entity).curb = Restriction.BOLTING
        entity_movement.go_straight(play, entity, play.direction("bolt"), sum(play.roll_many("bolt", 2)), willing=False)


@VOCABULARY.step
def enrage_one(play: Play, held: HeldEffect, moment: Moment, faces: Faces) -> None:
    if (present := entities(play)) and occurs(play, held, None, faces):
        enrage(play, play.pick("omen", present))


def _somewhere_near(play: Play, piece: Piece, radius: int) -> Point:
    return offset(
        piece.body.position.point, play.direction("nearby"), piece.radius + play.pick("nearby", range(1, radius + 1))
    )

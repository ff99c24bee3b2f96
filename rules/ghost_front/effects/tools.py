"""Reactions of hunters' tools, abilities and panics."""

import math

from rules.core.content.script import EntryName
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment, RoundEnd
from rules.core.geometry.shapes import circle
from rules.core.geometry.space import Point
from rules.core.state.effect import Effect, Until
from rules.ghost_front import topics
from rules.ghost_front.battle.contacts import add_contact, has_room, landing
from rules.ghost_front.battle.mental_health import flee, restore
from rules.ghost_front.battle.panic import panic
from rules.ghost_front.effects.harms import Faces, give, occurs
from rules.ghost_front.events import SoulTaken
from rules.ghost_front.figures import MIND, borne, entities, hunters, near, standing
from rules.ghost_front.moments import VOCABULARY, Breaking, Fleeing, Personal, Scattering, ToolUsed
from rules.ghost_front.profiles import Kind
from rules.ghost_front.state import Mission, Play

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_MEAN_SCATTER = 9


@VOCABULARY.step
def startle(play: Play, held: HeldEffect, moment: Moment, radius: float = 0, faces: Faces = None) -> None:
    """Panic the target, and with a `radius` the entities around it."""
    if target := moment.other:
        if faces is None:
            play.report(held)
        for entity in near(target, entities(play), radius) if radius else [target]:
            if occurs(play, held, entity, faces):
                panic(play, entity)


@VOCABULARY.step
def cure_panic(play: Play, held: HeldEffect, moment: Personal, faces: Faces) -> None:
    if occurs(play, held, moment.piece, faces):
        for oldest in borne(play, moment.piece, Kind.HUNTER_PANIC)[:1]:
            play.end_effect(oldest)


@VOCABULARY.step
def restore_fully(play: Play, held: HeldEffect, moment: Personal, squad: bool = False) -> None:
    for hunter in hunters(play, moment.piece.team) if squad else [moment.piece]:
        restore(play, hunter, int(play.stat(hunter, MIND)), held.name)


@VOCABULARY.step
def cover_ground(play: Play, held: HeldEffect, moment: ToolUsed, effect: EntryName, radius: float = 0) -> None:
    """Add an effect for the rest of the round: around the chosen spot, or with none on the whole battlefield."""
    area = circle(moment.spot.point, radius) if moment.spot else None
    play.add_effect(Effect(definition=effect, source=moment.piece.id, area=area, until=Until(moment=RoundEnd.name)))


@VOCABULARY.step
def lay_bait(play: Play, held: HeldEffect, moment: ToolUsed) -> None:
    add_contact(play, (moment.spot or moment.piece.body.position).point)


@VOCABULARY.condition
def room_for_contact(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return has_room(mission)


@VOCABULARY.step
def steer(play: Play, held: HeldEffect, moment: Scattering) -> None:
    """Ask which way a scattering token goes.

    The sensible way is the one that should leave the token nearest to the squad.
    """
    squad = [hunter.body.position.point for hunter in hunters(play, moment.piece.team)]

    def remoteness(index: int) -> float:
        end: Point = landing(play, moment.other, 45 * index, _MEAN_SCATTER).point
        return sum(math.dist(end, point) for point in squad)

    sensible = _COMPASS[min(range(len(_COMPASS)), key=remoteness)]
    choices = {point: point for point in _COMPASS}
    way = topics.decide(play, moment.piece, topics.STEER, choices, sensible, {"contact": moment.other.name})
    moment.bearing = 45 * _COMPASS.index(way)


@VOCABULARY.step
def take_soul(play: Play, held: HeldEffect, moment: Personal, points: int) -> bool:
    """Take a soul, once a mission for each squad."""
    side = play.state.side_of(held.piece)
    if side is None or side.feats.get(held.entry.id):
        return False
    side.feats[held.entry.id] = 1
    side.earned.append((held.name, points))
    play.emit(SoulTaken(binder=held.piece.ref, victim=moment.piece.ref))
    return True


@VOCABULARY.step
def hold_together(play: Play, held: HeldEffect, moment: Breaking, left: int) -> None:
    moment.cancelled = True
    restore(play, moment.piece, left, held.name)


@VOCABULARY.step
def delay_flight(play: Play, held: HeldEffect, moment: Fleeing, effect: EntryName, rounds: int) -> None:
    moment.cancelled = True
    give(play, moment.piece, effect, None, RoundEnd.name, rounds + 1)


@VOCABULARY.step
def take_flight(play: Play, held: HeldEffect, moment: Personal) -> None:
    if standing(moment.piece):
        flee(play, moment.piece)


@VOCABULARY.step
def limit_to_moving(play: Play, held: HeldEffect, moment: Moment, faces: Faces) -> None:
    if standing(held.piece) and occurs(play, held, held.piece, faces):
        play.state.turn_for(held.piece).move_only = True


@VOCABULARY.step
def struggle(play: Play, held: HeldEffect, moment: Personal, faces: Faces) -> None:
    """Roll to end the effect. On these faces it stays for the activation."""
    if not occurs(play, held, moment.piece, faces):
        play.end_effect(held)

"""Repairing a mission after the GM has moved, changed, added or deleted something."""

from rules.core.content.entries import Entry
from rules.core.geometry.space import Position
from rules.core.model.base import SeatId
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.contacts import make_contact
from rules.ghost_front.battle.locks import check_locks
from rules.ghost_front.battle.manifesting import roll_entity
from rules.ghost_front.battle.mental_health import collapse
from rules.ghost_front.battle.pieces import hunter_piece
from rules.ghost_front.figures import BROKEN, MIND, entities, hunters, immune, weapons
from rules.ghost_front.profiles import Kind
from rules.ghost_front.rosters.rules import recruit
from rules.ghost_front.state import Play

CONTACT_TOKEN = "token"
SPAWNABLE = (Kind.ENTITY_CLASS, Kind.ARCHETYPE, CONTACT_TOKEN)


def reconcile(play: Play) -> None:
    state = play.state
    present, at_large = {hunter.id: hunter for hunter in hunters(play)}, {entity.id for entity in entities(play)}
    state.locks = [
        lock
        for lock in state.locks
        if lock.entity in at_large
        and (lock.echo or (lock.hunter in present and lock.slot in weapons(play, present[lock.hunter])))
    ]
    state.tethers = [tether for tether in state.tethers if tether.entity in at_large]
    state.stirring = [entity for entity in state.stirring if entity in at_large]
    for entity in entities(play):
        state.haunting_for(entity)
    for hunter in present.values():
        side = next((name for name, side in state.sides.items() if hunter.owner in side.seats), None)
        if side and hunter.side != side:
            hunter.side = side
            state.locks = [lock for lock in state.locks if lock.hunter != hunter.id]
    # Range waits for the End Phase, as it does after any other move.
    check_locks(play, state.locks, by_range=False)
    for hunter in present.values():
        if not immune(hunter) and hunter.counters[MIND] <= 0 and BROKEN not in hunter.statuses:
            hunter.counters[MIND] = 0
            collapse(play, hunter)


def spawn(play: Play, entry: Entry, position: Position | None, owner: SeatId | None) -> Piece:
    if entry.kind == CONTACT_TOKEN:
        return make_contact(play, position)
    if entry.kind == Kind.ENTITY_CLASS:
        piece = roll_entity(play, entry)
    else:
        owner = owner or play.state.seats[0]
        name, side = next((name, side) for name, side in play.state.sides.items() if owner in side.seats)
        piece = hunter_piece(play.content, recruit(play.content, entry, side.squad.faction, entry.name))
        piece.owner, piece.side = owner, name
    piece.position = position
    return piece

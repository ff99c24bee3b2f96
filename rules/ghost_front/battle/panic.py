"""An entity's panic and its rage."""

from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import check_locks, locks_on
from rules.ghost_front.battle.mental_health import harm, note, roll_new
from rules.ghost_front.battle.movement import push_all
from rules.ghost_front.events import EntityCalmed, EntityEnraged, EntityPanicked, EntityThwarted
from rules.ghost_front.figures import PANICKED, borne, hunters, near
from rules.ghost_front.moments import Cause, Panicking
from rules.ghost_front.profiles import Kind
from rules.ghost_front.state import Play

BURST_RADIUS = 6
BURST_HARM = 2
BURST_PUSH = 2
AREA_EFFECTS = "area-effects"


def panic(play: Play, entity: Piece) -> None:
    """Panic an entity. It gains a trait from the table, and the next trap roll on it uses the highest die."""
    if play.announce(Panicking(piece=entity)).cancelled:
        return
    entity.set_status(PANICKED)
    face, trait = roll_new(play, Kind.ENTITY_PANIC, 1, 10, {effect.definition for effect in entity.effects})
    if trait:
        play.add_effect(Effect(definition=trait.id), entity, quiet=True)
    play.emit(EntityPanicked(entity=entity.ref, face=face, trait=trait and note(trait)))


def calm(play: Play, entity: Piece, by: str) -> bool:
    """Calm an entity: it loses its oldest panic trait, and the hunters lose the highest die.

    False if it had neither.
    """
    oldest = next(iter(borne(play, entity, Kind.ENTITY_PANIC)), None)
    if oldest is None and PANICKED not in entity.statuses:
        return False
    if oldest:
        play.end_effect(oldest, quiet=True)
    entity.set_status(PANICKED, on=False)
    play.emit(EntityCalmed(entity=entity.ref, by=by, trait=oldest.entry.name if oldest else None))
    return True


def enrage(play: Play, entity: Piece) -> None:
    """Enrage an entity, which harms and pushes the hunters near it.

    The burst goes through walls. Sight is checked again at once, and range in the End Phase.
    """
    if is_prevented(play, entity):
        return
    play.emit(EntityEnraged(entity=entity.ref))
    caught = near(entity, hunters(play), BURST_RADIUS)
    for hunter in caught:
        harm(play, hunter, BURST_HARM, Cause.ENRAGED, entity)
    push_all(play, caught, entity, BURST_PUSH)
    check_locks(play, locks_on(play, entity), by_range=False)


def is_prevented(play: Play, entity: Piece, what: str = AREA_EFFECTS) -> bool:
    """Whether an effect stops it doing something, which is then reported."""
    held = play.forbidder(what, entity)
    if held:
        play.emit(EntityThwarted(entity=entity.ref, by=held.name))
    return held is not None

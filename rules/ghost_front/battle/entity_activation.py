"""An entity's activation: its base condition if that applies, and otherwise a roll on the table for its Locks."""

from collections.abc import Callable

from rules.core.content.entries import Entry
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import entity_movement
from rules.ghost_front.battle.entity_attacks import attack, can_attack, choose_target, first_of
from rules.ghost_front.battle.entity_behaviours import creep_up_on, stalking_prey
from rules.ghost_front.battle.escaping import Escape
from rules.ghost_front.battle.locks import lockers, stage
from rules.ghost_front.battle.sight import line_between, sees
from rules.ghost_front.events import EntityActed, EntityThwarted
from rules.ghost_front.figures import contacts, hunters, near
from rules.ghost_front.moments import Behave, Deciding, Stirring
from rules.ghost_front.state import Play, Restriction

TABLES = ("no-lock-behaviour", "one-lock-behaviour", "two-lock-behaviour", "threshold-behaviour")
_ESCAPES_ON = 4
_LASHES_OUT_WITHIN = 6


def activate(play: Play, entity: Piece) -> None:
    turn = play.state.turn_for(entity)
    turn.curb = None
    play.begin_activation(entity)
    if play.announce(Stirring(piece=entity)).cancelled:
        turn.curb = turn.curb or Restriction.SKIPPED
    else:
        level = stage(play, entity)
        if not _BASE_CONDITIONS[level](play, entity):
            _follow_table(play, entity, level)
    play.end_activation(entity)


def _follow_table(play: Play, entity: Piece, level: int) -> None:
    row = _roll_row(play, entity, level)
    if play.announce(Deciding(piece=entity, row=row)).again:
        row = _roll_row(play, entity, level)
    if play.invoke(row.id, Behave(piece=entity)).impossible:
        prey = stalking_prey(play, entity)
        play.emit(EntityThwarted(entity=entity.ref, stalks=prey is not None))
        if prey:
            creep_up_on(play, entity, prey)


def _roll_row(play: Play, entity: Piece, level: int) -> Entry:
    face = play.roll("behaviour")
    row = play.content.rolled(TABLES[level], face)
    play.emit(EntityActed(entity=entity.ref, stage=level, face=face, row=row.name))
    return row


def _seek(play: Play, entity: Piece) -> bool:
    """If the entity sees no hunter, move it toward the nearest token, or with none the nearest hunter."""
    if any(sees(play, entity, hunter) for hunter in hunters(play)):
        return False
    play.emit(EntityActed(entity=entity.ref, stage=0, instinct="seeks"))
    if goal := first_of(play, entity, contacts(play)) or choose_target(play, entity, hunters(play)):
        entity_movement.close_on(play, entity, goal)
    return True


def _lurk(play: Play, entity: Piece) -> bool:
    """If the entity is in cover from the hunter who locked it, keep it there and attack them if it can."""
    hunter = lockers(play, entity)[-1]
    if not line_between(play, hunter, entity).cover:
        return False
    strikes = can_attack(play, entity, hunter)
    play.emit(EntityActed(entity=entity.ref, stage=1, instinct="lurks" if strikes else "waits"))
    if strikes:
        attack(play, entity, hunter)
    return True


def _break_away(play: Play, entity: Piece) -> bool:
    escape = Escape(play, entity)
    ways = escape.ways()
    if (first := next(ways, None)) is None:
        return False
    face = play.roll("escape") if play.state.options.house("reluctant_escape") else None
    if face is not None and face < _ESCAPES_ON:
        return False
    play.emit(EntityActed(entity=entity.ref, stage=2, face=face, instinct="escapes"))
    entity_movement.go(play, entity, escape.shortest([first, *ways]))
    return True


def _lash_out(play: Play, entity: Piece) -> bool:
    """If a hunter is nearby, close on them and attack, from a distance if the entity falls short. Cover is no help."""
    prey = choose_target(play, entity, near(entity, hunters(play), _LASHES_OUT_WITHIN))
    if prey is None:
        return False
    play.emit(EntityActed(entity=entity.ref, stage=3, instinct="lashes-out"))
    entity_movement.close_on(play, entity, prey)
    if can_attack(play, entity, prey, through_cover=True):
        attack(play, entity, prey, cover=False)
    return True


_BASE_CONDITIONS: tuple[Callable[[Play, Piece], bool], ...] = (_seek, _lurk, _break_away, _lash_out)

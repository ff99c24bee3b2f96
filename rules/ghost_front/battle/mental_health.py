"""Mental Health: losing it, regaining it, and what happens at 0."""

from collections.abc import Container

from rules.core.content.entries import Entry
from rules.core.effects.held_effect import HeldEffect
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import break_locks, locks_of
from rules.ghost_front.events import HunterFled, HunterKilled, HunterPanicked, MindHarmed, MindRestored, Note
from rules.ghost_front.figures import BROKEN, MIND, PARANOID, comrades, immune, standing, trauma, unstable
from rules.ghost_front.moments import Breaking, Cause, Collapsed, Fleeing, Harm, Killed
from rules.ghost_front.profiles import Kind
from rules.ghost_front.state import Mission, Play

RECOVERY = 3

KILLED, FLED = "killed", "fled"
_MOST_REROLLS = 40


def harm(play: Play, hunter: Piece, amount: int, cause: Cause | HeldEffect, source: Piece | None = None) -> None:
    if immune(hunter) or not standing(hunter) or BROKEN in hunter.statuses:
        return
    kind, name = (cause, cause.value) if isinstance(cause, Cause) else (None, cause.name)
    amount = play.announce(Harm(piece=hunter, other=source, amount=amount, cause=kind)).amount
    if amount <= 0:
        return
    left = hunter.counters[MIND] = max(0, hunter.counters[MIND] - amount)
    play.state.turn_for(hunter).harmed = True
    play.emit(MindHarmed(hunter=hunter.ref, lost=amount, left=left, unstable=unstable(play, hunter), cause=name))
    if not left:
        collapse(play, hunter)


def restore(play: Play, hunter: Piece, amount: int, by: str) -> None:
    gained = min(amount, trauma(play, hunter))
    if not gained or not standing(hunter):
        return
    hunter.counters[MIND] += gained
    play.emit(MindRestored(hunter=hunter.ref, gained=gained, now=hunter.counters[MIND], by=by))
    if not unstable(play, hunter):
        hunter.set_status(PARANOID, on=False)


def collapse(play: Play, hunter: Piece) -> None:
    """Roll for a hunter at 0 Mental Health, who dies on a 1 and otherwise panics and flees."""
    play.announce(Collapsed(piece=hunter))
    face = play.roll("death")
    if face == 1:
        play.emit(HunterKilled(hunter=hunter.ref))
        play.announce(Killed(piece=hunter))
        _remove(play, hunter, KILLED)
        return
    if play.announce(Breaking(piece=hunter)).cancelled:
        return
    _, panic = roll_new(play, Kind.HUNTER_PANIC, 1, 10, {effect.definition for effect in hunter.effects})
    if panic:
        play.add_effect(Effect(definition=panic.id), hunter, quiet=True)
    play.emit(HunterPanicked(hunter=hunter.ref, face=face, panic=panic and note(panic)))
    if play.announce(Fleeing(piece=hunter)).cancelled:
        hunter.set_status(BROKEN)
    else:
        flee(play, hunter)


def flee(play: Play, hunter: Piece) -> None:
    play.emit(HunterFled(hunter=hunter.ref))
    _remove(play, hunter, FLED)


def roll_new(play: Play, kind: Kind, count: int, sides: int, taken: Container[str]) -> tuple[int | None, Entry | None]:
    """A row of a table with the total that gave it, re-rolling retired rows and those already `taken`."""
    free = [row for row in play.content.of_kind(kind) if row.roll and row.level != "retired" and row.id not in taken]
    for _ in range(_MOST_REROLLS if free else 0):
        total = sum(play.roll_many(kind, count, sides))
        if row := next((row for row in reversed(free) if row.roll and row.roll[0] <= total <= row.roll[1]), None):
            return total, row
    return None, free[0] if free else None


def note(entry: Entry) -> Note:
    return Note(name=entry.name, text=entry.text)


def _remove(play: Play, hunter: Piece, how: str) -> None:
    break_locks(play, locks_of(play, hunter), "gone")
    hunter.statuses = []
    play.take_out(hunter, how)


def patients(mission: Mission, medic: Piece) -> list[Piece]:
    """The squad, worst hurt first."""
    return sorted([medic, *comrades(mission, medic)], key=lambda hunter: -trauma(mission, hunter))

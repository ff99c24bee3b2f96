"""The general reactions from which most supplement entries are built."""

from typing import Literal

from rules.core.context.common_effects import prompt
from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.space import Body
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import near
from rules.frostgrave.battle.rolls import chance_roll, stat_roll
from rules.frostgrave.events import Noted
from rules.frostgrave.magic.casting import shortfall
from rules.frostgrave.magic.conditions import failed_test
from rules.frostgrave.moments import VOCABULARY, Downed, Invocation
from rules.frostgrave.state import Play
from rules.frostgrave.supplements.conditions import SWITCHED_ON
from rules.frostgrave.supplements.consequences import CONSEQUENCES, ConsequenceSubject

Whom = Literal["bearer", "piece", "other", "source", "spot"]


@VOCABULARY.reaction
def affect(
    play: Play,
    held: HeldEffect,
    moment: Moment,
    whom: Whom,
    then: list[str],
    radius: float | None = None,
    only: tuple[str, ...] = (),
    test: str = "",
    chance: tuple[int, int] | None = None,
) -> bool:
    """Apply the consequences `then` to `whom`, or with a `radius` on everyone but the bearer who is that near them.

        Nothing happens unless a d20 falls within `chance`. A figure escapes by not meeting the conditions `only`, or by
    passing the `test`: a stat and a Target Number, or `resist` for a Will Roll against the Casting Roll.
    """
    if chance and not chance[0] <= chance_roll(play, held.entry) <= chance[1]:
        return False
    one = _one(play, held, moment, whom)
    if radius is None:
        origin, reached = _body(held.bearer), [one] if one else []
    else:
        origin = _body(one) or _spot(moment)
        around = near(play, origin, radius) if origin else []
        reached = [piece for piece in around if piece is not held.bearer or whom == "spot"]
    for piece in reached:
        if piece.position and not failed_test(play, held.entry, only, held.bearer or piece, piece):
            _visit(ConsequenceSubject(play, held, moment, piece, origin, _short(play, held, moment, piece, test)), then)
    return True


def _one(play: Play, held: HeldEffect, moment: Moment, whom: Whom) -> Piece | None:
    source = play.state.pieces.get(held.effect.source or "")
    return {"bearer": held.bearer, "piece": moment.piece, "other": moment.other, "source": source}.get(whom)


def _body(piece: Piece | None) -> Body | None:
    return piece.body if piece and piece.position else None


def _spot(moment: Moment) -> Body | None:
    place = moment.place if isinstance(moment, Invocation | Downed) else None
    return Body(place, 0, 1) if place else None


def _short(play: Play, held: HeldEffect, moment: Moment, piece: Piece, test: str) -> int:
    if not test:
        return 1
    if test == "resist" and isinstance(moment, Invocation):
        return shortfall(play, moment, piece)
    stat, needed = test.split()
    return stat_roll(play, piece, stat, int(needed), held.entry.name)


def _visit(subject: ConsequenceSubject, phrases: list[str]) -> None:
    for name, *words in map(str.split, phrases):
        if subject.short and subject.piece.position:
            CONSEQUENCES[name](subject, *words)


@VOCABULARY.reaction
def remind(play: Play, held: HeldEffect, moment: Moment) -> None:
    """As `prompt`, but once a game."""
    if not held.effect.memory.get("reminded"):
        held.effect.memory["reminded"] = True
        prompt(play, held, moment)


@VOCABULARY.reaction
def switch_on(play: Play, held: HeldEffect, moment: Moment) -> None:
    """Wake the bearer's clauses that say `switched-on`."""
    if effect := held.piece.effect(held.entry.id):
        effect.memory[SWITCHED_ON] = True


@VOCABULARY.reaction
def switch_off(play: Play, held: HeldEffect, moment: Moment) -> None:
    held.effect.memory.pop(SWITCHED_ON, None)


@VOCABULARY.reaction
def discard(play: Play, held: HeldEffect, moment: Moment, on_roll: tuple[int, int] | None = None) -> None:
    """Remove an item for good, once it has no uses left; or if a d20 falls within `on_roll`."""
    piece = held.piece
    effect = piece.effect(held.entry.id)
    if effect is None or effect.spent < (held.entry.uses or 0):
        return
    if on_roll is None or on_roll[0] <= chance_roll(play, held.entry) <= on_roll[1]:
        piece.effects = [each for each in piece.effects if each is not effect]
        play.emit(Noted(what="item-gone", piece=piece.ref, detail=held.entry.name))

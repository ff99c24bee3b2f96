"""Magic that moves figures and treasure."""

import math

from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.space import Position, at, offset
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.activation import forfeit
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.forced_moves import STEP, away, lead, shove, transport, transport_together
from rules.frostgrave.battle.melee import PUSH_BACK
from rules.frostgrave.battle.movement import free_spot
from rules.frostgrave.battle.shooting import Bolt, strike
from rules.frostgrave.battle.treasure import drop, drop_all
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import WILD, carried
from rules.frostgrave.magic.casting import resists
from rules.frostgrave.magic.spots import led
from rules.frostgrave.moments import VOCABULARY, Displacing, Invocation
from rules.frostgrave.state import Play
from rules.frostgrave.topics import CHARM, agrees


def scatter_to(play: Play, piece: Piece, distance: float) -> Position:
    """The nearest room to a point that far off in a random direction."""
    start = piece.body.position
    point = play.board.clamp(offset(start.point, play.direction("scatter"), distance), piece.radius)
    return free_spot(play, piece, at(*point, start.z))


@VOCABULARY.reaction
def convey(play: Play, held: HeldEffect, moment: Invocation, how: str, last_act: bool = False) -> None:
    """Move the target, or else the user, to the chosen place."""
    transport(play, moment.target, moment.spot, how)
    if last_act:
        forfeit(play, moment.target)


@VOCABULARY.reaction
def levitate(play: Play, held: HeldEffect, moment: Invocation) -> None:
    _set_down(play, moment.target, moment.spot)


@VOCABULARY.reaction
def filch(play: Play, held: HeldEffect, moment: Invocation) -> None:
    if not resists(play, moment, moment.target):
        for token in carried(play, moment.target)[:1]:
            drop(play, moment.target, token)
            _set_down(play, token, moment.spot)


def _set_down(play: Play, token: Piece, spot: Position) -> None:
    token.position = spot
    play.emit(Noted(what="token-moved", piece=token.ref, detail=play.board.square_name(spot.point)))


@VOCABULARY.reaction
def blink(play: Play, held: HeldEffect, moment: Invocation, distance: float) -> None:
    piece = moment.target
    if not (moment.user.is_enemy_of(piece) and resists(play, moment, piece)):
        transport(play, piece, scatter_to(play, piece, distance), "teleport")


@VOCABULARY.reaction
def transpose(play: Play, held: HeldEffect, moment: Invocation) -> None:
    one, other = moment.target, moment.partner or moment.user
    unwilling = [piece for piece in (one, other) if piece.team not in (WILD, moment.user.team)]
    if not any(resists(play, moment, piece) for piece in unwilling):
        swap = [(one, other.body.position), (other, one.body.position)]
        transport_together(play, swap, "teleport", all_or_none=True)


@VOCABULARY.reaction
def suggest(play: Play, held: HeldEffect, moment: Invocation) -> None:
    if not resists(play, moment, moment.target):
        drop_all(play, moment.target)
        lead(play, moment.target, led(play, moment.target, moment.spot, math.inf), "suggestion")


@VOCABULARY.reaction
def thrust(play: Play, held: HeldEffect, moment: Invocation, bonus: int) -> None:
    """Make an attack that moves its target an inch for each point of damage, instead of doing any."""
    piece = moment.target
    wound = strike(play, Bolt(held.entry.name, bonus, frozenset(("magic",)), moment.user), piece, moment.user.body)
    if wound and (force := wound.damage.total) > 0:
        start, end = moment.user.body.position, piece.body.position
        slope, degrees = (
            max(0.0, math.atan2(end.z - start.z, math.dist(start.point, end.point))),
            away(moment.user, piece),
        )
        shove(
            play, piece, degrees, force * math.cos(slope), "thrown", past_figures=True, lifted=force * math.sin(slope)
        )


@VOCABULARY.reaction
def let_fall(play: Play, held: HeldEffect, moment: Invocation) -> None:
    drop_all(play, moment.target)


@VOCABULARY.reaction
def stand_firm(play: Play, held: HeldEffect, moment: Displacing) -> bool:
    """Let the bearer refuse to be moved, so that those fighting it step back instead.

    Sensibly, it goes where its own side wants.
    """
    piece, active = held.piece, play.active
    wanted = STEP in moment.tags or (not moment.shoved and active is not None and active.team == piece.team)
    if not moment.allowed or not agrees(play, piece, CHARM, held.entry.name, sensible=not wanted):
        return False
    moment.allowed = False
    play.emit(Noted(what="held-fast", piece=piece.ref, detail=held.entry.name))
    for foe in opponents(play, piece):
        if piece.position and foe.position:
            shove(play, foe, away(piece, foe), PUSH_BACK, STEP)
    return True

"""Magic that brings figures and markers on to the board, and takes them away."""

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.space import Position, at, bearing, gap, offset, within
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import CONTACT, near
from rules.frostgrave.battle.damage import SUMMONED, remove
from rules.frostgrave.battle.encounters import place
from rules.frostgrave.battle.movement import met_by
from rules.frostgrave.battle.rolls import D20, chance_roll
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import SIGN, WILD, make_figure
from rules.frostgrave.magic.aiming import FACING
from rules.frostgrave.magic.lasting import keep_only, new_effect, take_control
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.moments import VOCABULARY, Invocation
from rules.frostgrave.state import Play

VANISHED = "vanished"

_DEMONS = ("imp", "minor-demon", "major-demon")
_DEMON_BY_MARGIN = (5, 12)
_DEMON_BY_MISHAP = (10, 17)
"""The most that gives each of the two lesser demons."""


def conjure(play: Play, profile: str, spot: Position, *, maker: Piece, loyal: bool = False) -> Piece | None:
    """Put a new figure on the board. If `loyal`, it joins its maker's warband."""
    owner, side = (maker.controller, maker.team or WILD) if loyal else (None, WILD)
    piece = make_figure(play.content, play.content[profile], owner, side)
    piece.set_status(SUMMONED)
    placed = place(play, piece, spot)
    if placed and maker.controller:
        play.state.summoners[placed.id] = maker.controller
    return placed


def beside(play: Play, caster: Piece) -> Position:
    """A position next to a caster, on its own side of it, and out of combat if that can be."""
    start, home = caster.body.position, play.state.edges.get(caster.controller or "", 0)
    spots = [at(*offset(start.point, home + turn, 2 * caster.radius), start.z) for turn in (0, 90, -90, 180)]
    return next((spot for spot in spots if not met_by(play, caster, spot)), spots[0])


@VOCABULARY.reaction
def summon(play: Play, held: HeldEffect, moment: Invocation, creature: str = "", loyal: bool = False) -> None:
    """Conjure a figure, which bears the spell that made it. Its caster's earlier one vanishes."""
    keep_only(play, moment, 1)
    spot = moment.place or beside(play, moment.user)
    piece = conjure(play, creature or moment.choice or "", spot, maker=moment.user, loyal=loyal)
    if piece:
        effect = new_effect(play, moment)
        effect.memory["made"] = bool(creature)
        play.add_effect(effect, piece, quiet=True)


@VOCABULARY.reaction
def vanish(play: Play, held: HeldEffect, moment: Moment) -> None:
    if held.bearer and not held.bearer.out:
        play.emit(Noted(what=VANISHED, piece=held.bearer.ref))
        remove(play, held.bearer, VANISHED)


@VOCABULARY.reaction
def summon_demon(play: Play, held: HeldEffect, moment: Invocation) -> None:
    demon = _DEMONS[sum(moment.margin > most for most in _DEMON_BY_MARGIN)]
    if piece := conjure(play, demon, beside(play, moment.user), maker=moment.user):
        take_control(play, moment, piece, "control-demon")


@VOCABULARY.reaction
def botch_summoning(play: Play, held: HeldEffect, moment: Invocation) -> None:
    if moment.face == 1:
        face = play.roll("demon", D20)
        demon = _DEMONS[sum(face > most for most in _DEMON_BY_MISHAP)]
        if play.admits(play.content[demon].name):
            play.emit(Noted(what="botched", piece=moment.user.ref, detail=str(face)))
            conjure(play, demon, moment.user.body.position, maker=moment.user)


@VOCABULARY.reaction
def grasp(play: Play, held: HeldEffect, moment: Invocation, creature: str) -> None:
    """Conjure a hand that holds the target. It is on a side of its own, so that it can hold a creature too."""
    if not play.admits(play.content[creature].name):
        return
    victim = moment.target.body.position
    hand = make_figure(play.content, play.content[creature], side=creature)
    hand.radius, hand.height = 0.25, 0.4
    toward = bearing(victim.point, moment.user.body.position.point)
    hand.position = at(*play.board.clamp(offset(victim.point, toward, moment.target.radius + hand.radius)))
    effect = new_effect(play, moment)
    effect.pieces = [play.add(hand).id]
    play.add_effect(effect, moment.target)


@VOCABULARY.reaction
def end_with_piece(play: Play, held: HeldEffect, moment: Moment) -> None:
    """End the effect when its bearer, or a piece that it made, leaves the board."""
    if moment.piece and (moment.piece is held.bearer or moment.piece.id in held.effect.pieces):
        play.end_effect(held, quiet=moment.piece is held.bearer)


@VOCABULARY.reaction
def end_when_parted(play: Play, held: HeldEffect, moment: Moment) -> None:
    """End the effect once its bearer no longer touches the piece that it made."""
    made = [piece for piece in play.on_board() if piece.id in held.effect.pieces]
    if held.piece.position and not any(within(gap(held.piece.body, piece.body), CONTACT) for piece in made):
        play.end_effect(held)


@VOCABULARY.reaction
def inscribe(play: Play, held: HeldEffect, moment: Invocation, label: str, most: int = 1, radius: float = 0.3) -> None:
    """Put down a marker that bears the spell, at the chosen place or wall, or else where the caster stands."""
    keep_only(play, moment, most)
    if not play.admits(held.entry.name):
        return
    spot = face_of(play.board.piece(moment.choice), moment.user) if moment.choice else moment.spot
    sign = Piece(kind=SIGN, name=held.entry.name, label=label, profile=held.entry.id, position=spot, radius=radius)
    effect = new_effect(play, moment)
    effect.memory["seat"] = moment.user.controller
    if moment.choice:
        effect.memory[FACING] = bearing(spot.point, moment.user.body.position.point)
    effect.pieces = [play.add(sign).id]
    play.add_effect(effect, sign, quiet=True)


@VOCABULARY.reaction
def fade_untended(play: Play, held: HeldEffect, moment: Moment, up_to: int) -> None:
    caster = play.state.pieces.get(held.effect.source or "")
    if (caster is None or caster.out) and chance_roll(play, held.entry) <= up_to:
        play.end_effect(held)


@VOCABULARY.reaction
def see_truly(
    play: Play, held: HeldEffect, moment: Moment, radius: float, effects: list[str], friends: bool = False
) -> None:
    """End these effects on the enemies near the bearer, or with `friends` on its friends as well."""
    seer = held.piece
    for piece in near(play, seer.body, radius) if seer.position else ():
        for each in play.effects_on(piece) if friends or seer.is_enemy_of(piece) else ():
            if each.entry.id in effects:
                play.end_effect(each)

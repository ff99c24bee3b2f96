"""The supplements' spells that change the board itself."""

import shapely
from shapely.ops import split

from rules.core.effects.moments import AfterMove, Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.board import Tag, Terrain
from rules.core.geometry.path_crossings import first_within
from rules.core.geometry.shapes import circle
from rules.core.geometry.space import Body, Point, at, gap, within
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.collapses import with_falls
from rules.frostgrave.battle.contact import near
from rules.frostgrave.battle.damage import hurt
from rules.frostgrave.battle.shooting import Bolt, resolve_bolt
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import FIGURES, SIGN
from rules.frostgrave.magic.lasting import new_effect
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.magic.terrain_changes import leave_remnants
from rules.frostgrave.moments import VOCABULARY, Invocation
from rules.frostgrave.state import Play


@VOCABULARY.reaction
def strew_stars(play: Play, held: HeldEffect, moment: Invocation, radius: float) -> None:
    """Put down a marker at each of the two places that were named, and one midway."""
    if not play.admits(held.entry.name, 3):
        return
    first = moment.spot
    last = moment.second_place or first
    middle = play.board.settle(at((first.x + last.x) / 2, (first.y + last.y) / 2, max(first.z, last.z)))
    made, entry = new_effect(play, moment), held.entry
    for spot in (first, middle, last):
        star = Piece(
            kind=SIGN,
            name=entry.name,
            label=play.content.word("frostgrave.star-label"),
            profile=entry.id,
            position=spot,
            radius=radius,
        )
        made.pieces.append(play.add(star).id)
    play.add_effect(made, quiet=True)


@VOCABULARY.reaction
def rain_stars(play: Play, held: HeldEffect, moment: Moment, damage: int) -> None:
    """Hurt a figure that activates under the stars, or that moves in from outside."""
    piece = moment.piece
    if piece is None or piece.position is None or piece.kind not in FIGURES:
        return
    stars = [sign.body for sign in play.on_board(SIGN) if sign.id in held.effect.pieces]
    start = piece.body.moved_to(moment.path.start) if isinstance(moment, AfterMove) else piece.body
    struck = any(within(gap(start, star), 0) for star in stars)
    if isinstance(moment, AfterMove):
        struck = not struck and any(first_within(moment.path, start, star, 0) for star in stars)
    if struck:
        hurt(play, piece, damage, ("magic", "area"), cause=held.entry.name)


@VOCABULARY.reaction
def raze(play: Play, held: HeldEffect, moment: Invocation, radius: float, splash: float, bonus: int) -> None:
    centre = face_of(play.board.piece(moment.choice), moment.user) if moment.choice else moment.spot
    victims = near(play, Body(centre, radius, play.board.width), splash)
    patch = shapely.Polygon(circle(centre.point, radius))
    hit = [
        each
        for each in play.board.terrain
        if Tag.SOLID in each.tags and patch.intersects(shapely.Polygon(each.outline))
    ]
    play.emit(Noted(what="razed", detail=play.board.square_name(centre.point)))
    for effect in [each for each in play.effects() if any(terrain.id in each.effect.terrain for terrain in hit)]:
        play.end_effect(effect)
    with with_falls(play):
        for terrain in [each for each in hit if each in play.board.terrain]:
            _cut(play, terrain, patch, centre.point)
    for piece in victims:
        if piece.position:
            resolve_bolt(
                play, Bolt(held.entry.name, bonus, frozenset(("shot", "area")), moment.user), piece, Body(centre)
            )


def _cut(play: Play, terrain: Terrain, patch: shapely.Polygon, centre: Point) -> None:
    """Cut a patch out of a piece of terrain. An outline cannot have a hole, so a piece that would get one is halved."""
    parts = shapely.get_parts(shapely.Polygon(terrain.outline).difference(patch))
    if any(part.interiors for part in parts):
        across = shapely.LineString([(-1, centre[1]), (play.board.width + 1, centre[1])])
        parts = shapely.get_parts(split(parts[0], across))
    leave_remnants(play, terrain, parts)

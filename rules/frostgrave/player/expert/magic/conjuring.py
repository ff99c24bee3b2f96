"""Magic that brings on a figure or a marker."""

from collections.abc import Iterator

import numpy as np

from rules.core.geometry.board import Tag, Terrain
from rules.core.geometry.shapes import gap_to
from rules.core.geometry.space import Body
from rules.frostgrave.magic.aim_parameters import illusions
from rules.frostgrave.magic.castings import castings
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.player.expert.ground import RADIUS
from rules.frostgrave.player.expert.magic.casting import Appraiser, Casting, Prospect, number_in
from rules.frostgrave.player.expert.odds import shot
from rules.frostgrave.player.expert.threats import in_the_way

_A_RECRUIT = 1.2
"""The points in each unit of a profile's `worth`, for a figure that joins the side."""
_A_CHARGE = 6
_SPRUNG = 0.35
"""The chance that an enemy walks into a rune that is in its way."""
_A_NEW_TARGET = 0.4
_WALLS_WEIGHED = 5


def summon(casting: Casting) -> Iterator[Prospect]:
    worth = _A_RECRUIT * casting.profile.worth
    if casting.profile.target == "soldier":
        yield Prospect(worth, next(iter(illusions(casting.view))))
    elif casting.profile.target == "nothing":
        yield Prospect(worth)
    elif not casting.is_maintained:
        yield _set_loose(casting, worth)


def inscribe(casting: Casting) -> Iterator[Prospect]:
    if len(castings(casting.view, casting.entry.id, casting.user.piece)) >= max(1, casting.number("most")):
        return
    if casting.clause("detonate"):
        yield from _runes(casting)
    elif casting.profile.target == "structure":
        yield from _eyes(casting)
    elif any("ward" in clause.grants for clause in casting.entry.permit):
        threats, user = casting.outlook.threats, casting.user
        unholy = [casting.view.has(foe.piece, "unholy") for foe in threats.foes]
        losses = threats.charges(user, casting.survey.places([user]))[:, 0]
        yield Prospect(2 * float(losses @ np.array(unholy, dtype=np.float64)), last=True)


def nearest_walls(casting: Casting) -> list[Terrain]:
    body = casting.user.piece.body
    walls = [piece for piece in casting.view.board.terrain if Tag.SOLID in piece.tags]
    return sorted(walls, key=lambda wall: gap_to(wall.outline, body))[:_WALLS_WEIGHED]


def _set_loose(casting: Casting, worth: float) -> Prospect:
    """A wild creature goes for whoever is nearest, so it is put where that is an enemy, and no friend is close."""
    survey = casting.survey
    squares = casting.squares_near(survey.point(casting.user), casting.range)
    rivals = survey.places([foe for foe in survey.foes if foe.piece.controller]).apart(squares)
    to_rival = rivals.min(axis=0, initial=np.inf) - 2 * RADIUS
    to_friend = survey.places(survey.friends).apart(squares).min(axis=0) - 2 * RADIUS
    fits = (to_rival >= (casting.profile.reach or 0)) & (to_rival <= _A_CHARGE) & (to_friend > to_rival + 2)
    score, square = casting.best_square(squares.only(fits), (to_friend - to_rival)[fits])
    return Prospect(worth * (score > 0), square)


def _runes(casting: Casting) -> Iterator[Prospect]:
    """In the way of an enemy who could come at the user, and clear of friends."""
    survey, user, rune = casting.survey, casting.user, casting.clause("detonate")
    squares = casting.squares_near(survey.point(user), casting.range)
    safe = (
        survey.places(survey.friends).apart(squares).min(axis=0) > (number_in(rune, "radius") if rune else 0) + RADIUS
    )
    squares, worths = squares.only(safe), np.zeros(safe.sum())
    for foe in survey.foes:
        if rune and foe.is_fighter and abs(survey.point(foe) - survey.point(user)) <= foe.speed + casting.range:
            hit = shot(foe, number_in(rune, "bonus"), 0, 0, criticals=survey.criticals, magic=True)
            worths += _SPRUNG * hit.cost_to(foe) * in_the_way(squares.points, survey.point(foe), survey.point(user))
    yield Prospect(*casting.best_square(squares, worths))


def _eyes(casting: Casting) -> Iterator[Prospect]:
    """On a wall whose near face looks out on enemies that the user cannot see."""
    survey, user = casting.survey, casting.user
    foes = survey.places(survey.foes)
    hidden = foes.only(~survey.ground.sees(survey.places([user]), foes)[0])
    for wall in nearest_walls(casting):
        face = face_of(wall, user.piece)
        eye = survey.ground.spots([face])
        ahead = ((hidden.points - eye.points[0]) * np.conj(survey.point(user) - eye.points[0])).real >= 0
        revealed = survey.ground.sees(eye, hidden)[0] & ahead
        yield Prospect(_A_NEW_TARGET * float(revealed.sum()), wall.id, mark=Body(face, 0, user.piece.height))


APPRAISERS: dict[str, Appraiser] = {"summon": summon, "summon-demon": summon, "inscribe": inscribe}

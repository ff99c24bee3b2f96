"""Magic that brings on a figure or a marker."""

from collections.abc import Iterator

import numpy as np

from rules.core.effects.moments import AfterMove
from rules.core.effects.nodes import within_nodes
from rules.core.geometry.board import Tag, Terrain
from rules.core.geometry.shapes import gap_to
from rules.core.geometry.space import Body, gap
from rules.core.language.selections import Search
from rules.frostgrave.effects.arrivals import Summon
from rules.frostgrave.effects.attacks import Attack
from rules.frostgrave.effects.leanings import is_loyal
from rules.frostgrave.effects.selections import THE_PLACE
from rules.frostgrave.magic.leanings import Reading, leaning, usually
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.player.expert.deeds import signed
from rules.frostgrave.player.expert.ground import RADIUS
from rules.frostgrave.player.expert.magic.casting import Casting, Deal, Prospect
from rules.frostgrave.player.expert.odds import shot
from rules.frostgrave.player.expert.threats import in_the_way

_A_RECRUIT = 1.2
"""The points in each unit of a profile's `worth`, for a figure that joins the side."""
_ASTRAY = 0.5
"""The share of that for one that may turn up anywhere."""
_A_CHARGE, _BESIDE = 6, 4
_SPRUNG = 0.35
"""The chance that an enemy walks into a rune that is in its way."""
_A_NEW_TARGET = 0.4
_WALLS_WEIGHED = 5


def recruit(step: Summon, deal: Deal) -> float:
    """A wild creature is a gain only if it will find an enemy before a friend."""
    casting, survey = deal.casting, deal.casting.survey
    worth = _A_RECRUIT * (casting.profile.worth or abs(leaning(step, Reading(survey.view.content, casting.entry)).good))
    if is_loyal(step):
        return worth
    place = (step.at or THE_PLACE).locate(deal.scope) or casting.user.piece.body
    prey = min(
        (each for each in survey.by_id.values() if each.piece.controller), key=lambda each: gap(place, each.piece.body)
    )
    return signed(survey, prey, worth) * (_ASTRAY if step.at and step.at.rolls else 1)


def arrivals(casting: Casting) -> Iterator[Prospect]:
    """Where to put a figure that is summoned."""
    survey, wild = casting.survey, not all(map(is_loyal, casting.steps(Summon)))
    if wild:
        yield _set_loose(casting)
    else:
        squares = casting.squares_near(survey.point(casting.user), _BESIDE)
        room, square = casting.best_square(
            squares, survey.places(list(survey.by_id.values())).apart(squares).min(axis=0)
        )
        yield Prospect(0 if room > (casting.profile.reach or 0) else -np.inf, square)


def signs(casting: Casting) -> Iterator[Prospect]:
    """Where to put a marker: one that goes off, one that is seen through, or one that keeps evil away."""
    if blast := booby_trap(casting):
        yield from _runes(casting, blast)
    elif casting.profile.target == "structure":
        yield from _eyes(casting)
    elif any("ward" in clause.grants for clause in casting.entry.permit):
        threats, user = casting.outlook.threats, casting.user
        unholy = [casting.view.has(foe.piece, "unholy") for foe in threats.foes]
        losses = threats.charges(user, casting.survey.places([user]))[:, 0]
        yield Prospect(2 * float(losses @ np.array(unholy, dtype=np.float64)), last=True)


def booby_trap(casting: Casting) -> Attack | None:
    """The attack that its marker makes on whoever comes by."""
    nodes = within_nodes(casting.view.vocabulary.steps_on(casting.entry, AfterMove.name))
    return next((each for each in nodes if isinstance(each, Attack)), None)


def nearest_walls(casting: Casting) -> list[Terrain]:
    body = casting.user.piece.body
    walls = [piece for piece in casting.view.board.terrain if Tag.SOLID in piece.tags]
    return sorted(walls, key=lambda wall: gap_to(wall.outline, body))[:_WALLS_WEIGHED]


def _set_loose(casting: Casting) -> Prospect:
    """A wild creature goes for whoever is nearest, so it is put where that is an enemy, and no friend is close."""
    survey = casting.survey
    squares = casting.squares_near(survey.point(casting.user), casting.range)
    rivals = survey.places([foe for foe in survey.foes if foe.piece.controller]).apart(squares)
    to_rival = rivals.min(axis=0, initial=np.inf) - 2 * RADIUS
    to_friend = survey.places(survey.friends).apart(squares).min(axis=0) - 2 * RADIUS
    fits = (to_rival >= (casting.profile.reach or 0)) & (to_rival <= _A_CHARGE) & (to_friend > to_rival + 2)
    score, square = casting.best_square(squares.only(fits), (to_friend - to_rival)[fits])
    return Prospect(0 if score > 0 else -np.inf, square)


def _runes(casting: Casting, blast: Attack) -> Iterator[Prospect]:
    """In the way of an enemy who could come at the user, and clear of friends."""
    survey, user = casting.survey, casting.user
    radius = max((each.within or 0 for each in within_nodes(blast.to) if isinstance(each, Search)), default=0)
    squares = casting.squares_near(survey.point(user), casting.range)
    safe = survey.places(survey.friends).apart(squares).min(axis=0) > radius + RADIUS
    squares, worths = squares.only(safe), np.zeros(safe.sum())
    for foe in survey.foes:
        if foe.is_fighter and abs(survey.point(foe) - survey.point(user)) <= foe.speed + casting.range:
            hit = shot(foe, usually(blast.bonus), blast.damage, 0, criticals=survey.criticals, magic=True)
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

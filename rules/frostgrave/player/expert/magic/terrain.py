"""Magic that changes the ground: to hide a friend, to slow an enemy, or to shorten a runner's way."""

from collections.abc import Iterator

import numpy as np

from rules.core.geometry.board import Tag
from rules.frostgrave.effects.terrain import Barrier
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.deeds import signed
from rules.frostgrave.player.expert.magic.casting import Casting, Prospect
from rules.frostgrave.player.expert.magic.conjuring import nearest_walls

_BLOCKED = 0.8
"""The share of a threat that a barrier stops. It can be walked round, but it lasts."""
_CLEAR_OF_BOTH = 1.5
_LEAST_SHORTCUT = 2
_THROUGH_A_WALL = 2.0


def raise_barrier(casting: Casting) -> Iterator[Prospect]:
    """Across the line of the worst threat to each carrier or spellcaster."""
    survey, threats = casting.survey, casting.outlook.threats
    solid = any(Tag.SOLID in each.tags for each in casting.steps(Barrier))
    for ward in casting.near(each for each in survey.friends if (each.carrying or each.bolt) and threats.foes):
        here = survey.places([ward])
        losses = threats.shots(ward, here) + solid * threats.charges(ward, here)
        losses = (losses * survey.ground.sees(threats.places, here))[:, 0]
        start, end = here.points[0], threats.places.points[losses.argmax()]
        length = abs(end - start)
        if ward.engaged_with or length < 2 * _CLEAR_OF_BOTH:
            continue
        squares = casting.squares_near((start + end) / 2, length / 2 - _CLEAR_OF_BOTH)
        way = (end - start) / length
        aside = np.abs(((squares.points - start) / way).imag)
        if squares.size and aside.min() <= _CLEAR_OF_BOTH:
            middle = squares.points[aside.argmin()]
            tip = middle + 1j * way * casting.profile.length / 2
            yield Prospect(_BLOCKED * float(losses.max()), complex(middle), complex(tip))


def mire(casting: Casting, caught: list[Combatant], radius: float) -> float:
    """Rough ground under some figures, which is worth making only to hold up an enemy with something at stake."""
    survey = casting.survey
    slowed = [each for each in caught if not (each.flies or survey.ground.rough[survey.places([each]).cells[0]])]
    worth = sum(signed(survey, each, radius * casting.inch(each)) for each in slowed)
    return worth if any(each.stake and not survey.is_friend(each) for each in slowed) else min(0, worth)


def span(casting: Casting) -> Iterator[Prospect]:
    """From a carrier or runner, straight over the slow ground or the climb that is next on its way."""
    outlook, survey = casting.outlook, casting.survey
    for friend in () if casting.is_maintained else _travellers(casting):
        here = survey.places([friend])
        squares = casting.squares_near(here.points[0], casting.profile.length)
        squares = squares.only(survey.ground.sees(here, squares)[0])
        saved = outlook.way_left(friend, here)[0] - here.apart(squares)[0] - outlook.way_left(friend, squares)
        inches, square = casting.best_square(squares, saved)
        if inches >= _LEAST_SHORTCUT:
            yield Prospect(inches * casting.inch(friend), square, friend.piece)


def breach(casting: Casting) -> Iterator[Prospect]:
    outlook, survey, user = casting.outlook, casting.survey, casting.user
    for wall in nearest_walls(casting) if (travellers := _travellers(casting)) else ():
        face = complex(*face_of(wall, user.piece).point)
        inward = (face - survey.point(user)) / max(0.01, abs(face - survey.point(user)))
        doorsteps = survey.ground.spots_at(face + inward * np.array([-0.5, _THROUGH_A_WALL - 0.5]), np.zeros(2))
        for friend in travellers if survey.ground.is_footing(doorsteps).all() else ():
            through = survey.walks(friend, doorsteps) + _THROUGH_A_WALL + outlook.way_left(friend, doorsteps)[::-1]
            inches = float(outlook.way_left(friend, survey.places([friend]))[0] - through.min())
            if inches >= _LEAST_SHORTCUT:
                yield Prospect(inches * casting.inch(friend), wall.id)


def _travellers(casting: Casting) -> list[Combatant]:
    return casting.near(each for each in casting.survey.friends if each.carrying or casting.outlook.is_runner(each))

"""Magic whose working the expert cannot follow. It goes by the `tactic` and `worth` in the entry's profile."""

import math
from collections.abc import Iterator

from rules.core.geometry.space import Body, gap
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.deeds import signed
from rules.frostgrave.player.expert.magic.casting import Casting, Prospect

_TRUST = 0.6
"""The points in each unit of a profile's `worth`, for use on a thug."""
_UNRATED = 2
_AT_A_FIGURE = ("nothing", "figure", "other", "friend", "enemy")


def hunch(casting: Casting, figure: Combatant) -> float:
    return (
        _TRUST
        * (casting.profile.worth or _UNRATED * bool(casting.profile.tactic))
        * math.sqrt(figure.life / weights.THUG)
    )


def by_tactic(casting: Casting) -> Iterator[Prospect]:
    survey, profile, user = casting.survey, casting.profile, casting.user
    if profile.tactic == "blast":
        for foe in casting.near(survey.foes):
            yield Prospect(_caught(casting, foe.piece.body), foe.piece, mark=foe.piece.body)
    elif profile.tactic == "burst":
        yield Prospect(_caught(casting, user.piece.body, spared=user))
    elif profile.tactic == "summon" and not casting.is_maintained:
        yield from _anywhere_near(casting)
    elif profile.tactic == "harm" and profile.target == "structure":
        for foe in casting.targets(each for each in survey.foes if each.piece.body.position.z):
            yield casting.at(foe, _caught(casting, foe.piece.body))
    elif profile.tactic in ("harm", "help") and profile.target in _AT_A_FIGURE:
        among = survey.foes if profile.tactic == "harm" else survey.friends
        for each in casting.targets(each for each in among if not each.piece.effect(casting.entry.id)):
            yield casting.at(each, hunch(casting, each))


def _anywhere_near(casting: Casting) -> Iterator[Prospect]:
    worth = hunch(casting, casting.user)
    if casting.profile.target == "nothing":
        yield Prospect(worth)
    else:
        squares = casting.squares_near(casting.survey.point(casting.user), 4)
        room = casting.survey.places(casting.survey.friends).apart(squares).min(axis=0)
        score, square = casting.best_square(squares, room)
        yield Prospect(worth * (score > 0), square)


def _caught(casting: Casting, centre: Body, spared: Combatant | None = None) -> float:
    survey, reach = casting.survey, casting.profile.reach or 0
    around = (each for each in survey.by_id.values() if each is not spared and gap(centre, each.piece.body) <= reach)
    return sum(signed(survey, each, hunch(casting, each)) for each in around)

"""Magic whose working the expert cannot follow. It goes by a rough rating, such as the `worth` in a profile."""

import math

from rules.core.geometry.space import gap
from rules.core.state.pieces import Piece
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.deeds import signed
from rules.frostgrave.player.expert.magic.casting import Casting, Prospect

_TRUST = 0.6
"""The points in each unit of a rating, for use on a thug."""
_UNRATED = 2


def hunch(figure: Combatant, rating: float) -> float:
    return _TRUST * rating * math.sqrt(figure.life / weights.THUG)


def on_trust(casting: Casting, aim: Prospect) -> float:
    """What an aim is worth by the `tactic` and `worth` that the entry's author gave it."""
    survey, profile, user = casting.survey, casting.profile, casting.user
    rating = profile.worth or _UNRATED
    if profile.tactic in ("blast", "burst"):
        centre, reach = aim.mark or user.piece.body, profile.reach or 0
        around = [each for each in survey.by_id.values() if gap(centre, each.piece.body) <= reach]
        return sum(signed(survey, each, hunch(each, rating)) for each in around if aim.mark or each is not user)
    if profile.tactic == "summon":
        return 0 if casting.is_maintained else hunch(user, rating)
    figure = survey.by_id.get(aim.target.id, user) if isinstance(aim.target, Piece) else user
    return 0 if figure.piece.effect(casting.entry.id) or profile.tactic == "cancel" else hunch(figure, rating)

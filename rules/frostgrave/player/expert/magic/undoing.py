"""What the steps that take something from a figure are worth: a spell, a weapon, a turn, its place in the game."""

import math
from dataclasses import replace

from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.nodes import Step
from rules.core.language.lasting import End
from rules.frostgrave.effects.activations import Forfeit
from rules.frostgrave.effects.belongings import BreakWeapon
from rules.frostgrave.effects.scopes import choice_of
from rules.frostgrave.effects.spells import Dispel, LimitCastings
from rules.frostgrave.figures import weapons
from rules.frostgrave.magic.castings import can_be_cancelled, castings, live_effects
from rules.frostgrave.magic.leanings import Reading, clauses_of, favour
from rules.frostgrave.magic.purposes import purpose_of
from rules.frostgrave.player.expert.magic.casting import Casting, Deal
from rules.frostgrave.player.expert.magic.changes import changing_sides, involvement, turn_of
from rules.frostgrave.player.expert.magic.hunches import hunch

_UNARMED = 2
_CANCELLED = 0.7
"""The points in each unit of the `worth` of a spell that is cancelled."""


def dispel(step: Dispel, deal: Deal) -> float:
    view, chosen = deal.casting.view, choice_of(deal.scope)
    effects = view.effects_on(deal.figure.piece) if step.which == "on-it" else live_effects(view)
    found = {str(held.effect.memory["key"]): held for held in effects if can_be_cancelled(held)}
    return sum(
        _cancelling(deal.casting, held) for key, held in found.items() if step.which != "chosen" or key == chosen
    )


def end(step: End, deal: Deal) -> float:
    total, content = 0.0, deal.casting.view.content
    for held in step.found_on(deal.scope, deal.figure.piece):
        good = sum(favour(each, Reading(content, held.entry)) for each in clauses_of(held.entry))
        total += _cancelling(deal.casting, held) if held.effect.control else deal.loss(hunch(deal.figure, good))
    return total


def limit_castings(step: LimitCastings, deal: Deal) -> float:
    """A thrall may be let go for a better one. Nothing else that it keeps up is worth casting afresh."""
    survey = deal.casting.survey
    own = castings(survey.view, deal.scope.held.entry.id, deal.casting.user.piece)
    ended = own[: max(0, len(own) - step.most.whole(deal.scope) + 1)]
    thralls = (survey.by_id.get(held.bearer.id) if held.bearer and held.effect.control else None for held in ended)
    return -sum(changing_sides(each) if each else math.inf for each in thralls)


def break_weapon(step: BreakWeapon, deal: Deal) -> float:
    casting, figure = deal.casting, deal.figure
    blades = list(weapons(casting.view, figure.piece, ranged=False).values())
    if figure.bow:
        after = replace(figure, bow=None)
    elif len(blades) > 1:
        after = replace(figure, damage=blades[1].damage)
    else:
        after = replace(figure, fight=figure.fight - _UNARMED, damage=-_UNARMED) if blades else figure
    return deal.loss((figure.might - after.might) * figure.share * involvement(casting, figure))


def forfeit(step: Forfeit, deal: Deal) -> float:
    """The user's own is reckoned with by its doing nothing more, and a passenger's by `convey`."""
    casting, figure = deal.casting, deal.figure
    if figure is casting.user or casting.survey.has_acted(figure) or casting.profile.to == "landing":
        return 0
    return deal.loss(turn_of(casting, figure))


def hold_up(step: Step, deal: Deal) -> float:
    return 0 if deal.figure.engaged_with else deal.loss(turn_of(deal.casting, deal.figure))


def remove(step: Step, deal: Deal) -> float:
    return deal.loss(deal.figure.life)


def _cancelling(casting: Casting, held: HeldEffect) -> float:
    """A spell is taken to serve whoever cast it."""
    survey, content = casting.survey, casting.view.content
    source = survey.by_id.get(held.effect.source or "")
    bearer = survey.by_id.get(held.bearer.id) if held.bearer else None
    if source is None:
        return 0
    if bearer and held.effect.control:
        worth = changing_sides(bearer) / 2
    else:
        rated = held.entry.kind == "spell" and held.entry.id in content
        worth = _CANCELLED * max(1, purpose_of(content, held.entry.id).worth if rated else 0)
    return -worth if survey.is_friend(source) else worth

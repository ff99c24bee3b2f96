"""What a figure could do besides move: shooting, taking and breaking here, and magic in its own package."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.geometry.space import Body, gap, within
from rules.core.offers.intent import Intent, intend
from rules.core.state.pieces import Piece
from rules.frostgrave.actions.loot import guard_of
from rules.frostgrave.battle.contact import CONTACT, FURTHEST_SIGHT, brawl, can_see, may_target
from rules.frostgrave.battle.cover import shelter_from
from rules.frostgrave.battle.treasure import has_room
from rules.frostgrave.figures import TREASURE
from rules.frostgrave.moments import Situation
from rules.frostgrave.player.aims import verb_at
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant, Missile
from rules.frostgrave.player.expert.errands import Task, can_claim
from rules.frostgrave.player.expert.odds import shot
from rules.frostgrave.player.expert.outlook import Outlook
from rules.frostgrave.player.expert.survey import Survey

_SHOT = frozenset(("shot",))
_UNKNOWN_SHELTER = 2
_CARRYING_OFF = 0.3
"""The share of its worth that the side loses when a figure turns carrier, and stops fighting."""


class Deed(NamedTuple):
    worth: float
    intent: Intent
    ready: bool = True
    """It can be done from where the figure stands."""
    mark: Body | None = None
    """What it needs in sight and within `range`, if it could be done from elsewhere too."""
    range: float = FURTHEST_SIGHT
    last: bool = False
    """No move can follow it."""


def signed(survey: Survey, victim: Combatant, loss: float) -> float:
    """A figure's loss, as the side's gain."""
    return -loss if survey.is_friend(victim) else loss


def shot_worth(survey: Survey, own: Combatant, target: Combatant, missile: Missile, *, magic: bool) -> float:
    """A shot at a figure, which is as likely to find anyone else in its combat."""
    view, seen = survey.view, can_see(survey.view, own.piece, target.piece)
    shelter = shelter_from(view, own.piece.body, target.piece).bonus.bonus if seen else _UNKNOWN_SHELTER
    bonus = view.value("aim", Situation(piece=own.piece, other=target.piece, tags=_SHOT), missile.bonus)
    victims = [survey.by_id[piece.id] for piece in brawl(view, target.piece)]
    hits = [shot(each, bonus, missile.damage, shelter, criticals=survey.criticals, magic=magic) for each in victims]
    return sum(signed(survey, each, hit.cost_to(each)) for each, hit in zip(victims, hits, strict=True)) / len(victims)


def shots(survey: Survey, own: Combatant) -> Iterator[Deed]:
    view, piece = survey.view, own.piece
    if not own.bow or own.harmless:
        return
    reach = min(own.bow.range, view.value("sight", piece, FURTHEST_SIGHT))
    for foe in survey.foes:
        distance = gap(piece.body, foe.piece.body)
        if distance <= reach + own.move and may_target(view, piece, foe.piece):
            ready = within(distance, reach) and can_see(view, piece, foe.piece)
            worth = shot_worth(survey, own, foe, own.bow, magic=own.magical)
            yield Deed(worth, intend("hit", piece, target=foe.piece), ready, foe.piece.body, reach)


def claims(outlook: Outlook, own: Combatant) -> Iterator[Deed]:
    """Picking up a token or taking the scenario's action at a piece."""
    survey, piece = outlook.survey, own.piece
    for token in within_a_move(survey, own):
        worth = weights.TAKING * survey.prize(token)
        runners = {key: each for key, each in outlook.errands.items() if each.task is Task.FETCH}
        sent = [key for key, each in runners.items() if each.prize and each.prize.piece is token]
        if own.id not in sent and token.kind == TREASURE:  # Another's errand is left to it, unless there is a race.
            worth *= max((runners[key].urgency for key in sent), default=1)
            worth -= _CARRYING_OFF * (own.worth + 3 * own.firepower)
        intent = intend(
            "take" if token.kind == TREASURE else verb_at(survey.view, piece, token) or "", piece, target=token
        )
        yield Deed(worth, intent, within(gap(piece.body, token.body), CONTACT), token.body, CONTACT)


def within_a_move(survey: Survey, own: Combatant) -> list[Piece]:
    """The tokens, and pieces to be used, that a figure might claim in this activation."""
    view, piece = survey.view, own.piece
    near = [each for each in survey.loose if gap(piece.body, each.body) <= own.move + CONTACT]
    free = [each for each in near if each.kind != TREASURE or (has_room(view, piece) and not _guarded(survey, each))]
    return [each for each in free if can_claim(survey, own, each)]


def _guarded(survey: Survey, token: Piece) -> bool:
    stand_in = Piece(kind=token.kind, name=token.name, side=survey.team, position=token.position, radius=0)
    return guard_of(survey.view, stand_in, token) is not None

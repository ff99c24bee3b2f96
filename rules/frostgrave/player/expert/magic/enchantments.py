"""What the steps that give a lasting effect are worth. Its clauses are tried on the figure's numbers."""

from rules.core.content.clauses import Clause, Modify, React, Whose
from rules.core.content.entries import Entry
from rules.core.content.script import Sort
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import ActivationEnd, ActivationStart, RoundEnd, RoundStart
from rules.core.effects.nodes import within_nodes
from rules.core.geometry.space import gap
from rules.core.language.chance import Chance
from rules.core.language.lasting import Clauses, Expire, Giving
from rules.core.state.effect import Effect
from rules.frostgrave.effects.belongings import TreatWeapon
from rules.frostgrave.effects.health import Poison
from rules.frostgrave.effects.scopes import choice_of
from rules.frostgrave.effects.stat_rolls import StatTest
from rules.frostgrave.figures import SPELL, counted
from rules.frostgrave.magic.foresight import has_already
from rules.frostgrave.magic.leanings import Reading, clauses_of, favour, given_by
from rules.frostgrave.magic.purposes import HOSTILE, purpose_of
from rules.frostgrave.moments import Situation
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.deeds import signed
from rules.frostgrave.player.expert.magic.boons import boon, reactions_of
from rules.frostgrave.player.expert.magic.casting import Deal
from rules.frostgrave.player.expert.magic.changes import (
    TURNS_LEFT,
    UNTIL_SHAKEN_OFF,
    changed,
    changing_sides,
    gain_from,
    involvement,
    is_numeric,
)
from rules.frostgrave.player.expert.magic.hunches import hunch

EVERY_TURN = (ActivationStart.name, ActivationEnd.name, RoundStart.name, RoundEnd.name)

_CASTS_LEFT = 3
_RUNNING_WILD = 0.6
"""Of a figure's worth, for as long as it serves nobody."""
_ALL_OVER = 0.85
_ANY_ATTACK = frozenset(("attack", "melee", "shot", "missile", "arrow"))


def give(step: Giving, deal: Deal) -> float:
    """All but what the effect does in each turn, which is a matter of more steps."""
    casting, scope, figure = deal
    given = given_by(step, Reading(casting.view.content, scope.held.entry))
    if step.during or has_already(step, scope, None if step.everywhere else figure.piece):
        return 0
    if step.everywhere:
        return _word(deal, given) if casting.profile.target == "spell" else _pervading(deal, given)
    if isinstance(step, TreatWeapon):
        fights = not (figure.bolt or figure.carrying)
        return -deal.loss(_on_a_hunch(deal, given, clauses_of(given)) * involvement(casting, figure) * fights)
    turns = turns_of(deal, step, given)
    if step.joins == "bearer":
        return 0 if casting.survey.is_friend(figure) else changing_sides(figure) * turns / TURNS_LEFT
    if step.joins:
        return deal.loss(_RUNNING_WILD * figure.life * bool(figure.piece.controller) * turns / TURNS_LEFT)
    return -deal.loss(_bearing(deal, given, turns, brief=step.until is not None))


def poison(step: Poison, deal: Deal) -> float:
    casting, figure = deal.casting, deal.figure
    if figure.piece.effect("poisoned") or casting.view.has(figure.piece, "immune-to-poison"):
        return 0
    return -deal.loss(_bearing(deal, casting.view.content["poisoned"], TURNS_LEFT, brief=False))


def turns_of(deal: Deal, step: Giving, given: Entry | Clauses) -> float:
    """How long an effect can be expected to last."""
    turns: float = min(step.count, TURNS_LEFT) if step.until else TURNS_LEFT
    for clause in reactions_of(given):
        steps = deal.casting.view.vocabulary.read(clause.do, Sort.STEP)
        if any(isinstance(each, Expire) for each in steps):
            turns = min(turns, UNTIL_SHAKEN_OFF if step.joins else 1)
        elif any(
            isinstance(each, Expire) for each in within_nodes([s for s in steps if isinstance(s, StatTest | Chance)])
        ):
            turns = min(turns, UNTIL_SHAKEN_OFF)
    return turns


def _bearing(deal: Deal, given: Entry | Clauses, turns: float, *, brief: bool) -> float:
    """What a figure gains by bearing some clauses."""
    casting, figure = deal.casting, deal.figure
    safety = boon(casting, figure, given, brief=brief) if casting.survey.is_friend(figure) else None
    if safety is not None and brief:  # What it may not do meanwhile, it has had its chance to.
        return safety
    clauses = clauses_of(given)
    numeric = [each for each in clauses if is_numeric(each)]
    applying = [each for each in numeric if _holds(deal, each, figure)]
    gain = gain_from(casting, figure, changed(figure, applying), turns) if applying else 0
    if safety is not None:
        return safety + gain
    rest = [each for each in clauses if not (is_numeric(each) or (isinstance(each, React) and each.on in EVERY_TURN))]
    if casting.profile.worth and given is deal.scope.held.entry:  # Its author's rating is for the whole of it.
        return gain if numeric or not rest else _on_a_hunch(deal, given, rest)
    return gain + _on_a_hunch(deal, given, rest) * involvement(casting, figure) * turns / TURNS_LEFT if rest else gain


def _on_a_hunch(deal: Deal, given: Entry | Clauses, clauses: list[Clause]) -> float:
    casting, entry = deal.casting, given if isinstance(given, Entry) else deal.scope.held.entry
    if casting.profile.worth and given is deal.scope.held.entry:
        return hunch(deal.figure, casting.profile.worth * (-1 if casting.aiming.purpose.tactic in HOSTILE else 1))
    reading = Reading(casting.view.content, entry)
    return hunch(deal.figure, sum(favour(each, reading) for each in clauses if _could_apply(deal, each)))


def _holds(deal: Deal, clause: Clause, figure: Combatant) -> bool:
    """Whether a clause would count for a figure in an ordinary attack."""
    if not clause.when:
        return True
    entry = deal.scope.held.entry
    effect = Effect(definition=entry.id, source=deal.casting.user.id, memory={"choice": choice_of(deal.scope)})
    held = HeldEffect(effect, entry, deal.figure.piece)
    return deal.casting.view.holds(clause.when, held, Situation(piece=figure.piece, tags=_ANY_ATTACK))


def _could_apply(deal: Deal, clause: Clause) -> bool:
    """False for a modifier or permit that is for some other figure or choice, or for a rare occasion."""
    if isinstance(clause, React) or clause.whose not in (Whose.OWN, Whose.ANYONE, Whose.ALLIES):
        return True
    body, survey = deal.figure.piece.body, deal.casting.survey
    side = survey.friends if survey.is_friend(deal.figure) else survey.foes
    near = [each for each in side if gap(body, each.piece.body) <= clause.within] if clause.within else [deal.figure]
    return any(_holds(deal, clause, each) for each in near)


def _pervading(deal: Deal, given: Entry | Clauses) -> float:
    """An effect on the whole battlefield favours the side that has less to lose by it."""
    survey, clauses, total = deal.casting.survey, clauses_of(given), 0.0
    reading = Reading(survey.view.content, deal.scope.held.entry)
    numeric = [each for each in clauses if is_numeric(each)]
    rest = [(each, favour(each, reading)) for each in clauses if not is_numeric(each)]
    for figure in survey.by_id.values():
        gain = changed(figure, [each for each in numeric if _holds(deal, each, figure)]).might - figure.might
        gain += hunch(figure, sum(good * _occasions(each, figure) for each, good in rest))
        total -= signed(survey, figure, gain)
    return _ALL_OVER * total


def _occasions(clause: Clause, figure: Combatant) -> int:
    """How many times over a clause on the battlefield counts for a figure."""
    if isinstance(clause, React) and clause.on == "after-cast":
        return _CASTS_LEFT * (figure.bolt is not None)
    return figure.missile is not None or not (isinstance(clause, Modify) and clause.value in ("sight", "aim"))


def _word(deal: Deal, given: Entry | Clauses) -> float:
    """Making one spell easier or harder for all who know it."""
    survey, spell = deal.casting.survey, choice_of(deal.scope)
    if spell is None:
        return 0
    shift = sum(each.add for each in given.modify if each.value == "casting") / 20
    gain = shift * _CASTS_LEFT * purpose_of(survey.view.content, spell).worth
    return -sum(signed(survey, each, gain) for each in survey.by_id.values() if spell in counted(each.piece, SPELL))

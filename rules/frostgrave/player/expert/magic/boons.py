"""Lasting magic whose worth lies not in a figure's numbers, but in what it is kept safe from or allowed to do."""

from rules.core.content.clauses import Modify, React, Whose
from rules.core.content.entries import Entry
from rules.core.content.script import Sort, listed, tables_in
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.nodes import within_nodes
from rules.core.geometry.space import gap
from rules.core.language.lasting import Clauses, End
from rules.core.language.selections import Search
from rules.core.state.effect import Effect
from rules.frostgrave.effects.damage_changes import Soak
from rules.frostgrave.figures import SPELL, counted
from rules.frostgrave.magic.leanings import clauses_of
from rules.frostgrave.moments import Situation
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.magic.casting import Casting
from rules.frostgrave.state import Phase

_A_SPELL = 3.0
"""What an action that can be spent on one is usually worth."""
_IN_THE_THICK = 16
_FOR_THIS_TURN, _FOR_THE_GAME = 0.4, 1.2
"""Shares of the danger that a figure is in now."""
_UNSEEN_CARRIER = 0.3
"""The share of its stake that a carrier secures, once nobody can stop it."""
_IN_CASE = 0.5
_AN_ILLUSION = 3.0
_PROOFING = 0.1
_ANYTHING_BUT_WALKING = ("after-cast", "engaged")
"""Moments at which it would end."""


def boon(casting: Casting, figure: Combatant, given: Entry | Clauses, *, brief: bool) -> float | None:
    """For a friend. None if it is given nothing of the kind."""
    grants = {flag for clause in given.permit for flag in clause.grants}
    nodes = list(within_nodes([casting.view.vocabulary.read(each.do, Sort.STEP) for each in reactions_of(given)]))
    if any("target" in each.forbids and each.whose is Whose.AGAINST for each in given.permit):
        return _untouchable(casting, figure, given, brief=brief)
    if any(each.value == "suffered" and each.at_most == 0 and _is_general(casting, each) for each in given.modify):
        return casting.outlook.threats.where_it_stands(figure) * (_FOR_THIS_TURN if brief else _FOR_THE_GAME)
    if soaked := sum(each.soak for each in nodes if isinstance(each, Soak)):
        danger = casting.outlook.threats.where_it_stands(figure)
        return min(soaked * figure.health_point, _IN_CASE + _FOR_THE_GAME * danger)
    if "time-walking" in grants:
        busy = any(gap(figure.piece.body, foe.piece.body) <= _IN_THE_THICK for foe in casting.survey.foes)
        return 2 * _A_SPELL * busy * (casting.view.state.phase == Phase.WIZARD)
    if "true-sight" in grants:
        return _AN_ILLUSION * sum(_illusions_near(casting, figure, each) for each in nodes if isinstance(each, End))
    return _proofing(casting, figure, given) if "spell-proof" in grants else None


def reactions_of(given: Entry | Clauses) -> list[React]:
    return [each for each in clauses_of(given) if isinstance(each, React)]


def _untouchable(casting: Casting, figure: Combatant, given: Entry | Clauses, *, brief: bool) -> float:
    danger = casting.outlook.threats.where_it_stands(figure)
    if brief:
        return _FOR_THIS_TURN * danger
    if any(each.on in _ANYTHING_BUT_WALKING for each in given.react):
        return (danger + _UNSEEN_CARRIER * figure.stake) * (figure.carrying and not figure.engaged_with)
    return (_IN_CASE + danger) * any(foe.piece.controller for foe in casting.survey.foes)


def _is_general(casting: Casting, clause: Modify) -> bool:
    """Whether a clause about damage covers an ordinary blow."""
    user = casting.user.piece
    held = HeldEffect(Effect(definition=casting.entry.id), casting.entry, user)
    return casting.view.holds(clause.when, held, Situation(piece=user, tags=frozenset(("attack", "melee"))))


def _illusions_near(casting: Casting, seer: Combatant, step: End) -> int:
    reach = (step.to.within or 0 if isinstance(step.to, Search) else 0) + seer.move
    near = [foe.piece for foe in casting.survey.foes if gap(seer.piece.body, foe.piece.body) <= reach]
    return sum(any(map(piece.effect, step.end)) for piece in near)


def _proofing(casting: Casting, figure: Combatant, given: Entry | Clauses) -> float:
    """Proof against some spells is worth having only if an enemy knows one."""
    tests = (table for clause in given.permit for table in tables_in(clause.when.written))
    barred = {spell for table in tests for spell in listed(table.get("casting", ()))}
    feared = any(barred.intersection(counted(foe.piece, SPELL)) for foe in casting.survey.foes)
    return _PROOFING * figure.life * (feared and not figure.bolt)

"""Lasting magic whose worth lies not in a figure's numbers, but in what it is kept safe from or allowed to do."""

from rules.core.geometry.space import gap
from rules.frostgrave.figures import SPELL, counted
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.magic.casting import Casting, number_in
from rules.frostgrave.state import Phase

_A_SPELL = 3.0
"""What an action that can be spent on one is usually worth."""
_A_STORED_ACTION = 2.0
_IN_THE_THICK = 16
_FOR_THIS_TURN, _FOR_THE_GAME = 0.4, 1.2
"""Shares of the danger that a figure is in now."""
_UNSEEN_CARRIER = 0.3
"""The share of its stake that a carrier secures, once nobody can stop it."""
_IN_CASE = 0.5
_AN_ILLUSION = 3.0
_PROOFING = 0.1


def boon(casting: Casting, figure: Combatant) -> float | None:
    """None if the entry gives nothing of the kind."""
    entry = casting.entry
    grants = {flag for clause in entry.permit for flag in clause.grants}
    if any("target" in clause.forbids for clause in entry.permit):
        return _untouchable(casting, figure)
    if soak := casting.clause("absorb"):
        spared = number_in(soak, "total") * figure.health_point
        return min(spared, _IN_CASE + _FOR_THE_GAME * casting.outlook.threats.where_it_stands(figure))
    if "time-walking" in grants:
        busy = any(gap(figure.piece.body, foe.piece.body) <= _IN_THE_THICK for foe in casting.survey.foes)
        return 2 * _A_SPELL * busy * (casting.view.state.phase == Phase.WIZARD)
    if casting.clause("spend-stored-action"):
        return _A_STORED_ACTION
    if "true-sight" in grants:
        return _AN_ILLUSION * _illusions_near(casting, figure)
    return _proofing(casting, figure) if "spell-proof" in grants else None


def _untouchable(casting: Casting, figure: Combatant) -> float:
    danger = casting.outlook.threats.where_it_stands(figure)
    if casting.working.args.get("until"):
        return _FOR_THIS_TURN * danger
    if casting.clause("expire"):  # It ends as soon as the figure does anything but walk.
        return (danger + _UNSEEN_CARRIER * figure.stake) * (figure.carrying and not figure.engaged_with)
    return (_IN_CASE + danger) * any(foe.piece.controller for foe in casting.survey.foes)


def _illusions_near(casting: Casting, seer: Combatant) -> int:
    if (sight := casting.clause("see-truly")) is None or not isinstance(effects := sight.args["effects"], list):
        return 0
    reach = number_in(sight, "radius") + seer.move
    near = [foe.piece for foe in casting.survey.foes if gap(seer.piece.body, foe.piece.body) <= reach]
    return sum(any(piece.effect(str(each)) for each in effects) for piece in near)


def _proofing(casting: Casting, figure: Combatant) -> float:
    """Proof against some spells is worth having only if an enemy knows one."""
    barred = {word for clause in casting.entry.permit for test in clause.when for word in test.split()}
    feared = any(barred.intersection(counted(foe.piece, SPELL)) for foe in casting.survey.foes)
    return _PROOFING * figure.life * (feared and not figure.bolt)

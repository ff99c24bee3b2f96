"""What it is worth to change a figure's numbers for some turns, or to cost it a turn or its side."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.content.clauses import Clause, Modify, Permit, Whose
from rules.core.geometry.space import gap
from rules.frostgrave.magic.leanings import modified
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.magic.casting import Casting

TURNS_LEFT = 4
"""For which a figure is usually still in the thick of things."""
UNTIL_SHAKEN_OFF = 2.2

_IN_A_FIGHT, _NEAR_A_FIGHT, _FAR_FROM_ONE = 1.2, 0.85, 0.5
_NEAR = 12
_USUAL_WOUND = 5
_AN_EXTRA_ACTION = 2.0
_STATS = ("move", "fight", "shoot", "armour", "casting", "damage", "actions")
_ALL_ROLLS = ("fight", "shoot", "casting")
_DISABLING = frozenset(("hit", "move", "cast", "cast:line-of-sight"))


def is_numeric(clause: Clause) -> bool:
    """Whether a clause shows in its bearer's numbers."""
    if clause.whose not in (Whose.OWN, Whose.ANYONE):
        return False
    if isinstance(clause, Permit):
        return not _DISABLING.isdisjoint(clause.forbids)
    return isinstance(clause, Modify) and clause.value in (*_STATS, "roll", "dealt")


def changed(figure: Combatant, clauses: Iterable[Clause]) -> Combatant:
    stats, barred = {name: getattr(figure, name) for name in _STATS}, set[str]()
    for clause in clauses:
        if isinstance(clause, Modify) and clause.value == "dealt":
            stats["damage"] += modified(_USUAL_WOUND, clause) - _USUAL_WOUND
        elif isinstance(clause, Modify):
            for name in _ALL_ROLLS if clause.value == "roll" else (clause.value,):
                stats[name] = modified(stats[name], clause, 0.5 if name == "move" and figure.carrying else 1)
        elif isinstance(clause, Permit):
            barred.update(clause.forbids)
    stats |= {"move": 0 if "move" in barred else max(0, stats["move"]), "actions": max(0, stats["actions"])}
    if "hit" in barred:
        stats |= {"harmless": True, "bow": None}
    if "cast" in barred or "cast:line-of-sight" in barred:
        stats["bolt"] = None
    return replace(figure, **stats)


def gain_from(casting: Casting, figure: Combatant, after: Combatant, turns: float) -> float:
    """What a figure gains by being `after` for some turns."""
    strength = (after.might - figure.might) * (figure.share + figure.stake / figure.might / 2)
    if figure.actions and not after.actions:
        strength -= figure.share * after.firepower
    pace = (after.speed - figure.speed) * casting.inch(figure) * min(turns, UNTIL_SHAKEN_OFF)
    deeds = _AN_EXTRA_ACTION * max(0, after.actions - figure.actions) * turns
    return (strength * involvement(casting, figure) * turns / TURNS_LEFT if strength else 0) + pace + deeds


def turn_of(casting: Casting, figure: Combatant) -> float:
    """What a figure loses with one activation."""
    return -gain_from(casting, figure, replace(figure, actions=0), 1)


def changing_sides(figure: Combatant) -> float:
    return figure.might + figure.life


def involvement(casting: Casting, figure: Combatant) -> float:
    if figure.engaged_with:
        return _IN_A_FIGHT
    survey, body = casting.survey, figure.piece.body
    others = survey.foes if survey.is_friend(figure) else survey.friends
    return _NEAR_A_FIGHT if any(gap(body, each.piece.body) <= _NEAR for each in others) else _FAR_FROM_ONE

"""Magic that lasts on a figure or the whole table. Its clauses are tried on the figure's numbers."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.content.clauses import Modify, Whose
from rules.core.geometry.space import gap
from rules.frostgrave.figures import SPELL, counted, weapons
from rules.frostgrave.magic.aim_parameters import spells_in_play
from rules.frostgrave.magic.castings import castings, live_effects
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.deeds import signed
from rules.frostgrave.player.expert.magic.boons import boon
from rules.frostgrave.player.expert.magic.casting import Appraiser, Casting, Prospect
from rules.frostgrave.player.expert.magic.hunches import hunch
from rules.frostgrave.profiles import SpellProfile

_TURNS_LEFT = 4
"""For which a figure is usually still in the thick of things."""
_UNTIL_SHAKEN_OFF = 2.2
_IN_A_FIGHT, _NEAR_A_FIGHT, _FAR_FROM_ONE = 1.2, 0.85, 0.5
_NEAR = 12
_STATS = ("move", "fight", "shoot", "armour", "will", "casting", "damage", "actions")
_ALL_ROLLS = ("fight", "shoot", "will", "casting")
_CASTS_LEFT = 3
_UNARMED = 2


def bestow(casting: Casting) -> Iterator[Prospect]:
    entry, survey = casting.entry, casting.survey
    if casting.working.args.get("sole") and casting.is_maintained:
        return
    among = survey.foes if casting.profile.tactic == "harm" else survey.friends
    for each in casting.targets(each for each in among if not each.piece.effect(entry.id)):
        worth = boon(casting, each)
        if worth is None:
            worth = _change_to(casting, each) if entry.modify else hunch(casting, each)
        if casting.working.do == "afflict":
            large = casting.number("large_bonus") * casting.view.has(each.piece, "large")
            stunned = _turn_of(casting, each) * casting.number("stunning")
            worth = casting.sticks(each, large) * (worth + stunned)
        yield casting.at(each, worth)


def treat_weapon(casting: Casting) -> Iterator[Prospect]:
    """It goes on the weapon that a soldier mostly uses."""
    for friend in casting.targets(each for each in casting.survey.friends if not each.piece.effect(casting.entry.id)):
        arms = weapons(casting.view, friend.piece, ranged=bool(friend.bow))
        weapon = next((each for each in arms if each not in casting.profile.spares), None)
        if weapon and not (friend.bolt or friend.carrying):
            yield casting.at(friend, hunch(casting, friend) * _involvement(casting, friend), weapon)


def decay(casting: Casting) -> Iterator[Prospect]:
    for foe in casting.targets(casting.survey.foes):
        blades = list(weapons(casting.view, foe.piece, ranged=False).items())
        if foe.bow:
            weapon, after = next(iter(weapons(casting.view, foe.piece, ranged=True))), replace(foe, bow=None)
        elif len(blades) > 1:
            weapon, after = blades[0][0], replace(foe, damage=blades[1][1].damage)
        elif blades:
            weapon, after = blades[0][0], replace(foe, fight=foe.fight - _UNARMED, damage=-_UNARMED)
        else:
            continue
        yield casting.at(foe, (foe.might - after.might) * foe.share * _involvement(casting, foe), weapon)


def grasp(casting: Casting) -> Iterator[Prospect]:
    for foe in casting.targets(each for each in casting.survey.foes if not each.engaged_with):
        yield casting.at(foe, _turn_of(casting, foe))


def dominate(casting: Casting) -> Iterator[Prospect]:
    survey = casting.survey
    thralls = [held.bearer.id for held in castings(casting.view, casting.entry.id, casting.user.piece) if held.bearer]
    let_go = sum(_changing_sides(survey.by_id[each]) for each in thralls if each in survey.by_id)
    for foe in casting.targets(survey.foes):
        gain = (_changing_sides(foe) - let_go) * _turns(casting) / _TURNS_LEFT
        yield casting.at(foe, casting.sticks(foe) * gain)


def pervade(casting: Casting) -> Iterator[Prospect]:
    everyone = list(casting.survey.by_id.values())
    if casting.profile.target == "spell":
        yield from () if casting.is_maintained else _words(casting, everyone)
    elif len(castings(casting.view, casting.entry.id)) < max(1, casting.number("most")):
        changes = (signed(casting.survey, each, each.might - _changed(casting, each).might) for each in everyone)
        yield Prospect(sum(changes) * _NEAR_A_FIGHT)


def dispel(casting: Casting) -> Iterator[Prospect]:
    view, survey = casting.view, casting.survey
    keys, enemies = spells_in_play(view, casting.user.piece), {foe.id for foe in survey.foes}
    for held in live_effects(view):
        if (key := str(held.effect.memory.get("key"))) in keys and held.effect.source in enemies:
            bearer = survey.by_id.get(held.bearer.id) if held.bearer else None
            worth = max(1, view.content.profile(held.entry.id, SpellProfile).worth) * 0.7
            if bearer and held.effect.control:
                worth = _changing_sides(bearer) / 2
            yield Prospect(worth, key, mark=bearer.piece.body if bearer and bearer is not casting.user else None)


def _words(casting: Casting, everyone: list[Combatant]) -> Iterator[Prospect]:
    """Making one spell easier or harder for all who know it."""
    content, shift = casting.view.content, sum(each.add for each in casting.entry.modify) / 20
    worths: dict[str, float] = {}
    for each in everyone:
        for spell in filter(content.__contains__, counted(each.piece, SPELL)):
            gain = shift * _CASTS_LEFT * content.profile(spell, SpellProfile).worth
            worths[spell] = worths.get(spell, 0) - signed(casting.survey, each, gain)
    yield from (Prospect(worth, spell) for spell, worth in worths.items() if spell != casting.entry.id)


def _change_to(casting: Casting, figure: Combatant) -> float:
    """The side's gain from the entry's modifiers on a figure."""
    after, turns = _changed(casting, figure), _turns(casting)
    strength = (after.might - figure.might) * (figure.share + figure.stake / figure.might / 2)
    strength *= _involvement(casting, figure) * turns / _TURNS_LEFT
    pace = (after.speed - figure.speed) * casting.inch(figure) * min(turns, _UNTIL_SHAKEN_OFF)
    if not (strength or pace or any(each.value in _STATS and each.whose is Whose.OWN for each in casting.entry.modify)):
        return hunch(casting, figure)
    return signed(casting.survey, figure, -strength - pace)


def _changed(casting: Casting, figure: Combatant) -> Combatant:
    stats = {name: getattr(figure, name) for name in _STATS}
    for clause in casting.entry.modify:
        names = _ALL_ROLLS if clause.value == "roll" else (clause.value,)
        for name in filter(stats.__contains__, names if clause.whose is not Whose.ENEMIES else ()):
            stats[name] = _modified(stats[name], clause, halved=name == "move" and figure.carrying)
    if any("hit" in clause.forbids for clause in casting.entry.permit):
        figure = replace(figure, harmless=True, bow=None, bolt=None)
    return replace(figure, **stats)


def _modified(value: float, clause: Modify, *, halved: bool) -> float:
    changed = ((value if clause.becomes is None else clause.becomes) + clause.add / (1 + halved)) * clause.times
    if clause.at_least is not None:
        changed = max(changed, min(value, clause.at_least))
    return changed if clause.at_most is None else min(changed, clause.at_most)


def _turns(casting: Casting) -> float:
    """How long it can be expected to last."""
    if casting.working.args.get("until") or casting.clause("end-on-moving"):
        return 1
    return _UNTIL_SHAKEN_OFF if casting.clause("shake-off") else _TURNS_LEFT


def _turn_of(casting: Casting, foe: Combatant) -> float:
    """What an enemy loses with one activation."""
    return foe.speed * casting.inch(foe) + foe.share * foe.firepower / _TURNS_LEFT * _involvement(casting, foe)


def _changing_sides(figure: Combatant) -> float:
    return figure.might + figure.life


def _involvement(casting: Casting, figure: Combatant) -> float:
    if figure.engaged_with:
        return _IN_A_FIGHT
    survey, body = casting.survey, figure.piece.body
    others = survey.foes if survey.is_friend(figure) else survey.friends
    return _NEAR_A_FIGHT if any(gap(body, each.piece.body) <= _NEAR for each in others) else _FAR_FROM_ONE


APPRAISERS: dict[str, Appraiser] = {
    "bestow": bestow,
    "afflict": bestow,
    "treat-weapon": treat_weapon,
    "decay": decay,
    "grasp": grasp,
    "dominate": dominate,
    "pervade": pervade,
    "dispel": dispel,
}

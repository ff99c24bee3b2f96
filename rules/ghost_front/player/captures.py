"""What it is worth to scan for an entity, to hinder one and to trap one."""

from collections.abc import Iterator

from rules.core.geometry.space import within
from rules.core.offers.intent import intend
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import rolls, trapping
from rules.ghost_front.battle.contacts import scan_roll
from rules.ghost_front.battle.locks import LOCK_RANGE, at_threshold, counted, wanted
from rules.ghost_front.battle.panic import BURST_HARM, BURST_RADIUS
from rules.ghost_front.figures import PANICKED, can, contacts, entities, hunters, near
from rules.ghost_front.player import roles
from rules.ghost_front.player.deeds import Deed, in_range, in_sight
from rules.ghost_front.player.positions import Merit
from rules.ghost_front.player.viewpoint import Viewpoint

_SCAN = 0.2
_SECOND_SCAN = 0.08
"""What a new entity is worth to a squad that has a poor one."""
_STRAIN = 0.06
_PANIC = 0.15
_TETHER = 0.14
_SUMMONS = 0.05
_GRENADE = (0.22, 0.07)
"""At Threshold, and one Lock short of it."""


def scans(view: Viewpoint) -> Iterator[Deed]:
    mission, plan, hunter = view.mission, view.plan, view.hunter
    if plan.entity and not roles.is_hopeless(mission, plan.entity, hunter.team):
        return
    for contact in near(hunter, contacts(mission), view.stride):
        if contact is not plan.objective.reserved:
            chance = float(rolls.chance(mission, scan_roll(mission, hunter, contact)))
            merit = in_range(contact, 0, chance * (_SECOND_SCAN if plan.entity else _SCAN))
            yield Deed(intend("scan", hunter, target=contact), merit)


def hindrances(view: Viewpoint) -> Iterator[Deed]:
    """Harpoons, summonses and grenades, which keep the squad's entity from getting away or make it easier to trap."""
    mission, hunter, entity = view.mission, view.hunter, view.plan.entity
    if entity is None:
        return

    def chance(test: str) -> float:
        return float(rolls.plain_chance(mission, trapping.toughness_roll(mission, test, hunter, entity)))

    if trapping.is_harpoonable(mission, entity) and not trapping.harpoon_is_out(mission, hunter):
        merit = in_sight(view, entity, trapping.harpoon_range(mission, hunter), _TETHER * chance("harpoon"))
        yield Deed(intend("harpoon", hunter, target=entity), merit)
    if can(mission, hunter, "summon") and counted(mission, entity, hunter.team):
        merit = in_range(entity, trapping.SUMMON_RANGE, _SUMMONS * chance("summon"))
        yield Deed(intend("summon", hunter, target=entity), merit)
    missing = len(wanted(mission, entity, hunter.team))
    if missing < len(_GRENADE) and PANICKED not in entity.statuses and mission.has(hunter, "throw"):
        merit = in_sight(view, entity, trapping.GRENADE_RANGE, _GRENADE[missing])
        yield Deed(intend("throw", hunter, target=entity), merit)


def traps(view: Viewpoint) -> Iterator[Deed]:
    mission, hunter = view.mission, view.hunter
    for entity in entities(mission):
        ripe = at_threshold(mission, entity, hunter.team) and trapping.has_a_try(mission, entity, hunter.team)
        if ripe and view.plan.objective.may_trap(hunter, entity):
            yield Deed(intend("trap", hunter, target=entity), _trapping(view, entity))


def _trapping(view: Viewpoint, entity: Piece) -> Merit:
    """A trap that fails may enrage the entity, whose burst hurts friend and rival alike."""
    mission, hunter, stakes = view.mission, view.hunter, view.stakes
    chances = trapping.trap_chances(mission, trapping.ready_trap(mission, hunter, entity))
    captured, panicked, enraged = float(chances["captured"]), float(chances["panicked"]), float(chances["enraged"])
    burst = sum(
        stakes.harm(each, BURST_HARM) * (-stakes.rivalry(each) if hunter.is_enemy_of(each) else 1)
        for each in near(entity, hunters(mission), BURST_RADIUS)
        if each.id != hunter.id
    )
    worth = captured + (1 - captured) * _STRAIN + panicked * _PANIC - enraged * burst
    own_risk = enraged * stakes.harm(hunter, BURST_HARM)

    def by_range(away: float) -> float | None:
        return worth - own_risk * within(away, BURST_RADIUS) if within(away, LOCK_RANGE) else None

    return in_sight(view, entity, LOCK_RANGE, worth)._replace(by_range=by_range)

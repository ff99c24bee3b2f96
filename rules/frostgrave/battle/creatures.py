"""The routine that runs uncontrolled creatures: fight, else go for someone in sight, else wander."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.content.clauses import Modify
from rules.core.context.world import nearest_first
from rules.core.effects.moments import Moment
from rules.core.geometry.path import Path
from rules.core.geometry.shapes import is_clinging
from rules.core.geometry.space import gap, within
from rules.core.model.refusals import Refusal
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import CONTACT, can_see, may_target, near, opponents, within_reach
from rules.frostgrave.battle.long_climbs import PIT
from rules.frostgrave.battle.melee import fight
from rules.frostgrave.battle.movement import allowance, check_charges, furthest_path, mover_for, walk
from rules.frostgrave.battle.scenario import LURE, scenario
from rules.frostgrave.battle.shooting import check_aim, needs_loading, reload, shoot
from rules.frostgrave.figures import SIGN, WILD, WIZARD, figures, foes, full_health, health, is_caster, weapons
from rules.frostgrave.moments import Behave, Wandering
from rules.frostgrave.state import Phase, Play, View

_GREAT_FIGHT = 5
_GREAT_HEALTH = 20


@dataclass
class _PackPlan:
    """What the first of a pack decided, for the rest to follow."""

    quarry: Piece | None = None
    heading: int | None = None


class _Shot(NamedTuple):
    target: Piece
    weapon: str


def waiting(view: View) -> list[Piece]:
    """The creatures that are due to act now."""
    state = view.state
    wild = [piece for piece in figures(view) if piece.team == WILD and piece.id not in state.activated]
    if state.phase == Phase.CREATURE:
        return wild
    great = state.phase == Phase.GREAT_CREATURE
    return [piece for piece in wild if activation.HASTENED in piece.statuses or (great and _is_great(view, piece))]


def activate_next(play: Play) -> None:
    """Activate the healthiest creature that is due, along with its pack."""
    due = waiting(play)
    most = max(map(health, due))
    first = play.pick("creature-order", [piece for piece in due if health(piece) == most])
    pack, lead = [first], _PackPlan()
    for member in pack if play.has(first, "pack-hunter") else ():
        touching = [other for other in near(play, member.body, CONTACT) if other in due and other not in pack]
        pack += [other for other in touching if play.has(other, "pack-hunter")]
    for creature in pack:
        activate(play, creature, lead)


def _is_great(view: View, piece: Piece) -> bool:
    return view.stat(piece, "fight") >= _GREAT_FIGHT or full_health(view, piece) >= _GREAT_HEALTH


def activate(play: Play, creature: Piece, lead: _PackPlan | None = None) -> None:
    if creature.position is None:
        return
    activation.begin(play, creature)
    lead, wandered = lead or _PackPlan(), False
    usual = activation.actions_left(play, creature) and not play.announce(Behave(piece=creature)).cancelled
    while usual and activation.actions_left(play, creature):
        if within_reach(play, creature):
            _fight(play, creature)
            break
        quarry = _quarry(play, creature, lead)
        if quarry and (shot := _shot_open_to(play, creature)):
            if not needs_loading(play, creature, shot.weapon):
                if shoot(play, creature, *shot):
                    _spend_deed(play, creature)
                break
            reload(play, creature)
        elif play.forbidder("move", creature) or (wandered and not quarry):
            break
        else:
            wandered = quarry is None and not _lures(play)
            _move(play, creature, quarry, lead)
        activation.spend(play, creature, deed=False)
    activation.end(play, creature)


def _may_attack(view: View, creature: Piece) -> bool:
    return activation.has_deed(view, creature) and not view.forbidder("hit", creature)


def _fight(play: Play, creature: Piece) -> None:
    if _may_attack(play, creature):
        fight(play, creature, _by_appeal(play, creature, sorted(within_reach(play, creature), key=health))[0])
        _spend_deed(play, creature)


def _by_appeal(view: View, creature: Piece, targets: list[Piece]) -> list[Piece]:
    """Targets with those that a creature prefers first, and otherwise in the same order."""
    if not view.clauses("value appeal", Modify, creature):
        return targets
    return sorted(targets, key=lambda foe: -view.value("appeal", Moment(piece=creature, other=foe)))


def _is_prey(view: View, creature: Piece, foe: Piece) -> bool:
    return foe.controller is not None and not view.forbidder("pursue", Moment(piece=creature, other=foe))


def _spend_deed(play: Play, creature: Piece) -> None:
    if not creature.out:
        activation.spend(play, creature, deed=True)


def _quarry(view: View, creature: Piece, lead: _PackPlan) -> Piece | None:
    if view.has(creature, "peaceful"):
        return None
    prey = [foe for foe in nearest_first(creature, foes(view, creature)) if _is_prey(view, creature, foe)]
    prey = [foe for foe in prey if may_target(view, creature, foe)]
    if grudge := creature.effect("personal-demon"):
        return next((foe for foe in prey if foe.id == grudge.source), None)
    if lead.quarry in prey:
        return lead.quarry
    if scenario(view).solo:
        reach = allowance(view, creature)
        prey.sort(key=lambda foe: _solo_preference(view, creature, foe, reach))
    prey.sort(key=lambda foe: not view.has(Moment(piece=creature, other=foe), "hunts"))
    prey.sort(key=lambda foe: view.has(foe, "last-resort"))
    prey = _by_appeal(view, creature, prey)
    climbing = is_clinging(view.board, creature.body)  # The wall that it is on hides whoever it is after.
    lead.quarry = next((foe for foe in prey if climbing or can_see(view, creature, foe)), None)
    return lead.quarry


def _solo_preference(view: View, creature: Piece, foe: Piece, reach: float) -> tuple[bool, int]:
    """A sort key for targets in solo play: a spellcaster within one move first, and anyone already in a fight last."""
    tempting = is_caster(foe) and within(gap(creature.body, foe.body), reach)
    return bool(opponents(view, foe)), -(tempting + (tempting and foe.kind == WIZARD))


def _shot_open_to(view: View, creature: Piece) -> _Shot | None:
    """A creature's shot at the nearest warband member that it could hit, with a weapon that is loaded if it has one."""
    arms = list(weapons(view, creature, ranged=True)) if _may_attack(view, creature) else []
    for weapon in sorted(arms, key=lambda weapon: needs_loading(view, creature, weapon)):
        prey = nearest_first(creature, [foe for foe in foes(view, creature) if _is_prey(view, creature, foe)])
        for target in _by_appeal(view, creature, prey):
            with suppress(Refusal):
                check_aim(view, creature, target, weapon)
                return _Shot(target, weapon)
    return None


def _lures(view: View) -> list[Piece]:
    return [sign for sign in view.on_board(SIGN) if LURE in sign.statuses]


def _move(play: Play, creature: Piece, quarry: Piece | None, lead: _PackPlan) -> None:
    if quarry and play.has(creature, "fleeing"):
        go(play, creature, furthest_path(play, creature, lambda mover: mover.away_from(quarry.body.position.point)))
    elif goal := quarry or next(iter(nearest_first(creature, _lures(play))), None):
        go(play, creature, furthest_path(play, creature, lambda mover: mover.approach(goal.body)))
    elif not play.announce(Wandering(piece=creature)).cancelled and creature.position:
        lead.heading = play.direction("wandering") if lead.heading is None else lead.heading
        go(play, creature, wandering_path(play, creature, lead.heading))


def wandering_path(view: View, creature: Piece, heading: float) -> Path:
    mover = mover_for(view, creature, allowance(view, creature))
    path = mover.march(heading)
    return mover.toward(path.end) if creature.effect(PIT) else path


def go(play: Play, creature: Piece, path: Path) -> bool:
    """Take a move action along a path, unless it goes nowhere or ends against somebody whom it may not attack."""
    try:
        check_charges(play, creature, path.end)
    except Refusal:
        return False
    if path.length:
        walk(play, creature, path)
    return path.length > 0

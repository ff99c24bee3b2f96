"""The sensible player: the mission first, then whatever is in the way."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from operator import itemgetter

from rules.core.context.world import nearest_first
from rules.core.geometry.space import touching, within
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE, MOVE
from rules.core.offers.source import Actor
from rules.core.state.pieces import Piece
from rules.nightmares.actions.using import usable_items
from rules.nightmares.battle.action_dice import FREE, dice_left, full_pool, holds
from rules.nightmares.battle.mission import (
    POINTS_NEEDED,
    atrocity_of,
    nexus_of,
    nexus_resists,
    points_searched,
    unsearched,
)
from rules.nightmares.battle.recipients import recipients
from rules.nightmares.battle.sight import under_blast, under_teardrop
from rules.nightmares.battle.targeting import Strike, harm_chance, safe_strikes
from rules.nightmares.battle.weapons import weapons_of
from rules.nightmares.figures import adjacent_foes, distance, figures, foes, is_atrocity, nearest, wounds
from rules.nightmares.setup.deployment import EDGES
from rules.nightmares.setup.narrative import open_challenges, winning_chance
from rules.nightmares.state import ACTED, CHARGES, HUNTER, MONSTER, NEXUS, PORTAL, PRONE, IncidentState, Phase, View

_WORTH_A_SHOT = 0.12
_WORTH_A_PAUSE = 0.3
_TARGETS_WEIGHED = 4
_HUNTERS_SHOWN = 3
_A_THRONG = 5
_BATTLE_TOUCHES = ("echoes-of-the-newly-dead", "fiends-flaws")
_ENERGY = "kaiju-energy-drink"
_RUNNERS = 2
"""How many Hunters make for an open Nexus while the rest shoot."""
_WAITING_DISTANCE = 2.5


def choose(world: View, actors: Sequence[Actor], check: Callable[[Intent], object]) -> Intent:
    """The first sensible order that passes `check`, which raises a refusal."""
    hunters = [actor for actor in actors if actor]
    if not hunters:
        return _opening_choice(world)
    hunter = min(hunters, key=lambda each: _urgency(world, each)) if len(hunters) > 1 else hunters[0]
    for intent in _ideas(world, hunter):
        with suppress(Refusal):
            check(intent)
            return intent
    return intend(DONE, hunter)


def likely(world: View, actors: Sequence[Actor], check: Callable[[Intent], Bound[IncidentState]]) -> list[Intent]:
    """The best action, the best for two other Hunters, and then the first Hunter's alternatives."""
    hunters = sorted((actor for actor in actors if actor), key=lambda each: _urgency(world, each))
    if not hunters:
        methods = [intend(verb, method=each) for verb in ("challenge", "network") for each in open_challenges(world)]
        return [_opening_choice(world), *methods, *(intend("deploy", edge=edge) for edge in EDGES)]
    lead = hunters[0]
    ideas = [*_ideas(world, lead), intend("hit", lead, target="nearest enemy"), intend("aim", lead)]
    legal: dict[str, Intent] = {}
    for idea in ideas:
        with suppress(Refusal):
            if idea.verb not in legal and check(idea).forecast().chance != 0:
                legal[idea.verb] = idea
    best, *alternatives = *legal.values(), intend(DONE, lead)
    return [best, *(choose(world, [other], check) for other in hunters[1:_HUNTERS_SHOWN]), *alternatives]


def _opening_choice(world: View) -> Intent:
    if world.state.phase == Phase.SCENE:
        return intend("challenge", method=max(open_challenges(world), key=lambda each: winning_chance(world, each)))
    return intend("deploy", edge="south")


def _urgency(world: View, hunter: Piece) -> tuple[bool, bool, float]:
    """A sort key: Hunters who are free to work at the mission go first, nearest first."""
    goal = nexus_of(world) or nearest(hunter, unsearched(world))
    return not dice_left(hunter), bool(adjacent_foes(world, hunter)), distance(hunter, goal) if goal else 0


def _ideas(world: View, hunter: Piece) -> Iterator[Intent]:
    if PRONE in hunter.statuses:
        yield intend("stand", hunter)
    yield from _first_aid(world, hunter)
    yield from _single_use_actions(world, hunter)
    if adjacent_foes(world, hunter):
        yield from _melee(world, hunter)
        return
    yield from _work(world, hunter)
    yield from _rescues(world, hunter)
    goal, pressing = _goal(world, hunter)
    step = [intend(MOVE, hunter, to=f"to {goal.handle}")] if goal and not touching(hunter.body, goal.body) else []
    if pressing:
        yield from step
    yield from _reloads(world, hunter, paying=False)
    yield from _attacks(world, hunter, _WORTH_A_PAUSE if step else _WORTH_A_SHOT)
    yield from step
    yield from _gleaning(world, hunter)
    yield from _reloads(world, hunter, paying=True)
    yield intend("overwatch", hunter)


def _first_aid(world: View, hunter: Piece) -> Iterator[Intent]:
    """Orders to use healing, when the Free Move has no better use or the Hunter is nearly out of dice."""
    idle = adjacent_foes(world, hunter) or len(full_pool(world, hunter)) <= 1 or not dice_left(hunter)
    if holds(hunter, FREE) and idle and wounds(world, hunter):
        cures = [key for key, item in usable_items(world, hunter).items() if item.on == "wounded"]
        yield from (intend("use", hunter, item=key, target=hunter, die=FREE) for key in cures)


def _single_use_actions(world: View, hunter: Piece) -> Iterator[Intent]:
    """Orders to use what works only once, which is kept until the Nexus is open and the board is full."""
    if not world.state.nexus_opened or len(figures(world, MONSTER)) < _A_THRONG:
        return
    yield from (intend("touch", hunter, power=power) for power in _BATTLE_TOUCHES if hunter.effect(power))
    if hunter.effect(_ENERGY) and holds(hunter, FREE) and adjacent_foes(world, hunter):
        yield intend("use", hunter, item=_ENERGY, target=hunter, die=FREE)


def _melee(world: View, hunter: Piece) -> Iterator[Intent]:
    nexus, engaged = nexus_of(world), adjacent_foes(world, hunter)
    wanted = nexus and not nexus_resists(world) and dice_left(hunter) and within(distance(hunter, nexus), 1)
    if wanted or len(engaged) > 2:
        yield from (
            intend("use", hunter, item=key) for key, item in usable_items(world, hunter).items() if item.escapes
        )
    yield from _reloads(world, hunter, paying=False)
    yield from _attacks(world, hunter, 0)


def _work(world: View, hunter: Piece) -> Iterator[Intent]:
    for site in _within_touch(hunter, unsearched(world)):
        yield intend("scan", hunter, target=site)
    for site in _within_touch(hunter, world.on_board(NEXUS)):
        yield intend("close", hunter, target=site)


def _gleaning(world: View, hunter: Piece) -> Iterator[Intent]:
    for site in _within_touch(hunter, world.on_board(NEXUS, PORTAL)):
        yield intend("extract", hunter, target=site)
        yield intend("close", hunter, target=site)


def _within_touch(hunter: Piece, sites: list[Piece]) -> list[Piece]:
    return [site for site in sites if touching(hunter.body, site.body)]


def _rescues(world: View, hunter: Piece) -> Iterator[Intent]:
    for fallen in recipients(world, hunter, "fallen"):
        cures = [key for key, item in usable_items(world, hunter).items() if item.on == "fallen"]
        yield from (intend("use", hunter, item=key, target=fallen) for key in cures)
        yield intend("cast", hunter, spell="revive", target=fallen)
    if hunter.counters.get(CHARGES):
        hurt = [each for each in recipients(world, hunter, "wounded") if wounds(world, each) > 1]
        yield from (intend("cast", hunter, spell="heal", target=each) for each in hurt)


def _available(world: View, hunter: Piece, verb: str) -> list[Piece]:
    """This Hunter, and the others who are neither in melee nor kept from the job by a Dark Secret."""
    others = [each for each in figures(world, HUNTER) if each.id != hunter.id and not adjacent_foes(world, each)]
    return [hunter, *(each for each in others if not world.forbidder(verb, each))]


def _goal(world: View, hunter: Piece) -> tuple[Piece | None, bool]:
    """Where to go, and whether getting there matters more than shooting."""
    nexus = nexus_of(world)
    if world.forbidder("close" if nexus else "scan", hunter):
        return atrocity_of(world) or nearest(hunter, foes(world, hunter)), False
    if nexus:
        runners = nearest_first(nexus, _available(world, hunter, "close"))[:_RUNNERS]
        needed = any(each.id == hunter.id for each in runners) or world.has(hunter, "dominion")
        if needed or not (nexus_resists(world) or atrocity_of(world)):
            return nexus, not nexus_resists(world) or holds(hunter, FREE)
        return atrocity_of(world) or nexus, False
    if world.state.nexus_opened:
        return atrocity_of(world), False
    if points_searched(world) >= POINTS_NEEDED:
        friend = nearest(hunter, [each for each in figures(world, HUNTER) if each.id != hunter.id])
        apart = friend and not within(distance(hunter, friend), _WAITING_DISTANCE)
        return friend if apart else None, False
    return _own_point(world, hunter), True


def _own_point(world: View, hunter: Piece) -> Piece | None:
    """The Point of Interest that this Hunter should search.

    Points are shared out nearest pair first, so that the crew spreads over them.
    """
    points = unsearched(world)
    free = _available(world, hunter, "scan")
    pairs = sorted(((each, point) for each in free for point in points), key=lambda pair: _trek(*pair))
    taken: set[str] = set()
    for each, point in pairs:
        if taken.isdisjoint((each.id, point.id)):
            if each.id == hunter.id:
                return point
            taken |= {each.id, point.id}
    return nearest(hunter, points)


def _trek(hunter: Piece, point: Piece) -> float:
    return distance(hunter, point) + 2 * (ACTED in hunter.statuses)


def _reloads(world: View, hunter: Piece, *, paying: bool) -> Iterator[Intent]:
    if (paying or holds(hunter, FREE)) and any(arm.chores for arm in weapons_of(world, hunter)):
        yield intend("reload", hunter)


def _attacks(world: View, hunter: Piece, threshold: float) -> Iterator[Intent]:
    dice = dice_left(hunter)
    if not dice:
        return
    near = adjacent_foes(world, hunter) or nearest_first(hunter, foes(world, hunter))
    targets = [each for index, each in enumerate(near) if index < _TARGETS_WEIGHED or is_atrocity(each)]
    targets = [each for each in targets if each.kind == MONSTER]
    yield from _area_attacks(world, hunter, targets)
    if hunter.counters.get(CHARGES):
        for target in sorted(targets, key=lambda each: not is_atrocity(each)):
            weight = min(hunter.counters[CHARGES], 3 if is_atrocity(target) else 2)
            if is_atrocity(target) or (touching(hunter.body, target.body) and not world.state.finale):
                yield intend("cast", hunter, spell="arcane-bolt", target=target, weight=weight)
    for strike in _worthwhile(world, hunter, targets, dice[0], threshold):
        yield intend("hit", hunter, target=strike.target, weapon=strike.arm.key)


def _worthwhile(world: View, hunter: Piece, targets: list[Piece], sides: int, threshold: float) -> list[Strike]:
    """The best attack on each target where that is worth `threshold`, the best of them first."""
    choices = [strikes for target in targets if (strikes := safe_strikes(world, hunter, target))]
    if not threshold and sum(map(len, choices)) == 1:
        return choices[0]
    rated = [max(((_worth(world, each, sides), each) for each in strikes), key=itemgetter(0)) for strikes in choices]
    return [strike for worth, strike in sorted(rated, key=itemgetter(0), reverse=True) if worth >= threshold]


def _worth(world: View, strike: Strike, sides: int) -> float:
    return harm_chance(world, strike, sides) * (3 if is_atrocity(strike.target) else 1)


def _area_attacks(world: View, hunter: Piece, targets: list[Piece]) -> Iterator[Intent]:
    """Orders for area attacks. Fire is kept for a crowd with no friend in it. Contraptions do no harm to friends."""

    def is_crowd(caught: list[Piece]) -> bool:
        return len(caught) > 1 and all(map(hunter.is_enemy_of, caught))

    grenades = [arm for arm in weapons_of(world, hunter) if arm.weapon.blast]
    traps = {key: item.blast for key, item in usable_items(world, hunter).items() if item.blast}
    for target in targets:
        for key, blast in traps.items():
            caught = [each for each in under_blast(world, target.body.position.point, blast) if each.kind == MONSTER]
            if len(caught) > 2 or is_atrocity(target):
                yield intend("throw", hunter, item=key, target=target)
        for arm in grenades:
            if is_crowd(under_blast(world, target.body.position.point, arm.weapon.blast)):
                yield intend("hit", hunter, target=target, weapon=arm.key)
        if hunter.counters.get(CHARGES) and is_crowd(under_teardrop(world, hunter, target)):
            yield intend("cast", hunter, spell="elemental-fury", target=target, weight="up to 2")

"""A hunter's activation: who may start one, what is rolled when it starts, and when it is over."""

from rules.core.context.world import nearest_first
from rules.core.geometry.board import Tag
from rules.core.geometry.places import Route
from rules.core.geometry.space import touching
from rules.core.model.base import SeatId
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import rolls
from rules.ghost_front.battle.duels import brawl, shake_off_stun, shoot_hunter
from rules.ghost_front.battle.movement import plan_move, risk_danger, stands_in, walk
from rules.ghost_front.events import InstabilityRolled, Tested
from rules.ghost_front.figures import (
    PARANOID,
    STUNNED,
    charges,
    comrades,
    hunters,
    immune,
    standing,
    unstable,
    weapons,
)
from rules.ghost_front.moments import Hallucinating, Roll, Slipping, Unsteady
from rules.ghost_front.profiles import Slot
from rules.ghost_front.state import Mission, Phase, Play

_LUCID = 5


def waiting(mission: Mission) -> list[Piece]:
    """The hunters that have not finished their activation this round."""
    state = mission.state
    return [each for each in hunters(mission) if each.controller in state.seats and not state.turn(each).done]


def ready(mission: Mission, seat: SeatId) -> list[Piece]:
    """The hunters that a seat may give an order to now.

    A seat finishes one hunter before starting another. Teammates carry on meanwhile; rivals take turns.
    """
    state = mission.state
    if state.phase != Phase.HUNTERS:
        return []
    able = waiting(mission)
    if state.options.skirmish and able:
        order = {side: place for place, side in enumerate(state.initiative)}
        up = min(able, key=lambda each: (not state.turn(each).begun, order.get(each.team or "", len(order))))
        able = [each for each in able if each.team == up.team]
    own = [each for each in able if each.controller == seat]
    return [each for each in own if state.turn(each).begun][:1] or own


def begin(play: Play, hunter: Piece) -> None:
    """Begin an activation, with every roll that may take it out of the player's hands."""
    turn = play.state.turn_for(hunter)
    turn.begun = True
    if STUNNED in hunter.statuses:
        shake_off_stun(play, hunter)
    if stands_in(play, hunter, Tag.DANGEROUS):
        risk_danger(play, hunter)
    if standing(hunter):
        play.begin_activation(hunter)
    if standing(hunter) and STUNNED not in hunter.statuses:
        _test_stability(play, hunter)


def end(play: Play, hunter: Piece) -> None:
    state = play.state
    state.turn_for(hunter).done = True
    if standing(hunter):
        play.end_activation(hunter)
    state.active = next((each.id for each in waiting(play) if state.turn(each).begun), None)
    if hunter.team in state.initiative:
        place = state.initiative.index(hunter.team) + 1
        state.initiative = state.initiative[place:] + state.initiative[:place]


def breath_roll(mission: Mission, hunter: Piece) -> Roll:
    needs = Tally(base=mission.stat(hunter, "threshold"))
    return rolls.modified(mission, Roll(piece=hunter, test="hold-breath", needs=needs))


def holds_breath(play: Play, hunter: Piece) -> bool:
    roll = breath_roll(play, hunter)
    if immune(hunter):
        roll.passed, roll.decided_by = True, text_key("ghost-front.immune")
    else:
        roll = rolls.make(play, roll)
    play.emit(Tested(test=roll.test, hunter=hunter.ref, working=rolls.working(play, roll)))
    return roll.passed


def _test_stability(play: Play, hunter: Piece) -> None:
    was_paranoid = PARANOID in hunter.statuses
    hunter.set_status(PARANOID, on=False)
    if not unstable(play, hunter) or play.announce(Unsteady(piece=hunter)).cancelled:
        return
    dice = () if was_paranoid else (play.roll("instability"),)
    if dice == (1,):
        play.emit(InstabilityRolled(hunter=hunter.ref, dice=dice, result="paranoid"))
        hunter.set_status(PARANOID)
        _turn_on_friend(play, hunter)
        _end_if_stunned(play, comrades(play, hunter))
    elif play.announce(Slipping(piece=hunter)).cancelled or not _hallucinates(play, hunter, dice):
        return
    turn = play.state.turn_for(hunter)
    turn.movement_spent = turn.special_spent = True


def _hallucinates(play: Play, hunter: Piece, dice: tuple[int, ...]) -> bool:
    """Whether the visions cost the hunter this activation."""
    face = play.roll("hallucinations")
    result = "lucid" if face >= _LUCID else "wanders"
    play.emit(InstabilityRolled(hunter=hunter.ref, dice=(*dice, face), result=result))
    play.announce(Hallucinating(piece=hunter))
    if face < _LUCID and (friends := nearest_first(hunter, comrades(play, hunter))):
        _stumble_toward(play, hunter, friends[0])
    return face < _LUCID


def _turn_on_friend(play: Play, hunter: Piece) -> None:
    """Attack the nearest comrade with the weapon last used, whatever the range and cover.

    An empty gun gives way to close combat.
    """
    friends = nearest_first(hunter, comrades(play, hunter))
    if not friends:
        return
    friend, slot = friends[0], play.state.last_weapons.get(hunter.id, Slot.CLOSE)
    armed = slot is not Slot.CLOSE and slot in weapons(play, hunter) and charges(hunter, slot) > 0
    if armed and not touching(hunter.body, friend.body):
        shoot_hunter(play, hunter, friend, slot)
        return
    _stumble_toward(play, hunter, friend)
    if standing(hunter, friend) and touching(hunter.body, friend.body):
        brawl(play, hunter, friend)


def _end_if_stunned(play: Play, friends: list[Piece]) -> None:
    """End the activation of any of these hunters who has been Stunned during it.

    Teammates' activations overlap, so a victim may be half-way through one.
    """
    for friend in friends:
        turn = play.state.turn(friend)
        if STUNNED in friend.statuses and turn.begun and not turn.done:
            end(play, friend)


def _stumble_toward(play: Play, hunter: Piece, friend: Piece) -> None:
    if play.state.turn(hunter).movement_spent or play.forbidder("move", hunter):
        return
    route = plan_move(play, hunter, lambda mover: Route(path=mover.approach(friend.body), arrived=False))
    if route.path.length:
        walk(play, hunter, route.path, "stumble")

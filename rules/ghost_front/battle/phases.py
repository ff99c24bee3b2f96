"""The round: the Hunter Phase, then drift and the entities, then the End Phase."""

from functools import partial

from rules.core.game.definition import Task
from rules.core.geometry.space import offset
from rules.ghost_front.battle.activation import waiting
from rules.ghost_front.battle.contacts import add_contact, contact_slots, drift
from rules.ghost_front.battle.entity_activation import activate
from rules.ghost_front.battle.locks import check_locks
from rules.ghost_front.battle.scoring import TIME, conclude, ending
from rules.ghost_front.battle.trapping import banish, release
from rules.ghost_front.events import EntityFaded, EntityPhaseBegan, InitiativeRolled
from rules.ghost_front.figures import ENTITY, FADING, contacts, entities, hunters
from rules.ghost_front.moments import LocksChecked
from rules.ghost_front.state import FrontState, Mission, Phase, Play


def next_task(mission: Mission) -> Task[FrontState] | None:
    state = mission.state
    if state.outcome or state.phase not in (Phase.HUNTERS, Phase.ENTITIES):
        return None
    if how := ending(mission):
        return Task(partial(conclude, how=how))
    if state.phase == Phase.HUNTERS:
        return None if state.awaited or waiting(mission) else Task(_begin_entity_phase)
    present = {entity.id for entity in entities(mission)}
    if due := next((entity for entity in state.stirring if entity in present), None):
        return Task(partial(_take_turn, entity_id=due), piece=due, skip=partial(_pass_over, entity_id=due))
    return Task(_end_phase)


def begin_round(play: Play) -> None:
    state = play.state
    state.phase, state.turns, state.active = Phase.HUNTERS, {}, None
    state.shots = [shot for shot in state.shots if shot.round == state.round]
    play.begin_round()
    play.call_for_orders(hunters(play))
    if state.options.skirmish and len(sides := [side for side in state.sides if hunters(play, side)]) > 1:
        dice: dict[str, tuple[int, ...]] = dict.fromkeys(sides, ())
        while tied := [side for side in sides if list(dice.values()).count(dice[side]) > 1]:
            dice |= {side: (*dice[side], play.roll("roll-off")) for side in tied}
        state.initiative = sorted(sides, key=dice.__getitem__, reverse=True)
        play.emit(
            InitiativeRolled(rolls=tuple((state.sides[side].squad.name, dice[side]) for side in state.initiative))
        )


def _begin_entity_phase(play: Play) -> None:
    play.state.phase, play.state.active = Phase.ENTITIES, None
    play.emit(EntityPhaseBegan())
    for entity in play.on_board(ENTITY):
        if FADING in entity.statuses:
            play.emit(EntityFaded(entity=entity.ref))
            banish(play, entity)
    drift(play)
    play.state.stirring = play.shuffled("entity-order", [entity.id for entity in entities(play)])


def _take_turn(play: Play, entity_id: str) -> None:
    _pass_over(play, entity_id)
    activate(play, play.piece(entity_id))


def _pass_over(play: Play, entity_id: str) -> None:
    play.state.stirring.remove(entity_id)


def _end_phase(play: Play) -> None:
    state = play.state
    play.end_round()
    for tether in list(state.tethers):
        tether.rounds -= 1
        if tether.rounds <= 0:
            release(play, tether)
    check_locks(play, state.locks)
    play.announce(LocksChecked())
    if how := ending(play) or (TIME if state.round >= (state.options.last_round or state.round + 1) else None):
        conclude(play, how)
        return
    if not play.goes_on():
        return
    if not contacts(play) and not entities(play):
        # Only a quota still to meet leaves the mission open on an empty board.
        add_contact(play, offset(play.pick("contact", contact_slots(play.board)), play.direction("contact"), 0.5))
    begin_round(play)

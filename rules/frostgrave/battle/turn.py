"""The turn: initiative, then each phase in which every seat has its share, then the creatures."""

from rules.core.content.clauses import Permit
from rules.core.game.definition import Task
from rules.core.model.base import SeatId
from rules.core.model.tally import Tally
from rules.core.offers.source import Actor
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation, creatures, interruptions
from rules.frostgrave.battle.contact import near
from rules.frostgrave.battle.repair import tidy_activations
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.battle.scenario import scenario
from rules.frostgrave.battle.traps import choose_victim
from rules.frostgrave.events import InitiativeRolled, PhaseBegan
from rules.frostgrave.figures import FIGURES, figures, figures_of, is_caster
from rules.frostgrave.moments import Initiative, PhaseEnd
from rules.frostgrave.state import BattleState, OutOfTurn, Phase, Play, Slot, View

GATHERING = (Phase.SETUP, Phase.ORDERS)
"""The phases in which every seat is waited for at once, and no figure acts."""
LED = (Phase.WIZARD, Phase.APPRENTICE)

_USUAL = (Phase.INITIATIVE, Phase.WIZARD, Phase.APPRENTICE, Phase.SOLDIER, Phase.CREATURE)
_SOLO = (Phase.INITIATIVE, Phase.WIZARD, Phase.GREAT_CREATURE, Phase.APPRENTICE, Phase.CREATURE, Phase.SOLDIER)
_ESCORTS = 3
ESCORT_RANGE = 3


def ready(view: View, seat: SeatId) -> list[Piece]:
    """The figures that may act in a seat's open slot, spellcasters first."""
    return [*view.remembered(("ready", seat), lambda: _ready(view, seat))]


def _ready(view: View, seat: SeatId) -> list[Piece]:
    state = view.state
    slot = state.slots.get(seat)
    if slot is None or state.phase in GATHERING:
        return []
    activated = set(state.activated)
    own = [piece for piece in figures_of(view, seat) if piece.id not in activated]
    if state.interruption:
        return [piece for piece in own if piece.id == state.interruption.piece]
    group = [piece for piece in own if piece.id in slot.group]
    unmoved = [piece for piece in group if not activation.progress(view, piece).taken]
    if busy := unmoved or group or [piece for piece in own if piece.id in state.activations]:
        return busy
    escorts = slot.nearby if slot.escorts_left > 0 else []
    early, last = (*escorts, *_granted(view, "any-phase", own)), _granted(view, "acts-last", own)
    able = [piece for piece in own if piece.id in early or is_due(view, piece)]
    unhurried = [piece for piece in able if activation.HASTENED not in piece.statuses and piece.id not in last]
    return unhurried if any(is_due(view, piece) for piece in unhurried) else able


def _granted(view: View, flag: str, pieces: list[Piece]) -> list[str]:
    """The ids of those that have a flag, which few games ever see."""
    return [piece.id for piece in pieces if view.has(piece, flag)] if view.clauses(f"grants {flag}", Permit) else []


def is_setting_up(view: View) -> bool:
    """Whether the set-up has yet to be accepted. By post, the first turn's orders are what accepts the set-up."""
    return view.state.phase in GATHERING and view.state.round <= 1


def is_due(view: View, piece: Piece) -> bool:
    """Whether this is the figure's own phase, so that it cannot wait for a later one."""
    phase, now = view.state.phase, view.state.interruption
    if now:
        return now.piece == piece.id
    if phase in (piece.kind, Phase.SOLDIER) or activation.HASTENED in piece.statuses:
        return True
    return is_caster(piece) and view.has(piece, "time-walking")


def actors(view: View, seat: SeatId) -> list[Actor]:
    state = view.state
    if state.phase in GATHERING:
        return [None] if seat in (*state.slots, *state.awaited) else []
    able = ready(view, seat)
    return [*able, None] if able and not is_busy(view, seat) else [*able]


def is_busy(view: View, seat: SeatId) -> bool:
    """Whether any of a seat's figures is in the middle of an activation."""
    activations = view.state.activations
    return any(piece.controller == seat for piece in figures(view) if piece.id in activations)


def next_task(view: View) -> Task[BattleState] | None:
    state = view.state
    if state.phase in GATHERING:
        return None if state.slots or state.awaited else Task(_move_on)
    if state.out_of_turn and not state.interruption:
        return Task(interruptions.interrupt)
    if any(ready(view, seat) for seat in state.slots):
        return None
    if state.interruption:
        return Task(_resume)
    if due := creatures.waiting(view):
        first = max(due, key=lambda piece: piece.counters.get("health", 0)).id
        return Task(creatures.activate_next, first, lambda play: activation.end(play, play.piece(first)))
    return Task(_move_on)


def _resume(play: Play) -> None:
    interruptions.resume(play)
    tidy_activations(play)


def close_slot(play: Play, seat: SeatId) -> None:
    """Give up the rest of a seat's phase. Soldiers who could have acted early still have their own."""
    while due := [
        piece for piece in ready(play, seat) if is_due(play, piece) or piece.id in play.state.slots[seat].group
    ]:
        pass_over(play, due[0])
    del play.state.slots[seat]


def pass_over(play: Play, piece: Piece) -> None:
    activation.begin(play, piece)
    activation.end(play, piece)


def await_set_up(play: Play) -> None:
    play.state.phase = Phase.SETUP
    play.state.slots = {seat: Slot() for seat in play.state.seats if figures_of(play, seat)}


def begin_turn(play: Play) -> None:
    if not play.goes_on():
        return
    state = play.state
    state.activated, state.moved, state.activations, state.slots, state.to_come = [], [], {}, {}, []
    state.phase, state.encores, state.favours = Phase.INITIATIVE, [], []
    play.begin_round()
    if state.options.by_post:
        state.phase = Phase.ORDERS
        play.call_for_orders(piece for seat in state.seats for piece in figures_of(play, seat))
    else:
        _roll_initiative(play)


def turn_limit(view: View) -> int | None:
    return min(filter(None, (view.state.options.round_limit, scenario(view).turns)), default=None)


def is_last_phase(view: View) -> bool:
    return view.state.phase == _phases(view)[-1] and not view.state.to_come


def _phases(view: View) -> tuple[Phase, ...]:
    return _SOLO if scenario(view).solo else _USUAL


def _move_on(play: Play) -> None:
    state = play.state
    state.slots = {}
    if state.phase == Phase.ORDERS:
        state.phase = Phase.INITIATIVE
        _roll_initiative(play)
    elif state.phase == Phase.SETUP or state.phase not in _phases(play):
        begin_turn(play)
    elif state.to_come:
        _open_slots(play)
    elif _lingers(play):
        return
    elif is_last_phase(play):
        play.end_round()
        state.phase = Phase.END
    else:
        phases = _phases(play)
        state.phase = phases[phases.index(Phase(state.phase)) + 1]
        if state.phase in (*LED, Phase.SOLDIER):
            state.to_come = list(state.order)
            _open_slots(play)
        elif creatures.waiting(play):
            play.emit(PhaseBegan(phase=state.phase))


def _lingers(play: Play) -> bool:
    """End the phase, unless that has been done. Returns whether somebody acts before the next begins."""
    state = play.state
    if state.phase_ended:
        state.phase_ended = False
        return False
    if state.phase == Phase.INITIATIVE:
        first = _granted(play, "acts-first", figures(play))
        state.out_of_turn += [OutOfTurn(piece=key, extra=False) for key in first]
    play.announce(PhaseEnd())
    state.phase_ended = bool(state.out_of_turn or state.outcome)
    return state.phase_ended


def _open_slots(play: Play) -> None:
    """Begin the next seat's share of the phase. Seats on one side all play theirs at once."""
    state = play.state
    count = len(state.to_come) if scenario(play).solo else 1
    seats, state.to_come = state.to_come[:count], state.to_come[count:]
    for seat in seats:
        state.slots[seat] = slot_for(play, seat)
    if active := [seat for seat in seats if ready(play, seat)]:
        play.emit(PhaseBegan(phase=state.phase, seat=active[0] if count == 1 else None))
    for piece in (piece for seat in active for piece in ready(play, seat)):
        if is_due(play, piece) and not activation.actions_left(play, piece):
            pass_over(play, piece)


def slot_for(play: Play, seat: SeatId) -> Slot:
    state, own = play.state, figures_of(play, seat)
    walkers = [piece.id for piece in own if is_caster(piece) and play.has(piece, "time-walking")]
    state.activated = [each for each in state.activated if each not in walkers]
    leader = next((piece for piece in own if piece.kind == state.phase), None) if state.phase in LED else None
    if leader is None:
        return Slot()
    close = [piece for piece in near(play, leader.body, ESCORT_RANGE) if piece.controller == seat]
    nearby = [piece.id for piece in close if not is_caster(piece) and not play.forbidder("acts-early", piece)]
    return Slot(nearby=nearby, escorts_left=int(play.value("escorts", leader, _ESCORTS)))


def _roll_initiative(play: Play) -> None:
    state = play.state
    if state.round == 1:
        state.founders = {piece.id: piece.owner for piece in play.in_play(*FIGURES) if piece.owner}
    if scenario(play).solo and not state.options.traps:
        state.order = list(state.seats)
        return
    playing = [seat for seat in state.seats if figures_of(play, seat)]
    rolls = roll_off(play, {seat: _initiative_bonus(play, seat) for seat in playing}, "initiative")
    state.order = [seat for seat, _ in rolls]
    play.emit(InitiativeRolled(rolls=tuple(rolls)))
    for seat, roll in rolls:
        for piece in figures_of(play, seat):
            play.announce(Initiative(piece=piece, roll=roll))
        if state.options.traps and _springs_a_trap(play, seat, roll):
            choose_victim(play, seat)


def _springs_a_trap(play: Play, seat: SeatId, roll: Tally) -> bool:
    setters = (Initiative(piece=piece, roll=roll) for piece in figures_of(play, seat))
    return roll.base == 1 or any(
        play.value("trap-range", each, 1) >= roll.base and play.use("trap-range", each, 1) for each in setters
    )


def _initiative_bonus(view: View, seat: SeatId) -> Tally:
    bonuses = [view.tally("initiative", piece) for piece in figures_of(view, seat)]
    return Tally(modifiers=tuple(modifier for bonus in bonuses for modifier in bonus.modifiers))


def roll_off(play: Play, bonuses: dict[SeatId, Tally], purpose: str) -> list[tuple[SeatId, Tally]]:
    """Each seat's roll, highest first. Those who tie roll again among themselves."""
    rolls = {seat: bonus.on(play.roll(purpose, D20)) for seat, bonus in bonuses.items()}
    order: list[SeatId] = []
    for total in sorted({roll.total for roll in rolls.values()}, reverse=True):
        tied = {seat: bonuses[seat] for seat, roll in rolls.items() if roll.total == total}
        order += [seat for seat, _ in roll_off(play, tied, purpose)] if len(tied) > 1 else list(tied)
    return [(seat, rolls[seat]) for seat in order]

"""The trap roll, and the harpoon that holds an entity still for it."""

from dataclasses import replace
from fractions import Fraction

from rules.core.effects.moments import Moment
from rules.core.geometry.space import bearing, offset
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import rolls
from rules.ghost_front.battle.locks import locks_on
from rules.ghost_front.battle.panic import enrage, panic
from rules.ghost_front.events import EntityCaptured, Tested, TetherEnded, TetherSet, TrapResult, TrapSprung
from rules.ghost_front.figures import FADING, PANICKED, STRAIN, number
from rules.ghost_front.moments import Captured, Roll, TrapFailed
from rules.ghost_front.state import Lock, Mission, Play, Tether

MOST_STRAIN = 3
HARPOON_EXTRA_RANGE = 2
SUMMON_RANGE = 3
GRENADE_RANGE = 8
CAPTURED = "captured"


def trap_roll(mission: Mission, hunter: Piece, entity: Piece, dice: int, bonus: Tally | None = None) -> Roll:
    roll = Roll(
        piece=hunter,
        other=entity,
        test="trap",
        bonus=(bonus or Tally()).plus(text_key("ghost-front.strain"), entity.counters.get(STRAIN, 0)),
        needs=Tally(base=mission.stat(entity, "trap")),
        exceed=True,
        count=max(1, dice),
        highest=PANICKED in entity.statuses,
    )
    return rolls.modified(mission, roll)


def ready_trap(mission: Mission, hunter: Piece, entity: Piece) -> Roll:
    """The trap roll: one die for each of the squad's Locks, with what the locked weapons add."""
    locks = locks_on(mission, entity, hunter.team)
    dice = len(locks) + bool(_granted_by(mission, locks, "extra-trap-die"))
    tuned = _granted_by(mission, [lock for lock in locks if lock.usable], "raises-lowest-die")
    bonus = Tally().plus(tuned, 1) if tuned and PANICKED not in entity.statuses else None
    return trap_roll(mission, hunter, entity, dice, bonus)


def has_a_try(mission: Mission, entity: Piece, side: str | None) -> bool:
    """False if an option allows a side one trap on each entity in a round, and it has had it."""
    state = mission.state
    return state.options.trap_tries != "per-entity" or state.haunting(entity).tried.get(side or "") != state.round


def verdict(mission: Mission, roll: Roll) -> TrapResult:
    if roll.decided_by or roll.face in (1, 6):
        return "captured" if (roll.passed if roll.decided_by else roll.face == 6) else "enraged"
    margin = roll.face + roll.bonus.bonus - rolls.target_number(mission, roll).total
    return "captured" if margin > 0 else "enraged" if margin < 0 else "panicked"


def trap_chances(mission: Mission, roll: Roll) -> dict[TrapResult, Fraction]:
    chances: dict[TrapResult, Fraction] = {"captured": Fraction(), "panicked": Fraction(), "enraged": Fraction()}
    for face, chance in rolls.face_chances(roll).items():
        chances[verdict(mission, replace(roll, dice=(face,)))] += chance
    return chances


def report_trap(play: Play, roll: Roll, entity: Piece) -> TrapResult:
    roll = rolls.make(play, roll)
    result, working = verdict(play, roll), rolls.working(play, roll)
    play.emit(
        TrapSprung(hunter=roll.piece.ref, entity=entity.ref, working=working, highest=roll.highest, result=result)
    )
    return result


def spring_trap(play: Play, hunter: Piece, entity: Piece) -> None:
    result = report_trap(play, ready_trap(play, hunter, entity), entity)
    entity.set_status(PANICKED, on=False)
    play.state.haunting_for(entity).tried[hunter.team or ""] = play.state.round
    if result == "captured":
        capture(play, hunter, entity)
        return
    if play.state.options.house("strain"):
        entity.counters[STRAIN] = min(MOST_STRAIN, entity.counters.get(STRAIN, 0) + 1)
    if result == "panicked":
        panic(play, entity)
    else:
        enrage(play, entity)
        play.announce(TrapFailed(piece=hunter, other=entity))


def capture(play: Play, hunter: Piece, entity: Piece) -> None:
    """Capture an entity. Every weapon locked on it is freed, with no Cooldown."""
    state, size = play.state, number(play, entity, "size")
    state.locks = [lock for lock in state.locks if lock.entity != entity.id]
    state.tethers = [tether for tether in state.tethers if tether.entity != entity.id]
    if side := state.side_of(hunter):
        side.captures.append(hunter.id)
        side.earned.append((entity.name, size))
    captures = len(side.captures) if side else 0
    play.emit(EntityCaptured(entity=entity.ref, points=size, captures=captures, quota=state.options.quota))
    entity.set_status(FADING)
    if not play.announce(Captured(piece=hunter, other=entity)).lingers:
        banish(play, entity)


def banish(play: Play, entity: Piece) -> None:
    entity.effects, entity.statuses = [], []
    play.take_out(entity, CAPTURED)


def toughness_roll(mission: Mission, test: str, hunter: Piece, entity: Piece) -> Roll:
    """The roll for a harpoon or a summons: neither Combat nor cover counts."""
    needs = Tally(base=mission.stat(entity, "toughness"))
    return rolls.modified(mission, Roll(piece=hunter, other=entity, test=test, needs=needs))


def overcomes(play: Play, test: str, hunter: Piece, entity: Piece) -> bool:
    roll = rolls.make(play, toughness_roll(play, test, hunter, entity))
    play.emit(Tested(test=test, hunter=hunter.ref, target=entity.ref, working=rolls.working(play, roll)))
    return roll.passed


def harpoon_range(mission: Mission, hunter: Piece) -> float:
    return mission.stat(hunter, "move") + HARPOON_EXTRA_RANGE


def harpoon_is_out(mission: Mission, hunter: Piece) -> bool:
    return any(tether.hunter == hunter.id for tether in mission.state.tethers)


def is_harpoonable(mission: Mission, entity: Piece) -> bool:
    return not locks_on(mission, entity) and all(tether.entity != entity.id for tether in mission.state.tethers)


def harpoon(play: Play, hunter: Piece, entity: Piece) -> None:
    if not overcomes(play, "harpoon", hunter, entity):
        return
    rounds = int(play.tally("harpoon-rounds", hunter, (play.roll("tether") + 1) // 2 + 1).total)
    centre = entity.body.position.point
    x, y = offset(centre, bearing(centre, hunter.body.position.point), entity.radius)
    anchor = round(x, 2), round(y, 2)
    play.state.tethers.append(Tether(hunter=hunter.id, entity=entity.id, anchor=anchor, rounds=rounds))
    play.emit(TetherSet(entity=entity.ref, rounds=rounds))


def release(play: Play, tether: Tether) -> None:
    play.state.tethers.remove(tether)
    play.emit(TetherEnded(entity=play.piece(tether.entity).ref))


def _granted_by(mission: Mission, locks: list[Lock], flag: str) -> str | None:
    """The name of a trait that one of the locked weapons brings. Two copies do not stack."""
    found = (mission.granter(flag, Moment(piece=mission.piece(lock.hunter), slot=lock.slot)) for lock in locks)
    return next((held.name for held in found if held), None)

"""What an Incident's ending does to the crew and its Case."""

from rules.core.game.endings import STOPPED
from rules.core.model.text_keys import text_key
from rules.core.state.game_state import LedgerLine, Outcome
from rules.core.state.pieces import Piece
from rules.nightmares.battle.mission import CLUES_TO_WIN, POINTS_NEEDED
from rules.nightmares.events import CaseMoved
from rules.nightmares.figures import is_up
from rules.nightmares.profiles import ESOTERICA, Purchase
from rules.nightmares.state import DOWN, FLED, HUNTER, LEFT, Case, Crew, Deed, Hunter, View

CLOSED_NEXUS, OUT_OF_TIME, OVERRUN, ROUND_LIMIT = "nexus-closed", "out-of-time", "overrun", "round-limit"
_DEEDS = {
    Deed.WALKED_OUT: text_key("nightmares.deed-walked-out"),
    Deed.KILLED: text_key("nightmares.deed-killed"),
    Deed.SEARCHED: text_key("nightmares.deed-searched"),
    Deed.CLOSED: text_key("nightmares.deed-closed"),
    Deed.HEALED: text_key("nightmares.deed-healed"),
}


def outcome_of(world: View, ending: str, *, won: bool | None = None) -> Outcome:
    """The outcome of an Incident that ends in this way.

    `won` replaces the Incident's own verdict. One played outside the crew's Case leaves the crew as it was.
    """
    state = world.state
    conceded, won = won is False, ending == CLOSED_NEXUS if won is None else won
    winners = state.seats if won else ()
    if not state.kept:
        return Outcome(ending=ending, winners=winners)
    seat = state.seats[0]
    if ending in STOPPED and not won:
        crew = _withdrawn(world, conceded=conceded)
        return Outcome(ending=ending, rosters={seat: crew.model_dump(mode="json")})
    crew = state.crew.model_copy(deep=True)
    gains = [("experience", count, _DEEDS[deed]) for deed, count in _deeds(world).items()]
    gains += [
        ("arcana", state.arcana, text_key("nightmares.gathered")),
        ("clues", max(0, state.clues - POINTS_NEEDED), text_key("nightmares.spare")),
    ]
    for currency, amount, _ in gains:
        setattr(crew, currency, getattr(crew, currency) + amount)
    _bring_home(world, crew)
    _move_case(world, crew, case_movement(world, won=won))
    ledger = [LedgerLine(seat=seat, currency=what, amount=amount, reason=why) for what, amount, why in gains if amount]
    return Outcome(ending=ending, winners=winners, rosters={seat: crew.model_dump(mode="json")}, ledger=tuple(ledger))


def case_movement(world: View, *, won: bool) -> CaseMoved:
    state = world.state
    if state.finale:
        return CaseMoved(how="won" if won else "lost", incident=state.incident)
    if won or state.clues >= CLUES_TO_WIN:
        return CaseMoved(how="onward", incident=state.incident + 1)
    return CaseMoved(how="again", incident=state.incident)


def _withdrawn(world: View, *, conceded: bool) -> Crew:
    """The crew after an unfinished Incident: its losses stand and it gains nothing. To give up the finale loses it."""
    state = world.state
    came = state.as_brought or state.crew
    if not state.round:
        return came
    crew = state.crew.model_copy(deep=True)
    crew.case = came.case.model_copy(update={"network_used": crew.case.network_used})
    for member, piece in _members(world):
        _copy_to_roster(world, crew.hunters[member], piece)
        if (hunter := crew.hunters[member]) != came.hunters[member]:
            hunter.incidents += 1
            hunter.times_down += state.record(piece.id).times_down
    if conceded and state.finale:
        _move_case(world, crew, case_movement(world, won=False))
    # A crew or a Hunter with no Incidents can be made afresh, which would undo its losses.
    crew.incidents += crew != came
    return crew


def _members(world: View) -> list[tuple[int, Piece]]:
    pieces = [piece for piece in world.state.pieces.values() if piece.kind == HUNTER]
    return [(member, piece) for piece in pieces if (member := world.state.record(piece.id).member) is not None]


def _deeds(world: View) -> dict[Deed, int]:
    counts = dict.fromkeys(Deed, 0)
    for piece in world.state.pieces.values():
        if piece.kind == HUNTER:
            counts[Deed.WALKED_OUT] += is_up(piece) or piece.out == LEFT
            for deed in world.state.record(piece.id).deeds:
                counts[deed] += 1
    return counts


def _bring_home(world: View, crew: Crew) -> None:
    crew.incidents += 1
    for hunter in crew.hunters:
        hunter.absent = False
    for member, piece in _members(world):
        hunter, record = crew.hunters[member], world.state.record(piece.id)
        hunter.incidents += 1
        hunter.kills += record.kills
        hunter.clues_found += record.clues_found
        hunter.times_down += record.times_down
        _copy_to_roster(world, hunter, piece)


def _copy_to_roster(world: View, hunter: Hunter, piece: Piece) -> None:
    """Record on the roster whether the Hunter fell or fled, and which tokens it has spent."""
    hunter.fallen, hunter.absent = DOWN in piece.statuses, piece.out == FLED
    worn = [held.entry.id for held in world.effects_on(piece) if held.entry.kind == ESOTERICA]
    left = [item for item in hunter.kit if world.content[item].kind != ESOTERICA] + worn
    if sorted(left) != sorted(hunter.kit):
        hunter.kit = left


def _move_case(world: View, crew: Crew, moved: CaseMoved) -> None:
    state, case = world.state, crew.case
    if moved.how in ("onward", "again"):
        case.incident = moved.incident
        case.setting, case.deployment = (state.setting, state.deployment) if moved.how == "again" else (None, None)
        return
    crew.case = Case()
    crew.cases_won += moved.how == "won"
    crew.cases_lost += moved.how == "lost"
    for hunter in crew.hunters:
        hunter.perks = [perk for perk in hunter.perks if not world.content.profile(perk, Purchase).one_case]

"""What an Incident's ending does to the crew and its Case."""

from rules.core.game import CALLED
from rules.core.pieces import Piece
from rules.core.state import LedgerLine, Outcome
from rules.nightmares.crew import Case, Crew, Hunter
from rules.nightmares.events import CaseMoved
from rules.nightmares.figures import is_up
from rules.nightmares.mission import CLUES_TO_WIN, POINTS_NEEDED
from rules.nightmares.profiles import ESOTERICA, Purchase
from rules.nightmares.state import DOWN, FLED, HUNTER, LEFT, Deed, Night

CLOSED_NEXUS, OUT_OF_TIME, OVERRUN, ROUND_LIMIT = "nexus-closed", "out-of-time", "overrun", "round-limit"


def outcome_of(world: Night, ending: str) -> Outcome:
    """A game that is called, or played outside the crew's Case, leaves the crew as it was."""
    state = world.state
    winners = state.seats if ending == CLOSED_NEXUS else ()
    if not state.kept or ending == CALLED:
        return Outcome(ending=ending, winners=winners)
    seat, crew = state.seats[0], state.crew.model_copy(deep=True)
    gains = [("experience", count, deed.value) for deed, count in _deeds(world).items()]
    gains += [("arcana", state.arcana, "gathered"), ("clues", max(0, state.clues - POINTS_NEEDED), "spare")]
    for currency, amount, _ in gains:
        setattr(crew, currency, getattr(crew, currency) + amount)
    _bring_home(world, crew)
    _move_case(world, crew, case_movement(world, ending))
    ledger = [LedgerLine(seat=seat, currency=what, amount=amount, reason=why) for what, amount, why in gains if amount]
    return Outcome(ending=ending, winners=winners, rosters={seat: crew.model_dump(mode="json")}, ledger=tuple(ledger))


def case_movement(world: Night, ending: str) -> CaseMoved:
    state = world.state
    if state.finale:
        return CaseMoved(how="won" if ending == CLOSED_NEXUS else "lost", incident=state.incident)
    if state.clues >= CLUES_TO_WIN:
        return CaseMoved(how="onward", incident=state.incident + 1)
    return CaseMoved(how="again", incident=state.incident)


def _members(world: Night) -> list[tuple[int, Piece]]:
    pieces = [piece for piece in world.state.pieces.values() if piece.kind == HUNTER]
    return [(member, piece) for piece in pieces if (member := world.state.record(piece.id).member) is not None]


def _deeds(world: Night) -> dict[Deed, int]:
    counts = dict.fromkeys(Deed, 0)
    for piece in world.state.pieces.values():
        if piece.kind == HUNTER:
            counts[Deed.WALKED_OUT] += is_up(piece) or piece.out == LEFT
            for deed in world.state.record(piece.id).deeds:
                counts[deed] += 1
    return counts


def _bring_home(world: Night, crew: Crew) -> None:
    crew.incidents += 1
    for hunter in crew.hunters:
        hunter.absent = False
    for member, piece in _members(world):
        hunter = crew.hunters[member]
        hunter.incidents += 1
        hunter.fallen, hunter.absent = DOWN in piece.statuses, piece.out == FLED
        _drop_spent_tokens(world, hunter, piece)


def _drop_spent_tokens(world: Night, hunter: Hunter, piece: Piece) -> None:
    worn = [held.entry.id for held in world.effects_on(piece) if held.entry.kind == ESOTERICA]
    hunter.kit = [item for item in hunter.kit if world.content[item].kind != ESOTERICA] + worn


def _move_case(world: Night, crew: Crew, moved: CaseMoved) -> None:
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

"""Opening an Incident: the crew, the board and the scene."""

from collections.abc import Sequence
from itertools import cycle

from rules.core.rosters.roster import Entrant
from rules.nightmares.battle.pieces import charge_relic, hunter_piece
from rules.nightmares.postgame.spending import advance_new_crew
from rules.nightmares.rosters.recruits import recruit, unused_name
from rules.nightmares.rosters.rules import CREWS
from rules.nightmares.setup.deployment import chosen_entry, set_up_board
from rules.nightmares.setup.narrative import set_scene
from rules.nightmares.state import Case, Crew, HunterRecord, Play


def open_incident(context: Play, entrants: Sequence[Entrant]) -> None:
    """Set up an Incident. Everybody shares the first seat's crew. An Incident out of its Case's order is a one-off."""
    state, first = context.state, entrants[0]
    crew = Crew.model_validate(first.roster) if first.roster else CREWS.ready(context.content)[0]
    state.crew, state.incident = crew, state.options.incident or crew.case.incident
    state.kept = first.kept and state.incident == crew.case.incident
    state.as_brought = crew.model_copy(deep=True) if state.kept else None
    if state.incident != crew.case.incident:
        crew.case = Case(incident=state.incident)
        if not CREWS.has_history(crew):
            advance_new_crew(context.content, crew, state.incident - 1)
    if state.options.family or not crew.case.family:
        crew.case.family = chosen_entry(context, "family", state.options.family).id
    state.family = crew.case.family
    _add_hunters(context)
    set_up_board(context)
    set_scene(context)


def _add_hunters(context: Play) -> None:
    """Add the Hunters' pieces, dealt round the players. A recruit covers for any who is away."""
    state, content = context.state, context.content
    names = [hunter.name for hunter in state.crew.hunters]
    for (member, hunter), seat in zip(enumerate(state.crew.hunters[: state.options.hunters]), cycle(state.seats)):
        away = hunter.absent or hunter.fallen
        fielded = recruit(content, hunter.calling, unused_name(content, names), hunter.method) if away else hunter
        names.append(fielded.name)
        piece = context.add(hunter_piece(content, fielded, seat))
        piece.portrait = state.crew.portraits.get(fielded.name)
        charge_relic(context, piece)
        state.records[piece.id] = HunterRecord(member=None if away else member, connection=fielded.connection)

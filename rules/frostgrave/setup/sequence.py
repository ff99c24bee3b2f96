"""Setting up a battle: treasure and ruins, then edges and warbands."""

from collections.abc import Sequence

from rules.core.context.namesakes import qualify_namesakes
from rules.core.geometry.board import Board
from rules.core.geometry.plane import Outline
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import Position, at
from rules.core.language.places import EDGES
from rules.core.model.base import SeatId
from rules.core.rosters.roster import Entrant
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import turn
from rules.frostgrave.battle.deployment import deployment_areas, line_up, on_the_ground
from rules.frostgrave.battle.encounters import edge_middle, place, release
from rules.frostgrave.battle.scenario import LURE, scenario, scenario_entry
from rules.frostgrave.battle.treasure import CENTRAL
from rules.frostgrave.events import BoardSet
from rules.frostgrave.figures import TREASURE, figures, member_piece
from rules.frostgrave.home.play import set_out
from rules.frostgrave.home.ranks import members_who_play
from rules.frostgrave.home.roster_rules import WarbandRules
from rules.frostgrave.moments import GameStart
from rules.frostgrave.mutations.onset import apply_new_mutations
from rules.frostgrave.mutations.owed import catch_up
from rules.frostgrave.profiles import FigureProfile
from rules.frostgrave.rosters.warband import Member, Report, Warband
from rules.frostgrave.setup import preparations
from rules.frostgrave.setup.books import admit
from rules.frostgrave.setup.edges import choose_edges, usual_edges
from rules.frostgrave.setup.markers import lay_markers
from rules.frostgrave.setup.ruins import build_ruins, vault
from rules.frostgrave.setup.treasure_placement import lay_treasure
from rules.frostgrave.state import Play

PARTY = "party"
"""The side that every seat shares in solo and co-op play."""

_CO_OP_GOLD, _CO_OP_SOLDIERS = 200, 4
_SQUARE, _PLAZA = 3, 7
"""The sides of open spaces. The place that every creature heads for needs room for a fight."""


def set_up(play: Play, entrants: Sequence[Entrant]) -> None:
    state, rules = play.state, scenario(play)
    warbands = _warbands(play, entrants)
    admit(play, warbands.values())
    state.reports = {seat: Report() for seat in state.seats}
    state.warband_names = {seat: warband.name for seat, warband in warbands.items()}
    state.board = Board(width=rules.table or state.options.table, depth=rules.table or state.options.table)
    state.starts = dict(zip(state.seats, rules.starts(len(state.seats)), strict=False))
    state.edges = usual_edges(play)
    _set_up_board(play)
    state.edges = choose_edges(play)
    entry = scenario_entry(play)
    edges = tuple((seat, warbands[seat].name, state.edges[seat]) for seat in state.seats)
    roles = {seat: start.role for seat, start in state.starts.items() if start.role}
    play.emit(BoardSet(scenario=entry.name, briefing=entry.text, edges=edges, roles=roles))
    play.add_effect(Effect(definition=entry.id), quiet=True)
    for seat, warband in warbands.items():
        catch_up(play, warband, state.options)
        set_out(play, seat, warband)
        _deploy(play, seat, warband)
    # Lists and the picture's description follow this order, and the warbands matter most.
    state.pieces = dict(sorted(state.pieces.items(), key=lambda pair: pair[1].owner is None))
    apply_new_mutations(play)
    preparations.plan(play)
    play.announce(GameStart())
    for piece in figures(play):
        piece.counters["health"] = int(play.stat(piece, "health"))
    if state.options.by_post or rules.soldiers:
        turn.begin_turn(play)
    else:
        turn.await_set_up(play)


def _warbands(play: Play, entrants: Sequence[Entrant]) -> dict[SeatId, Warband]:
    ready = WarbandRules().ready(play.content) if any(entrant.roster is None for entrant in entrants) else ()
    warbands = {
        entrant.seat: Warband.model_validate(entrant.roster) if entrant.roster else ready[number % len(ready)]
        for number, entrant in enumerate(entrants)
    }
    play.state.warbands = {entrant.seat: warbands[entrant.seat] for entrant in entrants if entrant.kept}
    play.state.brought = {entrant.seat: warbands[entrant.seat] for entrant in entrants if not entrant.kept}
    return warbands


def _deploy(play: Play, seat: SeatId, warband: Warband) -> None:
    side = PARTY if scenario(play).solo else seat
    members = _fielded(play, warband)
    band = [member_piece(play.content, warband, member, seat, side) for member in members]
    for member, piece, spot in zip(members, band, line_up(play, seat, band), strict=True):
        piece.position = spot
        if piece.role:
            qualify_namesakes(play, piece, play.state.warband_names)
        place(play, piece, on_the_ground(play, seat, piece))
        play.state.members[piece.id] = member.name
        if member.record:
            play.state.records[piece.id] = member.record


def _fielded(play: Play, warband: Warband) -> list[Member]:
    """The members who play.

    In co-op, each wizard brings as much of the warband as 200gc pays for, and four soldiers at most.
    """
    rules = scenario(play)
    fit = members_who_play(warband, play.content) or warband.members
    casters = [member for member in fit if member in warband.casters]
    soldiers = fit[len(casters) :]
    if rules.soldiers:
        return [*casters, *soldiers[:1], *(soldiers[1:][1 - rules.soldiers :] if rules.soldiers > 1 else ())]
    if not rules.solo or len(play.state.seats) == 1:
        return fit
    fielded: list[Member] = []
    gold = _CO_OP_GOLD
    for member in fit:
        cost = play.content.profile(member.profile, FigureProfile).cost or 0
        if cost <= gold and len(fielded) < len(casters) + _CO_OP_SOLDIERS:
            fielded.append(member)
            gold -= cost
    return fielded


def _set_up_board(play: Play) -> None:
    rules, rng = scenario(play), play.generator("ruins")
    props: list[Piece] = [play.add(piece) for piece in (*lay_treasure(play, rng), *lay_markers(play))]
    for number, token in enumerate(play.on_board(TREASURE) if rules.treasure.raised else (), 1):
        play.add_terrain(vault(play.content, number, token.body.position.point))
        token.position = play.board.surfaces(token.body.position.point)[-1]
    guards = rules.guards * (len(play.state.seats) if rules.guards_each else 1)
    spots = [prop.body.position for prop in props] or [at(play.board.width / 2, play.board.depth / 2)]
    guarded = [spots[index % len(spots)] for index in range(len(guards))]
    posts = [at(spot.x, max(0.5, spot.y - play.board.depth / 4)) for spot in guarded]
    tokens = [token.body.position.point for token in play.on_board(TREASURE)]
    play.state.board = build_ruins(play.content, play.board, _open_ground(play, props, posts), tokens, rng)
    for guard, post in zip(guards, posts, strict=True):
        release(play, guard, post)


def _open_ground(play: Play, props: Sequence[Piece], posts: Sequence[Position]) -> list[Outline]:
    """The ground to keep open: where warbands line up and creatures arrive, and round the central token and markers."""
    spots = [*posts, *(edge_middle(play, edge) for edge in EDGES)]
    spots += [piece.body.position for piece in props if piece.kind != TREASURE or CENTRAL in piece.statuses]
    plazas = [rectangle(piece.body.position.point, _PLAZA, _PLAZA) for piece in props if LURE in piece.statuses]
    return [*deployment_areas(play), *(rectangle(spot.point, _SQUARE, _SQUARE) for spot in spots), *plazas]

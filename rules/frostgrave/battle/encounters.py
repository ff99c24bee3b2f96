"""Bringing creatures on to the table."""

from rules.core.effects.instance import Effect
from rules.core.geometry.space import Position, at, offset
from rules.core.pieces import Piece
from rules.frostgrave.battle.movement import free_spot
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.events import Appeared, ChanceRolled, EncounterRolled
from rules.frostgrave.figures import CREATURE, make_figure
from rules.frostgrave.state import Play, View
from rules.frostgrave.table.scenario import scenario

EDGES = (0, 90, 180, 270)

_ENCOUNTER_ON = 10
_LEVELS = (12, 18, 20)
"""The highest roll that gives each level."""


def place(play: Play, piece: Piece, wanted: Position) -> Piece:
    """Add a figure at the nearest spot with room for it."""
    if piece.kind == CREATURE and piece.owner is None and scenario(play).solo:
        piece.effects.append(Effect(definition="wilful"))
    piece.position = free_spot(play, piece, wanted)
    play.add(piece)
    if play.state.round:
        play.emit(Appeared(piece=piece.ref, square=play.board.square_name(piece.position.point)))
    return piece


def release(play: Play, creature: str, wanted: Position) -> Piece:
    return place(play, make_figure(play.content, play.content[creature]), wanted)


def edge_middle(view: View, degrees: float, inset: float = 0.5) -> Position:
    board = view.board
    return at(*board.clamp(offset((board.width / 2, board.depth / 2), degrees, board.width + board.depth), inset))


def check_for_encounter(play: Play) -> None:
    face = play.roll("encounter", D20)
    if face < _ENCOUNTER_ON:
        play.emit(ChanceRolled(name="No encounter", face=face))
        return
    creatures = roll_creatures(play, face)
    entry_point = edge_middle(play, play.pick("table edge", EDGES))
    for creature in creatures:
        release(play, creature, entry_point)


def roll_creatures(play: Play, *earlier: int) -> list[str]:
    face = play.roll("encounter level", D20)
    level = next(number for number, highest in enumerate(_LEVELS, 1) if face <= highest)
    return roll_encounter(play, level, *earlier, face)


def roll_encounter(play: Play, level: int, *earlier: int) -> list[str]:
    """The creatures of one row of a level's table. `earlier` are the dice that led to it."""
    face = play.roll("creature", D20)
    rows = play.content[f"encounters-{level}"].profile["rows"]
    row = str(rows[face - 1]) if isinstance(rows, list) else ""
    creature, _, number = row.partition(" x")
    play.emit(EncounterRolled(faces=(*earlier, face), creature=play.content[creature].name, count=int(number or 1)))
    return [creature] * int(number or 1)

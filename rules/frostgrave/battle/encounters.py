"""Bringing creatures on to the board."""

from rules.core.edits.placing import among_the_others
from rules.core.effects.moments import Moment
from rules.core.geometry.space import Position, at, offset
from rules.core.language.places import EDGES
from rules.core.model.text_keys import text_key
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.core.tables.in_content import counted_ids
from rules.frostgrave.battle.movement import free_spot
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.battle.scenario import scenario
from rules.frostgrave.battle.treasure import DISTURBED, pick_up
from rules.frostgrave.events import Appeared, ChanceRolled, EncounterRolled
from rules.frostgrave.figures import CREATURE, make_figure
from rules.frostgrave.state import Play, View

_ENCOUNTER_ON = 10
_LEVELS = (12, 18, 20)
"""The highest roll that gives each level."""


def place(play: Play, piece: Piece, wanted: Position) -> Piece | None:
    """Add a figure at the nearest spot with room for it. On a full board it is left out."""
    if not play.admits(piece.name):
        return None
    if piece.kind == CREATURE and piece.owner is None and scenario(play).solo:
        piece.effects.append(Effect(definition="wilful"))
    piece.position = among_the_others(play, piece, free_spot(play, piece, wanted))
    play.add(piece)
    if play.state.round:
        play.emit(Appeared(piece=piece.ref, square=play.board.square_name(piece.position.point)))
    return piece


def release(play: Play, creature: str, wanted: Position) -> Piece | None:
    piece = make_figure(play.content, play.content[creature])
    piece.kind = CREATURE  # Some tables bring on soldiers, who then run wild like the rest.
    return place(play, piece, wanted)


def edge_middle(view: View, degrees: float, inset: float = 0.5) -> Position:
    board = view.board
    return at(*board.clamp(offset((board.width / 2, board.depth / 2), degrees, board.width + board.depth), inset))


def take_up(play: Play, piece: Piece, token: Piece) -> None:
    """Pick up a token. The first time that it is lifted, creatures may come."""
    first = DISTURBED not in token.statuses
    pick_up(play, piece, token)
    if first and play.state.options.encounters and not scenario(play).solo:
        check_for_encounter(play)


def check_for_encounter(play: Play) -> None:
    for _ in range(int(play.value("encounter-checks", Moment(), 1))):
        faces = [play.roll("encounter", D20) for _ in range(int(play.value("encounter-dice", Moment(), 1)))]
        _settle_check(play, int(play.value("encounter", Moment(), max(faces))))


def _settle_check(play: Play, face: int) -> None:
    if face < _ENCOUNTER_ON:
        play.emit(ChanceRolled(name=text_key("frostgrave.no-encounter"), face=face))
        return
    creatures = roll_creatures(play, face)
    entry_point = edge_middle(play, play.pick("table-edge", EDGES))
    for creature in creatures:
        release(play, creature, entry_point)


def roll_creatures(play: Play, *earlier: int) -> list[str]:
    face = play.roll("encounter-level", D20)
    level = next(number for number, highest in enumerate(_LEVELS, 1) if face <= highest)
    return roll_encounter(play, level, *earlier, face)


def roll_encounter(play: Play, level: int, *earlier: int) -> list[str]:
    """The creatures of one row of a level's table. `earlier` are the dice that led to it."""
    bestiary = play.pick("bestiary", _bestiaries(play))
    table = f"{bestiary}-{level}"
    return _roll_on(play, table if table in play.content else f"{bestiary}-1", earlier)  # Some have no levels.


def _bestiaries(view: View) -> list[str]:
    """The tables that may be used, by their ids without the level."""
    options = view.state.options
    firsts = [entry for entry in view.content.of_kind("encounters") if entry.profile.get("bestiary")]
    named = [entry for entry in firsts if entry.profile["bestiary"] == options.bestiary]
    return [entry.id.removesuffix("-1") for entry in named or filter(options.allows, firsts)]


def _roll_on(play: Play, table: str, earlier: tuple[int, ...]) -> list[str]:
    """Roll for creatures on an encounter table.

    A row lists creatures, as `ghoul x4, wraith`, or names another table.
    """
    faces, rows = (*earlier, play.roll("creature", D20)), play.content[table].profile["rows"]
    row = str(rows[faces[-1] - 1]) if isinstance(rows, list) else ""
    if row in play.content and play.content[row].kind == "encounters":
        return _roll_on(play, row, faces)
    creatures = []
    for creature, number in counted_ids(row):
        play.emit(EncounterRolled(faces=faces, creature=play.content[creature].name, count=number))
        creatures += [creature] * number
    return creatures

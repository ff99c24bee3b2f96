"""What our own scenarios add to the board, and what they do at the end of each turn."""

from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.geometry.space import at
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import near, opponents
from rules.frostgrave.battle.encounters import release
from rules.frostgrave.battle.rolls import D20, stat_roll
from rules.frostgrave.battle.scenario import BEACON, LURE, SEAL, SPAWN_POINT, scenario
from rules.frostgrave.events import ChanceRolled, Noted
from rules.frostgrave.figures import SIGN, WILD, figures
from rules.frostgrave.moments import VOCABULARY
from rules.frostgrave.state import Play, View

SEAL_NUMBER = 14
FLAME = "flame"

_FLAMES = 3
_MOST_CREATURES = 12
_SEAL_EXPERIENCE = 40
_SPOTS = {
    SPAWN_POINT: ((0.03, 0.3), (0.5, 0.03), (0.97, 0.3)),
    SEAL: ((0.15, 0.4), (0.5, 0.2), (0.85, 0.4)),
}
"""As shares of the board's width and depth."""


def lay_markers(view: View) -> list[Piece]:
    rules, side = scenario(view), view.board.width
    if not rules.spawns:
        return []
    kind = SEAL if rules.goal == "seals" else SPAWN_POINT
    spots = _SPOTS[kind] if rules.solo else ((0.5, 0.5),)
    markers = [_marker(view, kind, number, x * side, y * side) for number, (x, y) in enumerate(spots, 1)]
    if rules.solo:
        lure = _marker(view, BEACON if rules.goal == "beacon" else "target-point", None, side / 2, side * 0.55)
        lure.set_status(LURE)
        lure.counters = {FLAME: _FLAMES} if rules.goal == "beacon" else {}
        markers.append(lure)
    return markers


def _marker(view: View, entry_id: str, number: int | None, x: float, y: float) -> Piece:
    name = view.content[entry_id].name
    name, label = (
        (f"{name} {number}", view.content.word("frostgrave.spawn-label", number=number)) if number else (name, name[:2])
    )
    return Piece(kind=SIGN, profile=entry_id, name=name, label=label, position=at(x, y), radius=0.4, height=0)


def break_seal(play: Play, piece: Piece, seal: Piece) -> None:
    stat = max(("fight", "will"), key=lambda name: play.stat(piece, name))
    if not stat_roll(play, piece, stat, SEAL_NUMBER, seal.name):
        play.emit(Noted(what="seal-broken", piece=seal.ref))
        play.take_out(seal, "broken")
        if report := play.state.reports.get(piece.controller or ""):
            report.scenario_experience += _SEAL_EXPERIENCE


@VOCABULARY.step
def spawn_wave(play: Play, held: HeldEffect, moment: Moment, count: int = 1) -> None:
    """Bring on a wave of creatures.

    Each creature is a d20 on the scenario's own list, whose rows are equally likely, at a random spawn point.
    """
    spawns = scenario(play).spawns
    points = [sign for sign in play.on_board(SIGN) if sign.profile in (SPAWN_POINT, SEAL)]
    for _ in range(count):
        if points and sum(piece.team == WILD for piece in figures(play)) < _MOST_CREATURES:
            face = play.roll("spawn", D20)
            play.emit(ChanceRolled(name=text_key("frostgrave.spawn-roll"), face=face))
            release(play, spawns[(face - 1) * len(spawns) // D20], play.pick("spawn-point", points).body.position)


@VOCABULARY.step
def gutter(play: Play, held: HeldEffect, moment: Moment, distance: float) -> None:
    """Cost the beacon a flame for each creature near it that nobody is fighting."""
    for beacon in [sign for sign in play.on_board(SIGN) if sign.profile == BEACON]:
        around = [piece for piece in near(play, beacon.body, distance) if piece.team == WILD]
        if lost := sum(not opponents(play, piece) for piece in around):
            left = beacon.counters[FLAME] = max(0, beacon.counters.get(FLAME, 0) - lost)
            play.emit(Noted(what="beacon", detail=str(left)))
            if not left:
                play.take_out(beacon, "out")

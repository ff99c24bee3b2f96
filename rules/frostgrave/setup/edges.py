"""Which edge of the board each warband comes on from."""

from rules.core.model.base import SeatId
from rules.core.model.tally import Tally
from rules.core.state.questions import Question
from rules.frostgrave.battle.scenario import scenario
from rules.frostgrave.battle.turn import roll_off
from rules.frostgrave.events import EdgesRolled
from rules.frostgrave.home.household import Household
from rules.frostgrave.magic.enlisting import has_roster, roster_of
from rules.frostgrave.state import Play, View
from rules.frostgrave.topics import EDGE

BEARINGS = {"south": 180, "north": 0, "west": 270, "east": 90}
"""In the order in which they are taken by players who do not mind."""


def usual_edges(view: View) -> dict[SeatId, int]:
    """The edges that the board is laid out for, before anybody chooses. A party shares one."""
    seats = view.state.seats
    if starts := view.state.starts:
        return {seat: BEARINGS[start.edge] for seat, start in starts.items()}
    if scenario(view).solo:
        return dict.fromkeys(seats, BEARINGS["south"])
    return dict(zip(seats, BEARINGS.values(), strict=False))


def _bonus(view: View, seat: SeatId) -> Tally:
    bonus = Tally()
    if has_roster(view, seat):
        for name, amount in Household(roster_of(view, seat), view.content).shares("edge-roll"):
            bonus = bonus.plus(name, amount)
    return bonus


def choose_edges(play: Play) -> dict[SeatId, int]:
    """Ask each seat for its edge, in the order of a roll-off.

    The second of two players has no choice but to face the first, and nobody chooses where the scenario has.
    """
    seats, starts, rules = play.state.seats, play.state.starts, scenario(play)
    if rules.starts_by == "seat" if starts else rules.solo:
        return usual_edges(play)
    rolls = roll_off(play, {seat: _bonus(play, seat) for seat in seats}, "table-edges")
    play.emit(EdgesRolled(rolls=tuple(rolls)))
    if starts:
        play.state.starts = {seat: start for (seat, _), start in zip(rolls, starts.values(), strict=True)}
        return usual_edges(play)
    edges: dict[SeatId, int] = {}
    for seat, _ in rolls:
        free = [name for name, bearing in BEARINGS.items() if bearing not in edges.values()]
        if edges and len(seats) == 2:
            free = [name for name in free if (BEARINGS[name] + 180) % 360 in edges.values()]
        question = Question(topic=EDGE.name, choices={name: name.capitalize() for name in free}, sensible=free[0])
        edges[seat] = BEARINGS[play.ask(seat, question)]
    return edges

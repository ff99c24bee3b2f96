"""How a mission ends, what each squad has earned, and what it takes home."""

from typing import NamedTuple

from rules.core.content.clauses import Modify
from rules.core.content.entries import Entry
from rules.core.game.endings import ABANDONED, FirstPlace, first_place
from rules.core.model.base import SeatId, Syntax
from rules.core.model.text_keys import Text
from rules.core.state.game_state import LedgerLine, Outcome
from rules.ghost_front.battle.campaign import squad_after_mission, squad_after_withdrawal
from rules.ghost_front.events import Debriefed, ObjectiveRevealed
from rules.ghost_front.figures import contacts, entities, hunters, immune
from rules.ghost_front.moments import Reckoning
from rules.ghost_front.rosters.squad import ANALYSIS_POINTS
from rules.ghost_front.state import Mission, Play

CONTAINED, CLEARED, ROUTED, TIME = "contained", "cleared", "routed", "time"


class Score(NamedTuple):
    """A squad's score, with its fields in the order that ranks rival squads."""

    captures: int
    objectives: int
    points: int


def objective_key(seat: SeatId) -> Syntax:
    return f"objective of {seat}"


def objective(mission: Mission, seat: SeatId) -> Entry | None:
    """A seat's secret objective, if it has one and this view shows it."""
    secret = mission.state.secrets.get(objective_key(seat))
    return mission.content[str(secret.value)] if secret else None


def ending(mission: Mission) -> str | None:
    """How the mission ends now, if it does.

    An immune hunter can never be driven off, so a squad with nobody else left has lost.
    """
    state, quota = mission.state, mission.state.options.quota
    if quota and any(len(side.captures) >= quota for side in state.sides.values()):
        return CONTAINED
    if not quota and not contacts(mission) and not entities(mission):
        return CLEARED
    return ROUTED if all(map(immune, hunters(mission))) else None


def conclude(play: Play, how: str) -> None:
    for name, side in play.state.sides.items():
        for seat in side.seats:
            if entry := objective(play, seat):
                met = bool(objective_points(play, name, entry))
                play.emit(ObjectiveRevealed(seat=seat, name=entry.name, met=met))
    for name, side in play.state.sides.items():
        play.emit(Debriefed(squad=side.squad.name, captures=len(side.captures), earned=earnings(play, name, how)))
    play.finish(outcome(play, how))


def earnings(mission: Mission, name: str, how: str) -> tuple[tuple[Text, int], ...]:
    """A side's Analysis Points, each with its source."""
    side = mission.state.sides[name]
    completed = how in (CONTAINED, CLEARED) or (how == TIME and mission.state.options.skirmish)
    reckoning = Reckoning(side=name, won=completed)
    earned: list[tuple[Text, int]] = list(side.earned)
    earned += [(m.name, int(m.amount) * len(side.captures)) for m in mission.tally("capture-ap", reckoning).modifiers]
    earned += [(m.name, int(m.amount)) for m in mission.tally("bonus-ap", reckoning).modifiers]
    earned += [(entry.name, objective_points(mission, name, entry)) for entry in _objectives(mission, name)]
    return tuple((source, points) for source, points in earned if points)


def outcome(mission: Mission, how: str, named: tuple[SeatId, ...] | None = None) -> Outcome:
    """The outcome of a mission that ends in this way.

    `named` are winners who replace the mission's own. One hunter's win is the whole squad's.
    """
    state = mission.state
    earned = {name: () if how == ABANDONED else earnings(mission, name, how) for name in state.sides}
    scores = {
        name: Score(
            len(side.captures),
            sum(bool(objective_points(mission, name, entry)) for entry in _objectives(mission, name)),
            sum(points for _, points in earned[name]),
        )
        for name, side in state.sides.items()
    }
    if named is None:
        winners, drawn = _first_place(mission, scores, how)
    else:
        winning = [side for side in state.sides.values() if set(side.seats) & set(named)]
        winners, drawn = tuple(seat for side in winning for seat in side.seats), ()
    kept = {side.keeper: name for name, side in state.sides.items() if side.keeper}
    squads = {
        seat: squad_after_withdrawal(mission, state.sides[name])
        if how == ABANDONED
        else squad_after_mission(mission, state.sides[name], scores[name].points, won=seat in winners)
        for seat, name in kept.items()
    }
    return Outcome(
        ending=how,
        winners=winners,
        drawn=drawn,
        scores={seat: scores[name].points for name, side in state.sides.items() for seat in side.seats},
        rosters={seat: squad.model_dump(mode="json") for seat, squad in squads.items()},
        ledger=tuple(
            LedgerLine(seat=seat, currency=ANALYSIS_POINTS, amount=points, reason=source)
            for seat, name in kept.items()
            for source, points in earned[name]
        ),
    )


def _first_place(mission: Mission, scores: dict[str, Score], how: str) -> FirstPlace:
    state = mission.state
    if not state.options.skirmish:
        return FirstPlace(winners=state.seats if how in (CONTAINED, CLEARED) else ())
    return first_place({seat: scores[name] for name, side in state.sides.items() for seat in side.seats}, how)


def _objectives(mission: Mission, name: str) -> list[Entry]:
    """A side's secret objectives. Teammates who drew the same one score it once."""
    held = (objective(mission, seat) for seat in mission.state.sides[name].seats)
    return list({entry.id: entry for entry in held if entry}.values())


def objective_points(mission: Mission, name: str, entry: Entry) -> int:
    found = mission.applying("value objective-ap", Modify, Reckoning(side=name, won=True))
    return int(sum(clause.add for held, clause in found if held.entry.id == entry.id))

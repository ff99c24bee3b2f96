"""Following pieces through a step, so that triggers notice a defeat and are not misled by a new name."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.core.context.world import World
from rules.core.geometry.places import position_text
from rules.core.geometry.space import Position
from rules.core.scenarios.progress import ScenarioProgress, scenario_in
from rules.core.scenarios.scenario import Scenario
from rules.core.scenarios.trigger_conditions import On, is_called, read_condition
from rules.core.scenarios.triggers import DUE, TriggerCause, triggers_in
from rules.core.state.pieces import LEFT, Piece


class _LastSeen(NamedTuple):
    piece: Piece
    """The piece itself, which still says how it left play once it has been deleted from the state."""
    name: str
    position: Position | None
    in_play: bool


class PieceTracker:
    """Tracks the pieces and triggers from one look to the next."""

    def __init__(self, world: World[Any]) -> None:
        self._world = world
        self._look()

    def catch_up(self, progress: ScenarioProgress, *, by_gm: bool) -> None:
        """Note what has happened since. What the GM or the scenario brings on for a player answers to its name."""
        pieces = self._world.state.pieces
        for key, was in self._seen.items():
            if was.piece.name != was.name:
                progress.names.setdefault(key, was.name)
        if not by_gm and (new := [piece for key, piece in pieces.items() if piece.owner and key not in self._seen]):
            theirs = [progress.names.get(key, piece.name) for key, piece in pieces.items() if not piece.owner]
            exempt_namesakes(progress, scenario_in(self._world.state), new, theirs)
        self._notice_defeats(progress)
        progress.names = {key: name for key, name in progress.names.items() if key in pieces}
        self._look()

    def _look(self) -> None:
        pieces = self._world.state.pieces.values()
        self._seen = {piece.id: _LastSeen(piece, piece.name, piece.position, piece.out is None) for piece in pieces}
        self._triggers = triggers_in(self._world)

    def _notice_defeats(self, progress: ScenarioProgress) -> None:
        """Note the `defeat` triggers that are due.

        Walking off the board is no defeat, and nor is being removed while hidden.
        """
        gone = [each for each in self._seen.values() if each.in_play and each.piece.out not in (None, LEFT)]
        for held in self._triggers if gone else ():
            condition = read_condition(held.entry.text)
            beaten = [each for each in gone if not each.piece.lurking and progress.calls(each.piece, condition.target)]
            if (
                condition.on is On.DEFEAT
                and beaten
                and not any(progress.calls(p, condition.target) for p in self._world.in_play())
            ):
                place = position_text(beaten[0].position) if beaten[0].position else ""
                held.effect.memory[DUE] = TriggerCause(place=place).model_dump(mode="json")


def exempt_namesakes(
    progress: ScenarioProgress, scenario: Scenario, figures: Iterable[Piece], own_names: Iterable[str]
) -> None:
    """Keep triggers about the scenario's own pieces from firing for a player's figure that has the same name."""
    own_names = [*own_names, *(trigger.spawn for trigger in scenario.trigger)]
    targets = {read_condition(trigger.when).target for trigger in scenario.trigger}
    targets = {target for target in targets if any(is_called(name, "", target) for name in own_names)}
    for piece in figures:
        if any(
            is_called(name, "", target) for name in (piece.name, piece.role, *piece.also_called) for target in targets
        ):
            progress.names[piece.id] = ""

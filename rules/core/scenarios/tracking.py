"""Following pieces through a step, so that rules hear of a defeat and are not misled by a new name."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.core.context.world import World
from rules.core.effects.moments import Defeat
from rules.core.geometry.space import Body, Position
from rules.core.scenarios.cues import is_called
from rules.core.scenarios.progress import ScenarioProgress, changing_progress, scenario_in
from rules.core.scenarios.rule_entries import names_used, written_under
from rules.core.scenarios.scenario import Scenario
from rules.core.state.pieces import LEFT, Piece


class _LastSeen(NamedTuple):
    piece: Piece
    """The piece itself, which still says how it left play once it has been deleted from the state."""
    name: str
    position: Position | None
    in_play: bool


class PieceTracker:
    """Tracks the pieces from one look to the next."""

    def __init__(self, world: World[Any]) -> None:
        self._world = world
        self.look()

    def look(self) -> None:
        pieces = self._world.state.pieces.values()
        self._seen = {piece.id: _LastSeen(piece, piece.name, piece.position, piece.out is None) for piece in pieces}

    def catch_up(self, *, by_gm: bool) -> list[Defeat]:
        """Note new names, and return the defeats. What the GM or a rule brings on for a player answers to its name.

        Walking off the board is no defeat, and nor is being removed while only the GM knows of it.
        """
        state = self._world.state
        renamed = {key: was.name for key, was in self._seen.items() if was.piece.name != was.name}
        new = [] if by_gm else [piece for key, piece in state.pieces.items() if piece.owner and key not in self._seen]
        if (renamed or new) and (scenario := scenario_in(state)):
            with changing_progress(state) as progress:
                progress.names = renamed | {key: name for key, name in progress.names.items() if key in state.pieces}
                theirs = [progress.names.get(key, piece.name) for key, piece in state.pieces.items() if not piece.owner]
                exempt_namesakes(progress, scenario, new, theirs)
        gone = [each for each in self._seen.values() if each.in_play and each.piece.out not in (None, LEFT)]
        self.look()
        return [
            Defeat(piece=piece, fell=Body(position, piece.radius, piece.height) if position else None)
            for piece, _, position, _ in gone
            if not piece.lurking
        ]


def exempt_namesakes(
    progress: ScenarioProgress, scenario: Scenario, figures: Iterable[Piece], own_names: Iterable[str]
) -> None:
    """Keep rules about the scenario's own pieces from acting on a player's figure that has the same name."""
    own_names = [*own_names, *written_under(scenario, "spawn")]
    targets = {target for target in names_used(scenario) if any(is_called(name, "", target) for name in own_names)}
    for piece in figures:
        if any(
            is_called(name, "", target) for name in (piece.name, piece.role, *piece.also_called) for target in targets
        ):
            progress.names[piece.id] = ""

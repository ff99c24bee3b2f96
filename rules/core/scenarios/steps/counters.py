"""Counters: numbers that rules keep for the game, a player or a piece, and that every rule can read."""

from typing import Annotated

from pydantic import Field

from rules.core.content.script import Named
from rules.core.effects.nodes import Amount, AnAmount, ASelection, Step
from rules.core.language.amounts import ONE, bounded
from rules.core.language.scopes import Acting, Looking
from rules.core.model.base import Frozen
from rules.core.scenarios.progress import ScenarioProgress, changing_progress
from rules.core.scenarios.steps.players import APlayer, seats_of
from rules.core.state.game_state import GameState

_THE_GAME = ""


class Kept(Frozen):
    of: ASelection | None = None
    """Each of these pieces has its own."""
    player: APlayer | None = None
    """This player has their own: `player-1` and so on, or the player of a figure."""

    def holders(self, scope: Looking) -> list[tuple[str, bool]]:
        """The key of each holder, and whether it is hidden."""
        if self.of:
            return [(f"#{piece.id}", piece.seen_by is not None) for piece in self.of.select(scope)]
        return [(seat, False) for seat in (seats_of(scope, self.player) if self.player else (_THE_GAME,))]


class Count(Step, Kept, word="count"):
    """Add to a counter, or set it. Each starts at 0, and is the game's own unless `of` or `player` is given.

    It is the GM's secret if only secret rules use it.
    """

    cost = 5
    count: Annotated[str, Field(min_length=1, max_length=40), Named("count", defines=True)]
    add: AnAmount = ONE
    set: AnAmount | None = None
    """A number to start from, in place of adding 1."""

    def run(self, scope: Acting) -> bool:
        state, holders = scope.world.state, self.holders(scope)
        start = self.set.whole(scope) if self.set else None
        added = 0 if self.set and self.add is ONE else self.add.whole(scope)
        is_public = self.count in state.counts or scope.held.effect.seen_by is None
        for key, hidden in holders:
            total = int(bounded((counted(scope, self.count, key) if start is None else start) + added))
            if key in state.counts.get(self.count, ()) or (is_public and not hidden):
                state.counts.setdefault(self.count, {})[key] = total
            else:
                with changing_progress(state) as progress:
                    progress.counts.setdefault(self.count, {})[key] = total
        return bool(holders)


class Counter(Amount, Kept, word="counter"):
    """What a counter stands at. For several pieces or players, it is their total."""

    counter: Annotated[str, Named("count")]

    def number(self, scope: Looking) -> float:
        return bounded(sum(counted(scope, self.counter, key) for key, _ in self.holders(scope)))


def counted(scope: Looking, name: str, key: str) -> int:
    state: GameState = scope.world.state
    if key in state.counts.get(name, ()):
        return state.counts[name][key]
    # What a public rule does could give a secret away.
    return 0 if scope.held.effect.seen_by is None else ScenarioProgress.of(state).counts.get(name, {}).get(key, 0)

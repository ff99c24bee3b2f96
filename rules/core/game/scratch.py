"""Running rules on a state that nobody keeps: previews, and quick rolls with no game."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from rules.core.content.entries import Content
from rules.core.context.context import Context
from rules.core.context.journal import DiceSupply, Journal, Replay
from rules.core.dice.source import SeededDice
from rules.core.game.definition import Game
from rules.core.state.copies import working_copy
from rules.core.state.game_state import GameState

S = TypeVar("S", bound=GameState)


def scratch_dice(rng: Random, faces: Iterable[int] = ()) -> DiceSupply:
    return DiceSupply(SeededDice(rng.randbytes(32)), list(faces))


def scratch(game: Game[S], content: Content, state: S, dice_supply: DiceSupply) -> Context[S]:
    """A context on a copy of `state`, where every question gets its sensible answer."""
    replay = Replay(Journal(), dice_supply, lambda _seat, question: question.sensible)
    return Context(working_copy(state), content, game.vocabulary, replay, game)


def blank(game: Game[S], content: Content, dice_supply: DiceSupply) -> Context[S]:
    return scratch(game, content, game.state_type(options=game.options_type(), seats=()), dice_supply)

"""Trying an imported position on a scratch copy, so that a game which would break is never stored."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from bot.registry import presenter_for, wording_for
from renderers.presenter import Viewpoint
from rules.core.content.entries import Content
from rules.core.context.context import Context
from rules.core.engine.flow import advance_once
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.snapshot import Snapshot
from rules.core.game.actions import Edit
from rules.core.game.definition import Game
from rules.core.game.likely_actions import likely_actions
from rules.core.model.base import PUBLIC, SeatId
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.state.game_state import GameState
from rules.core.state.pieces import MAX_PIECES
from rules.core.state.views import FACE_DOWN

_STEPS_TRIED = 40
_ACTIONS_TRIED = 8
_SCRATCH_SEED = "00" * 32

log = logging.getLogger(__name__)
_MOST_IN_PLAY = 2 * MAX_PIECES
"""An older game could pass the limit, with pieces that were hidden or brought back."""


class UnplayableFile(Refusal):
    """An imported position that broke in its trial. The macro `unplayable_<cause>` says why."""

    cause: str


class Fork(Edit, tag="service.fork"):
    """The first step of a game made from a view. What the view lacked is dealt afresh, or stays gone."""

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        game.restock(context)


def check_bounds(state: GameState, seats: tuple[SeatId, ...]) -> None:
    """Checks what a state's own types cannot: its seats, and its pieces' number, ids and places."""
    if sorted(state.seats) != sorted(seats):
        raise ValueError("its seats are not the game's")
    if sum(piece.out is None for piece in state.pieces.values()) > _MOST_IN_PLAY:
        raise OverLimit("figures and tokens on a board", MAX_PIECES)
    reach = 2 * max(state.board.width, state.board.depth) if state.board else 0
    for key, piece in state.pieces.items():
        if key != piece.id:
            raise ValueError(f"{piece.name} is filed under another id")
        if piece.position and max(*map(abs, piece.position.point), piece.radius) > reach:
            raise ValueError(f"{piece.name} is not on the board")


def try_out(game: Game[Any], content: Content, snapshot: Snapshot[Any], pictures: Mapping[str, bytes]) -> None:
    """Words and draws a position and, if it is unfinished, forks it, lists each seat's actions and plays on."""
    referee_state = RefereeState(seed=_SCRATCH_SEED, automatic=list(snapshot.state.seats))
    referee = Referee(game, content, snapshot, referee_state)
    if snapshot.state.outcome is None:
        with _failing_as("play"):
            referee.edit(Fork())
        if any(FACE_DOWN in deck.cards for deck in referee.state.decks.values()):
            raise UnplayableFile("deck")
    with _failing_as("picture"):
        for viewer in (PUBLIC, *snapshot.state.seats):
            wording_for(game.id).say("score", referee.view(viewer), game.scores(referee.view(viewer)))
            wording_for(game.id).say_or("status", "", referee.view(viewer))
        presenter, viewpoint = presenter_for(game.id), Viewpoint(referee.view(PUBLIC), (), pictures)
        presenter.picture(viewpoint)
        for piece in viewpoint.world.in_play():
            presenter.card(viewpoint, piece)
    with _failing_as("play"):
        _play_on(referee)


def _play_on(referee: Referee[Any]) -> None:
    for seat in referee.waiting_on():
        if seat in referee.state.seats and not referee.questions:
            wording_for(referee.game.id).say_or("hint", "", referee.view(seat), seat)
            likely_actions(referee.game, referee.view(seat), seat, _ACTIONS_TRIED)
    stopped = any(not advance_once(referee) for _ in range(_STEPS_TRIED))
    if stopped and referee.state.outcome is None:
        raise LookupError("nobody can act")


@contextmanager
def _failing_as(cause: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log.info("An import failed its trial: %s", type(error).__name__)
        raise UnplayableFile(cause) from error

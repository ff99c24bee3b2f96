"""What autocomplete lists for a GM. All of it comes from the GM's view, and nobody else gets any."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from bot.service.autocomplete.candidates import MOST, fits
from bot.service.autocomplete.suggestions import Pairs, choice_for
from bot.service.games.session import Session
from bot.service.gm.play import is_secret
from bot.service.gm.seats import find_seat, seat_names
from data.words import worded
from renderers.actions import DETAIL, action_label, figure_label, with_details
from rules.core.context.world import World
from rules.core.edits.effects import effect_entries, modifiable, removable
from rules.core.edits.placeable import placeables
from rules.core.edits.values import OWNER, game_numbers, settings_of
from rules.core.engine.gm_play import common_view
from rules.core.model.base import GM
from rules.core.model.names import fold
from rules.core.offers.listing import completions, open_offers
from rules.core.offers.naming import find_piece
from rules.core.state.pieces import Piece

Others = Mapping[str, str]

GAME = "game"
"""In place of a figure, this names the game itself."""

_PER_VERB = 40


def fitting(typed: str, pairs: Iterable[tuple[str, str]]) -> Pairs:
    """The pairs whose labels fit what was typed. Whatever is called exactly that comes first."""
    wanted = fold(typed)
    found = [pair for pair in pairs if fits(typed, pair[0])]
    return sorted(found, key=lambda pair: fold(pair[0].partition(DETAIL)[0]) != wanted)


def _view(session: Session) -> World[Any]:
    session.require_gm()
    return session.view(GM)


def _figure(view: World[Any], others: Others) -> Piece | None:
    named = others.get("figure", GAME)
    return None if fold(named) == GAME else find_piece(named, view.state.pieces.values())


def _described(view: World[Any], piece: Piece) -> tuple[str, str]:
    where = view.board.square_name(piece.position.point) if piece.position else piece.out
    return with_details(figure_label(piece), piece.label, where or "", "hidden" if piece.seen_by else ""), piece.handle


def pieces(session: Session, others: Others, typed: str) -> Pairs:
    view = _view(session)
    ordered = sorted(view.state.pieces.values(), key=lambda piece: (bool(piece.out), bool(piece.group)))
    return fitting(typed, (_described(view, piece) for piece in ordered))


def pieces_or_game(session: Session, others: Others, typed: str) -> Pairs:
    return [*pieces(session, others, typed)[: MOST - 1], *fitting(typed, [(f"Game{DETAIL}the game itself", GAME)])]


def hidden_pieces(session: Session, others: Others, typed: str) -> Pairs:
    view = _view(session)
    return fitting(typed, (_described(view, piece) for piece in view.in_play() if piece.seen_by))


def placeable(session: Session, others: Others, typed: str) -> Pairs:
    return fitting(typed, ((each.name, each.key) for each in placeables(session.game, _view(session).content)))


def settings(session: Session, others: Others, typed: str) -> Pairs:
    """The names of the values that a GM can set.

    Enter picks the first choice, so a name that fits nothing is offered as it was typed.
    """
    view = _view(session)
    if piece := _figure(view, others):
        known = [
            *((f"{each.typed}{DETAIL}{each.current}".removesuffix(DETAIL), each.typed) for each in settings_of(piece)),
            (OWNER, OWNER),
        ]
        return fitting(typed, known) or [(typed, typed)]
    return fitting(typed, ((f"{name}{DETAIL}{value}", name) for name, value in game_numbers(view.state).items()))


def effects(session: Session, others: Others, typed: str) -> Pairs:
    known = effect_entries(_view(session))
    return fitting(typed, ((f"{entry.name} · {entry.kind} · {entry.book}", entry.id) for entry in known))


def effects_in_play(session: Session, others: Others, typed: str) -> Pairs:
    view = _view(session)
    names = dict.fromkeys(held.entry.name for held in removable(view, _figure(view, others)))
    return fitting(typed, zip(names, names, strict=True))


def values(session: Session, others: Others, typed: str) -> Pairs:
    return fitting(typed, ((name, name) for name in modifiable(session.game, _figure(_view(session), others))))


def terrain(session: Session, others: Others, typed: str) -> Pairs:
    board = _view(session).board
    return fitting(typed, ((f"{each.name} · {board.square_name(each.outline[0])}", each.id) for each in board.terrain))


def seats(session: Session, others: Others, typed: str) -> Pairs:
    session.require_gm()
    return fitting(typed, ((name, seat) for seat, name in seat_names(session).items()))


def actions(session: Session, others: Others, typed: str) -> Pairs:
    _view(session)
    seat = find_seat(session, others.get("player", ""))
    if question := session.referee.questions.get(seat):
        return (
            []
            if is_secret(session, question)
            else fitting(typed, ((worded(label), key) for key, label in question.choices.items()))
        )
    offers = open_offers(session.game, common_view(session.referee, seat, session.unseen), seat)
    ways = [(rank, way) for offer in offers for rank, way in enumerate(islice(completions(offer), _PER_VERB))]
    ways.sort(key=lambda pair: pair[0])
    listed = (choice_for(action_label(session.words, way), way.order, way.offer.verb) for _, way in ways)
    return fitting(typed, listed)[:MOST]

"""How a figure would use a piece that the scenario's aim sends it to."""

from rules.core.offers.rule_offers import offered_verbs
from rules.core.state.pieces import Piece
from rules.frostgrave.actions.base import Offered
from rules.frostgrave.state import View


def verb_at(view: View, piece: Piece, target: Piece) -> str | None:
    """The action that a rule would let a figure take at a piece, once it stood there."""
    offers = (verb(view, piece.controller or "", piece) for verb in offered_verbs(Offered, view))
    return next(
        (each.verb for each in offers if each.is_open_at(target) and not view.forbidder(each.verb, piece)), None
    )

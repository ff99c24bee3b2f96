"""Who `I` is: the figure of a heading or an introduction, the one whose weapon is `my`, or else the leader."""

from dataclasses import dataclass

from rules.core.offers.naming import typed_name
from rules.core.orders.language.composing.addressee import OwnFigures
from rules.core.orders.language.english import objects
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.notices import UnaddressedOrder
from rules.core.state.pieces import Piece


@dataclass
class Speaker:
    own: OwnFigures
    narrator: Piece | None = None
    """Who the player is writing as, to the end of the post."""
    _title: Piece | None = None
    """Whose name stands above these lines."""

    def note(self, clause: Clause, figures: list[Piece]) -> None:
        """Takes note of a clause that names its `figures`."""
        only = figures[0] if len(figures) == 1 else None
        self._title = only if clause.is_a_title else None
        if clause.introduces:
            self.narrator = only

    def of(self, clause: Clause) -> Piece | None:
        """None if nothing says, in a game that has no leader."""
        chosen, leader = self._title or self.narrator, self.own.view.leader()
        casters = self.own.casters(clause, self.own.all) if clause.verb else []
        if chosen and not (leader in casters and chosen not in casters):
            return chosen
        return self._armed(clause, leader) if leader else None

    def _armed(self, clause: Clause, leader: Piece) -> Piece:
        """A wizard with a staff does not say `I raise my crossbow`."""
        if (mine := clause.chunk.words.search(objects.MY_WEAPON)) is None:
            return leader
        bearers = self.own.bearers(mine["weapon"])
        if leader in bearers or len(self.own.all) == 1:
            return leader
        if len(bearers) != 1:
            raise UnaddressedOrder(clause.words.quoted, tuple(map(typed_name, bearers or self.own.all)))
        self.narrator = bearers[0]
        return bearers[0]

"""What only the GM may do."""

from typing import Any

from rules.core.edits.gm_view import gm_piece
from rules.core.edits.notices import OffTheBoard
from rules.core.game.actions import Edit
from rules.core.game.definition import Game
from rules.core.model.name_spans import masked, partition
from rules.core.model.names import find
from rules.frostgrave.battle.traps import spring
from rules.frostgrave.figures import FIGURES
from rules.frostgrave.state import Play


class SpringTrap(Edit, tag="frostgrave.spring_trap"):
    """The GM springs a trap. `target` names a figure; after `with`, it may name the trap instead of rolling for one."""

    target: str

    def change(self, game: Game[Any], context: Play) -> None:
        name, _, trap = partition(" with ", self.target, masked(self.target, context.name_spans(self.target)))
        chosen = find(trap, context.content.of_kind("trap"), lambda entry: (entry.name,)).id if trap else None
        victim = gm_piece(game, context, name, *FIGURES)
        if victim.position is None:
            raise OffTheBoard(victim.name)
        spring(context, victim, chosen)

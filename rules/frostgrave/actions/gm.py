"""What only the GM may do."""

from typing import Any

from rules.core.engine.actions import Edit
from rules.core.game import Game
from rules.core.names import find
from rules.core.offers.naming import find_piece
from rules.frostgrave.figures import figures
from rules.frostgrave.magic.traps import spring
from rules.frostgrave.state import Play


class SpringTrap(Edit):
    """`target` names a figure; after `with`, it may name the trap instead of rolling for one."""

    target: str

    def change(self, game: Game[Any], context: Play) -> None:
        name, _, trap = self.target.partition(" with ")
        chosen = find(trap, context.content.of_kind("trap"), lambda entry: (entry.name,)).id if trap else None
        spring(context, find_piece(name, figures(context)), chosen)

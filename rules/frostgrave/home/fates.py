"""What a Survival Roll comes to."""

from rules.core.model.base import Frozen, Number
from rules.core.state.pieces import Piece
from rules.core.tables.in_content import pinned_table
from rules.frostgrave.home.moments import Fate
from rules.frostgrave.rosters.warband import SLOTS
from rules.frostgrave.state import View

DEAD, INJURED, WOUNDED, CLOSE_CALL, WELL = "dead", "permanent-injury", "badly-wounded", "close-call", "full-recovery"


class SurvivalRow(Frozen):
    fate: Fate


def fate_of(view: View, piece: Piece, total: Number) -> str:
    if needed := view.value("recovers-on", piece):
        return WELL if total >= needed else DEAD
    table = pinned_table(view.content, "spellcaster-survival" if piece.profile in SLOTS else "soldier-survival")
    return SurvivalRow.model_validate(table.row_for(int(total)).profile).fate if table else WELL

"""What Frostgrave's words are handed, and the names that they take."""

from typing import Annotated, Literal, TypeAlias

from rules.core.content.script import Named, Some
from rules.core.effects.moments import AfterMove
from rules.core.effects.scope import Scope
from rules.core.state.pieces import Piece
from rules.frostgrave.moments import Invocation, Invoked, SettingOut
from rules.frostgrave.rosters.warband import Item, Member, Warband
from rules.frostgrave.state import Play, View

Seeing: TypeAlias = Scope[View]
Playing: TypeAlias = Scope[Play]

Tags: TypeAlias = Some[Annotated[str, Named("tag", defines=True)]]
Way: TypeAlias = Annotated[str, Named("way of moving")]
SpellName: TypeAlias = Annotated[str, Named("entry", among=("spell",))]
StatName: TypeAlias = Literal["move", "fight", "shoot", "armour", "will", "health"]
FIGURE_KINDS = ("creature", "soldier")
CHOSEN = "chosen"
"""In place of a name: whatever the spell's caster or the item's user chose."""


def invocation_of(scope: Seeing) -> Invocation | None:
    return scope.moment if isinstance(scope.moment, Invocation) else None


def move_of(scope: Seeing) -> AfterMove | None:
    """The move that has just been made, or is about to be."""
    moment = scope.moment
    if isinstance(moment, SettingOut):
        return AfterMove(piece=moment.piece, path=moment.path, how="move")
    return moment if isinstance(moment, AfterMove) else None


def choice_of(scope: Seeing) -> str | None:
    return scope.moment.choice if isinstance(scope.moment, Invocation) else None


def author(scope: Seeing) -> Piece | None:
    """The figure whose doing the rule is. A trap is nobody's."""
    bearer = scope.held.bearer
    return bearer if bearer and bearer.side and scope.held.entry.kind != "trap" else None


def is_deliberate(scope: Seeing) -> bool:
    """Whether the rule is a spell that is being cast or an item that is being used."""
    return isinstance(scope.moment, Invoked) and author(scope) is not None


def warband_of(scope: Seeing, piece: Piece | None) -> Warband | None:
    """A figure's roster. One that is not kept is there only during set-up."""
    state, seat = scope.world.state, (piece.owner if piece else None) or ""
    return state.warbands.get(seat) or state.brought.get(seat)


def still_owned(scope: Seeing, piece: Piece) -> dict[str | None, list[Item]]:
    """A warband's items by member, and under None the vault's, with what it has gained and given up.

    The roster itself changes only after the game.
    """
    warband, report = warband_of(scope, piece), scope.world.state.reports.get(piece.owner or "")
    places: dict[str | None, list[Item]] = {None: [*warband.vault] if warband else []}
    for member in warband.members if warband else ():
        places[member.name] = [*member.items]
    for edit in report.edits if report else ():
        if edit.what == "gain-item" and edit.item:
            places.get(edit.member, places[None]).append(edit.item)
        for place in (places.get(edit.member, []), places[None]) if edit.what == "lose-item" else ():
            if edit.item in place:
                place.remove(edit.item)
                break
    return places


def member_of(scope: Seeing, piece: Piece) -> Member | None:
    """Who a figure is on its roster. One that is out of play is looked for among the dead first."""
    if (warband := warband_of(scope, piece)) is None:
        return None
    members = [*warband.fallen * bool(piece.out), *warband.members]
    return next((each for each in members if each.name == scope.world.state.members.get(piece.id)), None)

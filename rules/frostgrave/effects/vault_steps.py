"""Steps that add to what a warband owns, or take from it."""

from typing import Annotated

from pydantic import Field

from rules.core.content.script import Named
from rules.core.effects.nodes import AnAmount
from rules.core.language.amounts import ONE
from rules.core.language.lasting import THIS
from rules.core.state.pieces import Piece
from rules.frostgrave.effects.rewards import Offering, Reported, is_between_games, note
from rules.frostgrave.effects.scopes import CHOSEN, Playing, Seeing, choice_of, member_of, still_owned
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.vault import keyed, sorts_of, valuables
from rules.frostgrave.rosters.warband import Item, Report

_ITEM_KINDS = ("item", "potion", "gear")


class GainItem(Reported, word="gain-item"):
    """A figure's warband gains an item, in its vault."""

    cost = 10
    item: Annotated[str, Named("entry", among=_ITEM_KINDS, also=(CHOSEN,))] = Field(alias="gain-item")
    spell: Annotated[str, Named("entry", among=("spell",), also=(CHOSEN,))] | None = None
    """The one that a scroll or grimoire names."""

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        item = self._item(scope)
        return item is not None and note(scope, report, "gain-item", item=item)

    def offering(self, scope: Seeing, piece: Piece) -> Offering | None:
        item = self._item(scope)
        return Offering(item.spell or item.id, item_name(item, scope.world.content)) if item else None

    def _item(self, scope: Seeing) -> Item | None:
        content = scope.world.content
        key, spell = (choice_of(scope) or "" if each == CHOSEN else each for each in (self.item, self.spell))
        if not key or key not in content or content[key].kind not in _ITEM_KINDS:
            return None
        named = spell is None or (spell in content and content[spell].kind == "spell")
        return Item(id=key, spell=spell) if named else None


class GiveUp(Reported, word="give-up"):
    """A warband loses an item for good: one that the figure carries, or else one from the vault.

    Of several that fit, it is a random one.
    """

    cost = 10
    sort_of_item: Annotated[str, Named("sort of item", also=(THIS, CHOSEN))] = Field(alias="give-up")
    """An item's id, its `sort`, `potion`, or `item` for any."""

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        if not (found := self._fitting(scope, piece)):
            return False
        return note(scope, report, "lose-item", piece, item=scope.world.pick(scope.held.entry.id, found))

    def offering(self, scope: Seeing, piece: Piece) -> Offering | None:
        found = keyed(self._fitting(scope, piece)[:1])
        return next((Offering(key, item_name(item, scope.world.content)) for key, item in found.items()), None)

    def _fitting(self, scope: Seeing, piece: Piece) -> list[Item]:
        content, left, member = scope.world.content, still_owned(scope, piece), member_of(scope, piece)
        wanted = {THIS: scope.held.entry.id, CHOSEN: choice_of(scope)}.get(self.sort_of_item, self.sort_of_item)
        if member and not (piece.out and is_between_games(scope)):
            member = member.model_copy(update={"items": left.get(member.name, member.items)})
        places = (valuables(member, content) if member else [], left[None])
        carried, stored = ([item for item in place if wanted in sorts_of(item, content)] for place in places)
        return carried or stored


class Recharge(Reported, word="recharge"):
    """An item in the vault regains uses that it has lost for good. Of several that fit, it is the most drained."""

    cost = 10
    sort_of_item: Annotated[str, Named("sort of item", also=(CHOSEN,))] = Field(alias="recharge")
    by: AnAmount = ONE

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        if (item := self._drained(scope, piece)) is None or (uses := self.by.whole(scope)) < 1:
            return False
        note(scope, report, "lose-item", item=item)
        return note(scope, report, "gain-item", item=item.model_copy(update={"spent": max(0, item.spent - uses)}))

    def offering(self, scope: Seeing, piece: Piece) -> Offering | None:
        item = self._drained(scope, piece)
        return Offering(item.id, item_name(item, scope.world.content)) if item else None

    def _drained(self, scope: Seeing, piece: Piece) -> Item | None:
        wanted = choice_of(scope) if self.sort_of_item == CHOSEN else self.sort_of_item
        stored = still_owned(scope, piece)[None]
        fitting = [item for item in stored if item.spent and wanted in sorts_of(item, scope.world.content)]
        return max(fitting, key=lambda item: item.spent, default=None)

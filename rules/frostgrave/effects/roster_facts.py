"""Selections, conditions and amounts that read a warband's roster."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.script import Named, Some
from rules.core.effects.nodes import Amount, ASelection, Condition
from rules.core.language.amounts import bounded
from rules.core.language.conditions import OfFigure
from rules.core.language.roles import IT
from rules.core.language.selections import Search
from rules.core.state.pieces import Piece
from rules.frostgrave.effects.rewards import gold_of
from rules.frostgrave.effects.scopes import Seeing, still_owned, warband_of
from rules.frostgrave.figures import WIZARD
from rules.frostgrave.home.moments import Dealing
from rules.frostgrave.moments import Used
from rules.frostgrave.rosters.vault import listed_gold, sorts_of
from rules.frostgrave.rosters.warband import Item


class Members(Search, word="members"):
    """The members of the bearer's warband, on the board or not."""

    members: Literal["living", "wizard", "dead", "fallen"] = "living"
    """`fallen` are the `dead` other than the wizard. In a game, a figure that is out of play counts as dead."""

    def candidates(self, scope: Seeing) -> Iterable[Piece]:
        state, seat = scope.world.state, scope.owner.owner if scope.owner else None
        own = [piece for piece in scope.world.pieces() if piece.id in state.members and piece.owner == seat]
        if self.members == "wizard":
            return [piece for piece in own if piece.kind == WIZARD]
        if self.members == "living":
            return [piece for piece in own if not piece.out]
        return [piece for piece in own if piece.out and (self.members == "dead" or piece.kind != WIZARD)]


class WarbandHas(OfFigure, word="warband-has"):
    """A figure's warband has any of these: a base, resource, item, spell or school, or a member of that profile."""

    entries: Some[Annotated[str, Named("entry")]] = Field(alias="warband-has")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return any(each in self.entries for each in _owned(scope, piece))


class WarbandCount(Amount, word="warband-count"):
    """How many of these a figure's warband has, as for `warband-has`. Each copy counts."""

    entries: Some[Annotated[str, Named("entry")]] = Field(alias="warband-count")
    of: ASelection = IT

    def number(self, scope: Seeing) -> float:
        piece = self.of.first(scope)
        return sum(each in self.entries for each in _owned(scope, piece)) if piece else 0


def _owned(scope: Seeing, piece: Piece) -> list[str | None]:
    if (warband := warband_of(scope, piece)) is None:
        return []
    items = [item.id for place in still_owned(scope, piece).values() for item in place]
    members = [member.profile for member in warband.members]
    return [warband.school, warband.base, *warband.resources, *warband.spells, *items, *members]


class WasCast(OfFigure, word="was-cast"):
    """A figure's warband has cast any of these spells, or one of these schools, in this game."""

    spells: Some[Annotated[str, Named("entry", among=("spell", "school"))]] = Field(alias="was-cast")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        content, report = scope.world.content, scope.world.state.reports.get(piece.owner or "")
        cast = [content[spell] for spell, _ in report.casts if spell in content] if report else []
        return any(entry.id in self.spells or entry.profile.get("school") in self.spells for entry in cast)


class Enchanting(OfFigure, word="enchanting"):
    """A figure took the `note-enchantment` step of this spell in the game."""

    of: ASelection = Field(default=IT, alias="enchanting")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        state = scope.world.state
        report = state.reports.get(piece.owner or "")
        return report is not None and (state.members.get(piece.id), scope.held.entry.id) in report.enchanted


class Goods(Condition, word="goods"):
    """The item that is being priced, carried, bought, sold, found, chosen or used is of any of these sorts."""

    moments = (Dealing, Used)
    goods: Some[Annotated[str, Named("sort of item")]] = ("item",)
    """Ids, the `sort` of a profile, `potion`, `gear`, or `item` for any."""
    naming: Some[Annotated[str, Named("entry", among=("spell", "school"))]] = ()
    """It names one of these spells, or a spell of one of these schools."""

    def holds(self, scope: Seeing) -> bool:
        content, moment = scope.world.content, scope.moment
        used = isinstance(moment, Used) and content[moment.entry].kind in ("item", "potion") and Item(id=moment.entry)
        for item in (used,) if used else moment.items if isinstance(moment, Dealing) else ():
            named = (item.spell, content[item.spell].profile.get("school")) if item.spell else ()
            fits = not self.naming or any(each in self.naming for each in named)
            if fits and not sorts_of(item, content).isdisjoint(self.goods):
                return True
        return False


class GoldHeld(Amount, word="gold-held"):
    """The gold that a figure's warband has."""

    of: ASelection = Field(default=IT, alias="gold-held")

    def number(self, scope: Seeing) -> float:
        return bounded(gold_of(scope, self.of.first(scope)))


class WizardLevel(Amount, word="level"):
    """The level of a figure's wizard."""

    of: ASelection = Field(default=IT, alias="level")

    def number(self, scope: Seeing) -> float:
        warband = warband_of(scope, self.of.first(scope))
        return bounded(warband.level) if warband else 0


class GoldInHand(Amount, word="gold-in-hand"):
    """The gold that has just been found, paid or taken in."""

    moments = (Dealing,)

    def number(self, scope: Seeing) -> float:
        return bounded(scope.moment.gold) if isinstance(scope.moment, Dealing) else 0


class Ingredients(Amount, word="ingredients"):
    """What the ingredients of the chosen potion cost this warband."""

    moments = (Dealing,)

    def number(self, scope: Seeing) -> float:
        items = scope.moment.items if isinstance(scope.moment, Dealing) else ()
        listed = sum(listed_gold(item, scope.world.content, self.word) or 0 for item in items)
        return bounded(max(0, scope.world.value(self.word, Dealing(items=items), listed)))

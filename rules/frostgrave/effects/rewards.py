"""Steps that put something in a warband's report. A game's is read after it; between games, at once."""

from abc import abstractmethod
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.core.content.script import Named
from rules.core.effects.nodes import AnAmount, ASelection, Step, Steps, charge, perform
from rules.core.effects.rule_budget import RuleRanAway
from rules.core.language.roles import IT
from rules.core.model.base import Syntax
from rules.core.model.text_keys import Text, text_key
from rules.core.state.pieces import Piece
from rules.core.tables.in_content import TABLE
from rules.frostgrave.effects.scopes import Playing, Seeing, warband_of
from rules.frostgrave.home.world import HomeWorld
from rules.frostgrave.rosters.warband import EditKind, Report, RosterEdit

MOST_EDITS = 500
"""In one warband's report."""


class Offering(NamedTuple):
    """How a `purpose` that begins with a step is offered."""

    key: Syntax
    label: Text
    saves: bool = False
    """It saves a member who would otherwise be buried or retired."""


def is_between_games(scope: Seeing) -> bool:
    return isinstance(scope.world, HomeWorld)


def note(scope: Playing, report: Report, what: EditKind, piece: Piece | None = None, **fields: object) -> bool:
    """Put an edit in a report. One to a figure is left out unless that is on the roster."""
    member = scope.world.state.members.get(piece.id) if piece else ""
    if member is None:
        return False
    if len(report.edits) >= MOST_EDITS:
        raise RuleRanAway(scope.held.entry.id, scope.name)
    known = {"member": member, "fallen": bool(piece and piece.out and is_between_games(scope))}
    report.edits.append(RosterEdit.model_validate({"what": what, "source": scope.held.name, **known, **fields}))
    return True


class Reported(Step):
    """A step for the warband of each figure of a selection, whether or not that figure is still standing."""

    to: ASelection = IT

    @abstractmethod
    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool | None: ...

    def seat_of(self, piece: Piece) -> str | None:
        return piece.owner

    def offering(self, scope: Seeing, piece: Piece) -> Offering | None:
        """As the first step of a `purpose` for a figure. None if it would do nothing."""
        return Offering(f"{self.word} {piece.name}", piece.name)

    def run(self, scope: Playing) -> bool:
        reports, acted = scope.world.state.reports, False
        for piece in self.to.select(scope):
            if (seat := self.seat_of(piece)) in reports:
                charge(scope, self.cost)
                acted |= self.enter(scope.about(piece), reports[seat], piece) is not False
        return acted


class Experience(Reported, word="experience"):
    """A figure's warband earns experience. Between games it is outside the limit."""

    experience: AnAmount
    account: Literal["scenario", "dream", "captain"] = Field(default="scenario", alias="as")
    """A dream's is outside the limit for a game, and a captain's is its own."""

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        amount = self.experience.whole(scope)
        if is_between_games(scope):
            note(scope, report, "captains-experience" if self.account == "captain" else "experience", number=amount)
            return
        report.scenario_experience += amount * (self.account == "scenario")
        report.dreams += amount * (self.account == "dream")
        report.captains_feats += amount * (self.account == "captain")

    def offering(self, scope: Seeing, piece: Piece) -> Offering:
        return Offering(self.word, text_key("frostgrave.amount-of-experience", amount=self.experience.whole(scope)))


class ForgoExperience(Reported, word="forgo-experience"):
    """A figure's wizard earns no experience for the game, unless that has been counted already."""

    to: ASelection = Field(default=IT, alias="forgo-experience")

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        note(scope, report, "forgo-experience", number=1)


class Levels(Reported, word="levels"):
    """A figure's wizard gains or loses levels, and nothing else with them."""

    levels: AnAmount

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        note(scope, report, "levels", number=self.levels.whole(scope))


class Gold(Reported, word="gold"):
    """The warband that a figure fights for earns gold."""

    gold: AnAmount

    def seat_of(self, piece: Piece) -> str | None:
        return piece.controller

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        if is_between_games(scope):
            note(scope, report, "gold", number=self.gold.whole(scope))
        else:
            report.bounty += self.gold.whole(scope)


def gold_of(scope: Seeing, piece: Piece | None) -> int:
    """What a figure's warband can spend. Gold that it has earned in this game is not yet home."""
    if piece is None or (warband := warband_of(scope, piece)) is None:
        return 0
    report = scope.world.state.reports.get(piece.owner or "", Report())
    return warband.gold + sum(min(0, edit.number) for edit in report.edits if edit.what == "gold")


class PayGold(Reported, word="pay-gold"):
    """A figure's warband pays gold if it has enough. In a game, the bill is settled afterwards."""

    price: AnAmount = Field(alias="pay-gold")
    then: Steps = ()
    otherwise: Steps = Field(default=(), alias="else")

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        if (price := max(0, self.price.whole(scope))) > max(0, gold_of(scope, piece)):
            return perform(self.otherwise, scope)
        note(scope, report, "gold", number=-price)
        perform(self.then, scope)
        return True


class Treasure(Reported, word="treasure"):
    """A figure's warband rolls on a table, and takes the gold and items."""

    cost = 50
    table: Annotated[str, Named("entry", among=(TABLE,))] = Field(alias="treasure")

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        note(scope, report, "treasure", entry=self.table)


class TestTreasure(Reported, word="test-treasure"):
    """A warband's next treasure token is rolled with two dice, to choose from, and is empty on a double."""

    to: ASelection = Field(default=IT, alias="test-treasure")

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        note(scope, report, "test-treasure")

    def offering(self, scope: Seeing, piece: Piece) -> Offering | None:
        warband = warband_of(scope, piece)
        open_to_it = warband and warband.interlude.tokens and not warband.interlude.true_gold
        return Offering("treasure", text_key("frostgrave.the-first-treasure")) if open_to_it else None


class MissGame(Reported, word="miss-game"):
    """A figure sits out its warband's next game."""

    to: ASelection = Field(default=IT, alias="miss-game")

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        if is_between_games(scope):
            note(scope, report, "miss-game", piece, number=1)
        elif name := scope.world.state.members.get(piece.id):
            report.sick.append(name)


class RevealSecret(Reported, word="reveal-secret"):
    """A figure's warband may roll one treasure twice after this game, and choose."""

    to: ASelection = Field(default=IT, alias="reveal-secret")

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        report.secrets_revealed += 1


class NoteEnchantment(Reported, word="note-enchantment"):
    """A figure may try to make this spell last, after the game."""

    to: ASelection = Field(default=IT, alias="note-enchantment")

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        if name := scope.world.state.members.get(piece.id):
            report.enchanted.append((name, scope.held.entry.id))

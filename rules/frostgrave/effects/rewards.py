"""Steps that put something in a warband's report, for after the game."""

from abc import abstractmethod
from typing import Literal

from pydantic import Field

from rules.core.effects.nodes import AnAmount, ASelection, Step
from rules.core.language.roles import IT
from rules.core.state.pieces import Piece
from rules.frostgrave.effects.scopes import Playing
from rules.frostgrave.rosters.warband import Report


class Reported(Step):
    """A step for the warband of each figure of a selection, whether or not that figure is still standing."""

    to: ASelection = IT

    @abstractmethod
    def enter(self, scope: Playing, report: Report, piece: Piece) -> None: ...

    def seat_of(self, piece: Piece) -> str | None:
        return piece.owner

    def run(self, scope: Playing) -> bool:
        reports = scope.world.state.reports
        found = [(reports[seat], piece) for piece in self.to.select(scope) if (seat := self.seat_of(piece)) in reports]
        for report, piece in found:
            self.enter(scope.about(piece), report, piece)
        return bool(found)


class Experience(Reported, word="experience"):
    """A figure's warband earns experience."""

    experience: AnAmount
    account: Literal["scenario", "dream", "captain"] = Field(default="scenario", alias="as")
    """A dream's is outside the limit for a game, and a captain's is its own."""

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        amount = self.experience.whole(scope)
        report.scenario_experience += amount * (self.account == "scenario")
        report.dreams += amount * (self.account == "dream")
        report.captains_feats += amount * (self.account == "captain")


class Gold(Reported, word="gold"):
    """The warband that a figure fights for earns gold."""

    gold: AnAmount

    def seat_of(self, piece: Piece) -> str | None:
        return piece.controller

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        report.bounty += self.gold.whole(scope)


class MissGame(Reported, word="miss-game"):
    """A figure sits out its warband's next game."""

    to: ASelection = Field(default=IT, alias="miss-game")

    def enter(self, scope: Playing, report: Report, piece: Piece) -> None:
        if name := scope.world.state.members.get(piece.id):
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

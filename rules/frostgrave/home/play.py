"""Running a warband's rules between games, within the step of a sitting or of a game's set-up."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from rules.core.content.clauses import React
from rules.core.context.context import Context
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.model.base import SeatId
from rules.core.model.text_keys import Text
from rules.core.state.effect import Effect
from rules.core.state.questions import Question
from rules.frostgrave.home.edits import Edited, RosterEdited, make, member_for
from rules.frostgrave.home.household import Household
from rules.frostgrave.home.moments import BeforeGame
from rules.frostgrave.home.world import HOME, HomeWorld
from rules.frostgrave.moments import VOCABULARY
from rules.frostgrave.rosters.warband import Member, RosterEdit, Warband
from rules.frostgrave.state import BattleState, Play

_BEFORE_A_GAME = ("gain-item", "lose-item", "cure", "miss-game", "keep", "shed", "recruit", "dismiss")
"""The rest wait for the post-game, and its ledger."""


class HomePlay(HomeWorld, Context[BattleState]):
    """Steps write edits in the report, as in a game. Here those are made as soon as their clause has run."""

    def __init__(self, outer: Context[Any], home: Household) -> None:
        super().__init__(home.world.state, home.content, VOCABULARY, outer.replay, outer.game)
        self.told, self.budget, self.outer, self.home = outer.told, outer.budget, outer, home
        self.undo: list[RosterEdit] = []
        self.quiet = False
        self._revived: dict[str, Member] = {}

    def ask_all(self, questions: Mapping[SeatId, Question]) -> dict[SeatId, str]:
        """A sitting's choices are its offers, so a rule's question gets its sensible answer."""
        return {seat: question.sensible for seat, question in questions.items()}

    def admits(self, name: Text, pieces: int = 1) -> bool:
        return False

    def admits_terrain(self, name: Text, pieces: int = 1) -> bool:
        return False

    def spend(self, held: HeldEffect) -> None:
        super().spend(held)
        self._note_spent(held, 1)

    def hear(self, held: HeldEffect, moment: Moment) -> None:
        """Run one effect's reactions, whether or not anybody bears it."""
        for clause in sorted(held.entry.react, key=lambda clause: clause.order):
            if clause.on == moment.name and self.holds(clause.when, held, moment):
                self._react(held, clause, moment, spends=False)

    def edit(self, edit: RosterEdit) -> bool:
        """Make an edit and tell of it. False if it must wait."""
        if edit.what in _BEFORE_A_GAME:
            self._make(edit)
        return edit.what in _BEFORE_A_GAME

    def member_for(self, edit: RosterEdit) -> Member | None:
        return self._revived.get(edit.member) or member_for(self.home.warband, edit)

    def keep_counters(self) -> None:
        self.outer.state.campaign = self.state.campaign

    def _make(self, edit: RosterEdit) -> Edited | None:
        member = self.member_for(edit)
        if (done := make(self.home.warband, member, edit, self.content)) is None:
            return None
        self.undo[:0] = done.undo
        if edit.what == "revive" and done.member:
            self._revived[edit.member] = done.member
        for each, piece in self.home.figures if edit.what == "dismiss" else ():
            piece.out = edit.what if each is member else piece.out
        if not self.quiet or done.what == "no-room":
            self._tell(edit, done)
        return done

    def _tell(self, edit: RosterEdit, done: Edited) -> None:
        name, what = done.member.name if done.member else edit.member, done.what or edit.what
        self.emit(RosterEdited(what=what, source=edit.source, member=name, detail=done.detail, number=done.number))

    def _react(self, held: HeldEffect, clause: React, moment: Moment, *, spends: bool) -> None:
        spent, borne = held.effect.spent, self._present(held)
        super()._react(held, clause, moment, spends=spends)
        self._note_spent(held, held.effect.spent - spent)
        self._note_memory(held)
        self.keep_counters()
        report = self.state.reports[self.home.seat]
        edits, report.edits = report.edits, []
        if borne and not self._present(held):
            edits.append(self._ending(held))
        report.edits = [edit for edit in edits if not self.edit(edit)]

    def _member(self, held: HeldEffect) -> Member:
        return next((each for each, piece in self.home.figures if piece is held.bearer), self.home.warband.wizard)

    def _ending(self, held: HeldEffect) -> RosterEdit:
        """What it does to the roster that an effect has ended itself."""
        name = "" if held.effect.source == HOME else self._member(held).name
        gone = {"item": {"id": held.entry.id}} if held.entry.kind == "item" else {"kept": {"definition": held.entry.id}}
        what = "lose-item" if held.entry.kind == "item" else "shed"
        return RosterEdit.model_validate({"what": what, "source": held.entry.name, "member": name, **gone})

    def _note_spent(self, held: HeldEffect, uses: int) -> None:
        """Uses come back with the next game, unless an item drains."""
        warband = self.home.warband
        if uses and held.entry.profile.get("drains"):
            for place in (self._member(held).items, warband.vault)[held.effect.source == HOME :]:
                for index in (index for index, item in enumerate(place) if item.id == held.entry.id):
                    place[index] = place[index].model_copy(update={"spent": max(0, place[index].spent + uses)})
                    return
        elif uses and held.bearer:
            key = self.home.use_key(held.bearer, held.effect)
            warband.interlude.spent[key] = warband.interlude.spent.get(key, 0) + uses

    def _note_memory(self, held: HeldEffect) -> None:
        shared = held.effect.source == HOME or held.entry.kind in ("item", "potion", "spell")
        memories = (self.home.warband if shared else self._member(held)).memories
        memories.pop(held.entry.id, None)
        names_its_own = held.entry.profile.get("names_spell")
        if memory := _own_memory(held.effect) if names_its_own else dict(held.effect.memory):
            memories[held.entry.id] = memory


def _own_memory(effect: Effect) -> dict[str, Any]:
    """All but the spell, which each copy of an item names for itself."""
    return {name: value for name, value in effect.memory.items() if name != "spell"}


def set_out(play: Play, seat: SeatId, warband: Warband) -> None:
    """Take the steps that come before a game."""
    home = Household(warband, play.content, play.state.campaign, seat)
    if home.concerns(f"on {BeforeGame.name}"):
        if seat in play.state.warbands:  # An abandoned game puts these back.
            play.state.soldiers_before[seat], play.state.vaults_before[seat] = (
                deepcopy(warband.soldiers),
                [*warband.vault],
            )
        home.world.state.reports[seat] = play.state.reports[seat]
        HomePlay(play, home).announce(BeforeGame())

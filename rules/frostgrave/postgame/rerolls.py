"""Changing a Survival Roll after it has been seen, at any time until the warband's next game."""

from collections.abc import Sequence
from typing import ClassVar

from rules.core.content.entries import Content
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Claim
from rules.core.offers.parameters import NumberParameter, Parameter
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.home.edits import make, member_for, rejoin
from rules.frostgrave.home.fates import DEAD, WELL
from rules.frostgrave.home.household import Household
from rules.frostgrave.home.legality import new_problems
from rules.frostgrave.postgame import survival
from rules.frostgrave.postgame.events import Befell
from rules.frostgrave.postgame.rules_play import for_this_game
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.vault import hand_over
from rules.frostgrave.rosters.warband import Casualty, Member, Warband
from rules.frostgrave.sitting.change import Choice, accounted, update_summary
from rules.frostgrave.sitting.state import AFTERCARE, HIRING, LEVELS, SUCCESSION, TREASURE, SittingPlay

_TOTALS = range(D20, 0, -1)


def _casualties(warband: Warband, content: Content) -> dict[str, Casualty]:
    """The casualties by name, marked if a newcomer has taken the name of one of the dead."""
    names = {member.name for member in warband.members}
    known = [each for each in warband.interlude.casualties if each.body or each.name in names]
    return {
        content.word("frostgrave.fallen", name=each.name) if each.body and each.name in names else each.name: each
        for each in known
    }


def earned(warband: Warband, content: Content) -> list[str]:
    """The casualties with a bad result, whom an item or the GM's grant lets roll again."""
    return [
        key
        for key, each in _casualties(warband, content).items()
        if not (each.final or each.spared or each.fate == WELL) and _has_reroll(warband, each, content)
    ]


def _has_reroll(warband: Warband, casualty: Casualty, content: Content) -> bool:
    """Whether a casualty has a re-roll.

    An item counts only before the spending begins, when it must be one that was carried in the game.
    """
    if warband.interlude.report.rerolls.get(casualty.name, 0) > 0:
        return True
    if warband.interlude.step != AFTERCARE or warband.interlude.resume:
        return False
    member = casualty.body or warband.named(casualty.name)
    as_it_was = member.model_copy(update={"items": [*member.items, *casualty.lost, *casualty.boxed]})
    home = Household(warband, content, guest=as_it_was)
    return bool(survival.reroll_charms(home, as_it_was, casualty.roll, casualty.fate))


def _undo(warband: Warband, key: str, content: Content) -> Member:
    casualty, interlude = _casualties(warband, content)[key], warband.interlude
    if casualty.body:
        if casualty.body.profile == "apprentice" and warband.apprentice:
            raise WarbandFault("second-caster", content["apprentice"].name)
        body = next((each for each in warband.fallen if each.name == casualty.name), casualty.body)
        member = rejoin(body, content, warband)
    else:
        member = warband.named(casualty.name)
        interlude.close_casualty(member.name)
    if casualty.spared and casualty.fate == DEAD:
        member.lives_lost -= 1
    interlude.wizard_dead &= member is not warband.wizard
    member.memories = casualty.memories
    for edit in casualty.undo:
        make(warband, member if edit.member == casualty.name else member_for(warband, edit), edit, content)
    if casualty.injury in member.effects:
        member.effects.remove(casualty.injury)
    for item in casualty.lost:
        hand_over(member, item, content)
    for item in (each for each in casualty.boxed if each in warband.vault):
        warband.vault.remove(item)
        hand_over(member, item, content)
    interlude.wounded = [name for name in interlude.wounded if name != member.name]
    member.absent = casualty.name in interlude.report.sick
    return member


class Amendment(Choice):
    """A change to a Survival Roll.

    The first result is taken back whole, and the spells and healing are open again for the second.
    """

    phases: ClassVar[tuple[str, ...]] = (AFTERCARE, SUCCESSION, LEVELS, TREASURE, HIRING)

    def check(self) -> None:
        super().check()
        if not _casualties(self.warband, self.world.content):
            raise WarbandFault("no-casualty")

    def _casualty(self) -> Parameter:
        return self._member(_casualties(self.warband, self.world.content), self._check)

    def _check(self, key: str, _: Arguments) -> None:
        trial = self.warband.model_copy(deep=True)
        _undo(trial, key, self.world.content)
        for fault in new_problems(self.warband, trial, self.world.content):
            raise fault

    def _take_back(self, play: SittingPlay, key: str) -> Member:
        interlude, casualty = self.warband.interlude, _casualties(self.warband, self.world.content)[key]
        play.state.buried = [name for name in play.state.buried if not (casualty.body and name == casualty.name)]
        if interlude.step not in (AFTERCARE, SUCCESSION):
            interlude.resume = interlude.step or HIRING
        interlude.step = AFTERCARE
        with accounted(play, for_this_game(play, text_key("frostgrave.survival-taken-back"))):
            return _undo(self.warband, key, play.content)


class RerollSurvival(Amendment):
    """Making a Survival Roll again.

    With no item or grant to pay for it, it is the player's word that some rule allows it.
    """

    verb = "reroll-survival"

    def parameters(self) -> Sequence[Parameter]:
        return [self._casualty()]

    def claim(self, arguments: Arguments) -> Claim | None:
        return None if arguments.word("member") in earned(self.warband, self.world.content) else Claim(what="survival")

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        key = arguments.word("member")
        casualty, by_hand = _casualties(self.warband, self.world.content)[key], self.claim(arguments)
        member = self._take_back(context, key)
        if by_hand or not survival.spend_reroll(context, member, casualty.roll, casualty.fate):
            context.emit(Befell(what="amended", name=member.name))
        survival.roll_survival(context, member, final=True)
        update_summary(context)


class AdjustSurvival(Amendment):
    """Adjusting a Survival Roll for a bonus or penalty that the bot leaves to people.

    The die stands, and the player gives the new total.
    """

    verb = "adjust-survival"

    def parameters(self) -> Sequence[Parameter]:
        return [self._casualty(), NumberParameter("total", _TOTALS, keywords=("to",))]

    def claim(self, arguments: Arguments) -> Claim:
        return Claim(what="survival")

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        casualty = _casualties(self.warband, self.world.content)[arguments.word("member")]
        member = self._take_back(context, arguments.word("member"))
        context.emit(Befell(what="amended", name=member.name))
        roll = casualty.roll.plus(text_key("frostgrave.by-hand"), arguments.number("total") - casualty.roll.total)
        survival.apply_survival_roll(context, member, (int(roll.base),), roll, final=casualty.final)
        update_summary(context)

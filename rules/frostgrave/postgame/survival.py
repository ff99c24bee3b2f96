"""Injury and death: what becomes of those who ended a game at 0 Health."""

from collections.abc import Sequence
from copy import deepcopy

from rules.core.content.clauses import Modify, React
from rules.core.content.entries import Content
from rules.core.content.script import Sort
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.nodes import foresee
from rules.core.effects.scope import Scope
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import Parameter
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.effects.survival_changes import SetResult
from rules.frostgrave.home.fates import CLOSE_CALL, DEAD, INJURED, WELL, WOUNDED, fate_of
from rules.frostgrave.home.household import Household
from rules.frostgrave.home.moments import Befalling, Fated, SurvivalResult, SurvivalRoll
from rules.frostgrave.home.prices import treatment_fee, upkeep
from rules.frostgrave.postgame.events import Befell, SurvivalRolled
from rules.frostgrave.postgame.rules_play import RulesPlay, announce, injure
from rules.frostgrave.rosters.borne import is_blind
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.vault import take_from, valuables, worth
from rules.frostgrave.rosters.warband import SLOTS, Casualty, Item, Member, Report, RosterEdit, Warband
from rules.frostgrave.sitting.change import Change
from rules.frostgrave.sitting.state import AFTERCARE, HIRING, SittingPlay, household

_REROLLS = "survival-rerolls"


def resolve_casualties(play: SittingPlay, report: Report) -> None:
    warband = play.state.warband
    for member in warband.members:
        if member.name in report.deserters and member is not warband.wizard:
            warband.remove(member)
            play.emit(Befell(what="deserted", name=member.name))
            continue
        if member.name in report.down:
            roll_survival(play, member)
        if member.name in report.sick and member not in warband.fallen:
            member.absent = True
            play.emit(Befell(what="sick", name=member.name))


def roll_survival(play: SittingPlay, member: Member, *, final: bool = False) -> None:
    while _is_rolled_again(play, member, *_roll(play, member), final=final):
        final = True


def apply_survival_roll(play: SittingPlay, member: Member, dice: tuple[int, ...], roll: Tally, *, final: bool) -> None:
    """Apply a Survival Roll. If it is `final`, no item or grant lets it be made again."""
    if _is_rolled_again(play, member, dice, roll, final=final):
        roll_survival(play, member, final=True)


def _roll(play: SittingPlay, member: Member) -> tuple[tuple[int, ...], Tally]:
    warband, home = play.state.warband, household(play)
    extra = max(-D20, min(D20, home.value("survival-dice", member=member)))
    dice = play.roll_many("survival", 1 + abs(extra), D20)
    bonus = 0
    if home.concerns("value survival"):
        rules = RulesPlay(play)
        bonus = int(rules.use("survival", rules.home.piece(member)).total)
    roll = Tally(base=max(dice) if extra > 0 else min(dice)).plus(text_key("frostgrave.effects"), bonus)
    roll = roll.plus(text_key("core.gm"), warband.interlude.report.survival.get(member.name, 0))
    if member is warband.wizard and not home.forbidder("wizard-bonus", member) and _wants_the_bonus(home, roll):
        roll = roll.plus(text_key("frostgrave.wizard-bonus"), 1)
    return dice, announce(play, SurvivalRoll(roll=roll), member).roll


def _is_rolled_again(play: SittingPlay, member: Member, dice: tuple[int, ...], roll: Tally, *, final: bool) -> bool:
    """Tell a roll's result, and apply it unless something has it rolled again."""
    warband, home, memories = play.state.warband, household(play), deepcopy(member.memories)
    undo: list[RosterEdit] = []
    rolled = fate_of(home.world, home.piece(member), roll.total)
    spared = _spend_life(home, member) if rolled == DEAD else ""
    result = SurvivalResult(roll=roll, fate=rolled)
    fate = (result if spared else announce(play, result, member, undo)).fate
    play.emit(SurvivalRolled(name=member.name, dice=dice, roll=roll, fate=rolled, spared=spared or result.changed_by))
    if fate not in (rolled, WELL):
        play.emit(Befell(what=f"instead-{fate}", name=member.name))
    if fate == DEAD and not (spared or final) and spend_reroll(play, member, roll, fate):
        return True
    befalling = Befalling(roll=roll, fate=fate, cancelled=bool(spared))
    if not spared and announce(play, befalling, member, undo).again:
        return True
    if not any(each is member for each in warband.members):
        return False
    casualty = Casualty(
        name=member.name, roll=roll, fate=fate, spared=bool(spared), final=final, undo=undo, memories=memories
    )
    warband.interlude.casualties.append(casualty)
    if not befalling.cancelled:
        _befall(play, member, casualty)
    return False


def _befall(play: SittingPlay, member: Member, casualty: Casualty) -> None:
    if casualty.fate == DEAD:
        kill(play, member)
    elif casualty.fate == INJURED:
        casualty.injury = injure(play, member, casualty.undo)
    elif casualty.fate == WOUNDED:
        member.absent = True
        play.state.warband.interlude.wounded.append(member.name)
    elif casualty.fate == CLOSE_CALL:
        _save_items(play, member, casualty)
        _lose(play, member, valuables(member, play.content), casualty)


def reroll_charms(home: Household, member: Member, roll: Tally, fate: str) -> list[HeldEffect]:
    """Whatever would let this result be rolled again, the least useful first."""
    if not home.concerns(f"value {_REROLLS}"):
        return []

    def charms(result: str) -> list[HeldEffect]:
        found = home.world.applying(
            f"value {_REROLLS}", Modify, Fated(piece=home.piece(member), roll=roll, fate=result)
        )
        return [held for held, clause in found if clause.add > 0]

    versatile = {held.entry.id for held in charms(WOUNDED)}
    return sorted(charms(fate), key=lambda held: held.entry.id in versatile)


def spend_reroll(play: SittingPlay, member: Member, roll: Tally, fate: str) -> bool:
    """Spend one of a member's re-rolls. The GM's grant goes before any item. False if it has neither."""
    granted = play.state.warband.interlude.report.rerolls
    if granted.get(member.name, 0) > 0:
        granted[member.name] -= 1
        play.emit(Befell(what="granted", name=member.name))
        return True
    rules = RulesPlay(play)
    for charm in reroll_charms(rules.home, member, roll, fate)[:1]:
        if item := next((each for each in member.items if each.id == charm.entry.id and not charm.entry.uses), None):
            member.items.remove(item)
        else:
            rules.spend(charm)
        play.emit(Befell(what="rerolls" if item else "rerolls-by", name=member.name, detail=charm.entry.name))
        return True
    return False


def _wants_the_bonus(home: Household, roll: Tally) -> bool:
    """Whether the wizard takes the +1 to a Survival Roll.

    It always helps, unless it would swap a doctor's bill for the loss of dearer items.
    """
    view, wizard = home.world, home.warband.wizard
    if [fate_of(view, home.piece(wizard), roll.total + plus) for plus in (0, 1)] != [WOUNDED, CLOSE_CALL]:
        return True
    moment = SurvivalResult(piece=home.piece(wizard), roll=roll, fate=WOUNDED)
    shrugs_it_off = any(
        isinstance(each.step, SetResult) and each.step.fate == WELL
        for held, clause in view.applying(f"on {moment.name}", React, moment)
        for each in foresee(view.vocabulary.read(clause.do, Sort.STEP), Scope(view, held, moment, moment.piece))
    )
    bill = 0 if shrugs_it_off else treatment_fee(home)
    return sum(worth(item, home.content) for item in valuables(wizard, home.content)) < bill


def _spend_life(home: Household, member: Member) -> str:
    """Spend one of a member's lives, if it has any left. Returns the name of what gave it."""
    if member.lives_lost >= home.value("lives", member=member):
        return ""
    member.lives_lost += 1
    return home.world.applying("value lives", Modify, home.piece(member))[0][0].entry.name


def kill(play: SittingPlay, member: Member) -> None:
    """Kill a member. The body keeps its items until it is too late to revive it."""
    warband = play.state.warband
    casualty = warband.interlude.casualty(member.name)
    _save_items(play, member, casualty)
    if member is warband.wizard:
        warband.interlude.wizard_dead = True
        return
    warband.remove(member)
    warband.fallen.append(member)
    if casualty:
        casualty.body = member.model_copy(deep=True)


def _lose(play: SittingPlay, member: Member, lost: list[Item], casualty: Casualty) -> None:
    for item in lost:
        take_from(member, item, play.content)
    casualty.lost += lost
    if lost:
        play.emit(Befell(what="lost", name=member.name, detail=", ".join(item_name(i, play.content) for i in lost)))


def _save_items(play: SittingPlay, member: Member, casualty: Casualty | None) -> None:
    """Move to the vault what a Haven Box holds, which is the dearest thing that anybody carries."""
    warband, content = play.state.warband, play.content
    for item in [each for name, each in warband.interlude.boxed if name == member.name and each in member.items]:
        take_from(member, item, content)
        warband.vault.append(item)
        if casualty:
            casualty.boxed.append(item)
        play.emit(Befell(what="boxed", name=member.name, detail=item_name(item, content)))


def box_up(warband: Warband, content: Content) -> None:
    carried = [(member.name, item) for member in warband.members for item in valuables(member, content)]
    room = max(0, Household(warband, content).value("safe-items"))
    warband.interlude.boxed = sorted(carried, key=lambda pair: -worth(pair[1], content))[:room]


def bury_the_dead(play: SittingPlay) -> None:
    warband = play.state.warband
    for member in warband.living:
        if is_blind(member, play.content):
            play.emit(Befell(what="retired", name=member.name))
            kill(play, member)
    ageing = warband.fallen if warband.interlude.first_time("burial") else []
    for member in ageing:
        if member.preserved == 1:
            play.emit(Befell(what="decayed", name=member.name))
        member.preserved -= 1
    play.state.buried += [member.name for member in warband.fallen if member.preserved <= 0]
    warband.fallen = [member for member in warband.fallen if member.preserved > 0]


class Treat(Change):
    """Paying to heal a Badly Wounded member, which is the one thing that can be had on credit."""

    verb = "treat"
    phases = (AFTERCARE, HIRING)

    def parameters(self) -> Sequence[Parameter]:
        wounded = [each for each in self.warband.living if each.name in self.warband.interlude.wounded]
        fee = treatment_fee(household(self.world))
        names, word = [each.name for each in wounded if each.profile in SLOTS], self.world.content.word
        return [self._member(names, label=lambda _, shown: word("frostgrave.priced", name=shown, gold=fee))]

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(caution="debt" if treatment_fee(household(self.world)) > self.warband.gold else None)

    def change(self, warband: Warband, arguments: Arguments) -> str:
        warband.gold -= treatment_fee(household(self.world))
        warband.heal(arguments.word("member"))
        return arguments.word("member")


class Salve(Change):
    verb = "salve"
    phases = (HIRING,)

    def parameters(self) -> Sequence[Parameter]:
        home = household(self.world)
        fees = {member.name: upkeep(home, member) for member in self.warband.members}
        due, word = {name: fee for name, fee in fees.items() if fee is not None}, self.world.content.word
        return [
            self._member(
                due,
                lambda name, _: self._afford(due[name]),
                label=lambda name, shown: word("frostgrave.priced", name=shown, gold=due[name]),
            )
        ]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        member = warband.named(arguments.word("member"))
        warband.gold -= upkeep(household(self.world), member) or 0
        member.salved = True
        return member.name

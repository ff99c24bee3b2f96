"""Injury and death: what becomes of those who ended a game at 0 Health."""

from collections.abc import Sequence
from typing import Literal

from rules.core.content.entries import Content
from rules.core.model.base import Frozen
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import Parameter
from rules.core.tables.in_content import pinned_table
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.postgame.events import Befell, InjurySuffered, SurvivalRolled, TollPaid
from rules.frostgrave.profiles import ItemProfile
from rules.frostgrave.rosters.base_perks import InjuryProfile, apothecaries, borne, injuries, perks
from rules.frostgrave.rosters.carrying import SLOTS
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.naming import named_recruit
from rules.frostgrave.rosters.vault import take_from, valuables, worth
from rules.frostgrave.rosters.warband import Casualty, Item, Member, Report, Warband
from rules.frostgrave.sitting.change import Change
from rules.frostgrave.sitting.state import AFTERCARE, HIRING, SittingPlay

DEAD, INJURED, WOUNDED, CLOSE_CALL, WELL = "dead", "permanent-injury", "badly-wounded", "close-call", "full-recovery"
HOMUNCULUS = Item(id="homunculus-in-the-vault")
REBORN = "reborn"

_TREATMENT, _APOTHECARY_OFF_TREATMENT, _APOTHECARY_OFF_UPKEEP = 150, 100, 10
_MOST_OF_AN_INJURY = 2
_LEVELS_LOST_IN_REBIRTH = 2


class SurvivalRow(Frozen):
    fate: Literal["dead", "permanent-injury", "badly-wounded", "close-call", "full-recovery"]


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
    warband, content = play.state.warband, play.content
    extra = borne(member, content, "survival-dice")
    dice = play.roll_many("survival", 1 + abs(extra), D20)
    roll = Tally(base=max(dice) if extra > 0 else min(dice)).plus(
        text_key("frostgrave.effects"), borne(member, content, "survival")
    )
    roll = roll.plus(text_key("core.gm"), warband.interlude.report.survival.get(member.name, 0))
    if member is warband.wizard and _wants_the_bonus(warband, roll, content):
        roll = roll.plus(text_key("frostgrave.wizard-bonus"), 1)
    apply_survival_roll(play, member, dice, roll, final=final)


def apply_survival_roll(play: SittingPlay, member: Member, dice: tuple[int, ...], roll: Tally, *, final: bool) -> None:
    """Apply a Survival Roll. If it is `final`, no item or grant lets it be made again."""
    warband = play.state.warband
    fate = _fate(member, roll, play.content)
    spared = _spare(warband, member, fate, play.content)
    play.emit(SurvivalRolled(name=member.name, dice=dice, roll=roll, fate=fate, spared=spared))
    if (
        fate == DEAD
        and not spared
        and ((not final and spend_reroll(play, member, fate)) or _pay_toll(play, member, roll))
    ):
        roll_survival(play, member, final=True)
        return
    casualty = Casualty(name=member.name, roll=roll, fate=fate, spared=bool(spared), final=final)
    warband.interlude.casualties.append(casualty)
    if spared:
        return
    if fate == DEAD:
        _die(play, member, casualty)
    elif fate == INJURED:
        _injure(play, member, casualty)
    elif fate == WOUNDED:
        member.absent = True
        warband.interlude.wounded.append(member.name)
    elif fate == CLOSE_CALL:
        _save_items(play, member, casualty)
        _lose(play, member, valuables(member, play.content), casualty)


def reroll_charms(items: Sequence[Item], fate: str, content: Content) -> list[Item]:
    """The items that would let this result be rolled again, the least useful first."""
    charms = [item for item in items if "value survival-rerolls" in content[item.id].clauses]
    versatile = {item: content.profile(item.id, ItemProfile).rerolls_any for item in charms}
    return sorted((item for item in charms if fate == DEAD or versatile[item]), key=versatile.__getitem__)


def spend_reroll(play: SittingPlay, member: Member, fate: str) -> bool:
    """Spend one of a member's re-rolls. The GM's grant goes before any item. False if it has neither."""
    granted = play.state.warband.interlude.report.rerolls
    if granted.get(member.name, 0) > 0:
        granted[member.name] -= 1
        play.emit(Befell(what="granted", name=member.name))
    elif charms := reroll_charms(member.items, fate, play.content):
        member.items.remove(charms[0])
        play.emit(Befell(what="rerolls", name=member.name, detail=item_name(charms[0], play.content)))
    else:
        return False
    return True


def _pay_toll(play: SittingPlay, member: Member, roll: Tally) -> bool:
    """Pay an immortal mutant's toll, if it has one. It rolls again for as long as any face could save it."""
    warband, content = play.state.warband, play.content
    mutations = [content.profile(each, ItemProfile) for each in member.effects if content[each].kind == "mutation"]
    cheapest = min((each for each in mutations if each.toll), key=lambda each: each.toll_levels, default=None)
    if not (cheapest and cheapest.toll) or _fate(member, roll.on(D20), content) == DEAD:
        return False
    member.effects.append(cheapest.toll)
    levels = min(warband.level, cheapest.toll_levels) if member is warband.wizard else 0
    warband.level -= levels
    play.emit(TollPaid(name=member.name, toll=content[cheapest.toll].text, levels=levels))
    return True


def _die(play: SittingPlay, member: Member, casualty: Casualty) -> None:
    warband = play.state.warband
    if member is warband.wizard and HOMUNCULUS in warband.vault:
        warband.vault.remove(HOMUNCULUS)
        casualty.levels_lost = min(warband.level, _LEVELS_LOST_IN_REBIRTH)
        warband.level -= casualty.levels_lost
        warband.interlude.reborn = True
        member.effects.append(REBORN)
        play.emit(Befell(what="reborn", name=member.name))
    else:
        kill(play, member)


def _fate(member: Member, roll: Tally, content: Content) -> str:
    if needed := borne(member, content, "recovers-on"):
        return WELL if roll.total >= needed else DEAD
    table = pinned_table(content, "spellcaster-survival" if member.profile in SLOTS else "soldier-survival")
    return SurvivalRow.model_validate(table.row_for(int(roll.total)).profile).fate if table else WELL


def _wants_the_bonus(warband: Warband, roll: Tally, content: Content) -> bool:
    """Whether the wizard takes the +1 to a Survival Roll.

    It always helps, unless it would swap a doctor's bill for the loss of dearer items.
    """
    wizard = warband.wizard
    swaps = (
        _fate(wizard, roll, content),
        _fate(wizard, roll.plus(text_key("frostgrave.wizard-bonus"), 1), content),
    ) == (WOUNDED, CLOSE_CALL)
    bill = 0 if _spare(warband, wizard, WOUNDED, content) else treatment_fee(warband)
    return not swaps or sum(worth(item, content) for item in valuables(wizard, content)) < bill


def _spare(warband: Warband, member: Member, fate: str, content: Content) -> str:
    if fate == DEAD and member.lives_lost < borne(member, content, "lives"):
        member.lives_lost += 1
        return next(
            (content[each].name for each in member.effects if "value lives" in content[each].clauses), member.name
        )
    healers = [entry.name for entry, perk in perks(warband, content) if perk.heals_wizard]
    return healers[0] if healers and fate == WOUNDED and member is warband.wizard else ""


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


def rejoin(body: Member, content: Content, warband: Warband) -> Member:
    """Put one of the dead back on the roster, under another name if its own has been taken."""
    interlude, member = warband.interlude, body.model_copy(update={"preserved": 0, "absent": False}, deep=True)
    warband.fallen = [each for each in warband.fallen if each != body]
    interlude.casualties = [each for each in interlude.casualties if not (each.body and each.name == body.name)]
    if any(other.name == member.name for other in warband.members):
        member.name = named_recruit(content[member.profile], warband, content).name
    warband.add(member)
    return member


def _injure(play: SittingPlay, member: Member, casualty: Casualty) -> None:
    if all(member.effects.count(each.id) >= _MOST_OF_AN_INJURY for each in play.content.of_kind("injury")):
        return
    while True:
        face = play.roll("injury", D20)
        injury = play.content.rolled("injury", face)
        if member.effects.count(injury.id) < _MOST_OF_AN_INJURY:
            member.effects.append(injury.id)
            casualty.injury = injury.id
            play.emit(InjurySuffered(name=member.name, face=face, injury=injury.name, text=injury.text))
            broken = [item for item in member.items if play.content[item.id].profile.get("broken_by") == injury.id]
            _lose(play, member, broken, casualty)
            return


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
    room = sum(perk.safe_items for _, perk in perks(warband, content))
    warband.interlude.boxed = sorted(carried, key=lambda pair: -worth(pair[1], content))[:room]


def is_blind(member: Member, content: Content) -> bool:
    hurts = injuries(member, content)
    return any(content.profile(each, InjuryProfile).retires and hurts.count(each) > 1 for each in hurts)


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


def treatment_fee(warband: Warband) -> int:
    return _TREATMENT - _APOTHECARY_OFF_TREATMENT * bool(apothecaries(warband))


def upkeep(warband: Warband, member: Member, content: Content) -> int | None:
    """The fee to hold off a member's injuries for a game, or None if it has nothing to hold off."""
    hurts = injuries(member, content)
    fees = [
        scale[min(hurts.count(each), len(scale)) - 1]
        for each in set(hurts)
        if (scale := content.profile(each, InjuryProfile).upkeep)
    ]
    discount = _APOTHECARY_OFF_UPKEEP * apothecaries(warband)
    discount += sum(perk.upkeep_discount for _, perk in perks(warband, content)) if member is warband.wizard else 0
    return max(0, sum(fees) - discount) if fees and not member.salved else None


class Treat(Change):
    """Paying to heal a Badly Wounded member, which is the one thing that can be had on credit."""

    verb = "treat"
    phases = (AFTERCARE, HIRING)

    def parameters(self) -> Sequence[Parameter]:
        wounded = [each for each in self.warband.living if each.name in self.warband.interlude.wounded]
        fee = treatment_fee(self.warband)
        names, word = [each.name for each in wounded if each.profile in SLOTS], self.world.content.word
        return [self._member(names, label=lambda _, shown: word("frostgrave.priced", name=shown, gold=fee))]

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(caution="debt" if treatment_fee(self.warband) > self.warband.gold else None)

    def change(self, warband: Warband, arguments: Arguments) -> str:
        warband.gold -= treatment_fee(warband)
        warband.heal(arguments.word("member"))
        return arguments.word("member")


class Salve(Change):
    verb = "salve"
    phases = (HIRING,)

    def parameters(self) -> Sequence[Parameter]:
        fees = {member.name: upkeep(self.warband, member, self.world.content) for member in self.warband.members}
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
        warband.gold -= upkeep(warband, member, self.world.content) or 0
        member.salved = True
        return member.name

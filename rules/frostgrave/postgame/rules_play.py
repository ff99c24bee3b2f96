"""A warband's rules as a sitting runs them, with its ledger, its treasure and its injuries."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from typing import TypeVar

from rules.core.context.game_dice import GameDice
from rules.core.effects.moments import Moment
from rules.core.model.text_keys import Text, text_key
from rules.core.state.campaign import Counters
from rules.core.tables.in_content import TABLE, roll_pinned
from rules.core.tables.table import RollTable
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.home.edits import Edited
from rules.frostgrave.home.moments import Injury
from rules.frostgrave.home.play import HomePlay
from rules.frostgrave.postgame.events import GoldCounted, HaulFound, InjurySuffered
from rules.frostgrave.postgame.treasure_rolls import Haul, read_haul
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.warband import Kept, Member, RosterEdit
from rules.frostgrave.sitting.change import accounted, pay
from rules.frostgrave.sitting.state import SittingPlay, household

M = TypeVar("M", bound=Moment)

_MOST_OF_AN_INJURY = 2


class RulesPlay(HomePlay):
    """Each edit goes in the ledger under its entry's name, unless the caller keeps the `accounts`."""

    outer: SittingPlay

    def __init__(self, play: SittingPlay, *, accounts: bool = True) -> None:
        super().__init__(play, household(play))
        self._accounts = accounts

    def edit(self, edit: RosterEdit) -> bool:
        play, content = self.outer, self.content
        if edit.what == "treasure":
            if edit.entry in content and content[edit.entry].kind == TABLE:
                collect(play, content.profile(edit.entry, RollTable), edit.source, accounts=self._accounts)
        elif edit.what == "injure":
            if (member := self.member_for(edit)) and (injury := injure(play, member, self.undo, edit.entry)):
                self.undo.insert(0, RosterEdit(what="shed", member=member.name, kept=Kept(definition=injury)))
        else:
            with accounted(play, for_this_game(play, edit.source)) if self._accounts else nullcontext():
                self._make(edit)
        return True

    def keep_counters(self) -> None:
        campaign, seat = self.state.campaign, self.home.seat
        self.home.warband.counters = campaign.of(seat).now
        self.state.campaign = campaign.having(seat, Counters(before=self.home.warband.counters))
        self.outer.state.campaign = campaign.model_copy(update={"rosters": {}})

    def _tell(self, edit: RosterEdit, done: Edited) -> None:
        if edit.what == "gold":
            self.emit(GoldCounted(why=edit.source, gold=done.number))
        else:
            super()._tell(edit, done)


def for_this_game(play: SittingPlay, reason: Text) -> Text:
    return text_key("frostgrave.ledger-game", number=play.state.warband.games, reason=reason)


def announce(play: SittingPlay, moment: M, member: Member | None = None, undo: list[RosterEdit] | None = None) -> M:
    """Run the reactions to a moment, which is a member's or nobody's. `undo` gains what would take them back."""
    if household(play).concerns(f"on {moment.name}"):
        rules = RulesPlay(play)
        moment.piece = rules.home.piece(member) if member else None
        rules.announce(moment)
        if undo is not None:
            undo[:0] = rules.undo
    return moment


def make_edits(play: SittingPlay, edits: list[RosterEdit]) -> None:
    if edits:
        rules = RulesPlay(play)
        for edit in edits:
            rules.edit(edit)


def collect(
    play: SittingPlay, table: RollTable, source: Text, faces: Iterable[int] = (), *, accounts: bool = True
) -> Haul:
    """Roll on a table, and take what it gives."""
    roll = roll_pinned(partial(GameDice, play), play.content, table, faces)
    haul = read_haul(roll)
    play.state.warband.vault += haul.items
    if accounts:
        pay(play, "gold", haul.gold, for_this_game(play, source))
    else:
        play.state.warband.gold += haul.gold
    names = tuple(item_name(item, play.content) for item in haul.items)
    play.emit(HaulFound(source=source, face=roll.natural, gold=haul.gold, items=names, supplies=haul.supplies))
    return haul


def injure(play: SittingPlay, member: Member, undo: list[RosterEdit], named: str = "") -> str | None:
    """Give a member an injury, rolled for unless it is `named`. Returns the one that it suffers, if any."""
    content = play.content
    open_to = [each.id for each in content.of_kind("injury") if member.effects.count(each.id) < _MOST_OF_AN_INJURY]
    while named in open_to if named else open_to:
        face = 0 if named else play.roll("injury", D20)
        injury = content[named] if named else content.rolled("injury", face)
        if injury.id in open_to:
            play.emit(InjurySuffered(name=member.name, face=face, injury=injury.name, text=injury.text))
            looming = announce(play, Injury(injury=injury.id), member, undo)
            if looming.cancelled:
                break
            if not looming.again:
                member.effects.append(injury.id)
                return injury.id
            open_to.remove(injury.id)
    return None

"""Asking the rules about a warband. Most warbands have no clause about most things, and then no figure is made."""

from copy import deepcopy
from weakref import WeakKeyDictionary

from rules.core.content.clauses import Permit
from rules.core.content.entries import Content
from rules.core.effects.held_effect import HeldEffect
from rules.core.geometry.board import Board
from rules.core.model.base import SeatId
from rules.core.model.lazy import lazy
from rules.core.model.text_keys import Text
from rules.core.state.campaign import CampaignState, Counters
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.figures import fit_out, make_figure
from rules.frostgrave.home.fates import DEAD
from rules.frostgrave.home.moments import Dealing
from rules.frostgrave.home.world import HOME, HomeWorld
from rules.frostgrave.moments import VOCABULARY
from rules.frostgrave.rosters.borne import is_blind, working_at_home
from rules.frostgrave.rosters.criticals import casting_criticals
from rules.frostgrave.rosters.warband import Item, Member, Warband, figure_id
from rules.frostgrave.state import BattleOptions, BattleState

_OPTIONS = BattleOptions(wounded=False)
_BOARD = Board(width=_OPTIONS.table, depth=_OPTIONS.table)
_NO_CAMPAIGN = CampaignState()
_PLAIN_FIGURES: WeakKeyDictionary[Content, dict[str, Piece]] = WeakKeyDictionary()


class Household:
    """A warband as it stands. Make another once it has changed.

    A `guest` counts as a member. Without the `campaign`, rules read only the warband's own counters.
    """

    def __init__(
        self,
        warband: Warband,
        content: Content,
        campaign: CampaignState = _NO_CAMPAIGN,
        seat: SeatId = HOME,
        guest: Member | None = None,
        *,
        criticals: bool = False,
    ) -> None:
        self._criticals = criticals
        self.warband, self.content, self.seat, self._campaign = warband, content, seat, campaign
        self._members = [*warband.members, *([guest] if guest else ())]
        self._plain = _PLAIN_FIGURES.setdefault(content, {})

    def concerns(self, concern: str) -> bool:
        """Whether anything of the warband's has a clause about this."""
        return concern in self._made_up or not self._owned.isdisjoint(self.content.concerning(concern))

    def value(self, name: str, base: int = 0, member: Member | None = None, item: Item | None = None) -> int:
        """A member's value or, with none, the warband's."""
        if not self.concerns(f"value {name}"):
            return base
        return int(self.world.value(name, self.about(member, item), base))

    def shares(self, name: str) -> list[tuple[Text, int]]:
        """What each entry adds to a value of the warband's."""
        found = self.world.tally(name, self.about(None)).modifiers if self.concerns(f"value {name}") else ()
        return [(each.name, int(each.amount)) for each in found]

    def grants(self, flag: str, member: Member, item: Item | None = None) -> bool:
        return self.concerns(f"grants {flag}") and self.world.has(self.about(member, item), flag)

    def forbidder(self, flag: str, member: Member, item: Item | None = None) -> HeldEffect | None:
        return self.world.forbidder(flag, self.about(member, item)) if self.concerns(f"forbids {flag}") else None

    def grantees(self, flag: str, among: list[Member]) -> list[list[Member]]:
        """For each clause that grants a flag, those to whom it does. Copies of one that reaches others count once."""
        found: dict[tuple[int, str], list[Member]] = {}
        for member in among if self.concerns(f"grants {flag}") else ():
            about = self.about(member)
            applying = self.world.applying(f"grants {flag}", Permit, about)
            if not applying and (like := self.content[member.profile].profile.get("stands_in_for")):
                about.piece = self.piece(member).copy()
                about.piece.profile = str(like)
                applying = self.world.applying(f"grants {flag}", Permit, about)
            for held, clause in () if self.forbidder(flag, member) else applying:
                own = clause.whose == "own" and held.effect.source != HOME
                found.setdefault((id(clause), member.name * own), []).append(member)
        return list(found.values())

    def about(self, member: Member | None, item: Item | None = None) -> Dealing:
        return Dealing(piece=self.piece(member) if member else None, items=(item,) if item else ())

    def piece(self, member: Member) -> Piece:
        found = next((piece for each, piece in self.figures if each is member), None)
        return found or self._figure(member, "member")

    def use_key(self, piece: Piece, effect: Effect) -> str:
        """Where `Interlude.spent` counts an effect's uses."""
        return f"{'' if effect.source == HOME else piece.name}/{effect.definition}"

    @lazy
    def figures(self) -> list[tuple[Member, Piece]]:
        warband = self.warband
        found = [(member, self._figure(member, "member")) for member in self._members]
        found += [(member, self._figure(member, "fallen")) for member in warband.fallen]
        wizard, spent = found[0][1], {item.id: item.spent for item in reversed(warband.vault)}
        wizard.out = DEAD if warband.interlude.wizard_dead else None
        for entry in working_at_home(warband, self.content):
            memory = deepcopy(warband.memories.get(entry.id, {}))
            wizard.effects.append(Effect(definition=entry.id, source=HOME, spent=spent.get(entry.id, 0), memory=memory))
        for _, piece in found if warband.interlude.spent else ():
            for effect in piece.effects:
                effect.spent += warband.interlude.spent.get(self.use_key(piece, effect), 0)
        return found

    @lazy
    def world(self) -> HomeWorld:
        warband, seat, campaign = self.warband, self.seat, self._campaign
        own = Counters(before=warband.counters, changes=campaign.of(seat).changes)
        state = BattleState(options=_OPTIONS, seats=(seat,), board=_BOARD, campaign=campaign.having(seat, own))
        state.round, state.warbands, state.reports = warband.games, {seat: warband}, {seat: warband.interlude.report}
        state.pieces = {piece.id: piece for _, piece in self.figures}
        state.members = {piece.id: member.name for member, piece in self.figures}
        state.effects = [casting_criticals(self.content)] if self._criticals else []
        return HomeWorld(state, self.content, VOCABULARY)

    @lazy
    def _owned(self) -> set[str]:
        ids = {*filter(None, (self.warband.base, *self.warband.resources)), *(item.id for item in self.warband.vault)}
        for member in self._members:
            ids.update(member.effects, [item.id for item in member.items], [each.definition for each in member.kept])
            ids.update([effect.definition for effect in self._plain_figure(member.profile).effects])
        traits = (self.content[each].profile.get("while_carried") for each in ids if each in self.content)
        return ids | {each for each in traits if isinstance(each, str)}

    @lazy
    def _made_up(self) -> set[str]:
        return {each for member in self._members for kept in member.kept if kept.inline for each in kept.inline.clauses}

    def _plain_figure(self, profile: str) -> Piece:
        if profile not in self._plain:
            self._plain[profile] = make_figure(self.content, self.content[profile])
        return self._plain[profile]

    def _figure(self, member: Member, standing: str) -> Piece:
        piece, interlude = self._plain_figure(member.profile).copy(), self.warband.interlude
        guest = len(self._members) > len(self.warband.members) and member is self._members[-1]
        piece.id, piece.owner, piece.side = figure_id(member.name, "guest" if guest else standing), self.seat, self.seat
        piece.out = DEAD if standing == "fallen" else None
        piece.effects += [Effect(definition=entry) for entry in member.effects]
        fit_out(self.content, piece, self.warband, member, "post-game")
        statuses = {
            "played": member.name not in interlude.report.absent,
            "downed": member.name in interlude.report.down,
            "absent": member.name in interlude.report.absent if interlude.step else member.absent,
            "misses-next-game": member.absent,
            "badly-wounded": member.name in interlude.wounded,
            "retiring": member.effects and is_blind(member, self.content),
            "preserved": member.preserved,
        }
        piece.statuses = [status for status, held in statuses.items() if held]
        return piece

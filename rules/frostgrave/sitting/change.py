"""What every choice in a sitting has in common: its phases, its limits and its lines in the ledger."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from rules.core.content.entries import Content
from rules.core.model.base import Syntax
from rules.core.model.refusals import Reason
from rules.core.model.text_keys import Text, text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Claim, Offer
from rules.core.state.events import Event
from rules.core.state.game_state import LedgerLine
from rules.frostgrave.home.legality import new_problems, problems
from rules.frostgrave.home.ranks import soldier_limit
from rules.frostgrave.mutations.owed import mutations_owed
from rules.frostgrave.profiles import SchoolProfile, SpellProfile
from rules.frostgrave.rosters.books import SupplementOptions
from rules.frostgrave.rosters.catalogue import schools_in_use
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.naming import roles, with_role
from rules.frostgrave.rosters.starting_spells import NEUTRAL_SPELLS, OWN_SPELLS
from rules.frostgrave.rosters.warband import PURSES, Warband, relation
from rules.frostgrave.sitting.members import MemberParameter
from rules.frostgrave.sitting.state import HIRING, SCHOOL, SPELLS, SittingPlay, WorkshopState, household


class WarbandChanged(Event, tag="frostgrave.warband_changed"):
    verb: str
    what: Text
    gold: int = 0


def schools_wanted(warband: Warband, content: Content, options: SupplementOptions) -> list[str]:
    """Every school from which a new wizard could still take a spell, its own first."""
    known = Counter(content.profile(spell, SpellProfile).school for spell in warband.spells)
    neutral = [
        each for each in schools_in_use(content, options) if relation(warband.school, each, content) == "neutral"
    ]
    wanted = [warband.school] * (known[warband.school] < OWN_SPELLS)
    wanted += [each for each in content.profile(warband.school, SchoolProfile).aligned if not known[each]]
    return wanted + [each for each in neutral if not known[each] and sum(known[n] for n in neutral) < NEUTRAL_SPELLS]


def update_summary(play: SittingPlay) -> None:
    state, warband = play.state, play.state.warband
    if not warband.school:
        state.phase = SCHOOL
        return
    wanted = schools_wanted(warband, play.content, state.options) if warband.choosing_spells else []
    neutral = wanted and relation(warband.school, wanted[0], play.content) == "neutral"
    state.wanted = wanted if neutral else wanted[:1]
    state.phase = warband.interlude.step or (SPELLS if wanted else HIRING)
    state.places = soldier_limit(household(play))
    state.mutations_due = mutations_owed(warband, state.options)
    state.faults = [Reason.of(fault) for fault in problems(warband, play.content)] if state.phase == HIRING else []


def rolled_start(warband: Warband) -> Claim | None:
    """A new warband's first dice, which its player could roll again by making another."""
    return None if warband.games or warband.mutations_rolled else Claim(what="rolled-start", first_is_free=True)


@contextmanager
def accounted(play: SittingPlay, reason: Text) -> Iterator[None]:
    """A context in which whatever gold or experience changes hands goes in the ledger."""
    before = _balances(play.state.warband)
    yield
    _post(play, before, reason)


def pay(play: SittingPlay, purse: str, amount: int, reason: Text) -> None:
    with accounted(play, reason):
        setattr(play.state.warband, purse, getattr(play.state.warband, purse) + amount)


def _balances(warband: Warband) -> dict[str, int]:
    return {purse: getattr(warband, purse) for purse in PURSES}


def _post(play: SittingPlay, before: dict[str, int], reason: Text) -> None:
    for purse, held in _balances(play.state.warband).items():
        if amount := held - before[purse]:
            play.state.ledger.append(LedgerLine(seat=play.state.seats[0], currency=purse, amount=amount, reason=reason))


class Choice(Offer[WorkshopState]):
    needs_actor = False
    phases: ClassVar[tuple[str, ...]] = (SPELLS, HIRING)
    seasoned: ClassVar[bool | None] = None
    """Whether the warband must have played, or must not have."""

    @property
    def warband(self) -> Warband:
        return self.state.warband

    def check(self) -> None:
        if self.seasoned not in (None, bool(self.warband.games)):
            raise WarbandFault("no-history" if self.seasoned else "has-history")
        if self.state.phase not in self.phases:
            raise (
                WarbandFault("school-first")
                if self.state.phase == SCHOOL
                else WarbandFault("not-now", self.verb, self.state.phase)
            )

    def _member(
        self,
        names: Iterable[str] | None = None,
        require: Callable[[str, Arguments], None] | None = None,
        keywords: tuple[Syntax, ...] = (),
        label: Callable[[str, str], str] = lambda _name, shown: shown,
    ) -> MemberParameter:
        """A choice among these members, or else among all. `label` may add to how each is shown."""
        content, known = self.world.content, roles(self.warband, self.world.content)
        names = (member.name for member in self.warband.members) if names is None else names
        choices = {name: label(name, with_role(name, known.get(name), content)) for name in names}
        return MemberParameter("member", choices, known, keywords=keywords, require=require)

    def _afford(self, gold: int) -> None:
        if gold > max(0, self.warband.gold):
            raise WarbandFault("purse", found=gold, limit=self.warband.gold)


class Change(Choice):
    """A choice that rolls no dice, so that it can be checked by trying it on a copy."""

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        before = _balances(self.warband)
        what = self.change(self.warband, arguments)
        _post(context, before, text_key("frostgrave.ledger-change", verb=self.verb.capitalize(), what=what))
        context.emit(WarbandChanged(verb=self.verb, what=what, gold=self.warband.gold - before["gold"]))
        update_summary(context)

    @abstractmethod
    def change(self, warband: Warband, arguments: Arguments) -> Text:
        """Make the change, and say what it concerned."""

    def _try(self, arguments: Arguments) -> None:
        """Refuse a change that makes a new problem. One that leaves old problems as they were is allowed."""
        content, trial = self.world.content, self.warband.model_copy(deep=True)
        self.change(trial, arguments)
        if trial.games:
            self._afford(self.warband.gold - trial.gold)
        for fault in new_problems(self.warband, trial, content):
            raise fault

"""The choices that make up a warband. Each is checked by trying it on a copy."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from rules.core.content import Content
from rules.core.events import Event
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import ChoiceParameter, NameParameter, Parameter
from rules.core.refusals import Reason
from rules.core.state import LedgerLine
from rules.frostgrave.profiles import FigureProfile, ItemProfile, SchoolProfile, SpellProfile
from rules.frostgrave.warbands.catalogue import item_name, playable, price, spells_of
from rules.frostgrave.warbands.legality import NEUTRAL_SPELLS, OWN_SPELLS, WarbandFault, outfit_problems, problems
from rules.frostgrave.warbands.text import recruit
from rules.frostgrave.warbands.warband import Item, Member, Warband, relation
from rules.frostgrave.workshop.state import HIRING, SCHOOL, SPELLS, Work, WorkshopState


class WarbandChanged(Event):
    """The macro `changed_<verb>` words it."""

    verb: str
    what: str
    gold: int = 0


def schools_wanted(warband: Warband, content: Content) -> list[str]:
    """Every school from which a new wizard could still take a spell, its own first."""
    known = Counter(content.profile(spell, SpellProfile).school for spell in warband.spells)
    neutral = [
        each.id for each in playable(content, "school") if relation(warband.school, each.id, content) == "neutral"
    ]
    wanted = [warband.school] * (known[warband.school] < OWN_SPELLS)
    wanted += [each for each in content.profile(warband.school, SchoolProfile).aligned if not known[each]]
    return wanted + [each for each in neutral if not known[each] and sum(known[n] for n in neutral) < NEUTRAL_SPELLS]


def take_stock(work: Work) -> None:
    state, warband = work.state, work.state.warband
    wanted = [] if warband.games else schools_wanted(warband, work.content)
    neutral = wanted and relation(warband.school, wanted[0], work.content) == "neutral"
    state.wanted, state.phase = wanted if neutral else wanted[:1], SPELLS if wanted else HIRING
    state.faults = [] if wanted else [Reason.of(fault) for fault in problems(warband, work.content)]


class Change(Offer[WorkshopState]):
    needs_actor = False
    only_when_new: ClassVar[bool] = False

    @property
    def warband(self) -> Warband:
        return self.state.warband

    def check(self) -> None:
        if self.only_when_new and self.warband.games:
            raise WarbandFault("has-history")
        if self.state.phase == SCHOOL and not isinstance(self, ChooseSchool):
            raise WarbandFault("school-first")

    def perform(self, context: Work, arguments: Arguments) -> None:
        before = self.warband.gold
        what = self.change(self.warband, arguments)
        if gold := self.warband.gold - before:
            self.state.ledger.append(LedgerLine(seat=self.seat, currency="gold", amount=gold, reason=what))
        context.emit(WarbandChanged(verb=self.verb, what=what, gold=gold))
        take_stock(context)

    @abstractmethod
    def change(self, warband: Warband, arguments: Arguments) -> str:
        """Make the change, and say what it concerned."""

    def _try(self, arguments: Arguments) -> None:
        """Refuse a change that makes a new problem. One that leaves old problems as they were is allowed."""
        content, trial = self.world.content, self.warband.model_copy(deep=True)
        self.change(trial, arguments)
        known = [vars(fault) for fault in outfit_problems(self.warband, content)]
        for fault in outfit_problems(trial, content):
            if vars(fault) not in known and fault.why != "quiver":
                raise fault

    def _members(self) -> dict[str, str]:
        return {member.name: member.name for member in self.warband.members}


def _named(warband: Warband, name: str) -> Member:
    return next(member for member in warband.members if member.name == name)


def _refund(warband: Warband, items: Sequence[Item], content: Content, hire: int = 0) -> None:
    """Until its first game, a warband can change its mind for nothing."""
    if not warband.games:
        warband.gold += hire + sum(price(item, content) or 0 for item in items)


class ChooseSchool(Change):
    verb = "school"
    only_when_new = True

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("school", {entry.id: entry.name for entry in playable(self.world.content, "school")})]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        warband.school, warband.spells = arguments.word("school"), {}
        return self.world.content[warband.school].name


class Learn(Change):
    verb = "learn"
    only_when_new = True

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        schools = dict.fromkeys(
            [*schools_wanted(self.warband, content), *(each.id for each in playable(content, "school"))]
        )
        spells = [
            spell for school in schools for spell in spells_of(content, school) if spell.id not in self.warband.spells
        ]
        return [ChoiceParameter("spell", {spell.id: spell.name for spell in spells}, require=self._check)]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        spell = self.world.content[arguments.word("spell")]
        warband.spells[spell.id] = 0
        return f"{spell.name} ({warband.casting_number(spell.id, self.world.content)}): {spell.text}"

    def _check(self, spell: str, _: Arguments) -> None:
        content = self.world.content
        school = content.profile(spell, SpellProfile).school
        if school not in schools_wanted(self.warband, content):
            opposed = relation(self.warband.school, school, content) == "opposed"
            raise WarbandFault("opposed-spell" if opposed else "school-full", content[school].name)


class Forget(Change):
    verb = "forget"
    only_when_new = True

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("spell", {spell: self.world.content[spell].name for spell in self.warband.spells})]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        del warband.spells[arguments.word("spell")]
        return self.world.content[arguments.word("spell")].name


class Hire(Change):
    verb = "hire"

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        kinds = [content["apprentice"]] * (self.warband.apprentice is None) + playable(content, "soldier")
        choices = {entry.id: entry.name for entry in kinds}
        return [ChoiceParameter("soldier", choices, require=lambda kind, given: self._try(given.plus("soldier", kind)))]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        return hire(warband, arguments.word("soldier"), self.world.content).name


def hire(warband: Warband, kind: str, content: Content) -> Member:
    member = recruit(content[kind], warband.members)
    warband.gold -= content.profile(kind, FigureProfile).cost or 0
    if kind == "apprentice":
        member.items, warband.apprentice = [Item(id="staff")], member
    else:
        warband.soldiers.append(member)
    return member


class Dismiss(Change):
    verb = "dismiss"

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("member", {member.name: member.name for member in self.warband.members[1:]})]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        member, content = _named(warband, arguments.word("member")), self.world.content
        warband.soldiers = [soldier for soldier in warband.soldiers if soldier is not member]
        warband.apprentice = None if member is warband.apprentice else warband.apprentice
        _refund(warband, member.items, content, content.profile(member.profile, FigureProfile).cost or 0)
        return member.name


class Equip(Change):
    verb = "equip"
    aliases = ("buy",)

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        items = [Item(id=entry.id) for entry in playable(content, "gear", "potion", "item")]
        stock = {item.id: content[item.id].name for item in items if price(item, content) is not None}
        return [
            ChoiceParameter("member", self._members()),
            ChoiceParameter("item", stock, keywords=("with",), require=self._check),
            ChoiceParameter("spell", self._spells, keywords=("for",), automatic=True),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        item = Item(id=arguments.word("item"), spell=str(arguments.get("spell") or "") or None)
        _named(warband, arguments.word("member")).items.append(item)
        warband.gold -= price(item, self.world.content) or 0
        return f"{item_name(item, self.world.content)} for {arguments.word('member')}"

    def _check(self, item: str, given: Arguments) -> None:
        self._try(given.plus("item", item))

    def _spells(self, given: Arguments) -> dict[str, str]:
        content, item = self.world.content, given.word("item")
        if content[item].kind != "item" or not content.profile(item, ItemProfile).names_spell:
            return {"": ""}
        spells = (*self.warband.spells, *(entry.id for entry in playable(content, "spell")))
        return {spell: content[spell].name for spell in spells}


class Unequip(Change):
    verb = "unequip"

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("member", self._members()), ChoiceParameter("item", self._items, keywords=("of",))]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        member = _named(warband, arguments.word("member"))
        item = next(item for item in member.items if item.id == arguments.word("item"))
        member.items.remove(item)
        _refund(warband, [item], self.world.content)
        return f"{item_name(item, self.world.content)} from {member.name}"

    def _items(self, given: Arguments) -> dict[str, str]:
        return {
            item.id: item_name(item, self.world.content) for item in _named(self.warband, given.word("member")).items
        }


class Rename(Change):
    verb = "rename"

    def parameters(self) -> Sequence[Parameter]:
        return [
            ChoiceParameter("member", self._members()),
            NameParameter("name", ("Aldric", "Sunniva"), keywords=("to",), require=self._check),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        old, new = arguments.word("member"), arguments.word("name")
        _named(warband, old).name = new
        warband.portraits = {new if name == old else name: digest for name, digest in warband.portraits.items()}
        return new

    def _check(self, name: str, given: Arguments) -> None:
        if self.warband.unsettled:
            raise WarbandFault("unsettled")
        self._try(given.plus("name", name))

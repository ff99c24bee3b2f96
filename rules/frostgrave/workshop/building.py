"""The choices that make up a warband. Each is checked by trying it on a copy."""

from collections import Counter
from collections.abc import Sequence

from rules.core.content.entries import Content, Entry
from rules.core.model.text_keys import Text, text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Irreversible
from rules.core.offers.parameters import ChoiceParameter, NameParameter, Parameter
from rules.frostgrave.home.household import Household
from rules.frostgrave.home.moments import Hiring
from rules.frostgrave.postgame.rules_play import announce
from rules.frostgrave.profiles import FigureProfile, ItemProfile, SpellProfile
from rules.frostgrave.rosters.catalogue import item_name, known, playable, price, recruit, schools_in_use, spells_of
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.naming import described, give_names, named_recruit, nameless
from rules.frostgrave.rosters.vault import GRIMOIRE, keyed, labelled, take_from, valuables
from rules.frostgrave.rosters.warband import CAPTAIN, Item, Member, Warband, relation
from rules.frostgrave.sitting.change import Change, schools_wanted, update_summary
from rules.frostgrave.sitting.state import HIRING, SCHOOL, SPELLS, SittingPlay, household, on_offer

_APPRENTICE_FEE_A_LEVEL = 10


def _refund(warband: Warband, items: Sequence[Item], content: Content, hire: int = 0) -> None:
    """Refund gold, if the warband has yet to play: until its first game it can change its mind for nothing."""
    if not warband.games:
        warband.gold += hire + sum(price(item, content) or 0 for item in items)


class ChooseSchool(Change):
    verb = "school"
    phases = (SCHOOL, SPELLS, HIRING)

    def check(self) -> None:
        if self.warband.games and self.warband.school:
            raise WarbandFault("has-history")
        super().check()

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("school", {entry.id: entry.name for entry in playable(self.world.content, "school")})]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        """Set the school. Spells that came before any school are kept."""
        warband.school, warband.spells = arguments.word("school"), {} if warband.school else warband.spells
        return self.world.content[warband.school].name


class Learn(Change):
    verb = "learn"

    def check(self) -> None:
        if not self.warband.choosing_spells:
            raise WarbandFault("has-history")
        super().check()

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        schools = dict.fromkeys(
            [*schools_wanted(self.warband, content, self.state.options), *schools_in_use(content, self.state.options)]
        )
        spells = [
            spell
            for school in schools
            for spell in spells_of(content, school, self.state.options)
            if spell.id not in self.warband.spells
        ]
        labels = {spell.id: f"{spell.name} {self.warband.casting_number(spell.id, content)}" for spell in spells}
        return [ChoiceParameter("spell", labels, require=self._check)]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        spell = self.world.content[arguments.word("spell")]
        warband.spells[spell.id] = 0
        return f"{spell.name} ({warband.casting_number(spell.id, self.world.content)}): {spell.text}"

    def _check(self, spell: str, _: Arguments) -> None:
        content = self.world.content
        school = content.profile(spell, SpellProfile).school
        if school not in schools_wanted(self.warband, content, self.state.options):
            opposed = relation(self.warband.school, school, content) == "opposed"
            raise WarbandFault("opposed-spell" if opposed else "school-full", content[school].name)


class Forget(Change):
    verb = "forget"
    seasoned = False

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("spell", {spell: self.world.content[spell].name for spell in self.warband.spells})]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        del warband.spells[arguments.word("spell")]
        return self.world.content[arguments.word("spell")].name


class Recruiting(Change):
    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        warband, known = self.warband, {member.name for member in self.warband.members}
        gold = warband.gold
        super().perform(context, arguments)
        hired = [member for member in warband.members if member.name not in known and warband.games]
        for member, fee in [(member, (gold - warband.gold) // len(hired)) for member in hired]:
            announce(context, Hiring(gold=fee), member)
        if hired and household(context).concerns(f"on {Hiring.name}"):
            update_summary(context)


class Hire(Recruiting):
    verb = "hire"

    def parameters(self) -> Sequence[Parameter]:
        warband, content = self.warband, self.world.content
        kinds = [content["apprentice"]] * (warband.apprentice is None) + on_offer(self.world, "soldier")
        kinds += [content[CAPTAIN]] * self.state.options.captains + self._special_hires()
        choices = {entry.id: entry.name for entry in kinds}
        return [ChoiceParameter("soldier", choices, require=self._check)]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        content = self.world.content
        return described(warband, hire(warband, arguments.word("soldier"), content).name, content)

    def _check(self, kind: str, given: Arguments) -> None:
        if kind == "apprentice" and awaits_apprentice(self.warband):
            raise WarbandFault("preserved")
        home, guest = _with_recruit(self.warband, kind, self.world.content)
        if objector := home.forbidder("for-hire", guest):
            raise WarbandFault("will-not-serve", self.world.content[kind].name, objector.entry.text or objector.name)
        self._try(given.plus("soldier", kind))

    def _special_hires(self) -> list[Entry]:
        """The soldiers on offer who are not simply for hire."""
        content, options = self.world.content, self.state.options
        unused = Counter[str | None](item.id for item in self.warband.belongings)
        unused.subtract(content.profile(each.profile, FigureProfile).joins_with for each in self.warband.soldiers)
        profiles = [(entry, content.profile(entry.id, FigureProfile)) for entry in known(content, "soldier")]
        return [
            entry
            for entry, profile in profiles
            if not profile.for_hire
            and options.allows(entry)
            and (options.special_hires or unused[profile.joins_with] > 0 or self._is_invited(entry.id))
        ]

    def _is_invited(self, kind: str) -> bool:
        home, guest = _with_recruit(self.warband, kind, self.world.content)
        return home.grants("for-hire", guest)


def _with_recruit(warband: Warband, kind: str, content: Content) -> tuple[Household, Member]:
    guest = recruit(content[kind], ())
    return Household(warband, content, guest=guest), guest


def awaits_apprentice(warband: Warband) -> bool:
    return any(body.profile == "apprentice" for body in warband.fallen)


def hiring_fee(warband: Warband, kind: str, content: Content) -> int:
    """A new warband pays the printed cost, which it can have refunded."""
    fee = (content.profile(kind, FigureProfile).cost or 0) + _APPRENTICE_FEE_A_LEVEL * warband.level * (
        kind == "apprentice"
    )
    home, guest = _with_recruit(warband, kind, content)
    return max(0, home.value("hiring-cost", fee, guest)) if warband.games else fee


def hire(warband: Warband, kind: str, content: Content) -> Member:
    weapon = {"apprentice": "staff", CAPTAIN: "hand-weapon"}.get(kind)
    member = named_recruit(content[kind], warband, content, [Item(id=weapon)] if weapon else ())
    warband.gold -= hiring_fee(warband, kind, content)
    warband.add(member)
    return member


class Dismiss(Change):
    verb = "dismiss"

    def parameters(self) -> Sequence[Parameter]:
        names = [member.name for member in self.warband.members[1:]]
        return [self._member(names, lambda name, given: self._try(given.plus("member", name)))]

    def irreversible(self, arguments: Arguments) -> Irreversible:
        """The warning before a dismissal. Before the first game, a plain recruit can be hired back with the refund."""
        member = self.warband.named(arguments.word("member"))
        return Irreversible(what="dismiss", name=member.name, loses=bool(self.warband.games or member.effects))

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        member, content = warband.named(arguments.word("member")), self.world.content
        warband.remove(member)
        warband.interlude.close_casualty(member.name)
        warband.vault += valuables(member, content) if warband.games else ()
        _refund(warband, member.items, content, content.profile(member.profile, FigureProfile).cost or 0)
        return member.name


class Equip(Change):
    """Buying a member an item.

    Once a warband has played, this is for ordinary gear: the rest is bought for the vault.
    """

    verb = "equip"

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        kinds = ("gear",) if self.warband.games or self.state.options.as_printed else ("gear", "potion", "item")
        items = [Item(id=entry.id) for entry in on_offer(self.world, *kinds) if entry.id != GRIMOIRE]
        stock = {item.id: content[item.id].name for item in items if price(item, content) is not None}
        return [
            self._member(),
            ChoiceParameter("item", stock, keywords=("with",), require=self._check),
            ChoiceParameter("spell", self._spells, keywords=("for",), automatic=True),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        item = Item(id=arguments.word("item"), spell=str(arguments.get("spell") or "") or None)
        warband.named(arguments.word("member")).items.append(item)
        warband.gold -= price(item, self.world.content) or 0
        return text_key(
            "frostgrave.item-for", item=item_name(item, self.world.content), member=arguments.word("member")
        )

    def _check(self, item: str, given: Arguments) -> None:
        self._try(given.plus("item", item))

    def _spells(self, given: Arguments) -> dict[str, str]:
        content, item = self.world.content, given.word("item")
        if content[item].kind != "item" or not content.profile(item, ItemProfile).names_spell:
            return {"": ""}
        spells = (*self.warband.spells, *(entry.id for entry in on_offer(self.world, "spell")))
        return {spell: content[spell].name for spell in spells}


class Unequip(Change):
    verb = "unequip"

    def parameters(self) -> Sequence[Parameter]:
        return [
            self._member(),
            ChoiceParameter(
                "item", self._items, keywords=("of",), require=lambda key, given: self._try(given.plus("item", key))
            ),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        member, content = warband.named(arguments.word("member")), self.world.content
        item = keyed(member.items)[arguments.word("item")]
        if warband.games and item in valuables(member, content):
            take_from(member, item, content)
            warband.vault.append(item)
        else:
            member.items.remove(item)
            _refund(warband, [item], content)
        return text_key("frostgrave.item-from", item=item_name(item, content), member=member.name)

    def _items(self, given: Arguments) -> dict[str, str]:
        return labelled(self.warband.named(given.word("member")).items, self.world.content)


class Rename(Change):
    verb = "rename"
    takes_new_name = True

    def parameters(self) -> Sequence[Parameter]:
        return [
            self._member(),
            NameParameter(
                "name", self.world.content.word_list("frostgrave.example-names"), keywords=("to",), require=self._check
            ),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        warband.rename(warband.named(arguments.word("member")), arguments.word("name"))
        return arguments.word("name")

    def _check(self, name: str, given: Arguments) -> None:
        self._try(given.plus("name", name))


class NameTheRest(Change):
    """Giving a name to each member that is called only by its type."""

    verb = "name-the-rest"
    phases = (HIRING,)

    def check(self) -> None:
        super().check()
        if not nameless(self.warband, self.world.content):
            raise WarbandFault("all-named")

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        content = self.world.content
        give_names(warband, members := nameless(warband, content), content)
        return "; ".join(described(warband, member.name, content) for member in members)

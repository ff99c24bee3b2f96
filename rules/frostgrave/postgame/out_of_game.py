"""Casting Out of Game spells and using potions and the like, once the Survival Rolls are made."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.core.content.clauses import Amend
from rules.core.content.entries import Entry, Level
from rules.core.model.lazy import lazy
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments, Intent
from rules.core.offers.listing import completions
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.core.state.events import EffectPrompted
from rules.frostgrave.battle.rolls import D20, power_out_of_game
from rules.frostgrave.effects.purposes import Use
from rules.frostgrave.home.household import Household
from rules.frostgrave.home.moments import CastBetweenGames
from rules.frostgrave.magic.casting import casting_bonus
from rules.frostgrave.moments import Aftermath, Prepared
from rules.frostgrave.postgame.events import RiteRolled
from rules.frostgrave.postgame.rules_play import RulesPlay, announce
from rules.frostgrave.postgame.uses import hear_of_casting, put_to_use, uses_of, works_afterwards
from rules.frostgrave.rosters.borne import holdings, working_at_home
from rules.frostgrave.rosters.catalogue import spell_name
from rules.frostgrave.rosters.vault import SCROLL
from rules.frostgrave.rosters.warband import SLOTS, Item, Member
from rules.frostgrave.sitting.change import Choice, WarbandChanged, accounted, pay, update_summary
from rules.frostgrave.sitting.state import AFTERCARE, SittingPlay, SittingView, household


class Afterwards(Choice):
    """Putting an entry, which the parameter `source` names, to one of its purposes."""

    phases = (AFTERCARE,)
    source = ""

    @lazy
    def home(self) -> Household:
        return household(self.world)

    def use(self, arguments: Arguments) -> tuple[Member, Use]:
        """Who would do it, and what it is."""
        return self._uses(arguments.word(self.source))[arguments.word("purpose")]

    @abstractmethod
    def _users(self, key: str) -> list[Member]: ...

    def _is_open(self, key: str, user: Member, use: Use) -> bool:
        """After an abandoned game, a spell may only save somebody."""
        return use.saves or not self.warband.interlude.report.abandoned

    def _offered(self, key: str, user: Member) -> dict[str, Use]:
        return uses_of(self.home, self.world.content[key], user)

    @lazy
    def _listed(self) -> dict[str, dict[str, tuple[Member, Use]]]:
        return {}

    def _uses(self, key: str) -> dict[str, tuple[Member, Use]]:
        """Each purpose, with the first who could serve it."""
        if key not in self._listed:
            found = self._listed[key] = {}
            for user in self._users(key):
                for use in self._offered(key, user).values():
                    if self._is_open(key, user, use):
                        found.setdefault(use.key, (user, use))
        return self._listed[key]

    def _purpose(self) -> Parameter:
        def labels(given: Arguments) -> dict[str, str]:
            uses = self._uses(given.word(self.source))
            return {key: self.world.content.worded(use.label) for key, (_, use) in uses.items()}

        def check(purpose: str, given: Arguments) -> None:
            self._afford(self.use(given.plus("purpose", purpose))[1].gold)

        return ChoiceParameter("purpose", labels, keywords=("for",), require=check)


class CastAfterwards(Afterwards):
    """Casting an Out of Game spell.

    Each spellcaster tries each spell once. Health cannot empower it, and failing does no harm.
    """

    verb = "cast"
    source = "spell"

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        spells = [spell for spell in self.warband.spells if works_afterwards(content[spell]) and self._uses(spell)]
        return [ChoiceParameter("spell", {spell: content[spell].name for spell in spells}), self._purpose()]

    def forecast(self, arguments: Arguments) -> Forecast:
        needed, bonus = self._odds(arguments)
        return Forecast(chance=min(1, max(0, (D20 + 1 - needed + bonus.bonus) / D20)))

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        spell, (caster, use) = context.content[arguments.word("spell")], self.use(arguments)
        (needed, bonus), rules = self._odds(arguments), RulesPlay(context, accounts=False)
        casting = Prepared(piece=rules.home.piece(caster), entry=spell.id)
        rules.use("casting", casting)
        self.warband.interlude.tried.append((caster.profile, spell.id))
        roll = power_out_of_game(rules, casting, bonus.on(context.roll("casting", D20)), needed)
        context.emit(RiteRolled(caster=caster.name, spell=spell.name, roll=roll, needed=needed))
        pay(context, "gold", -use.gold, text_key("frostgrave.ledger-spell", spell=spell.name, purpose=use.label))
        face, margin = int(roll.base), int(roll.total - needed)
        if margin >= 0:
            # The die may have amended the spell, and only what it then does is told.
            amended = rules.home.world.clauses(f"amends {spell.id}", Amend)
            done = uses_of(rules.home, spell, caster, face).get(use.key) if amended else use
            with accounted(context, spell.name):
                put_to_use(rules, spell, caster, use, face)
            if done:
                context.emit(WarbandChanged(verb=self.verb, what=done.label))
        tried = CastBetweenGames(entry=spell.id, face=face, result=int(roll.total), margin=margin, failed=margin < 0)
        tried.other = rules.home.piece(use.patient) if use.patient else None
        announce(context, tried, caster)
        hear_of_casting(RulesPlay(context), spell, caster, tried)

    def _users(self, key: str) -> list[Member]:
        """The spellcasters yet to try the spell, the wizard first."""
        warband = self.warband
        return [e for e in warband.casters if e in warband.living and (e.profile, key) not in warband.interlude.tried]

    def _odds(self, arguments: Arguments) -> tuple[int, Tally]:
        """The Casting Number and the bonus."""
        spell, (caster, use) = arguments.word("spell"), self.use(arguments)
        bonus = casting_bonus(self.home.world, Prepared(piece=self.home.piece(caster), entry=spell))
        needed = self.warband.casting_number(spell, self.world.content)
        return needed, bonus.plus(text_key("frostgrave.difficulty"), -use.penalty)


class _ToHand(NamedTuple):
    """Who has something, and if it is an item, the list that holds it."""

    users: list[Member]
    item: Item | None = None
    place: list[Item] | None = None


class UseAfterwards(Afterwards):
    """Using a potion, a scroll or anything else with a purpose: from the base, the vault or anybody still alive."""

    verb = "use"
    source = "item"

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        names = {
            key: spell_name(content, key, scroll=each.item is not None and each.item.id != key)
            for key, each in self._to_hand.items()
        }
        return [ChoiceParameter("item", names), self._purpose()]

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        entry, (user, use), warband = context.content[arguments.word("item")], self.use(arguments), self.warband
        (_, item, place), gold, rules = self._to_hand[entry.id], warband.gold, RulesPlay(context, accounts=False)
        what = text_key("frostgrave.used-for", name=entry.name, purpose=use.label)
        if item and place and not (use.keeps and item.id == entry.id):
            place.remove(item)
        else:
            warband.interlude.paid.append(_used(entry.id, user, shared=bool(item)))
        if not use.quiet:
            context.emit(WarbandChanged(verb=self.verb, what=what, gold=-use.gold))
        with accounted(context, text_key("frostgrave.ledger-change", verb=self.verb.capitalize(), what=what)):
            warband.gold -= use.gold
            put_to_use(rules, entry, user, use)
        if use.quiet:
            context.emit(WarbandChanged(verb=self.verb, what=what, gold=warband.gold - gold))
        update_summary(context)

    @lazy
    def _to_hand(self) -> dict[str, _ToHand]:
        """By entry. A scroll goes by its spell, and any spellcaster may read it."""
        warband, content, found = self.warband, self.world.content, dict[str, _ToHand]()
        readers = [each for each in warband.casters if each in warband.living]
        for user, place in (*((each, each.items) for each in warband.living), (warband.wizard, warband.vault)):
            for item in place:
                entry = content[(item.id == SCROLL and item.spell) or item.id]
                if works_afterwards(entry) or (item.id == SCROLL and _is_left_to_people(entry)):
                    found[entry.id] = _ToHand(readers if entry.kind == "spell" else [user], item, place)
        borne = [(warband.wizard, entry.id) for entry in working_at_home(warband, content)]
        borne += [(member, key) for member in warband.living for key in (member.profile, *member.effects)]
        for user, key in borne:
            if works_afterwards(content[key]) and content[key].kind not in ("item", "potion", "spell"):
                found.setdefault(key, _ToHand([])).users.append(user)
        return found

    def _users(self, key: str) -> list[Member]:
        return self._to_hand[key].users

    def _offered(self, key: str, user: Member) -> dict[str, Use]:
        entry = self.world.content[key]
        if entry.kind == "spell" and _is_left_to_people(entry):
            return {"you": Use("you", text_key("frostgrave.you-to-apply", text=entry.text), quiet=True)}
        return super()._offered(key, user)

    def _is_open(self, key: str, user: Member, use: Use) -> bool:
        """A scroll does nothing that would have made its roll harder."""
        item, interlude = self._to_hand[key].item, self.warband.interlude
        if self.world.content[key].kind == "spell":
            return not use.penalty and super()._is_open(key, user, use)
        if item and not use.keeps:
            return True
        return _used(key, user, shared=bool(item)) not in interlude.paid and super()._is_open(key, user, use)


def _used(key: str, user: Member, *, shared: bool) -> str:
    """How `Interlude.paid` notes a use that can be had once. An item's is the warband's, whoever holds it."""
    return f"{key}/{'' if shared else user.name}"


def _is_left_to_people(entry: Entry) -> bool:
    return entry.level is Level.PROMPTED and f"on {Aftermath.name}" in entry.clauses


def open_uses(view: SittingView) -> Iterator[tuple[Intent, Entry, Use]]:
    """Every spell and item that could be put to a purpose just now."""
    for offer in (CastAfterwards(view, view.state.seats[0], None), UseAfterwards(view, view.state.seats[0], None)):
        for bound in completions(offer):
            yield bound.intent, view.content[bound.arguments.word(offer.source)], offer.use(bound.arguments)[1]


def savable(view: SittingView) -> list[str]:
    """The spellcasters and captain who are about to be lost, and whom a spell or item could still save."""
    saved = [use.patient for _, _, use in open_uses(view) if use.saves]
    return list(dict.fromkeys(member.name for member in saved if member and member.profile in SLOTS))


def remind(play: SittingPlay) -> None:
    """Raise whatever the warband has that matters after a game, and that the bot leaves to people."""
    warband, content = play.state.warband, play.content
    borne = [each for member in (*warband.members, *warband.fallen) for each in (member.profile, *member.effects)]
    owned = dict.fromkeys([*warband.spells, *(item.id for item in warband.belongings), *borne])
    due = [content[each] for each in owned if _is_left_to_people(content[each])]
    for entry in (*holdings(warband, content), *due):
        if entry.level is Level.PROMPTED:
            play.emit(EffectPrompted(name=entry.name, text=entry.text))

"""Spending treasure: buying, selling, handing things out, and the base."""

from collections.abc import Sequence
from typing import ClassVar

from rules.core.content.entries import Level
from rules.core.model.lazy import lazy
from rules.core.model.text_keys import Text, text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast, Irreversible
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.frostgrave.home.household import Household
from rules.frostgrave.home.moments import Buying, Dealing, Selling
from rules.frostgrave.home.prices import buying_price, sale_price
from rules.frostgrave.home.ranks import members_who_play
from rules.frostgrave.postgame.rules_play import announce
from rules.frostgrave.profiles import BaseProfile
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.vault import GRIMOIRE, hand_over, is_drained, keyed, labelled, shop_price
from rules.frostgrave.rosters.warband import Item, Warband
from rules.frostgrave.sitting.change import Change, update_summary
from rules.frostgrave.sitting.state import HIRING, SittingPlay, household, on_offer


class ShopChange(Change):
    phases: ClassVar[tuple[str, ...]] = (HIRING,)
    seasoned = True

    @lazy
    def home(self) -> Household:
        return household(self.world)

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        deal = self._deal(arguments)
        super().perform(context, arguments)
        if deal:
            announce(context, deal)
            update_summary(context)

    def _deal(self, arguments: Arguments) -> Dealing | None:
        """What is about to change hands."""
        return None


class Buy(ShopChange):
    verb = "buy"

    def parameters(self) -> Sequence[Parameter]:
        stock = self._stock
        names = {
            key: self.world.content.word(
                "frostgrave.priced", name=item_name(item, self.world.content), gold=self._price(item)
            )
            for key, item in stock.items()
        }
        return [
            ChoiceParameter("item", names, require=lambda key, _: self._afford(self._price(stock[key]))),
            ChoiceParameter(
                "spell",
                lambda given: self._spells(stock[given.word("item")]),
                keywords=("for",),
                require=lambda spell, given: self._afford(self._deal(given.plus("spell", spell)).gold),
            ),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        item = self._stock[arguments.word("item")]
        if self.state.options.black_market:
            warband.interlude.market.remove(item)
        item = _naming(item, arguments)
        warband.gold -= self._price(item)
        warband.vault.append(item)
        return item_name(item, self.world.content)

    def _deal(self, arguments: Arguments) -> Dealing:
        item = _naming(self._stock[arguments.word("item")], arguments)
        return Buying(items=(item,), gold=self._price(item))

    @lazy
    def _stock(self) -> dict[str, Item]:
        if self.state.options.black_market:
            return keyed(self.warband.interlude.market)
        items = [Item(id=each.id) for each in on_offer(self.world, "potion", "item")]
        return keyed(sorted(filter(self._listed_price, items), key=self._listed_price))

    def _price(self, item: Item) -> int:
        return buying_price(self.home, item, self._listed_price(item))

    def _listed_price(self, item: Item) -> int:
        special = self.warband.interlude.market_price if self.state.options.black_market else None
        return special[1] if special and special[0] == item else shop_price(item, self.world.content) or 0

    def _spells(self, item: Item) -> dict[str, str]:
        content = self.world.content
        if item.spell or not content[item.id].profile.get("names_spell"):
            return {"": ""}
        spells = [each for each in on_offer(self.world, "spell") if self._listed_price(Item(id=item.id, spell=each.id))]
        spells.sort(key=lambda spell: ((spell.id in self.warband.spells) == (item.id == GRIMOIRE), spell.name))
        return {spell.id: spell.name for spell in spells}


def _naming(item: Item, arguments: Arguments) -> Item:
    return item.model_copy(update={"spell": item.spell or str(arguments.get("spell") or "") or None})


class Sell(ShopChange):
    verb = "sell"

    def parameters(self) -> Sequence[Parameter]:
        items, content = keyed(self.warband.vault), self.world.content
        prices = {key: sale_price(self.home, item) for key, item in items.items()}

        def check(key: str, given: Arguments) -> None:
            item = items[key]
            if prices[key] is None:
                why = "unread" if item.id == GRIMOIRE else "drained" if is_drained(item, content) else "no-buyer"
                raise WarbandFault(why, item_name(item, content))
            if content[item.id].profile.get("from_vault"):
                self._try(given.plus("item", key))

        names = {
            key: content.word("frostgrave.priced", name=item_name(item, content), gold=prices[key] or 0)
            for key, item in items.items()
        }
        return [ChoiceParameter("item", names, require=check)]

    def _deal(self, arguments: Arguments) -> Dealing:
        item = keyed(self.warband.vault)[arguments.word("item")]
        return Selling(items=(item,), gold=sale_price(self.home, item) or 0)

    def irreversible(self, arguments: Arguments) -> Irreversible:
        item = keyed(self.warband.vault)[arguments.word("item")]
        return Irreversible(what="sell", name=item_name(item, self.world.content))

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        item = keyed(warband.vault)[arguments.word("item")]
        warband.gold += sale_price(self.home, item) or 0
        warband.vault.remove(item)
        return item_name(item, self.world.content)


class Give(ShopChange):
    verb = "give"

    def parameters(self) -> Sequence[Parameter]:
        return [
            ChoiceParameter("item", labelled(self.warband.vault, self.world.content), require=self._check),
            self._member(keywords=("to",), require=lambda name, given: self._try(given.plus("member", name))),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        item = keyed(warband.vault)[arguments.word("item")]
        warband.vault.remove(item)
        hand_over(warband.named(arguments.word("member")), item, self.world.content)
        return text_key("frostgrave.item-to", item=item_name(item, self.world.content), member=arguments.word("member"))

    def _check(self, key: str, _: Arguments) -> None:
        entry = self.world.content[keyed(self.warband.vault)[key].id]
        works_on = entry.profile.get("from_vault", "warband")
        if entry.id == GRIMOIRE or works_on not in (None, "warband") or entry.level not in (Level.AUTO, Level.PROMPTED):
            raise WarbandFault("stays-in-vault", entry.name)


class ChooseBase(ShopChange):
    verb = "base"

    def parameters(self) -> Sequence[Parameter]:
        bases = [each for each in on_offer(self.world, "base") if each.id != self.warband.base]
        choices = {entry.id: entry.name for entry in bases}
        return [ChoiceParameter("base", choices, require=lambda base, given: self._try(given.plus("base", base)))]

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(caution="moving_house" if self.warband.resources else None)

    def irreversible(self, arguments: Arguments) -> Irreversible | None:
        lost = ", ".join(self.world.content[each].name for each in self.warband.resources)
        return Irreversible(what="move-base", name=lost) if lost else None

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        entry = self.world.content[arguments.word("base")]
        warband.base, warband.resources = entry.id, []
        return f"{entry.name}. {entry.text}"


class Build(ShopChange):
    verb = "build"

    def check(self) -> None:
        super().check()
        if self.warband.base is None:
            raise WarbandFault("no-base")

    def parameters(self) -> Sequence[Parameter]:
        entries, content = on_offer(self.world, "base-resource"), self.world.content
        built = [each for each in self.warband.resources if not content.profile(each, BaseProfile).repeats]
        names = {
            e.id: self.world.content.word("frostgrave.priced", name=e.name, gold=self._price(e.id))
            for e in entries
            if e.id not in built
        }
        return [ChoiceParameter("resource", names, require=lambda each, _: self._afford(self._price(each)))]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        resource = arguments.word("resource")
        warband.gold -= self._price(resource)
        warband.resources.append(resource)
        return self.world.content[resource].name

    def _price(self, resource: str) -> int:
        return buying_price(self.home, Item(id=resource), self.world.content.profile(resource, BaseProfile).price)

    def _deal(self, arguments: Arguments) -> Dealing:
        return Buying(items=(Item(id=arguments.word("resource")),), gold=self._price(arguments.word("resource")))


class LeaveAtHome(ShopChange):
    """Choosing a soldier to stay at home. With more soldiers than may play, the last on the roster stays behind."""

    verb = "lodge"

    def parameters(self) -> Sequence[Parameter]:
        warband, content = self.warband, self.world.content
        going = members_who_play(warband, content)
        crowded = len(going) < sum(not member.absent for member in warband.members)
        return [self._member(soldier.name for soldier in warband.soldiers if crowded and soldier in going)]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        warband.soldiers.sort(key=lambda soldier: soldier.name == arguments.word("member"))
        return arguments.word("member")

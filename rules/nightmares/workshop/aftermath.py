"""After an Incident: the fallen, and the spending of Experience, Arcana and spare Clues."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import ClassVar

from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Irreversible
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.nightmares.events import HunterReturned
from rules.nightmares.postgame.spending import CURRENCY, PurchaseOrder, buy, choices_for, funds, suits
from rules.nightmares.profiles import ESOTERICA, Purchase
from rules.nightmares.refusals import ShortOf
from rules.nightmares.rosters.recruits import recruit, unused_name
from rules.nightmares.state import Hunter
from rules.nightmares.workshop.base import CrewOffer
from rules.nightmares.workshop.state import SittingView

CURSED = "cursed"
CURE_COST = 10
_TABLE_DIE = 4
_TOKENS_BOUGHT = 2


class BringBack(CrewOffer):
    verb = "revive"
    aliases = ("bring-back",)

    def eligible(self, hunter: Hunter) -> bool:
        return hunter.fallen

    def irreversible(self, arguments: Arguments) -> Irreversible:
        return Irreversible(what="revive", name=arguments.word("hunter"), loses=False)

    def perform(self, context: SittingView, arguments: Arguments) -> None:
        hunter = self.hunter(arguments)
        faces = context.roll("dark-secret", _TABLE_DIE), context.roll("odd-touch", _TABLE_DIE)
        secret, touch = context.content.rolled("dark-secret", faces[0]), context.content.rolled("odd-touch", faces[1])
        hunter.fallen, hunter.favors = False, []
        hunter.scars = list(dict.fromkeys((*hunter.scars, secret.id, touch.id)))
        context.emit(
            HunterReturned(
                name=hunter.name,
                faces=faces,
                secret=secret.name,
                secret_text=secret.text,
                touch=touch.name,
                touch_text=touch.text,
            )
        )


class Replace(BringBack):
    verb = "replace"
    aliases = ("recruit",)

    def irreversible(self, arguments: Arguments) -> Irreversible:
        return Irreversible(what="replace", name=arguments.word("hunter"))

    def perform(self, context: SittingView, arguments: Arguments) -> None:
        hunter, hunters = self.hunter(arguments), context.state.crew.hunters
        name = unused_name(self.world.content, (each.name for each in hunters))
        newcomer = recruit(context.content, hunter.calling, name, hunter.method)
        hunters[hunters.index(hunter)] = newcomer
        context.state.crew.portraits.pop(hunter.name, None)
        self.tell(context, hunter, newcomer.name)


class Advance(CrewOffer):
    verb: ClassVar[str] = "advance"
    """Also the kind of entry that it buys."""

    def check(self) -> None:
        super().check()
        content, entries = self.world.content, self.world.content.of_kind(self.verb)
        self._afford(min(entries, key=lambda entry: content.profile(entry.id, Purchase).cost).id)

    def _afford(self, key: str, arguments: Arguments | None = None) -> None:
        have, need = funds(self.state.crew, self.world.content[key]), self.world.content.profile(key, Purchase).cost
        if have < need:
            raise ShortOf(CURRENCY[self.verb].capitalize(), have, need)

    def details(self) -> Sequence[Parameter]:
        return [ChoiceParameter("purchase", self._purchases, keywords=("with",), require=self._afford_choice)]

    def _afford_choice(self, key: str, arguments: Arguments) -> None:
        self._afford(key.split("+", maxsplit=1)[0])

    def _purchases(self, arguments: Arguments) -> dict[str, str]:
        """The purchases on offer.

        Each includes whatever it names, as `second-skill+dual-wield`, so that one menu settles a purchase.
        """
        content, hunter, found = self.world.content, self.hunter(arguments), {}
        for entry in [each for each in content.of_kind(self.verb) if suits(content, each, hunter)]:
            purchase = content.profile(entry.id, Purchase)
            size = _TOKENS_BOUGHT if purchase.choose == ESOTERICA else int(purchase.choose is not None)
            for chosen in combinations_with_replacement(choices_for(content, purchase, hunter), size):
                named = content.word("core.and").join(content[each].name for each in chosen)
                found["+".join((entry.id, *chosen))] = f"{entry.name} ({named})" if size == 1 else named or entry.name
        return found

    def perform(self, context: SittingView, arguments: Arguments) -> None:
        hunter, key, crew = self.hunter(arguments), arguments.word("purchase"), context.state.crew
        shown, (bought, *chosen) = self._purchases(arguments)[key], key.split("+")
        entry = context.content[bought]
        before = funds(crew, entry)
        buy(context.content, crew, PurchaseOrder(entry, hunter, tuple(chosen)))
        context.state.log(CURRENCY[self.verb], funds(crew, entry) - before, f"{hunter.name}: {shown}")
        self.tell(context, hunter, shown)


class Upgrade(Advance):
    verb = "upgrade"


class BuyFavor(CrewOffer):
    verb = "favor"
    aliases = ("favour",)

    def check(self) -> None:
        super().check()
        if self.state.crew.clues < 1:
            raise ShortOf(text_key("nightmares.spare-clues"), self.state.crew.clues, 1)

    def details(self) -> Sequence[Parameter]:
        return [ChoiceParameter("organisation", self.of_kind("organisation"), keywords=("with", "from"))]

    def perform(self, context: SittingView, arguments: Arguments) -> None:
        hunter, entry = self.hunter(arguments), context.content[arguments.word("organisation")]
        context.state.crew.clues -= 1
        hunter.favors.append(entry.id)
        context.state.log("clues", -1, f"{hunter.name}: {entry.name}")
        self.tell(context, hunter, entry.name)


class Cure(CrewOffer):
    verb = "cure"

    def eligible(self, hunter: Hunter) -> bool:
        return CURSED in hunter.scars and not hunter.fallen

    def check(self) -> None:
        super().check()
        if self.state.crew.arcana < CURE_COST:
            raise ShortOf(text_key("nightmares.arcana"), self.state.crew.arcana, CURE_COST)

    def perform(self, context: SittingView, arguments: Arguments) -> None:
        hunter = self.hunter(arguments)
        context.state.crew.arcana -= CURE_COST
        hunter.scars.remove(CURSED)
        context.state.log("arcana", -CURE_COST, f"{hunter.name}: {context.content[CURSED].name}")
        self.tell(context, hunter)

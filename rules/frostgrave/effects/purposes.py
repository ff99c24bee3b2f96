"""The step by which a spell, item or anything else of a warband's offers its uses after a game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from rules.core.content.entries import Content
from rules.core.content.script import Named, Some
from rules.core.effects.nodes import AnAmount, ASelection, Conditions, Foreseen, Step, Steps, all_hold, perform
from rules.core.language.roles import BEARER
from rules.core.model.base import Syntax
from rules.core.model.names import MAX_NAME, slug
from rules.core.model.text_keys import Text, text_key
from rules.frostgrave.effects.rewards import Offering, Reported
from rules.frostgrave.effects.scopes import Playing, Seeing, member_of, warband_of
from rules.frostgrave.home.moments import Aftercare
from rules.frostgrave.profiles import FigureProfile, ItemProfile
from rules.frostgrave.rosters.catalogue import playable
from rules.frostgrave.rosters.vault import enchanted_form, grimoires
from rules.frostgrave.rosters.warband import Item, Member, Warband

Stock: TypeAlias = Literal[
    "known-spell", "lesser-potion", "greater-potion", "free-soldier", "enchantment", "stored", "injury"
]


@dataclass(frozen=True)
class Use:
    """One thing that an entry could do just now. `gold` is spent whether or not it works."""

    key: Syntax
    label: Text
    penalty: int = 0
    gold: int = 0
    wise: bool = False
    """Whether the automatic player would do it."""
    patient: Member | None = None
    saves: bool = False
    """The `patient` would otherwise be buried or retired."""
    keeps: bool = False
    quiet: bool = False


class Purpose(Step, word="purpose"):
    """Offer a use after a game, and take steps if it is chosen and any Casting Roll succeeds.

    It is left out where its first step would do nothing. What is not a spell, nor used up, can be used once a game.
    """

    moments = (Aftercare,)
    do: Steps = Field(alias="purpose", min_length=1)
    to: ASelection = BEARER
    """It is offered for each of these members, as `it`."""
    choosing: Some[Annotated[str, Named("entry", also=get_args(Stock))]] = ()
    """It is offered for each of these entries, as `chosen`. `known-spell` is each that the wizard knows or has the
    grimoire of, `enchantment` the magic form of each thing that stayed enchanted, `stored` each in the vault, and
    `injury` each permanent injury."""
    label: str | None = Field(default=None, min_length=1, max_length=MAX_NAME)
    """What the player is shown, where the first step does not say enough."""
    key: str | None = Field(default=None, pattern=r"^[a-z0-9-]{1,30}$")
    """What stands for it in an order."""
    penalty: int = Field(default=0, ge=0, le=20)
    """To the Casting Roll. A scroll cannot be used for a purpose that has one."""
    fee: AnAmount | None = None
    """Gold that is spent whether or not it works."""
    sensible: Conditions | None = None
    """When **Finish it for me** does it. `[]` is always, and by default it never does."""
    keeps: bool = False
    """The item is not used up."""
    quiet: bool = False
    """The label says all that it does, so its changes to the roster are not told again."""

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        return (Foreseen(self, each, chance) for each in self._cases(scope))

    def use(self, scope: Seeing) -> Use | None:
        """What is offered for one of the cases that it foresees."""
        if scope.it is None or (offering := self._offering(scope)) is None:
            return None
        gold = max(0, self.fee.whole(scope)) if self.fee else 0
        label = text_key("frostgrave.priced", name=offering.label, gold=gold) if self.fee else offering.label
        wise = self.sensible is not None and all_hold(self.sensible, scope)
        patient = member_of(scope, scope.it)
        return Use(offering.key, label, self.penalty, gold, wise, patient, offering.saves, self.keeps, self.quiet)

    def run(self, scope: Playing) -> bool:
        if not isinstance(moment := scope.moment, Aftercare) or moment.purpose is None:
            return False
        for case in self._cases(replace(scope, firing=None)):
            if (offering := self._offering(case)) and offering.key == moment.purpose:
                moment.purpose = None
                self._use_up_enchantment(case)
                perform(self.do, replace(case, world=scope.world, firing=scope.firing))
                return True
        return False

    def _cases(self, scope: Seeing) -> Iterator[Seeing]:
        moment, content, warband = scope.moment, scope.world.content, warband_of(scope, scope.owner)
        if not isinstance(moment, Aftercare) or warband is None:
            return
        choices = dict.fromkeys(each for name in self.choosing for each in _stock(name, warband, content))
        for piece in self.to.select(scope):
            if not self.choosing:
                yield scope.about(piece)
            for choice in choices:
                yield replace(scope, it=piece, moment=replace(moment, choice=choice, items=(Item(id=choice),)))

    def _offering(self, scope: Seeing) -> Offering | None:
        first, content = self.do[0], scope.world.content
        chosen = scope.moment.choice if isinstance(scope.moment, Aftercare) else None
        cases = [scope.it.name] * (self.to != BEARER) if scope.it else []
        cases += [content[chosen].name] if chosen else []
        if isinstance(first, Reported) and scope.it:
            own = first.offering(scope, scope.it)
        else:
            own = Offering(" ".join(cases) or scope.held.entry.id, ", ".join(cases) or scope.name)
        if own is None or not (self.label or self.key):
            return own
        key = " ".join([self.key or slug(self.label or ""), *cases])
        return own._replace(key=key, label=" ".join([self.label, *cases]) if self.label else own.label)

    def _use_up_enchantment(self, scope: Seeing) -> None:
        warband, moment = warband_of(scope, scope.owner), scope.moment
        chosen = moment.choice if "enchantment" in self.choosing and isinstance(moment, Aftercare) else None
        if warband and (noted := _enchantments(warband, scope.world.content).get(chosen or "")):
            warband.interlude.report.enchanted.remove(noted)


def _enchantments(warband: Warband, content: Content) -> dict[str, tuple[str, str]]:
    living = {member.name for member in warband.living}
    noted = [(name, gear) for name, gear in warband.interlude.report.enchanted if name in living]
    return {made.id: (name, gear) for name, gear in noted if (made := enchanted_form(gear, content))}


def _stock(name: str, warband: Warband, content: Content) -> Iterable[str]:
    match name:
        case "known-spell":  # The hardest first, since a scroll needs no roll.
            return sorted(
                {*warband.spells, *grimoires(warband)}, key=lambda s: (-warband.casting_number(s, content), s)
            )
        case "lesser-potion" | "greater-potion":
            potions = {each.id: content.profile(each.id, ItemProfile) for each in playable(content, "potion")}
            if name == "lesser-potion":
                return [key for key, profile in potions.items() if not profile.greater]
            return [key for key, profile in potions.items() if profile.greater and profile.ingredients is not None]
        case "free-soldier":
            return [
                each.id for each in playable(content, "soldier") if not content.profile(each.id, FigureProfile).cost
            ]
        case "enchantment":
            return _enchantments(warband, content)
        case "injury":
            return [each.id for each in content.of_kind(name)]
        case "stored":
            return [item.id for item in warband.vault]
    return [name] * (name in content)

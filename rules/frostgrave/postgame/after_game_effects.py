"""What spells and potions can do after a game. An entry names its function as `profile.after_game`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from rules.core.content.entries import Content, Entry
from rules.core.model.base import Syntax
from rules.core.model.text_keys import Text, text_key
from rules.frostgrave.postgame.survival import is_blind, rejoin
from rules.frostgrave.profiles import FigureProfile, ItemProfile
from rules.frostgrave.rosters.base_perks import injuries, perks
from rules.frostgrave.rosters.carrying import SLOTS
from rules.frostgrave.rosters.catalogue import item_name, playable
from rules.frostgrave.rosters.legality import has_room
from rules.frostgrave.rosters.vault import SCROLL, grimoires
from rules.frostgrave.rosters.warband import Item, Member, Warband

_HARDER = 4
_ENCHANTED_STATS = ("fight", "shoot", "armour")


@dataclass(frozen=True)
class AfterGameUse:
    """One thing that a spell or potion could do just now. `gold` is spent whether or not it works."""

    key: Syntax
    label: Text
    work: Callable[[Warband], None]
    penalty: int = 0
    gold: int = 0
    wise: bool = True
    """Whether the automatic player would do it."""
    saves: Member | None = None
    """Somebody who would otherwise be buried or retired."""


AfterGameEffect: TypeAlias = Callable[[Warband, Entry, Content], Iterator[AfterGameUse]]

AFTER_GAME_EFFECTS: dict[str, AfterGameEffect] = {}
WIZARDS_OWN = ("study", "cure", "brew", "clone")


def after_game_effect(function: AfterGameEffect) -> AfterGameEffect:
    """Register a function under its name. It lists its uses, best first."""
    AFTER_GAME_EFFECTS[function.__name__] = function
    return function


def after_game_effect_of(entry: Entry) -> str:
    return str(entry.profile.get("after_game", ""))


def uses_of(warband: Warband, entry: Entry, content: Content) -> dict[str, AfterGameUse]:
    known = AFTER_GAME_EFFECTS.get(after_game_effect_of(entry))
    return {use.key: use for use in known(warband, entry, content)} if known else {}


def _amount(entry: Entry) -> int:
    amount = entry.profile.get("after_amount")
    return amount if isinstance(amount, int) else 0


def store(item: Item, warband: Warband) -> None:
    warband.vault.append(item)


@after_game_effect
def study(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    def gain(warband: Warband) -> None:
        warband.experience += _amount(entry)

    if warband.wizard.name not in warband.interlude.report.down:
        yield AfterGameUse("experience", text_key("frostgrave.amount-of-experience", amount=_amount(entry)), gain)


@after_game_effect
def scribe(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    """The scrolls that could be written, the hardest spells first, since a scroll needs no roll."""
    spells = sorted({*warband.spells, *grimoires(warband)}, key=lambda s: (-warband.casting_number(s, content), s))
    for spell in spells:
        scroll = Item(id=SCROLL, spell=spell)
        yield AfterGameUse(spell, item_name(scroll, content), partial(store, scroll))


@after_game_effect
def embed(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    def keep(enchantment: tuple[str, str], item: Item, warband: Warband) -> None:
        warband.interlude.report.enchanted.remove(enchantment)
        warband.vault.append(item)

    living = {member.name for member in warband.living}
    for name, gear in warband.interlude.report.enchanted:
        if name in living and (made := enchanted_form(gear, content)):
            yield AfterGameUse(made.id, made.name, partial(keep, (name, gear), Item(id=made.id)))


def enchanted_form(gear: str, content: Content) -> Entry | None:
    versions = (entry for entry in playable(content, "item") if entry.profile.get("replaces") == gear)
    return next((entry for entry in versions if any(each.value in _ENCHANTED_STATS for each in entry.modify)), None)


@after_game_effect
def brew(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    """The greater potions that could be brewed, in place of the wizard's attempt before the next game."""
    discount = sum(perk.ingredients_discount for _, perk in perks(warband, content))
    for potion in playable(content, "potion"):
        profile = content.profile(potion.id, ItemProfile)
        if profile.greater and profile.ingredients is not None:
            gold = max(0, profile.ingredients - discount)
            bottle = partial(store, Item(id=potion.id))
            yield AfterGameUse(
                potion.id, text_key("frostgrave.priced", name=potion.name, gold=gold), bottle, _HARDER, gold, wise=False
            )


@after_game_effect
def cure(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    mending = list(restore(warband, entry, content))
    yield from (use for use in mending if use.wise)
    for _, use in revivals(warband, content):
        yield AfterGameUse(use.key, use.label, use.work, _HARDER, saves=use.saves)
    yield from (AfterGameUse(use.key, use.label, use.work) for use in mending if not use.wise)
    for name in (each.name for each in warband.living if each.name in warband.interlude.wounded):
        yield AfterGameUse(f"heal {name}", text_key("frostgrave.healing", name=name), partial(Warband.heal, name=name))


@after_game_effect
def restore(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    def mend(name: str, warband: Warband) -> None:
        member = warband.named(name)
        member.effects = [each for each in member.effects if each not in injuries(member, content)]
        if (casualty := warband.interlude.casualty(name)) and casualty.injury:
            warband.interlude.close_casualty(name)

    for member in (each for each in warband.living if injuries(each, content)):
        name, blind = member.name, is_blind(member, content)
        yield AfterGameUse(
            f"mend {name}",
            text_key("frostgrave.mending", name=name),
            partial(mend, name),
            wise=blind,
            saves=member if blind else None,
        )


@after_game_effect
def revive(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    def rise(warband: Warband) -> None:
        warband.interlude.wizard_dead = False
        warband.interlude.close_casualty(warband.wizard.name)

    if warband.interlude.wizard_dead:
        yield AfterGameUse(
            f"revive {warband.wizard.name}",
            text_key("frostgrave.reviving", name=warband.wizard.name),
            rise,
            saves=warband.wizard,
        )
    yield from (use for _, use in revivals(warband, content))


def revivals(warband: Warband, content: Content) -> Iterator[tuple[Member, AfterGameUse]]:
    """Each of the dead for whom there is room, with the use that revives it."""

    def rise(body: Member, warband: Warband) -> None:
        rejoin(body, content, warband)

    for body in (each for each in warband.fallen if has_room(warband, each, content)):
        name, work = body.name, partial(rise, body)
        yield (
            body,
            AfterGameUse(
                f"revive {name}",
                text_key("frostgrave.reviving", name=name),
                work,
                wise=body.profile in SLOTS,
                saves=body,
            ),
        )


@after_game_effect
def preserve(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    def keep(body: Member, warband: Warband) -> None:
        # This game's burial counts one off.
        unburied = "burial" not in warband.interlude.paid
        warband.fallen[warband.fallen.index(body)].preserved = _amount(entry) + unburied

    for body in (each for each in warband.fallen if not each.preserved):
        yield AfterGameUse(
            body.name, text_key("frostgrave.preserving", name=body.name), partial(keep, body), wise=False, saves=body
        )


@after_game_effect
def oil(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    def apply(name: str, warband: Warband) -> None:
        warband.named(name).effects.append(entry.id)

    for soldier in warband.soldiers:
        if "construct" in content.profile(soldier.profile, FigureProfile).traits and entry.id not in soldier.effects:
            yield AfterGameUse(soldier.name, soldier.name, partial(apply, soldier.name))

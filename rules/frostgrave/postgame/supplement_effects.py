"""What the supplements' spells can do after a game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.core.content.entries import Content, Entry
from rules.core.model.text_keys import text_key
from rules.frostgrave.postgame.after_game_effects import AfterGameUse, after_game_effect, revivals, store
from rules.frostgrave.postgame.survival import HOMUNCULUS
from rules.frostgrave.profiles import FigureProfile
from rules.frostgrave.rosters.catalogue import playable, recruit
from rules.frostgrave.rosters.legality import has_room
from rules.frostgrave.rosters.naming import named_recruit
from rules.frostgrave.rosters.warband import Item, Warband

_THRALL, _REVENANT = "thrall", "revenant"
_INSTRUMENT = Item(id="imbued-instrument")
_NEVER_ALIVE = frozenset(("undead", "construct", "demon"))
_CLONING_FEE = 50


@after_game_effect
def enthral(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    def enlist(kind: Entry, warband: Warband) -> None:
        thrall = named_recruit(kind, warband, content)
        thrall.effects.append(_THRALL)
        warband.add(thrall)

    for kind in (each for each in playable(content, "soldier") if not content.profile(each.id, FigureProfile).cost):
        if has_room(warband, recruit(kind, warband.members), content):
            yield AfterGameUse(kind.id, kind.name, partial(enlist, kind), wise=False)


@after_game_effect
def reanimate(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    """The uses of reanimation: a soldier who has just died comes back, or a revenant that is Badly Wounded recovers."""

    def rise(revival: AfterGameUse, warband: Warband) -> None:
        revival.work(warband)
        risen = warband.soldiers[-1]
        risen.effects += [_REVENANT] * (_REVENANT not in risen.effects)

    for body, use in revivals(warband, content):
        mortal = _NEVER_ALIVE.isdisjoint(content.profile(body.profile, FigureProfile).traits)
        if mortal and body.profile != "apprentice" and not body.preserved:
            yield replace(use, work=partial(rise, use), wise=True)
    for name in warband.interlude.wounded:
        if _REVENANT in warband.named(name).effects:
            yield AfterGameUse(
                f"heal {name}", text_key("frostgrave.healing", name=name), partial(Warband.heal, name=name)
            )


@after_game_effect
def clone(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    if HOMUNCULUS not in warband.vault:
        label = text_key("frostgrave.a-homunculus", gold=_CLONING_FEE)
        yield AfterGameUse("homunculus", label, partial(store, HOMUNCULUS), gold=_CLONING_FEE, wise=False)


@after_game_effect
def assay(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    def bless(warband: Warband) -> None:
        warband.interlude.true_gold = True

    if warband.interlude.tokens and not warband.interlude.true_gold:
        yield AfterGameUse("treasure", text_key("frostgrave.the-first-treasure"), bless)


@after_game_effect
def imbue(warband: Warband, entry: Entry, content: Content) -> Iterator[AfterGameUse]:
    if any(what == entry.id for _, what in warband.interlude.report.enchanted):
        yield AfterGameUse("instrument", content[_INSTRUMENT.id].name, partial(store, _INSTRUMENT))

"""What the supplements' spells can do after a game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.core.content.entries import Content, Entry
from rules.core.model.text_keys import text_key
from rules.frostgrave.postgame.after_game_effects import Way, revivals, rite, store
from rules.frostgrave.postgame.survival import HOMUNCULUS
from rules.frostgrave.profiles import FigureProfile
from rules.frostgrave.rosters.catalogue import playable, recruit
from rules.frostgrave.rosters.legality import has_room
from rules.frostgrave.rosters.warband import Item, Warband

_THRALL, _REVENANT = "thrall", "revenant"
_INSTRUMENT = Item(id="imbued-instrument")
_NEVER_ALIVE = frozenset(("undead", "construct", "demon"))
_CLONING_FEE = 50


@rite
def enthral(warband: Warband, entry: Entry, content: Content) -> Iterator[Way]:
    def enlist(kind: Entry, warband: Warband) -> None:
        thrall = recruit(kind, [*warband.members, *warband.fallen])
        thrall.effects.append(_THRALL)
        warband.add(thrall)

    for kind in (each for each in playable(content, "soldier") if not content.profile(each.id, FigureProfile).cost):
        if has_room(warband, recruit(kind, warband.members), content):
            yield Way(kind.id, kind.name, partial(enlist, kind), wise=False)


@rite
def reanimate(warband: Warband, entry: Entry, content: Content) -> Iterator[Way]:
    """The uses of reanimation: a soldier who has just died comes back, or a revenant that is Badly Wounded recovers."""

    def rise(revival: Way, warband: Warband) -> None:
        revival.work(warband)
        risen = warband.soldiers[-1]
        risen.effects += [_REVENANT] * (_REVENANT not in risen.effects)

    for body, way in revivals(warband, content):
        mortal = _NEVER_ALIVE.isdisjoint(content.profile(body.profile, FigureProfile).traits)
        if mortal and body.profile != "apprentice" and not body.preserved:
            yield replace(way, work=partial(rise, way), wise=True)
    for name in warband.interlude.wounded:
        if _REVENANT in warband.named(name).effects:
            yield Way(f"heal {name}", text_key("frostgrave.healing", name=name), partial(Warband.heal, name=name))


@rite
def clone(warband: Warband, entry: Entry, content: Content) -> Iterator[Way]:
    if HOMUNCULUS not in warband.vault:
        label = text_key("frostgrave.a-homunculus", gold=_CLONING_FEE)
        yield Way("homunculus", label, partial(store, HOMUNCULUS), gold=_CLONING_FEE, wise=False)


@rite
def assay(warband: Warband, entry: Entry, content: Content) -> Iterator[Way]:
    def bless(warband: Warband) -> None:
        warband.interlude.true_gold = True

    if warband.interlude.tokens and not warband.interlude.true_gold:
        yield Way("treasure", text_key("frostgrave.the-first-treasure"), bless)


@rite
def imbue(warband: Warband, entry: Entry, content: Content) -> Iterator[Way]:
    if any(what == entry.id for _, what in warband.interlude.report.enchanted):
        yield Way("instrument", content[_INSTRUMENT.id].name, partial(store, _INSTRUMENT))

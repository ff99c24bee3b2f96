"""The automatic player's post-game, and the buttons that a person is offered.

It never sells, borrows for anyone but the wizard, or spends a rare potion on a soldier. Standing in for a person, it
stops at the first action that is `irreversible`.
"""

from collections.abc import Iterator
from itertools import islice

from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Intent, intend
from rules.core.offers.listing import completions
from rules.frostgrave.home.carrying import RING
from rules.frostgrave.home.legality import problems
from rules.frostgrave.home.prices import treatment_fee
from rules.frostgrave.home.ranks import has_vacancy
from rules.frostgrave.moments import Prepared
from rules.frostgrave.mutations.owed import next_in_line
from rules.frostgrave.postgame import (
    captains,
    entered_results,
    levels,
    mutating,
    out_of_game,
    rerolls,
    shop,
    survival,
    treasure,
)
from rules.frostgrave.postgame.uses import works_afterwards
from rules.frostgrave.profiles import FigureProfile
from rules.frostgrave.rosters.vault import keyed
from rules.frostgrave.rosters.warband import Item, Member
from rules.frostgrave.sitting.change import Choice
from rules.frostgrave.sitting.state import (
    AFTERCARE,
    LEVELS,
    RECORDING,
    SPELLS,
    SUCCESSION,
    TREASURE,
    SittingView,
    household,
)
from rules.frostgrave.workshop.building import hiring_fee

_POOR_ROLLS = (1, 2, 4, 5, 6, 7)
_SAFE_BASE = "laboratory"


def preferred_actions(view: SittingView) -> Iterator[Intent]:
    """The automatic player's actions, best first. Some may be illegal."""
    phase, interlude = view.state.phase, view.state.warband.interlude
    if phase == AFTERCARE:
        yield from _aftercare(view)
    elif phase == SUCCESSION:
        yield from (intend("promote"), intend("restart"))
    elif phase == LEVELS:
        yield from _each(view, 1, levels.Study, levels.Improve, levels.Hone)
    elif phase == TREASURE:
        yield from [intend("reroll")] * any(face in _POOR_ROLLS for face in interlude.faces)
        yield from _each(view, 1, treasure.Keep, treasure.Open)
    elif phase == SPELLS:
        yield intend("fill")
    elif phase != RECORDING:
        yield from _spending(view)
    yield from (intend("next"), intend("done"))


def alternatives(view: SittingView) -> Iterator[Intent]:
    """Other buttons worth having. Everything else is in the menu."""
    phase, warband = view.state.phase, view.state.warband
    if phase == RECORDING:
        yield from _each(view, len(warband.members), entered_results.Down)
        yield from (intend("count", tally="treasure", number=number) for number in (1, 2, 3))
        yield from (intend("count", tally="central", number=1), intend("discard"))
        return
    yield from _each(view, 2, treasure.Keep)
    yield from (intend("reroll"), intend("restart"), intend("next"), intend("done"), intend("settle"))
    yield intend("record")
    yield from (intend(rerolls.RerollSurvival.verb, member=key) for key in rerolls.earned(warband, view.content))
    yield from _each(view, 3, out_of_game.CastAfterwards, out_of_game.UseAfterwards, survival.Treat, survival.Salve)
    yield from _each(view, 4, levels.Study, levels.Improve)
    yield from _each(view, 8, levels.Hone, treasure.Open, treasure.Browse, captains.Train)
    yield from _each(view, len(warband.members), mutating.Mutate)
    yield from _each(view, 0 if warband.base else 8, shop.ChooseBase)
    yield from _each(view, 3 * view.state.options.black_market, shop.Buy)
    yield from _each(view, 3, shop.Sell)


def _each(view: SittingView, most: int | None, *choices: type[Choice]) -> Iterator[Intent]:
    for choice in choices:
        offer = choice(view, view.state.seats[0], None)
        try:
            offer.check()
        except Refusal:
            continue
        yield from (bound.intent for bound in islice(completions(offer), most))


def _aftercare(view: SittingView) -> Iterator[Intent]:
    for intent, entry, use in out_of_game.open_uses(view):
        # Reading a scroll of Write Scroll could make another for ever.
        if use.wise and not (intent.verb == "use" and entry.kind == "spell"):
            yield intent
    yield intend("treat", member=view.state.warband.wizard.name)


def _spending(view: SittingView) -> Iterator[Intent]:
    warband, content = view.state.warband, view.content
    yield from _each(view, 1, captains.Train, survival.Salve)
    if treatment_fee(household(view)) <= warband.gold:
        yield from _each(view, 1, survival.Treat)
    heir = warband.apprentice is None and hiring_fee(warband, "apprentice", content) <= warband.gold
    yield from [intend("hire", soldier="apprentice")] * (heir and warband.games > 0)
    yield from [intend("fill")] * has_vacancy(household(view))
    yield from [intend("base", base=_SAFE_BASE)] * (warband.base is None)
    yield intend("mutate", member=next_in_line(warband).name)
    yield from _repairs(view)
    for key, item in keyed(warband.vault).items():
        yield from (intend("give", item=key, member=m.name) for m in warband.members if _suits(view, m, item))


def _repairs(view: SittingView) -> Iterator[Intent]:
    """Actions that make the warband legal again.

    A mutation can cost an item slot, and a recovery the stand-in's place.
    """
    warband = view.state.warband
    for fault in problems(warband, view.content):
        if fault.why == "will-not-serve":
            yield intend("dismiss", member=fault.name)
        elif member := next((each for each in warband.members if each.name == fault.name and each.items), None):
            named = [key for key, item in keyed(member.items).items() if view.content[item.id].name == fault.detail]
            rings = [key for key, item in keyed(member.items).items() if _is_ring(view, item) and fault.why == "rings"]
            yield intend("unequip", member=member.name, item=(named or rings or list(keyed(member.items)))[-1])
        elif fault.why in ("soldiers", "specialists"):
            yield intend("dismiss", member=warband.soldiers[-1].name)


def _is_ring(view: SittingView, item: Item) -> bool:
    return view.content[item.id].profile.get("sort") == RING


def _suits(view: SittingView, member: Member, item: Item) -> bool:
    entry, casts = view.content[item.id], member in view.state.warband.casters
    if member.absent or works_afterwards(entry) or (item.spell and not casts):
        return False
    spell = view.content[item.spell] if item.spell else None
    if spell and works_afterwards(spell) and f"on {Prepared.name}" not in spell.clauses:
        return False
    gear = (*view.content.profile(member.profile, FigureProfile).gear, *(each.id for each in member.items))
    fits = entry.profile.get("fits")
    if isinstance(fits, list) and fits:
        return member.profile in fits
    return entry.profile.get("replaces") in (None, *gear) and (entry.kind == "potion" or item not in member.items)

"""Casting a spell: the roll, empowering it, the price of failure, and resisting."""

from typing import TypeVar

from rules.core.content.entries import Entry
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.frostgrave.battle.damage import hurt
from rules.frostgrave.battle.rolls import (
    ask_to_empower,
    finished,
    make_roll,
    most_to_empower,
    pay_for_empowering,
    second_chance,
)
from rules.frostgrave.events import Noted, SpellRolled
from rules.frostgrave.figures import APPRENTICE, SCROLL, SPELL, counted
from rules.frostgrave.magic.aim_parameters import spells_in_play
from rules.frostgrave.moments import AfterCast, Attempted, Invocation, Invoked, Situation, SpellDeclared
from rules.frostgrave.state import Play, View
from rules.frostgrave.topics import EMPOWER

V = TypeVar("V", bound=Invocation)

LEAST_TO_RESIST = 14

_FAILURE_DAMAGE = ((20, 5), (10, 2), (5, 1))
"""Failing by at least this much does this damage."""
_HARMLESS_FAILURE = 4


def casting_bonus(view: View, invocation: Invocation) -> Tally:
    caster = invocation.user
    bonus = Tally().plus(text_key("frostgrave.apprentice"), -2 * (caster.kind == APPRENTICE))
    return finished(view, caster, view.tally("casting", invocation, bonus))


def failure_damage(short_by: int) -> int:
    return next((damage for least, damage in _FAILURE_DAMAGE if short_by >= least), 0)


def target_name(view: View, invocation: Invocation) -> str:
    if other := invocation.other:
        return "" if other is invocation.piece else other.name
    if invocation.place:
        return view.board.square_name(invocation.place.point)
    if not (choice := invocation.choice):
        return ""
    named = {piece.id: piece.name for piece in view.board.terrain} | spells_in_play(view, invocation.user)
    return named.get(choice) or (view.content[choice].name if choice in view.content else "")


def declare(play: Play, invocation: Invoked) -> bool:
    """Let others stop a spell or turn it aside before it is rolled for. Returns whether it goes ahead."""
    declared = play.announce(_as(SpellDeclared, invocation))
    if declared.cancelled:
        play.emit(Noted(what="spell-stopped", piece=invocation.user.ref, detail=play.content[invocation.entry].name))
    elif declared.instead:
        invocation.other = declared.instead
        invocation.place = invocation.place and declared.instead.position
    return not (declared.cancelled or invocation.user.out or invocation.target.out)


def cast(play: Play, invocation: Invoked, *, from_scroll: bool = False, empowering: int | None = None) -> bool:
    """Cast a spell that a figure knows or has a scroll of. Returns whether it succeeded."""
    caster, spell, invocation.from_scroll = invocation.user, invocation.entry, from_scroll
    needed = counted(caster, SPELL).get(spell, 0)
    if from_scroll:
        caster.counters[SCROLL + spell] -= 1
    if not (from_scroll or needed) or not declare(play, invocation):  # A mishap may have cost it the spell.
        return False
    if from_scroll:
        _read_scroll(play, invocation)
    else:
        if not roll_to_cast(play, invocation, needed, casting_bonus(play, invocation), empowering):
            play.announce(_as(AfterCast, invocation))
            return False
        if report := play.state.reports.get(caster.owner or ""):
            report.casts.append((spell, needed))
    if play.state.options.resist_floor and not from_scroll:
        invocation.floor = LEAST_TO_RESIST
    # Before the spell's own work, so that what ends on casting does not end what this casting begins.
    play.announce(_as(AfterCast, invocation))
    if caster.position:
        play.invoke(spell, invocation)
    return True


def roll_to_cast(play: Play, invocation: Invocation, needed: int, bonus: Tally, empowering: int | None = None) -> bool:
    """Make a Casting Roll, with all that it costs, and note its result on the invocation.

    The caster is asked about empowering it, unless `empowering` says the most that it will spend.
    """
    caster, entry = invocation.user, play.content[invocation.entry]
    about = Situation(piece=caster, tags=frozenset(("casting",)), spell=entry.id)
    roll = make_roll(play, about, bonus, "casting", 2 if play.has(caster, "two-dice") else 1)
    roll = second_chance(play, caster, roll, needed, about.tags, entry.id)
    invocation.face = int(roll.base)
    short = int(needed - roll.total)
    doomed = invocation.face == 1 and (bool(entry.profile.get("fumbles")) or play.state.options.casting_criticals)
    if doomed or empowering is not None:
        spent = 0 if doomed else max(0, min(empowering or 0, short))
    else:
        unhurt = [short - _HARMLESS_FAILURE] if failure_damage(short) else []
        spent = ask_to_empower(play, caster, EMPOWER, roll, needed, entry.name, lesser=unhurt, casting=invocation)
    if invocation.wanted and not doomed and roll.total + spent >= needed:
        spent = max(spent, min(invocation.wanted - int(roll.total), most_to_empower(play, caster, invocation)))
    roll = roll.plus(text_key("frostgrave.empowered"), spent)
    success = roll.total >= needed and not doomed
    _report(play, invocation, roll, needed, cast=success)
    pay_for_empowering(play, caster, spent, invocation)
    invocation.result, invocation.margin, invocation.failed = int(roll.total), int(roll.total - needed), not success
    backlash = int(play.value("backlash", invocation, failure_damage(-invocation.margin)))
    suffered = backlash > 0 and hurt(play, caster, backlash, ("magic",), cause=text_key("frostgrave.the-failed-spell"))
    if suffered and (report := play.state.reports.get(caster.owner or "")):
        report.painful_failures += 1
    if caster.position:
        play.invoke(invocation.entry, _as(Attempted, invocation))
    return success


def spell_tags(entry: Entry) -> tuple[str, ...]:
    """What a Will Roll against a spell is tagged with."""
    return "spell", entry.id, str(entry.profile.get("school", ""))


def _read_scroll(play: Play, invocation: Invoked) -> None:
    invocation.result = int(play.use("scroll", invocation, play.state.options.scroll_roll).total)
    _report(play, invocation, None, 0, cast=True)
    play.invoke(invocation.entry, _as(Attempted, invocation))


def _report(play: Play, invocation: Invocation, roll: Tally | None, needed: int, *, cast: bool) -> None:
    play.emit(
        SpellRolled(
            caster=invocation.user.ref,
            spell=play.content[invocation.entry].name,
            target=target_name(play, invocation),
            at=invocation.other.ref if invocation.other else None,
            roll=roll,
            needed=needed,
            cast=cast,
        )
    )


def _as(moment: type[V], invocation: Invocation) -> V:
    return moment(**vars(invocation))

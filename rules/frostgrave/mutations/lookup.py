"""Finding a mutation by its number or name, and changing those of a roster's member."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rules.core.content.entries import Content, Entry
from rules.core.context.world import World
from rules.core.game.actions import Edit
from rules.core.game.definition import Game
from rules.core.model.names import find, resembling
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key
from rules.core.offers.naming import find_candidate
from rules.frostgrave.home.household import Household
from rules.frostgrave.mutations.table import suits_member
from rules.frostgrave.rosters.warband import Warband

KIND = "mutation"
MOST_MUTATIONS = 20
"""On one figure."""
_HIGHEST = 1000


class NoSuchMutation(Refusal):
    number: int
    highest: int


class MemberMutation(Refusal):
    """A roster's member has the mutation already or, if not `borne`, lacks it."""

    member: str
    name: str
    borne: bool


def label(entry: Entry) -> str:
    return f"{entry.roll[0]}. {entry.name}" if entry.roll else entry.name


def _names(entry: Entry) -> tuple[str, str]:
    return label(entry), entry.name


def fitting(entries: Sequence[Entry], typed: str) -> list[Entry]:
    """The mutations that could be meant, for autocomplete."""
    wanted = typed.strip().casefold()
    starting = [entry for entry in entries if any(name.casefold().startswith(wanted) for name in _names(entry))]
    containing = [entry for entry in entries if wanted in entry.name.casefold()]
    return list({entry.id: entry for entry in (*starting, *containing)}.values()) or resembling(typed, entries, _names)


def named(content: Content, text: str) -> list[Entry]:
    """The mutation with this number, 000 being the last, or all that have this name, since the book repeats a few."""
    entries, text = content.of_kind(KIND), text.strip().removeprefix("#")
    if not text.isdecimal():
        same = [entry for entry in entries if entry.name.casefold() == text.casefold()]
        return same or [find(text, entries, _names)]
    number = _HIGHEST if text == "000" else int(text)
    if not 1 <= number <= _HIGHEST:
        raise NoSuchMutation(number, _HIGHEST)
    return [content.rolled(KIND, number)]


def one_named(content: Content, text: str, borne: Sequence[str] = ()) -> Entry:
    """The one mutation that is meant: of two with one name, the one that is `borne`."""
    found = named(content, text)
    found = [entry for entry in found if entry.id in borne] or found
    return found[0] if len(found) == 1 else find(text, found, _names)


def give(content: Content, warband: Warband, member: str, text: str, rng: Random) -> Entry:
    """Gives a member a mutation. With no `text`, any on the table that it lacks and that suits it is as likely."""
    effects, home = warband.named(member).effects, Household(warband, content)
    lacking = [entry for entry in content.of_kind(KIND) if entry.id not in effects]
    if len(content.of_kind(KIND)) - len(lacking) >= MOST_MUTATIONS:
        raise OverLimit(text_key("frostgrave.mutations-on-one-figure"), MOST_MUTATIONS)
    rollable = [each for each in lacking if each.roll]
    suited = [each for each in rollable if suits_member(home, warband.named(member), each)]
    entry = one_named(content, text) if text.strip() else rng.choice(suited or rollable)
    if entry.id in effects:
        raise MemberMutation(member, entry.name, borne=True)
    effects.append(entry.id)
    return entry


def remove(content: Content, warband: Warband, member: str, text: str) -> Entry:
    effects = warband.named(member).effects
    entry = one_named(content, text, effects)
    if entry.id not in effects:
        raise MemberMutation(member, entry.name, borne=False)
    effects.remove(entry.id)
    return entry


def edit_for(game: Game[Any], view: World[Any], verb: str, figure: str, text: str) -> Edit:
    """The GM's edit that gives or removes a figure's mutation in a game. With no `text`, the game rolls one."""
    borne = [effect.definition for effect in find_candidate(figure, view.in_play(), view).effects]
    return game.gm_verbs[verb](figure, one_named(view.content, text, borne).id if text.strip() else "")

"""Finding a mutation by its number or name, and changing those of a roster's member."""

from collections.abc import Callable, Sequence
from random import Random

from bot.model.rosters import StoredRoster
from bot.registry import TITLES, family
from bot.service.games.roster_rules import roster_rules
from bot.service.games.session import Session
from bot.service.rosters.reading import roster_of
from bot.service.rosters.roster_service import RosterService
from rules.core.content.entries import Content, Entry
from rules.core.game.actions import Edit
from rules.core.model.base import GM
from rules.core.model.names import find, resembling
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.offers.naming import find_candidate

GAME, KIND = "frostgrave", "mutation"

_MOST_ON_A_MEMBER = 20


class NoSuchMutation(Refusal):
    number: int
    highest: int


class NoMutationsHere(Refusal):
    game: str


class MemberMutation(Refusal):
    """The member has it already, or if not `borne`, lacks it."""

    member: str
    name: str
    borne: bool


def label(entry: Entry) -> str:
    return f"{entry.roll[0]}. {entry.name}" if entry.roll else entry.name


def _names(entry: Entry) -> tuple[str, str]:
    return label(entry), entry.name


def fitting(entries: Sequence[Entry], typed: str) -> list[Entry]:
    """Those that could be meant, for autocomplete."""
    wanted = typed.strip().casefold()
    starting = [entry for entry in entries if any(name.casefold().startswith(wanted) for name in _names(entry))]
    containing = [entry for entry in entries if wanted in entry.name.casefold()]
    return list({entry.id: entry for entry in (*starting, *containing)}.values()) or resembling(typed, entries, _names)


def named(content: Content, text: str) -> list[Entry]:
    """The one with this number, 000 being the last, or all that have this name, since the book repeats a few."""
    entries, text = content.of_kind(KIND), text.strip().removeprefix("#")
    if not text.isdecimal():
        same = [entry for entry in entries if entry.name.casefold() == text.casefold()]
        return same or [find(text, entries, _names)]
    number = len(entries) if text == "000" else int(text)
    if not 1 <= number <= len(entries):
        raise NoSuchMutation(number, len(entries))
    return [content.rolled(KIND, number)]


def one_named(content: Content, text: str, borne: Sequence[str] = ()) -> Entry:
    """Of two with one name, the one that is `borne`."""
    found = named(content, text)
    found = [entry for entry in found if entry.id in borne] or found
    return found[0] if len(found) == 1 else find(text, found, _names)


def give(content: Content, effects: list[str], member: str, text: str, rng: Random) -> Entry:
    """With no `text`, any that the member lacks is as likely as another."""
    lacking = [entry for entry in content.of_kind(KIND) if entry.id not in effects]
    if len(content.of_kind(KIND)) - len(lacking) >= _MOST_ON_A_MEMBER:
        raise OverLimit("mutations on one figure", _MOST_ON_A_MEMBER)
    entry = one_named(content, text) if text.strip() else rng.choice(lacking)
    if entry.id in effects:
        raise MemberMutation(member, entry.name, borne=True)
    effects.append(entry.id)
    return entry


def remove(content: Content, effects: list[str], member: str, text: str) -> Entry:
    entry = one_named(content, text, effects)
    if entry.id not in effects:
        raise MemberMutation(member, entry.name, borne=False)
    effects.remove(entry.id)
    return entry


def edit_for(session: Session, verb: str, figure: str, text: str) -> Edit:
    """The GM's edit that gives or removes a figure's mutation in a game. With no `text`, the game rolls one."""
    if verb not in session.game.gm_verbs:
        raise NoMutationsHere(TITLES[family(session.record.game)])
    view = session.view(GM)
    borne = [effect.definition for effect in find_candidate(figure, view.in_play(), view).effects]
    return session.game.gm_verbs[verb](figure, one_named(view.content, text, borne).id if text.strip() else "")


def effects_of_member(stored: StoredRoster, figure: str) -> list[str]:
    """The ids of the lasting effects on a roster's member, mutations among them."""
    rules, warband = roster_rules(GAME), roster_of(stored)
    return rules.lasting_effects(warband, find(figure, rules.members(warband), lambda name: (name,)))


async def change_member(
    service: RosterService, stored: StoredRoster, figure: str, change: Callable[[Content, list[str], str], Entry]
) -> tuple[str, Entry]:
    """Applies `give` or `remove` to a roster's member and saves the roster. Returns the member and the mutation."""
    rules, content = roster_rules(GAME), (await service.open(stored)).content
    async with service.altering(stored) as warband:
        member = find(figure, rules.members(warband), lambda name: (name,), whole=True)
        return member, change(content, rules.lasting_effects(warband, member), member)

"""Scan, hit and trap with no game, for people who play in person. They roll through the same rules as a mission."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from rules.core.content.entries import Content, Entry
from rules.core.content.script import Sort
from rules.core.effects.nodes import within_nodes
from rules.core.game.quick_rolls import OptionValues, QuickOptions, QuickVerb
from rules.core.model.base import Syntax
from rules.core.model.names import find, fold, matches
from rules.core.model.refusals import AmbiguousName, Refusal
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.model.typed_numbers import read_numbers
from rules.core.rosters.roster import Roster
from rules.core.state.effect import Effect
from rules.core.state.events import Event
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import contacts, shooting, trapping
from rules.ghost_front.battle.manifesting import introduce, roll_entity
from rules.ghost_front.battle.panic import enrage, panic
from rules.ghost_front.battle.pieces import hunter_piece
from rules.ghost_front.battle.sight import MOST_COVER, cover_after_effects
from rules.ghost_front.figures import ENTITY, HUNTER, PANICKED, STRAIN, UNSTABLE, suitability, weapons
from rules.ghost_front.moments import VOCABULARY, Attempt
from rules.ghost_front.profiles import EntityClassProfile, Kind, Rating, Slot, WeaponProfile
from rules.ghost_front.refusals import TooMuchCover
from rules.ghost_front.rosters.rules import SQUADS
from rules.ghost_front.rosters.squad import Hunter, Squad
from rules.ghost_front.state import Play

T = TypeVar("T")

_BONUS = {"bonus": ("modifier", "mod")}
_RANGES = {"long": Slot.LONG, "short": Slot.SHORT, "close": Slot.CLOSE}
_RATINGS: dict[Syntax, Rating] = {
    "unsuitable": Rating.UNSUITABLE,
    "very suitable": Rating.VERY_SUITABLE,
    "suitable": Rating.SUITABLE,
}
_RANGE_WORDS = re.compile(r"\b(long|short|close)[ -](?:range|combat)\b", re.IGNORECASE)
_VERSUS = re.compile(r"\s(?:vs\.?|v|versus|against|at|on)\s", re.IGNORECASE)
_CONTACT = re.compile(r"\b(?:the +)?contact\b", re.IGNORECASE)
_USUAL_DICE, _MOST_DICE, _LARGEST = 3, 12, 30


class QuickNeeds(Refusal):
    what: str


class QuickOutOfBounds(Refusal):
    what: str
    low: int
    high: int


class QuickClash(Refusal):
    words: tuple[str, ...]


class ContactMoves(Event, tag="ghost_front.contact_moves"):
    """Where to put tokens on a real board: a distance and a clock direction for each."""

    split: bool
    moves: tuple[tuple[int, int], ...]


class EntityPlaced(Event, tag="ghost_front.entity_placed"):
    clock: int | None
    """None if it appears in contact."""


def quick_scan(play: Play, options: QuickOptions, roster: Roster | None) -> None:
    """`/scan` with no game: `+1 unstable`, or a hunter's name."""
    hunter, rest = _hunter(play, options.figure, _CONTACT.sub("", options.target), roster)
    numbers = _numbers(rest, _BONUS, ("unstable",))
    contact = play.add(
        Piece(
            kind="contact",
            name=play.content.word("ghost-front.the-contact"),
            statuses=[UNSTABLE] * numbers.get("unstable", 0),
        )
    )
    roll = contacts.scan_roll(
        play, hunter, contact, Tally().plus(text_key("ghost-front.bonus"), numbers.get("bonus", 0))
    )
    result = contacts.report_scan(play, roll, contact)
    if result == "confirmed":
        placed = EntityPlaced(clock=None if contacts.appears_in_place(play) else _clock(play))
        introduce(play, roll_entity(play), None)
        play.emit(placed)
    else:
        split = result == "false-positive"
        distances = [contacts.echo_distance(play) for _ in range(2)] if split else [contacts.scatter_distance(play)]
        play.emit(ContactMoves(split=split, moves=tuple((distance, _clock(play)) for distance in distances)))


def quick_hit(play: Play, options: QuickOptions, roster: Roster | None) -> None:
    """`/hit` with no game: `combat +1 toughness 4 cover 1 unsuitable`, or `sniper vs wraithform long`."""
    hunter, rest = _hunter(play, options.figure, _RANGE_WORDS.sub(r"\1", _against(options)), roster)
    entity, rest = _entity(play, rest)
    fields = {"combat": ("cb",), "toughness": ("tgh", "vs", "t"), "cover": ("covers",), **_BONUS}
    numbers = _numbers(rest, fields, (*_RATINGS, *_RANGES))
    numbers |= _take_weapon(play, hunter, options.weapon)
    hunter.stats |= {key: numbers[key] for key in numbers.keys() & {"combat"}}
    _require_stat(entity, "toughness", numbers)
    slot, cover = _one_of(_RANGES, numbers), _bounded("cover", numbers.get("cover", 0), 0, _LARGEST)
    weapon = weapons(play, hunter).get(slot or Slot.SHORT)
    slot = weapon.profile.slot if weapon else slot
    cover = 0 if slot is Slot.CLOSE else cover_after_effects(play, hunter, entity, slot, cover)
    if cover > (limit := MOST_COVER[slot or Slot.LONG]):
        raise TooMuchCover(entity.name, cover, limit)
    rating = _one_of(_RATINGS, numbers) or (suitability(play, weapon, entity) if weapon else Rating.SUITABLE)
    roll = shooting.hit_roll(play, hunter, entity, slot, cover, rating)
    roll.bonus = roll.bonus.plus(text_key("ghost-front.bonus"), numbers.get("bonus", 0))
    shooting.report_shot(play, roll, entity, weapon.name if weapon else "")


def quick_trap(play: Play, options: QuickOptions, roster: Roster | None) -> None:
    """`/trap` with no game: `trap 4, 3 locks, panicked`, or an entity's class for its Trap value."""
    hunter, rest = _hunter(play, options.figure, _against(options), roster)
    entity, rest = _entity(play, rest)
    fields = {"trap": ("vs", "value"), "locks": ("dice",), "strain": (), **_BONUS}
    numbers = _numbers(rest, fields, ("panicked",))
    _require_stat(entity, "trap", numbers)
    entity.counters[STRAIN] = _bounded("strain", numbers.get("strain", 0), 0, trapping.MOST_STRAIN)
    entity.set_status(PANICKED, on="panicked" in numbers)
    dice = _bounded("locks", numbers.get("locks", _USUAL_DICE), 1, _MOST_DICE)
    roll = trapping.trap_roll(
        play, hunter, entity, dice, Tally().plus(text_key("ghost-front.bonus"), numbers.get("bonus", 0))
    )
    result = trapping.report_trap(play, roll, entity)
    if result != "captured":
        (panic if result == "panicked" else enrage)(play, entity)


def _scan_values(content: Content, roster: Roster | None) -> OptionValues:
    return {"figure": list(_hunters(content, roster)), "target": ("+1", "-1", "unstable", "+1 unstable")}


def _entity_values(content: Content, roster: Roster | None) -> OptionValues:
    classes = [entry.name for entry in content.of_kind(Kind.ENTITY_CLASS)]
    return {"figure": list(_hunters(content, roster)), "target": classes}


def _hit_values(content: Content, roster: Roster | None) -> OptionValues:
    return {**_entity_values(content, roster), "weapon": list(_weapon_names(content))}


QUICK_ROLLS = {
    "scan": QuickVerb(quick_scan, _scan_values),
    "hit": QuickVerb(quick_hit, _hit_values),
    "trap": QuickVerb(quick_trap, _entity_values),
}


def _against(options: QuickOptions) -> Syntax:
    """The target's text. Beside a figure, a lone number is what it must beat."""
    return f"vs {options.target}" if options.figure and options.target.isdecimal() else options.target


def _hunters(content: Content, roster: Roster | None) -> dict[str, tuple[Hunter, Squad | None]]:
    """The hunters that can be named, by name and by archetype.

    The player's own come first, then the ready squads', then any other archetype with no kit.
    """
    found: dict[str, tuple[Hunter, Squad | None]] = {}
    for squad in [*([roster] if isinstance(roster, Squad) else []), *SQUADS.ready(content)]:
        names = [(hunter.name, hunter) for hunter in squad.hunters]
        names += [(content[each.archetype].name, each) for each in squad.hunters if each.archetype in content]
        for name, hunter in names:
            found.setdefault(name, (hunter, squad))
    for entry in content.of_kind(Kind.ARCHETYPE):
        found.setdefault(entry.name, (Hunter(name=entry.name, archetype=entry.id, faction="", arms={}, tool=""), None))
    return found


def _hunter(play: Play, figure: str, target: str, roster: Roster | None) -> tuple[Piece, str]:
    """The hunter that is the figure, or that the target's line starts with, and the rest of the line.

    Once-a-mission kit is left out, since nobody here knows whether it has been spent.
    """
    hunters = _hunters(play.content, roster)
    if figure and not any(map(str.isdigit, figure)) and all(_after(name, figure) is None for name in hunters):
        figure = find(figure, hunters, lambda name: (name,))
    line = f"{figure} {target}"
    for name, (hunter, squad) in sorted(hunters.items(), key=lambda pair: -len(pair[0].split())):
        if (rest := _after(name, line)) is not None:
            piece = hunter_piece(play.content, hunter, squad)
            piece.effects = [held.effect for held in play.effects_on(piece) if _is_dependable(held.entry)]
            return play.add(piece), " ".join(_VERSUS.split(f" {rest} ", maxsplit=1) if _names_follow(rest) else [rest])
    return play.add(Piece(kind=HUNTER, name=play.content.word("ghost-front.hunter"))), line


def _weapon_names(content: Content) -> dict[str, Entry | str]:
    """The weapons that can be named. A range stands for whatever the hunter carries for it."""
    ranges: dict[str, Entry | str] = {slot.replace("-", " ").title(): word for word, slot in _RANGES.items()}
    return ranges | {entry.name: entry for entry in content.of_kind(Kind.WEAPON)}


def _take_weapon(play: Play, hunter: Piece, text: str) -> dict[str, int]:
    """Gives the hunter the weapon named, unless it has it already, and returns its range as a switch."""
    if not text:
        return {}
    names = _weapon_names(play.content)
    chosen = names[find(text, names, lambda name: (name,))]
    if isinstance(chosen, str):
        return {chosen: 1}
    profile = play.content.profile(chosen.id, WeaponProfile)
    if not hunter.effect(chosen.id):
        parts = [chosen.id, *(trait for trait in profile.traits if _is_dependable(play.content[trait]))]
        hunter.effects = [effect for effect in hunter.effects if effect.slot != profile.slot]
        hunter.effects += [Effect(definition=part, slot=profile.slot) for part in parts]
    return {word: 1 for word, slot in _RANGES.items() if slot is profile.slot}


def _is_dependable(entry: Entry) -> bool:
    """Whether it works without knowing the mission so far or where anybody stands."""
    conditions = [VOCABULARY.read(clause.when, Sort.CONDITION) for clause in (*entry.modify, *entry.react)]
    tests = {test.word for test in within_nodes(conditions)}
    chosen = any(clause.on == Attempt.name for clause in entry.react)
    return not chosen and (entry.uses is None or bool(entry.renews)) and tests.isdisjoint(("fired-last-round", "alone"))


def _names_follow(rest: str) -> bool:
    parts = _VERSUS.split(f" {rest} ", maxsplit=1)
    return len(parts) > 1 and parts[1][:1].isalpha()


def _after(name: str, line: str) -> str | None:
    """The rest of a line that starts with a name."""
    words, count = line.split(), len(name.split())
    return " ".join(words[count:]) if fold(" ".join(words[:count])) == fold(name) else None


def _entity(play: Play, line: str) -> tuple[Piece, str]:
    """The class of entity that is named anywhere in the line, and the line without it."""
    words, classes = line.split(), play.content.of_kind(Kind.ENTITY_CLASS)
    for length in (2, 1):
        for start in range(len(words) - length + 1):
            phrase = fold(" ".join(words[start : start + length]))
            if entry := _class_named(phrase, length, classes):
                profile = play.content.profile(entry.id, EntityClassProfile)
                stats = {"toughness": profile.toughness, "trap": profile.trap}
                piece = Piece(kind=ENTITY, name=entry.name, profile=entry.id, stats=dict(stats))
                return play.add(piece), " ".join(words[:start] + words[start + length :])
    return play.add(Piece(kind=ENTITY, name=play.content.word("ghost-front.entity"))), line


def _class_named(phrase: str, length: int, classes: Iterable[Entry]) -> Entry | None:
    if len(phrase) < 4 or len(phrase.split()) != length or not phrase.replace(" ", "").isalpha():
        return None
    found = matches(phrase, [each for each in classes if len(each.name.split()) >= length], lambda each: (each.name,))
    if len(found) > 1:
        raise AmbiguousName(phrase, tuple(each.name for each in found))
    return found[0] if found else None


def _numbers(line: str, fields: Mapping[str, Sequence[str]], switches: tuple[str, ...]) -> dict[str, int]:
    numbers = read_numbers(line, fields, switches)
    return {name: _bounded(name, value, -_LARGEST, _LARGEST) for name, value in numbers.items()}


def _bounded(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise QuickOutOfBounds(what, low, high)
    return value


def _one_of(switches: dict[str, T], numbers: dict[str, int]) -> T | None:
    given = [word for word in switches if word in numbers]
    if len(given) > 1:
        raise QuickClash(tuple(given))
    return switches[given[0]] if given else None


def _require_stat(entity: Piece, stat: str, numbers: dict[str, int]) -> None:
    if stat in numbers:
        entity.stats[stat] = numbers[stat]
    elif stat not in entity.stats:
        raise QuickNeeds(stat)


def _clock(play: Play) -> int:
    return round(play.direction("direction") / 30) % 12 or 12

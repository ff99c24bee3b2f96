"""`/cast`, `/hit` and `/trap` with no game in the channel."""

import re
from collections.abc import Mapping, Sequence

from rules.core.content import Entry
from rules.core.effects.clauses import Modify
from rules.core.effects.instance import Effect
from rules.core.geometry.board import Board
from rules.core.geometry.space import at
from rules.core.names import find, fold, matches
from rules.core.pieces import Piece
from rules.core.refusals import Refusal
from rules.core.rosters import Roster
from rules.core.typed_numbers import read_numbers
from rules.frostgrave.battle import melee, shooting
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import APPRENTICE, WIZARD, give, make_figure, weapons
from rules.frostgrave.magic.casting import casting_bonus, roll_to_cast
from rules.frostgrave.magic.traps import reveal, spring
from rules.frostgrave.moments import Invoked
from rules.frostgrave.profiles import STATS
from rules.frostgrave.state import Play
from rules.frostgrave.warbands.warband import PENALTIES, Item, Warband

_SIDES = re.compile(r"(?<!\S)(vs?\.?|versus|against|fights|shoots(?: at)?)(?!\S)", re.IGNORECASE)
_ON = re.compile(r"(?<!\S)(?:on|vs|against)(?!\S)", re.IGNORECASE)
_FIGURE_NUMBERS: Mapping[str, Sequence[str]] = {
    "fight": ("f",),
    "armour": ("armor", "a"),
    "health": ("h", "hp"),
    "damage": ("dmg",),
    "shoot": (),
    "will": ("w",),
    "move": ("m",),
    "support": (),
    "intervening": (),
}
_WEAPONS = {
    "dagger": "dagger",
    "staff": "staff",
    "two-handed": "two-handed-weapon",
    "bow": "bow",
    "crossbow": "crossbow",
}
_COVER = {"light cover": 2, "heavy cover": 4, "hasty": 1}
_CASTING_NUMBERS: Mapping[str, Sequence[str]] = {"number": ("cn", "needs"), "bonus": (), "empower": ("spend",)}
_LONGEST_NAME = 5


class NeedsTwoSides(Refusal):
    pass


class NeedsSpell(Refusal):
    pass


def hit(play: Play, line: str, roster: Roster | None) -> None:
    parts = _SIDES.split(line, maxsplit=1)
    if len(parts) == 1:
        raise NeedsTwoSides
    attacker, mine = _figure(play, parts[0], "Attacker")
    target, theirs = _figure(play, parts[2], "Defender")
    typed = mine | theirs
    if parts[1].lower().startswith("shoot") or {"shoot", "bow", "crossbow", "intervening", *_COVER} & typed.keys():
        if not weapons(play, attacker, ranged=True):
            give(play.content, attacker, Item(id="bow"))
        weapon = next(iter(weapons(play, attacker, ranged=True)))
        aim, dodge = shooting.shot_bonuses(play, attacker, target, weapon)
        for name, bonus in _COVER.items():
            dodge = dodge.plus(name, bonus * typed.get(name, 0))
        shooting.loose(play, attacker, target, weapon, aim, dodge.plus("in the way", typed.get("intervening", 0)))
        return
    arms = melee.best_weapon(play, attacker, target), melee.best_weapon(play, target, attacker)
    roll, against = melee.bonuses(play, attacker, target, *arms)
    ours, others = mine.get("support", 0), theirs.get("support", 0)
    roll = roll.plus("support", melee.net_support(ours, others))
    melee.exchange(play, attacker, target, arms, roll, against.plus("support", melee.net_support(others, ours)))


def cast(play: Play, line: str, roster: Roster | None) -> None:
    """A spell's name gives its base Casting Number, or the one in the roller's own warband."""
    spell, rest = _leading(line, play.content.of_kind("spell"), (*_CASTING_NUMBERS, APPRENTICE, *PENALTIES))
    typed = read_numbers(rest, _CASTING_NUMBERS, (APPRENTICE, *PENALTIES))
    penalties = [penalty for name, penalty in PENALTIES.items() if name in typed]
    if "number" in typed:
        needed = typed["number"] + sum(penalties)
    elif spell is None:
        raise NeedsSpell
    elif isinstance(roster, Warband) and spell.id in roster.spells and not penalties:
        needed = roster.casting_number(spell.id, play.content)
    else:
        needed = int(str(spell.profile["casting"])) + sum(penalties)
    caster = play.add(make_figure(play.content, play.content[APPRENTICE if APPRENTICE in typed else WIZARD]))
    invocation = Invoked(piece=caster, entry=spell.id if spell else "any-spell")
    bonus = casting_bonus(play, invocation).plus("bonus", typed.get("bonus", 0))
    if roll_to_cast(play, invocation, needed, bonus, empowering=max(0, typed.get("empower", 0))) and spell:
        play.emit(Noted(what="spell-text", detail=spell.text))


def trap(play: Play, line: str, roster: Roster | None) -> None:
    """With a victim, the trap is played out on an empty table."""
    chosen, rest = _leading(line, play.content.of_kind("trap"), ("on", "vs", "against"), certain=True)
    if not (rest := _ON.sub("", rest).strip()):
        reveal(play, None, chosen.id if chosen else None)
        return
    victim, _ = _figure(play, rest, "Victim")
    play.state.board, victim.position = Board(width=36, depth=36), at(18, 18)
    spring(play, victim, chosen.id if chosen else None)


def _figure(play: Play, text: str, role: str) -> tuple[Piece, dict[str, int]]:
    """A named profile, or a plain human, with any typed numbers in place of its own."""
    known = [entry for kind in ("spellcaster", "soldier", "creature") for entry in play.content.of_kind(kind)]
    switches = (*_WEAPONS, *_COVER)
    entry, rest = _leading(text, known, (*_FIGURE_NUMBERS, *switches))
    typed = read_numbers(rest, _FIGURE_NUMBERS, switches)
    piece = make_figure(play.content, entry or play.content["thug"], side=role)
    if entry is None:
        piece.name, piece.stats["fight"], piece.stats["will"] = role, 0, 0
    piece.stats |= {stat: typed[stat] for stat in STATS if stat in typed and stat != "health"}
    if "health" in typed:
        piece.counters["health"] = max(1, typed["health"])
        piece.stats["health"] = max(piece.stats["health"], typed["health"])
    for weapon in (gear for word, gear in _WEAPONS.items() if word in typed):
        piece.effects = [effect for effect in piece.effects if effect.definition not in weapons(play, piece)]
        give(play.content, piece, Item(id=weapon))
    if "damage" in typed:
        clause = Modify(value="damage", add=typed["damage"])
        extra = Entry(id="typed-damage", kind="condition", name="damage", book="", modify=(clause,))
        piece.effects.append(Effect(definition=extra.id, inline=extra))
    return play.add(piece), typed


def _leading(
    text: str, entries: Sequence[Entry], keywords: Sequence[str], *, certain: bool = False
) -> tuple[Entry | None, str]:
    """The entry that a line starts by naming, and the rest of the line. Core entries win over their namesakes."""
    words = text.replace(",", " ").split()
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        if exact := [entry for entry in entries if fold(entry.name) == fold(" ".join(words[:length]))]:
            return exact[0], " ".join(words[length:])
    stops = {fold(keyword).split()[0] for keyword in keywords}
    is_name = [
        len(word) > 2 and not re.search(r"\d", word) and fold(word).partition(" ")[0] not in stops for word in words
    ]
    length = [*is_name, False].index(False)
    name, core = " ".join(words[:length]), [entry for entry in entries if entry.book == entries[0].book]
    if not name or (certain and not matches(name, entries, _names)):
        return None, text
    return find(name, core if matches(name, core, _names) else entries, _names), " ".join(words[length:])


def _names(entry: Entry) -> tuple[str]:
    return (entry.name,)

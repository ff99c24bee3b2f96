"""Reads a figure for a quick roll: a name, some numbers, or both."""

import re
from collections.abc import Mapping, Sequence

from rules.core.content.clauses import Modify
from rules.core.content.entries import Content, Entry
from rules.core.model.base import Syntax
from rules.core.model.names import find, fold, matches
from rules.core.model.text_keys import TextKey, text_key
from rules.core.model.typed_numbers import read_numbers
from rules.core.rosters.roster import Roster
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.figures import give, make_figure, member_piece, weapons
from rules.frostgrave.profiles import STATS, GearProfile
from rules.frostgrave.rosters.naming import roles
from rules.frostgrave.rosters.warband import Item, Warband
from rules.frostgrave.state import Play

WEAPON_WORDS = {
    "dagger": "dagger",
    "staff": "staff",
    "two-handed": "two-handed-weapon",
    "bow": "bow",
    "crossbow": "crossbow",
}
COVER: dict[Syntax, tuple[TextKey, int]] = {
    "light cover": (text_key("frostgrave.light-cover"), 2),
    "heavy cover": (text_key("frostgrave.heavy-cover"), 4),
    "hasty": (text_key("frostgrave.hasty"), 1),
}

_NUMBERS: Mapping[str, Sequence[str]] = {
    "fight": ("f",),
    "armour": ("armor", "a"),
    "health": ("h", "hp"),
    "damage": ("dmg",),
    "shoot": (),
    "will": ("w",),
    "move": ("m",),
}
_FIGHTING_NUMBERS = {**_NUMBERS, "support": (), "intervening": ()}
_LONGEST_NAME = 5


def profiles(content: Content) -> list[Entry]:
    return [entry for kind in ("spellcaster", "soldier", "creature") for entry in content.of_kind(kind)]


def read_figure(
    play: Play, text: str, role: str, roster: Roster | None = None, *, armed: bool = True, plain: str = "thug"
) -> tuple[Piece, dict[str, int]]:
    """Read a figure, with any typed numbers in place of its own.

    It is one of the roller's warband, a named profile or else a `plain` one. Weapons, cover and support can be given
    only if it is `armed`, since only a fight or a shot would use them.
    """
    numbers, switches = (_FIGHTING_NUMBERS, (*WEAPON_WORDS, *COVER)) if armed else (_NUMBERS, ())
    piece, rest = _member(play, text, role, roster)
    if piece is None:
        entry, rest = leading(text, profiles(play.content), (*_FIGHTING_NUMBERS, *WEAPON_WORDS, *COVER))
        piece = make_figure(play.content, entry or play.content[plain], side=role)
        if entry is None:
            piece.name, piece.stats["fight"], piece.stats["will"] = role, 0, 0
    typed = read_numbers(rest, numbers, switches)
    piece.stats |= {stat: typed[stat] for stat in STATS if stat in typed and stat != "health"}
    if "health" in typed:
        piece.counters["health"] = max(1, typed["health"])
        piece.stats["health"] = max(piece.stats["health"], typed["health"])
    for weapon in (gear for word, gear in WEAPON_WORDS.items() if word in typed):
        arm(play, piece, weapon)
    if "damage" in typed:
        clause = Modify(value="damage", add=typed["damage"])
        extra = Entry(id="typed-damage", kind="condition", name="damage", book="", modify=(clause,))
        piece.effects.append(Effect(definition=extra.id, inline=extra))
    return play.add(piece), typed


def arm(play: Play, piece: Piece, weapon: str) -> None:
    """Give a figure a weapon in place of any others of its sort, so that it is the one used."""
    ranged = play.content.profile(weapon, GearProfile).range is not None
    others = weapons(play, piece, ranged=ranged)
    piece.effects = [effect for effect in piece.effects if effect.definition not in others]
    give(play.content, piece, Item(id=weapon))


def leading(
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
    if not name or (certain and not matches(name, entries, entry_names)):
        return None, text
    return find(name, core if matches(name, core, entry_names) else entries, entry_names), " ".join(words[length:])


def entry_names(entry: Entry) -> tuple[str]:
    return (entry.name,)


def _member(play: Play, text: str, role: str, roster: Roster | None) -> tuple[Piece | None, str]:
    words = text.split()
    if isinstance(roster, Warband):
        members = {fold(each): roster.named(name) for name, each in roles(roster, play.content).items()}
        members |= {fold(member.name): member for member in roster.members}
        for length in range(len(words), 0, -1):
            if member := members.get(fold(" ".join(words[:length]))):
                return member_piece(play.content, roster, member, None, role), " ".join(words[length:])
    return None, text

"""`/hit`, `/cast` and `/scan` with no game, for people who play in person."""

import re
from collections.abc import Mapping, Sequence

from rules.core.content.entries import Content, Entry
from rules.core.game.quick_rolls import CannotCast, OptionValues, QuickOptions, QuickVerb, SpellTakesNo, Unplayed
from rules.core.model.base import Syntax
from rules.core.model.names import find, fold, matches
from rules.core.model.text_keys import text_key
from rules.core.model.typed_numbers import UnreadNumbers, read_numbers
from rules.core.offers.refusals import BadNumber
from rules.core.rosters.roster import Roster
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import ACTION_DICE
from rules.nightmares.battle.attacks import attack
from rules.nightmares.battle.casting import cast
from rules.nightmares.battle.mission import interact
from rules.nightmares.battle.pieces import hunter_piece, monster_piece
from rules.nightmares.battle.rolls import NO_MODIFIERS
from rules.nightmares.battle.sight import Screening
from rules.nightmares.battle.targeting import Strike, harm_chance
from rules.nightmares.battle.weapons import UNARMED, CarriedWeapon, bare_hands, give_weapon, weapons_of
from rules.nightmares.figures import afflict, knock_down
from rules.nightmares.profiles import Spell, Weapon
from rules.nightmares.refusals import QuickNeeds
from rules.nightmares.rosters.recruits import ready_hunters
from rules.nightmares.state import HEALTH, HUNTER, HUNTERS, MONSTER, Crew, Hunter, Play

_FILLER = ("vs", "at", "on", "with", "against")
_VERSUS = re.compile(r"(?<!\S)(?:vs\.?|at|on|against)(?!\S)", re.IGNORECASE)
_SIGNED = re.compile(r"(?:([^\W\d]+)[ :]*|(?<!\S))(?=[-+−]\d)")
_MONSTERS = ("caste", "creature")
_MOST = 10
_TWO_DICE = "speciality"


class _Line:
    """A typed line: its numbers and switches, and the Hunters and entries that it names on each side of `vs`."""

    def __init__(
        self,
        context: Play,
        text: Syntax,
        roster: Roster | None,
        fields: Mapping[str, Sequence[str]],
        switches: Sequence[str],
        kinds: Sequence[str],
    ) -> None:
        self._context = context
        self._hunters = {fold(hunter.name): hunter for hunter in _hunters(context.content, roster)}
        self._entries = {fold(each.name): each for kind in kinds for each in context.content.of_kind(kind)}
        names = [*switches, *self._hunters, *self._entries, HUNTER, *_FILLER]
        fields = {"die": ("d",), **fields, "modifier": ("mod", "bonus")}
        try:
            self.values = read_numbers(_modifier_named(text, fields), fields, names)
        except UnreadNumbers as unread:
            raise UnreadNumbers(unread.text, unread.fields, tuple(switches)) from None
        order = list(self.values)
        pivot = next((order.index(word) for word in ("vs", "against", "at", "on") if word in order), len(order))
        self.left, self.right = order[:pivot], order[pivot:]

    def number(self, name: str, default: int = 0, low: int = 0, high: int = _MOST) -> int:
        if not low <= (value := self.values.get(name, default)) <= high:
            raise BadNumber(f"{name} {value}", low, high)
        return value

    def die(self, default: int) -> int:
        if (sides := self.values.get("die", default)) not in ACTION_DICE:
            raise QuickNeeds("die")
        return sides

    def entry(self, kind: str) -> Entry | None:
        named = (self._entries[word] for word in self.values if word in self._entries)
        found = [entry for entry in named if entry.kind == kind]
        if len(found) > 1:
            raise QuickNeeds("one")
        return found[0] if found else None

    def figure(self, words: Sequence[str]) -> Piece | None:
        monsters = {word: entry for word, entry in self._entries.items() if entry.kind in _MONSTERS}
        word, *others = [word for word in words if word in (*self._hunters, HUNTER, *monsters)] or [""]
        if others:
            raise QuickNeeds("one")
        if word in self._hunters:
            return self._context.add(hunter_piece(self._context.content, self._hunters[word]))
        if word in monsters:
            return self._context.add(monster_piece(self._context, monsters[word]))
        return self.anybody() if word else None

    def anybody(self) -> Piece:
        piece = Piece(
            kind=HUNTER,
            name=self._context.content.word("nightmares.hunter"),
            side=HUNTERS,
            stats={HEALTH: 4},
            counters={HEALTH: 4},
        )
        return self._context.add(piece)

    def doer(self) -> Piece:
        piece = self.figure(self.left) or self.anybody()
        if _TWO_DICE in self.values:
            piece.effects.append(Effect(definition="specialist"))
        return piece


def _hunters(content: Content, roster: Roster | None) -> Sequence[Hunter]:
    return roster.hunters if isinstance(roster, Crew) else ready_hunters(content)


def _modifier_named(text: str, fields: Mapping[str, Sequence[str]]) -> str:
    """The text, with a signed number that follows no number's name labelled as the modifier and not the die."""

    def named(found: re.Match[str]) -> Syntax:
        follows_name = matches(found[1] or "", fields, lambda name: (name, *fields[name]))
        return found[0] if follows_name else f"{found[0]} modifier "

    return _SIGNED.sub(named, text, count=1)


def quick_hit(context: Play, options: QuickOptions, roster: Roster | None) -> None:
    first, _, second = options.sides(_VERSUS)
    weapon = options.weapon
    if weapon and not any(map(str.isdigit, weapon)):
        weapon = find(weapon, [*_names(context.content, "weapon"), "ranged", "melee"], lambda name: (name,))
    fields = {"damage": ("dmg",), "rate": ("rof", "hits"), "obstructions": ("obstruction",), "gear": ("armour",)}
    switches: tuple[Syntax, ...] = (
        _TWO_DICE,
        "aimed",
        "cover",
        "concealment",
        "elevated",
        "long range",
        "prone",
        "ranged",
        "melee",
    )
    line = _Line(context, f"{first} {weapon} vs {second}", roster, fields, switches, ("weapon", *_MONSTERS))
    attacker = line.doer()
    target = line.figure(line.right) or (line.anybody() if attacker.kind == MONSTER else None)
    if target is None:
        raise QuickNeeds("target")
    sides = line.die(int(attacker.stats.get("die", max(ACTION_DICE))))
    if "aimed" in line.values:
        afflict(context, attacker, "aiming")
    if "prone" in line.values:
        knock_down(target)
    screen = Screening(line.number("obstructions"), "concealment" in line.values, "cover" in line.values)
    strike = Strike(attacker, target, _weapon(context, line, attacker, target, sides))
    strike = strike.through(screen.from_above() if "elevated" in line.values else screen)
    strike = strike.at_long_range() if "long range" in line.values else strike
    strike = strike.modified(text_key("nightmares.modifier"), line.number("modifier", low=-_MOST))
    attack(context, strike.modified(text_key("nightmares.gear"), to_defend=line.number("gear")), [sides])


def _weapon(context: Play, line: _Line, attacker: Piece, target: Piece, sides: int) -> CarriedWeapon:
    if entry := line.entry("weapon"):
        if not attacker.effect(entry.id):
            give_weapon(context.content, attacker, entry.id)
        arms = [arm for arm in weapons_of(context, attacker) if arm.key == entry.id]
    else:
        distant = not {"cover", "concealment", "obstructions", "long range", "ranged"}.isdisjoint(line.values)
        arms = [arm for arm in weapons_of(context, attacker) if arm.key != UNARMED and not arm.weapon.blast]
        arms = [arm for arm in arms if arm.weapon.range or not distant]
        arms = [arm for arm in arms if not (arm.weapon.range and "melee" in line.values)]
        arms = arms or [CarriedWeapon("typed", "", Weapon(slots=0, range=distant))]
    arm = max(
        arms or [bare_hands(context.content)],
        key=lambda arm: harm_chance(context, Strike(attacker, target, arm), sides),
    )
    typed = {"damage": line.number("damage", arm.weapon.damage), "rate": line.number("rate", arm.weapon.rate, low=1)}
    return arm._replace(weapon=arm.weapon.model_copy(update=typed))


def quick_cast(context: Play, options: QuickOptions, roster: Roster | None) -> Unplayed | None:
    """`/cast` with no game.

    Only a Weaver casts, so the roll always has the Two Dice Bonus. Only a spell at a foe is played out.
    """
    options = options.casting()
    first, *rest = _VERSUS.split(f"{options.figure} {options.spell}", maxsplit=1)
    aim = " ".join([*rest, options.target]).strip()

    def read(text: Syntax) -> _Line:
        return _Line(context, text, roster, {"weight": ("charges",)}, (), ("spell", *_MONSTERS))

    entry = read(first).entry("spell")
    if entry is None:
        raise QuickNeeds("spell")
    spell = context.content.profile(entry.id, Spell)
    if options.to or (options.target and spell.on == "self"):
        raise SpellTakesNo(entry.name, "to" if options.to else "target")
    line = read(f"{first} vs {aim if spell.on == 'foe' else ' '.join(rest)}")
    caster = line.doer()
    if caster.kind == MONSTER:
        raise CannotCast(caster.name)
    afflict(context, caster, "specialist")
    weight = line.number("weight", spell.lightest, spell.lightest, spell.heaviest)
    target = line.figure(line.right) if spell.on == "foe" else None
    bonus = NO_MODIFIERS.plus(text_key("nightmares.modifier"), line.number("modifier", low=-_MOST))
    cast(context, caster, entry, target, weight, [line.die(max(ACTION_DICE))], bonus)
    return None if target else Unplayed(aim)


def quick_scan(context: Play, options: QuickOptions, roster: Roster | None) -> None:
    line = _Line(context, f"{options.figure} {options.target}", roster, {}, (_TWO_DICE, "wright", "flashlight"), ())
    searcher = line.doer()
    searcher.effects += [Effect(definition=each) for each in ("wright", "flashlight") if each in line.values]
    bonus = NO_MODIFIERS.plus(text_key("nightmares.modifier"), line.number("modifier", low=-_MOST))
    interact(context, searcher, "search", f"d{line.die(max(ACTION_DICE))}", text_key("nightmares.for-a-clue"), bonus)


def _names(content: Content, *kinds: str) -> list[str]:
    return [entry.name for kind in kinds for entry in content.of_kind(kind)]


def _hit_values(content: Content, roster: Roster | None) -> OptionValues:
    hunters, monsters = [each.name for each in _hunters(content, roster)], _names(content, *_MONSTERS)
    return {"figure": hunters + monsters, "target": monsters + hunters, "weapon": _names(content, "weapon")}


def _cast_values(content: Content, roster: Roster | None) -> OptionValues:
    casters = [each.name for each in _hunters(content, roster) if each.spells]
    return {"figure": casters, "spell": _names(content, "spell"), "target": _hit_values(content, roster)["target"]}


def _scan_values(content: Content, roster: Roster | None) -> OptionValues:
    hunters = [each.name for each in _hunters(content, roster)]
    return {"figure": hunters, "target": ("+1", "-1", "flashlight", *(f"d{sides}" for sides in ACTION_DICE))}


QUICK_ROLLS = {
    "hit": QuickVerb(quick_hit, _hit_values),
    "cast": QuickVerb(quick_cast, _cast_values),
    "scan": QuickVerb(quick_scan, _scan_values),
}

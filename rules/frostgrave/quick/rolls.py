"""`/cast`, `/hit` and `/trap` with no game in the channel."""

import re
from collections.abc import Mapping, Sequence

from rules.core.content.entries import Content, Entry
from rules.core.effects.nodes import Amount, Condition, within_nodes
from rules.core.game.quick_rolls import CannotCast, OptionValues, QuickOptions, QuickVerb, SpellTakesNo, Unplayed
from rules.core.geometry.board import Board
from rules.core.geometry.space import at
from rules.core.language.control import If
from rules.core.language.roles import Role
from rules.core.model.names import find
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import text_key
from rules.core.model.typed_numbers import read_numbers
from rules.core.rosters.roster import Roster
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import melee, shooting
from rules.frostgrave.battle.traps import reveal, spring
from rules.frostgrave.effects.arrivals import Desert
from rules.frostgrave.effects.attacks import Attack
from rules.frostgrave.effects.health import Damage, Heal, Lose, Poison
from rules.frostgrave.effects.stat_rolls import StatTest
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import APPRENTICE, CASTERS, SPELL, WIZARD, counted, give, make_figure, weapons
from rules.frostgrave.magic.aim_parameters import check_fit
from rules.frostgrave.magic.casting import casting_bonus, roll_to_cast
from rules.frostgrave.moments import Invoked
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.quick.figures import COVER, WEAPON_WORDS, arm, entry_names, leading, profiles, read_figure
from rules.frostgrave.rosters.warband import PENALTIES, Item, Warband
from rules.frostgrave.state import Play

_SIDES = re.compile(r"(?<!\S)(?:vs?\.?|versus|against|fights|shoots(?: at)?)(?!\S)", re.IGNORECASE)
_ON = re.compile(r"(?<!\S)(?:on|vs|against)(?!\S)", re.IGNORECASE)
_CASTING_NUMBERS: Mapping[str, Sequence[str]] = {"number": ("cn", "needs"), "bonus": (), "empower": ("spend",)}
_NEEDS_NO_BOARD = (Attack, Damage, Desert, Heal, If, Lose, Poison, StatTest, Role, Amount, Condition)
"""What depends on nothing but the caster and the target."""


class NeedsTwoSides(Refusal):
    pass


class NeedsSpell(Refusal):
    pass


class NotForShooting(Refusal):
    weapon: str


def hit(play: Play, options: QuickOptions, roster: Roster | None) -> None:
    first, word, second = options.sides(_SIDES)
    if not (word or (first and second)):
        raise NeedsTwoSides
    attacker, mine = read_figure(
        play, first, play.content.word("frostgrave.attacker"), roster if options.figure else None
    )
    target, theirs = read_figure(play, second, play.content.word("frostgrave.defender"))
    typed = mine | theirs
    shoots = word.lower().startswith("shoot") or bool({"shoot", "intervening", *COVER} & typed.keys())
    chosen = [play.content[gear] for spelling, gear in WEAPON_WORDS.items() if spelling in mine]
    if options.weapon:
        chosen.append(find(options.weapon, _arms(play.content), entry_names))
        arm(play, attacker, chosen[-1].id)
    if chosen and chosen[-1].id in weapons(play, attacker, ranged=True):
        shoots = True
    elif shoots and options.weapon:
        raise NotForShooting(chosen[-1].name)
    if shoots or {"bow", "crossbow"} & theirs.keys():
        _shoot(play, attacker, target, typed)
        return
    arms = melee.best_weapon(play, attacker, target), melee.best_weapon(play, target, attacker)
    roll, against = melee.bonuses(play, attacker, target, *arms)
    ours, others = mine.get("support", 0), theirs.get("support", 0)
    roll = roll.plus(text_key("frostgrave.support"), melee.net_support(ours, others))
    melee.exchange(
        play,
        attacker,
        target,
        arms,
        roll,
        against.plus(text_key("frostgrave.support"), melee.net_support(others, ours)),
    )


def _shoot(play: Play, attacker: Piece, target: Piece, typed: Mapping[str, int]) -> None:
    if not weapons(play, attacker, ranged=True):
        give(play.content, attacker, Item(id="bow"))
    weapon = next(iter(weapons(play, attacker, ranged=True)))
    aim, dodge = shooting.shot_bonuses(play, attacker, target, weapon)
    for switch, (name, bonus) in COVER.items():
        dodge = dodge.plus(name, bonus * typed.get(switch, 0))
    _set_out(play, attacker, target)
    shooting.resolve_shot(
        play, attacker, target, weapon, aim, dodge.plus(text_key("frostgrave.in-the-way"), typed.get("intervening", 0))
    )


def cast(play: Play, options: QuickOptions, roster: Roster | None) -> Unplayed | None:
    """`/cast` with no game.

    A spell's name gives its base Casting Number, or the caster's own. An attack is played out on an empty board.
    """
    options = options.casting()
    spell, rest = leading(options.spell, play.content.of_kind("spell"), (*_CASTING_NUMBERS, APPRENTICE, *PENALTIES))
    typed = read_numbers(rest, _CASTING_NUMBERS, (APPRENTICE, *PENALTIES))
    caster = _caster(play, options.figure, typed, roster)
    invocation = Invoked(piece=caster, entry=spell.id if spell else "any-spell")
    needed = _casting_number(play, spell, caster, typed, roster)
    if spell:
        _aim(play, invocation, options)
    bonus = casting_bonus(play, invocation).plus(text_key("frostgrave.bonus"), typed.get("bonus", 0))
    if roll_to_cast(play, invocation, needed, bonus, empowering=max(0, typed.get("empower", 0))) and spell:
        if invocation.other:
            play.invoke(spell.id, invocation)
        play.emit(Noted(what="spell-text", detail=spell.text))
    return None if invocation.other else Unplayed(options.target, options.to)


def _caster(play: Play, text: str, typed: Mapping[str, int], roster: Roster | None) -> Piece:
    if text:
        caster, _ = read_figure(play, text, play.content.word("frostgrave.caster"), roster, armed=False, plain=WIZARD)
        if not (caster.kind in CASTERS or counted(caster, SPELL)):
            raise CannotCast(caster.name)
    else:
        caster = play.add(make_figure(play.content, play.content[APPRENTICE if APPRENTICE in typed else WIZARD]))
    if APPRENTICE in typed:
        caster.kind = APPRENTICE
    return caster


def _casting_number(
    play: Play, spell: Entry | None, caster: Piece, typed: Mapping[str, int], roster: Roster | None
) -> int:
    penalties = [penalty for name, penalty in PENALTIES.items() if name in typed]
    if "number" in typed:
        return typed["number"] + sum(penalties)
    if spell is None:
        raise NeedsSpell
    if not penalties and (own := counted(caster, SPELL).get(spell.id)):
        return own
    if not penalties and caster.kind in CASTERS and isinstance(roster, Warband) and spell.id in roster.spells:
        return roster.casting_number(spell.id, play.content)
    return int(str(spell.profile["casting"])) + sum(penalties)


def _aim(play: Play, invocation: Invoked, options: QuickOptions) -> None:
    spell = play.content[invocation.entry]
    profile = play.content.profile(spell.id, SpellProfile)
    if options.to and profile.to == "nothing":
        raise SpellTakesNo(spell.name, "to")
    if options.target and profile.target == "nothing":
        raise SpellTakesNo(spell.name, "target")
    nodes = list(within_nodes(play.vocabulary.steps_on(spell)))
    harmful = any(isinstance(node, Attack | Damage | Lose) for node in nodes)
    if options.target and harmful and all(isinstance(node, _NEEDS_NO_BOARD) for node in nodes):
        victim, _ = read_figure(play, options.target, play.content.word("frostgrave.target"), armed=False)
        invocation.other = victim
        _set_out(play, invocation.user, victim)
        check_fit(play, spell, profile.only, invocation.user, victim)


def trap(play: Play, options: QuickOptions, roster: Roster | None) -> None:
    """`/trap` with no game. With a victim, the trap is played out on an empty board."""
    chosen, rest = leading(options.target, play.content.of_kind("trap"), ("on", "vs", "against"), certain=True)
    if not (rest := f"{options.figure} {_ON.sub('', rest)}".strip()):
        reveal(play, None, chosen.id if chosen else None)
        return
    victim, _ = read_figure(
        play, rest, play.content.word("frostgrave.victim"), roster if options.figure else None, armed=False
    )
    _set_out(play, victim)
    spring(play, victim, chosen.id if chosen else None)


def _set_out(play: Play, *pieces: Piece) -> None:
    """Put the pieces on an empty board, for rules that look at where figures stand.

    No noise draws a creature onto it.
    """
    play.state.board = Board(width=36, depth=36)
    play.state.options = play.state.options.model_copy(update={"encounters": False})
    for place, piece in enumerate(pieces):
        piece.position = at(18 + 6 * place, 18)


def _arms(content: Content) -> list[Entry]:
    return [entry for entry in content.of_kind("gear") if entry.profile.get("weapon")]


def _figures(content: Content, roster: Roster | None) -> list[str]:
    own = roster.members if isinstance(roster, Warband) else []
    return [each.name for each in own] + [entry.name for entry in profiles(content)]


def _hit_values(content: Content, roster: Roster | None) -> OptionValues:
    arms = [entry.name for entry in _arms(content)]
    return {"figure": _figures(content, roster), "target": _figures(content, None), "weapon": arms}


def _cast_values(content: Content, roster: Roster | None) -> OptionValues:
    own = roster if isinstance(roster, Warband) else None
    casters = [entry for entry in profiles(content) if entry.id in CASTERS or entry.profile.get("spells")]
    spells = sorted(content.of_kind("spell"), key=lambda spell: not (own and spell.id in own.spells))
    return {
        "figure": [each.name for each in (own.casters if own else ())] + [entry.name for entry in casters],
        "spell": [spell.name for spell in spells],
        "target": _figures(content, None),
    }


def _trap_values(content: Content, roster: Roster | None) -> OptionValues:
    traps = [entry.name for entry in content.of_kind("trap")]
    return {"figure": _figures(content, roster), "target": traps + _figures(content, None)}


QUICK_ROLLS = {
    "hit": QuickVerb(hit, _hit_values),
    "cast": QuickVerb(cast, _cast_values),
    "trap": QuickVerb(trap, _trap_values),
}

"""`/hit` with no game: a volley or a melee from typed numbers."""

import re
from collections.abc import Sequence

from rules.core.content.entries import Content
from rules.core.game.quick_rolls import OptionValues, QuickOptions, QuickVerb
from rules.core.model.base import Syntax
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.model.typed_numbers import read_numbers
from rules.core.offers.refusals import BadNumber
from rules.core.rosters.roster import Roster
from rules.core.state.pieces import Ref
from rules.ghost_legions.battle import shooting
from rules.ghost_legions.battle.budget import BEST_ROLL
from rules.ghost_legions.battle.cover import HARD_COVER, OPEN, SOFT_COVER, THROUGH_FRIENDS
from rules.ghost_legions.battle.melee import MACHINE_DICE, Fighter, exchange_blows
from rules.ghost_legions.profiles import WEAPON
from rules.ghost_legions.refusals import IncompleteQuickHit
from rules.ghost_legions.rosters.army import MOST_FIGURES
from rules.ghost_legions.rosters.text import spellings
from rules.ghost_legions.state import Battle

_VERSUS = re.compile(r"\b(?:vs?|versus|against|charges?)\b\.?", re.IGNORECASE)
_HEADING = re.compile(r"^\s*(?:melee|volley|shoot)\b:?", re.IGNORECASE)
_ACTION_POINTS = re.compile(r"\bap\b|\dap\b", re.IGNORECASE)
_MELEE_POWER = re.compile(r"\bmp\b|\dmp\b|melee power|figures", re.IGNORECASE)
_COVER_WORD = re.compile(r"\b(?:in|the|cover|through)\b", re.IGNORECASE)
_COVER = {"hard": HARD_COVER, "friends": THROUGH_FRIENDS, "soft": SOFT_COVER}
_MOST = 100


def quick_hit(context: Battle, options: QuickOptions, roster: Roster | None) -> None:
    first, word, second = (_HEADING.sub("", part) for part in options.sides(_VERSUS))
    uncounted = options.weapon and not (re.search(r"\d", options.weapon) or first.isdecimal())
    first = f"{first} {'1 ' if uncounted else ''}{options.weapon}".strip()
    line = f"{first} {second}"
    if (word or (first and _MELEE_POWER.search(line))) and not _ACTION_POINTS.search(line):
        exchange_blows(
            context,
            _fighter(context.content.word("ghost-legions.attacker"), first),
            _fighter(context.content.word("ghost-legions.defender"), second),
        )
    else:
        _volley(context, line)


def _values(content: Content, roster: Roster | None) -> OptionValues:
    return {
        "figure": ("fp 10 ap 3", "ap 3", "4 figures 20 mp", "vehicle mp 9"),
        "target": ("in the open", "soft cover", "hard cover", "through friends", "armoured", "10 figures 20 mp"),
        "weapon": [entry.name for entry in content.of_kind(WEAPON)],
    }


QUICK_ROLLS = {"hit": QuickVerb(quick_hit, _values)}


def _volley(context: Battle, text: str) -> None:
    weapons = {entry.id: spellings(entry) for entry in context.content.of_kind(WEAPON)}
    fields: dict[str, Sequence[Syntax]] = {
        "fp": ("fire power", "firepower"),
        "ap": ("action points",),
        "hits": ("carried",),
        **weapons,
    }
    given = read_numbers(_COVER_WORD.sub(" ", text), fields, (*_COVER, "open", "armoured"))
    carried = {item: _bounded(given[item], 1, MOST_FIGURES) for item in weapons if item in given}
    if "fp" not in given and not carried:
        raise IncompleteQuickHit(text_key("ghost-legions.fire-power"))
    if "ap" not in given:
        raise IncompleteQuickHit(text_key("ghost-legions.action-points"))
    cover = next((entry for word, entry in _COVER.items() if word in given), OPEN)
    ap, hits = _bounded(given["ap"], 1, BEST_ROLL), _bounded(given.get("hits", 0), 0, _MOST)
    typed = _bounded(given.get("fp", 0), 0, _MOST)
    power = shooting.roll_power(context, shooting.Aim(carried, "armoured" in given, cover)).on(typed)
    shooting.fire(
        context,
        Ref(id="", name=context.content.word("ghost-legions.volley")),
        Ref(id="", name=context.content.word("ghost-legions.target")),
        power,
        ap,
        cover,
        hits,
    )


def _fighter(name: str, text: str) -> Fighter:
    fields: dict[str, Sequence[Syntax]] = {"figures": ("fighters", "men"), "mp": ("melee power",), "hits": ("carried",)}
    given = read_numbers(text, fields, ("vehicle", "gun"))
    machine = "vehicle" in given or "gun" in given
    if "mp" not in given or not (machine or "figures" in given):
        raise IncompleteQuickHit(
            text_key("ghost-legions.melee-power") if "mp" not in given else text_key("ghost-legions.figures")
        )
    dice = MACHINE_DICE if machine else _bounded(given["figures"], 1, MOST_FIGURES)
    mp, hits = _bounded(given["mp"], 1, _MOST), _bounded(given.get("hits", 0), 0, _MOST)
    return Fighter(Ref(id="", name=name), Tally(base=mp), dice, hits)


def _bounded(number: int, low: int, high: int) -> int:
    if not low <= number <= high:
        raise BadNumber(str(number), low, high)
    return number

"""What a spell or item is for: its profile's `tactic` and `worth`, or where those are left out, what its steps show."""

from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from rules.core.content.entries import Content
from rules.core.content.script import Sort
from rules.core.effects.nodes import Node, within_nodes
from rules.frostgrave.battle.items import use_profile
from rules.frostgrave.magic.leanings import Leaning, Reading, Whom, sketch
from rules.frostgrave.moments import VOCABULARY, Attempted, Invoked
from rules.frostgrave.profiles import Aimed, SpellProfile, Tactic

T = TypeVar("T")

HOSTILE: tuple[Tactic, ...] = ("harm", "blast", "burst")
FRIENDLY: tuple[Tactic, ...] = ("help", "heal", "speed")
AT_A_FIGURE = ("figure", "other", "friend", "enemy")

_IN_A_CROWD = 1.3
_MOST_WORTH = 10


class Purpose(NamedTuple):
    tactic: Tactic | None = None
    worth: float = 0


def once_for_each_entry(find: Callable[[Content, str], T]) -> Callable[[Content, str], T]:
    """Keeps what `find` gives for as long as the content lasts."""
    kept: WeakKeyDictionary[Content, dict[str, T]] = WeakKeyDictionary()

    @wraps(find)
    def keeping(content: Content, entry_id: str) -> T:
        found = kept.setdefault(content, {})
        if entry_id not in found:
            found[entry_id] = find(content, entry_id)
        return found[entry_id]

    return keeping


@once_for_each_entry
def nodes_of(content: Content, entry_id: str) -> list[Node]:
    """Every step, condition and amount that an entry has for when it is cast or used."""
    return list(within_nodes(VOCABULARY.steps_on(content[entry_id], Invoked.name)))


def aim_of(content: Content, entry_id: str) -> Aimed:
    if content[entry_id].kind == "spell":
        return content.profile(entry_id, SpellProfile)
    return use_profile(content, entry_id)


@once_for_each_entry
def purpose_of(content: Content, entry_id: str) -> Purpose:
    profile = aim_of(content, entry_id)
    rated = "worth" in profile.model_fields_set
    if (profile.tactic and rated) or (isinstance(profile, SpellProfile) and not profile.in_game):
        return Purpose(profile.tactic, profile.worth)
    shown = shown_by_steps(Reading(content, content[entry_id]))
    return Purpose(profile.tactic or shown.tactic, profile.worth if rated else shown.worth)


def shown_by_steps(reading: Reading) -> Purpose:
    """The tactic that gains the user's side most, and all that is gained less all that it costs."""
    profile, entry = aim_of(reading.content, reading.entry.id), reading.entry
    aimed_at = Whom.OTHER if profile.target in (*AT_A_FIGURE, "structure", "loot", "treasure") else Whom.BEARER
    found: dict[Whom | None, list[Leaning]] = defaultdict(list)
    for clause in entry.react:
        counts = clause.on == Invoked.name or (clause.on == Attempted.name and not clause.when)
        it = aimed_at if clause.on == Invoked.name else Whom.BEARER
        for each in sketch(VOCABULARY.read(clause.do, Sort.STEP), reading, it) if counts else ():
            found[aimed_at if each.whom is Whom.OTHER else each.whom].append(each)
    gains: dict[Tactic, float] = defaultdict(float)
    cost = 0.0
    for whom, leanings in found.items():
        good = sum(each.good for each in leanings) * (1 if whom in (Whom.BEARER, Whom.OTHER) else _IN_A_CROWD)
        ours = whom in (Whom.BEARER, Whom.FRIENDS) or (whom is Whom.OTHER and profile.target == "friend")
        theirs = whom is Whom.FOES or (whom is Whom.OTHER and profile.target == "enemy")
        if good > 0 and not theirs:
            gains[max(leanings, key=lambda each: each.good).tactic] += good
        elif good < 0 and not ours:
            gains["harm" if whom is Whom.OTHER else "burst" if profile.target == "nothing" else "blast"] -= good
        else:
            cost += abs(good)
    tactic = max(gains, key=gains.__getitem__, default=None)
    # Whatever else it does for its user, a spell that harms the figure it is aimed at must be aimed at an enemy.
    return Purpose("harm" if "harm" in gains else tactic, max(0, min(sum(gains.values()) - cost, _MOST_WORTH)))

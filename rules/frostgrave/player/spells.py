"""Choosing a spell. The tactic in its profile, or else what its steps would do, tells whether an aim is any use."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from rules.core.geometry.space import Body
from rules.core.offers.intent import Intent
from rules.core.state.pieces import Piece
from rules.frostgrave.actions.spells import Cast
from rules.frostgrave.battle.contact import near, opponents
from rules.frostgrave.battle.rolls import chance_of
from rules.frostgrave.figures import (
    APPRENTICE,
    SPELL,
    WOUNDED_AT,
    carried,
    counted,
    figures,
    full_health,
    health,
    is_caster,
)
from rules.frostgrave.magic.aiming import Aiming
from rules.frostgrave.magic.casting import LEAST_TO_RESIST
from rules.frostgrave.magic.castings import castings
from rules.frostgrave.magic.foresight import fortunes
from rules.frostgrave.magic.purposes import purpose_of
from rules.frostgrave.moments import Invocation, Invoked
from rules.frostgrave.player.options import Options
from rules.frostgrave.profiles import SpellProfile, Tactic
from rules.frostgrave.state import View

_TARGETS_WEIGHED = 5
_LEAST_WORTH = 0.3
_WORTH_AN_ACTION = 1.0
_FRIENDLY_FIRE = 2
"""Harm to a friend counts this many times over."""
_AT_THE_EDGE = 3
"""Inches from which anyone can run off the board."""
_FOLDED = 3
"""A spell that it has cast this often is worth half as much, so that it does not play one note all game."""


def good_spells(options: Options, caster: Piece) -> Iterator[Intent]:
    """One good use of each spell that has any, best first."""
    view, known = options.view, counted(caster, SPELL)
    if not known or health(caster) <= WOUNDED_AT - 2:
        return
    worths = {spell: _worth(view, caster, spell, number) for spell, number in known.items() if spell in view.content}
    for spell in sorted(worths, key=lambda spell: -worths[spell]):
        profile, tactic = view.content.profile(spell, SpellProfile), purpose_of(view.content, spell).tactic
        if worths[spell] < _LEAST_WORTH or tactic is None or not _may_be_wanted(view, caster, spell, tactic):
            continue
        for bound in islice(options.ways(Cast, caster, {"spell": spell}), _TARGETS_WEIGHED):
            invocation = Aiming(view, caster, view.content[spell]).invocation(bound.arguments)
            if (_TACTICS[tactic] if profile.tactic and profile.worth else _by_its_steps)(view, invocation, profile):
                yield bound.intent
                break


def _may_be_wanted(view: View, caster: Piece, spell: str, tactic: Tactic) -> bool:
    """False for a spell that no friend needs, which is far quicker to tell than where it could be cast."""
    if tactic not in ("heal", "speed"):
        return True
    friends = (each for each in figures(view) if not caster.is_enemy_of(each))
    casts = (Invocation(piece=caster, entry=spell, other=friend) for friend in friends)
    profile = view.content.profile(spell, SpellProfile)
    return any(_TACTICS[tactic](view, cast, profile) for cast in casts)


def _worth(view: View, caster: Piece, spell: str, number: int) -> float:
    report = view.state.reports.get(caster.owner or "")
    so_far = sum(cast == spell for cast, _ in report.casts) if report else 0
    chance = chance_of(number, 2 - 2 * (caster.kind == APPRENTICE))
    return purpose_of(view.content, spell).worth * chance * _FOLDED / (_FOLDED + so_far)


def _by_its_steps(view: View, cast: Invoked, profile: SpellProfile) -> bool:
    """Whether it would do enough good, and leave its caster unwounded."""
    tactic, worth = purpose_of(view.content, cast.entry)
    if tactic in ("harm", "summon", "speed", "cancel") and not _TACTICS[tactic](view, cast, profile):
        return False
    found = fortunes(view, replace(cast, result=max(LEAST_TO_RESIST, profile.casting)))
    price = -found.pop(cast.user.id, 0)
    gain = -price + sum(
        -good if cast.user.is_enemy_of(view.piece(key)) else min(good, _FRIENDLY_FIRE * good)
        for key, good in found.items()
    )
    return gain >= min(worth / 2, _WORTH_AN_ACTION) and (price <= 0 or health(cast.user) - price > WOUNDED_AT)


def _is_new(view: View, cast: Invocation) -> bool:
    return not (cast.other.effect(cast.entry) if cast.other else castings(view, cast.entry, cast.user))


def _harm(view: View, cast: Invocation, profile: SpellProfile) -> bool:
    fair_game = cast.other is None or (cast.user.is_enemy_of(cast.other) and not opponents(view, cast.other))
    fair_game = fair_game and (cast.other is None or cast.other.side != cast.user.side)
    return fair_game and _is_new(view, cast) and (cast.other is not None or profile.target != "structure")


def _blast(view: View, cast: Invocation, profile: SpellProfile) -> bool:
    caught = near(view, cast.other.body if cast.other else Body(cast.spot), profile.reach or 0)
    return bool(caught) and all(cast.user.is_enemy_of(piece) for piece in caught)


def _burst(view: View, cast: Invocation, profile: SpellProfile) -> bool:
    around = [piece for piece in near(view, cast.user.body, profile.reach or 0) if piece.id != cast.user.id]
    return 2 * sum(map(cast.user.is_enemy_of, around)) > min(len(around), 3)


def _help(view: View, cast: Invocation, profile: SpellProfile) -> bool:
    suits = cast.other is None or (cast.user.is_ally_of(cast.other) and not is_caster(cast.other))
    return suits and _is_new(view, cast)


def _heal(view: View, cast: Invocation, profile: SpellProfile) -> bool:
    return not cast.user.is_enemy_of(cast.target) and full_health(view, cast.target) - health(cast.target) >= 4


def _speed(view: View, cast: Invocation, profile: SpellProfile) -> bool:
    friendly = not cast.user.is_enemy_of(cast.target)
    # A Leap or Teleport stops at the edge and ends the figure's turn, so it would only keep it from walking off.
    in_the_way = profile.to == "landing" and not view.board.contains(cast.target.body.position.point, _AT_THE_EDGE)
    return friendly and bool(carried(view, cast.target)) and not cast.target.effect(cast.entry) and not in_the_way


def _cancel(view: View, cast: Invocation, profile: SpellProfile) -> bool:
    sources = [held.effect.source for held in view.effects() if held.effect.memory.get("key") == cast.choice]
    return any(cast.user.is_enemy_of(piece) for piece in view.state.pieces.values() if piece.id in sources)


_TACTICS: dict[Tactic, Callable[[View, Invocation, SpellProfile], bool]] = {
    "harm": _harm,
    "blast": _blast,
    "burst": _burst,
    "help": _help,
    "heal": _heal,
    "summon": lambda view, cast, profile: _is_new(view, cast),
    "speed": _speed,
    "cancel": _cancel,
}

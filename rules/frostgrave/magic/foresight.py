"""What a spell or item would do if it were cast or used, as far as its steps show without dice."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from types import MappingProxyType

from rules.core.content.entries import Entry
from rules.core.content.script import Sort
from rules.core.effects.held_effect import HeldEffect, NoBearer
from rules.core.effects.nodes import Foreseen, Node, Step, foresee, within_nodes
from rules.core.effects.scope import Scope
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import brawl, confirm_endangering, confirm_targeting
from rules.frostgrave.moments import Invoked
from rules.frostgrave.profiles import Aimed
from rules.frostgrave.state import Play, View

_MOST_FORESEEN = 400


class Harmful(Step):
    """A step that a figure would not want done to it."""


class Shooting(Harmful):
    """A step that may be a shooting attack."""

    @property
    @abstractmethod
    def is_a_shot(self) -> bool:
        """Whether it shoots at figures that its maker has not singled out one by one."""

    @property
    @abstractmethod
    def may_stray(self) -> bool: ...


def nodes_of(view: View, entry: Entry, on: str = Invoked.name) -> list[Node]:
    """Every step, condition and amount that an entry has for a moment."""
    scripts = [view.vocabulary.read(clause.do, Sort.STEP) for clause in entry.react if clause.on == on]
    return view.remembered((nodes_of, entry.id, on), lambda: list(within_nodes(scripts)))


def workings(
    view: View, invocation: Invoked, chance: float = 1, results: Mapping[str, float] = MappingProxyType({})
) -> Iterator[Foreseen]:
    entry, _ = view.amended(view.content[invocation.entry], invocation)
    held = HeldEffect(Effect(definition=entry.id), entry, invocation.piece)
    scope = Scope(view, held, invocation, invocation.subject, results=results)
    for clause in entry.react:
        if clause.on == Invoked.name and view.holds(clause.when, held, invocation):
            with suppress(NoBearer):
                yield from islice(foresee(view.vocabulary.read(clause.do, Sort.STEP), scope, chance), _MOST_FORESEEN)


def may_stray(view: View, entry: Entry) -> bool:
    """Whether it shoots at a figure, and so at anyone in that figure's combat."""
    shots = [node for node in nodes_of(view, entry) if isinstance(node, Shooting) and node.may_stray]
    return bool(shots) and entry.profile.get("target") in ("figure", "other", "enemy")


def bystanders(view: View, invocation: Invoked) -> list[Piece]:
    """The figures that its shooting attacks could hit without being aimed at."""
    found: list[Piece] = []
    for step, scope, _ in workings(view, invocation):
        if isinstance(step, Shooting) and step.is_a_shot and scope.it:
            found += brawl(view, scope.it) if step.may_stray and scope.it is invocation.other else [scope.it]
    return [piece for piece in found if piece.id not in (invocation.target.id, invocation.user.id)]


def friends_at_risk(view: View, invocation: Invoked, profile: Aimed) -> tuple[str, ...]:
    """The names of those on the user's own side whom an invocation could harm, aimed at or not."""
    user, found = invocation.user, bystanders(view, invocation)
    if profile.tactic in ("harm", "blast") and invocation.other:
        found.insert(0, invocation.other)
    for step, scope, _ in workings(view, invocation):
        if isinstance(step, Harmful) and scope.it and scope.it.id != user.id:
            found.append(scope.it)
    return tuple(dict.fromkeys(piece.name for piece in found if piece.team == user.team))


def confirm_all_targets(play: Play, invocation: Invoked, how: str = "") -> bool:
    """Whether the user goes through with it, for all whom it singles out or puts at risk."""
    user, targets = invocation.user, filter(None, (invocation.other, invocation.partner))
    if not all(confirm_targeting(play, user, each, how) for each in targets):
        return False
    return (
        not user.position
        or invocation.target.out is not None
        or confirm_endangering(play, user, bystanders(play, invocation))
    )

"""What a spell or item would do if it were cast or used, as far as its steps show without dice."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from types import MappingProxyType
from typing import cast

from rules.core.content.clauses import React
from rules.core.content.entries import Entry
from rules.core.content.script import Sort
from rules.core.effects.held_effect import HeldEffect, NoBearer
from rules.core.effects.nodes import Foreseen, Step, foresee
from rules.core.effects.scope import Scope
from rules.core.language.control import Stop
from rules.core.language.lasting import LASTING, Giving, definition_of
from rules.core.language.memory import Mark, Remember, Remembered
from rules.core.language.scopes import Acting
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import brawl, confirm_endangering, confirm_targeting
from rules.frostgrave.figures import full_health, health
from rules.frostgrave.magic.leanings import Reading, Whom, given_by, leaning
from rules.frostgrave.magic.purposes import nodes_of, purpose_of
from rules.frostgrave.moments import Invocation, Invoked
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


def workings(
    view: View, invocation: Invocation, chance: float = 1, results: Mapping[str, float] = MappingProxyType({})
) -> Iterator[Foreseen]:
    """The steps that an entry would take as it is invoked, or attempted."""
    entry, _ = view.amended(view.content[invocation.entry], invocation)
    held = HeldEffect(Effect(definition=entry.id), entry, invocation.piece)
    scope = Scope(view, held, invocation, invocation.subject, results=results)
    for clause in entry.react:
        if clause.on == invocation.name and view.holds(clause.when, held, invocation):
            yield from dry_run(clause, scope, chance)


def dry_run(clause: React, scope: Scope[View], chance: float) -> Iterator[Foreseen]:
    """What a clause comes to. What it would remember goes into the scope's effect, which must not be one in play."""
    going, marked = 1.0, dict[str, float]()
    steps = foresee(scope.world.vocabulary.read(clause.do, Sort.STEP), scope, chance)
    with suppress(NoBearer):
        for step, within, likely in islice(steps, _MOST_FORESEEN):
            subject, share = within.it.id if within.it else "", min(1, likely / chance)
            if isinstance(step, Stop):
                going *= 1 - share
            elif isinstance(step, Mark | Remember):
                step.run(cast(Acting, within))
                marked[subject] = share
            elif going:
                is_marked = isinstance(getattr(step, "to", None), Remembered)
                yield Foreseen(step, within, likely * going * (marked.get(subject, 1) if is_marked else 1))


def fortunes(view: View, invocation: Invoked) -> dict[str, float]:
    """Roughly how much good an invocation would do each figure that it touches, by id. Harm is below nothing."""
    found: dict[str, float] = defaultdict(float)
    for step, scope, chance in workings(view, invocation):
        reading = Reading(view.content, scope.held.entry)
        good, tactic, whom = leaning(step, reading)
        piece = invocation.user if whom is Whom.BEARER else scope.it
        if not (good and piece and piece.side) or (isinstance(step, Giving) and has_already(step, scope, piece)):
            continue
        found[piece.id] += chance * (min(good, full_health(view, piece) - health(piece)) if tactic == "heal" else good)
    return found


def has_already(step: Step, scope: Scope[View], bearer: Piece | None) -> bool:
    """Whether a figure, or with None the battlefield, bears what a step gives, and would be no different for more."""
    given = given_by(step, Reading(scope.world.content, scope.held.entry))
    definition = given.id if isinstance(given, Entry) else definition_of(scope, LASTING)
    borne = any(each.definition == definition for each in (bearer or scope.world.state).effects)
    return borne and not (isinstance(step, Giving) and step.again == "stacks" and any(m.stacks for m in given.modify))


def may_stray(view: View, entry: Entry) -> bool:
    """Whether it shoots at a figure, and so at anyone in that figure's combat."""
    shots = [node for node in nodes_of(view.content, entry.id) if isinstance(node, Shooting) and node.may_stray]
    return bool(shots) and entry.profile.get("target") in ("figure", "other", "enemy")


def bystanders(view: View, invocation: Invoked) -> list[Piece]:
    """The figures that its shooting attacks could hit without being aimed at."""
    found: list[Piece] = []
    for step, scope, _ in workings(view, invocation):
        if isinstance(step, Shooting) and step.is_a_shot and scope.it:
            found += brawl(view, scope.it) if step.may_stray and scope.it is invocation.other else [scope.it]
    return [piece for piece in found if piece.id not in (invocation.target.id, invocation.user.id)]


def friends_at_risk(view: View, invocation: Invoked) -> tuple[str, ...]:
    """The names of those on the user's own side whom an invocation could harm, aimed at or not."""
    user, found = invocation.user, bystanders(view, invocation)
    if purpose_of(view.content, invocation.entry).tactic in ("harm", "blast") and invocation.other:
        found.insert(0, invocation.other)
    for step, scope, _ in workings(view, invocation):
        if isinstance(step, Harmful) and scope.it and scope.it.id != user.id:
            found.append(scope.it)
    found += [view.piece(key) for key, good in fortunes(view, invocation).items() if good < 0 and key != user.id]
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

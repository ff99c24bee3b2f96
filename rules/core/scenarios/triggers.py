"""Triggers in play. Each is an effect that only the GM sees, and that notes when its moment has come."""

from typing import Any

from rules.core.content.clauses import React
from rules.core.content.entries import Content, Entry, Provenance
from rules.core.content.script import Script
from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.edits.gm_view import with_followers
from rules.core.edits.pieces import REACH
from rules.core.edits.placing import MARKER
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import AfterMove, Moment, PickUp, RoundEnd, RoundStart
from rules.core.geometry.path import Path
from rules.core.geometry.path_crossings import first_within
from rules.core.geometry.places import position_text
from rules.core.geometry.space import Body, at
from rules.core.language.common import COMMON
from rules.core.model.base import GM, Frozen, SeatId
from rules.core.model.names import MAX_NAME
from rules.core.scenarios.progress import ScenarioProgress
from rules.core.scenarios.scenario import Trigger
from rules.core.scenarios.trigger_conditions import On, TriggerCondition, read_condition
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece, Ref

TRIGGER = "scenario-trigger"
NUMBER, DUE = "number", "due"
"""What a trigger's effect remembers: which it is, and that its moment has come."""

_BEFORE_ALL = -1000
_MOMENTS: dict[On, tuple[type[Moment], ...]] = {
    On.ROUND: (RoundStart,),
    On.END_OF_ROUND: (RoundEnd,),
    On.CONTACT: (AfterMove,),
    On.PICK_UP: (PickUp, AfterMove),
    On.DEFEAT: (),
}


class TriggerCause(Frozen):
    """Who fired a trigger, on what, and where."""

    seat: SeatId | None = None
    finder: Ref | None = None
    target: str | None = None
    place: str = ""


class EndedBeforeRound(Exception):
    """The round that has just ended was the scenario's last, so the next must not begin."""


def armed(content: Content, number: int, trigger: Trigger) -> Effect:
    when, on = trigger.when, read_condition(trigger.when).on
    reactions = tuple(React(on=moment.name, do=Script("spring-trigger")) for moment in _MOMENTS[on])
    if on is On.END_OF_ROUND and trigger.end:
        reactions += (React(on=RoundStart.name, do=Script("drop-curtain"), order=_BEFORE_ALL),)
    entry = Entry(
        id=f"{TRIGGER}-{number}",
        kind=TRIGGER,
        name=content.word("core.trigger", number=number, when=when)[:MAX_NAME],
        book=content.word("core.scenario"),
        text=when,
        provenance=Provenance.HOUSE,
        react=reactions,
    )
    return Effect(definition=entry.id, inline=entry, seen_by=(GM,), memory={NUMBER: number})


def triggers_in(world: World[Any]) -> list[HeldEffect]:
    held = (world.hold(effect, None) for effect in world.state.effects if effect.inline)
    return [each for each in held if each.entry.kind == TRIGGER]


@COMMON.step
def spring_trigger(context: Context[Any], held: HeldEffect, moment: Moment) -> None:
    """Only note that a trigger is due: spawning or ending the game in the middle of a rule would break that rule."""
    if cause := _cause_of(context, read_condition(held.entry.text), moment):
        held.effect.memory.setdefault(DUE, cause.model_dump(mode="json"))


@COMMON.step
def drop_curtain(context: Context[Any], held: HeldEffect, moment: Moment) -> None:
    """End a scenario before the next round begins. Waiting until now lets the game finish its own end-of-round work."""
    # Stored triggers name this reaction, so it cannot be renamed.
    if DUE in held.effect.memory:
        raise EndedBeforeRound


def _cause_of(world: World[Any], condition: TriggerCondition, moment: Moment) -> TriggerCause | None:
    if not condition.has_finder:
        return TriggerCause() if condition.round in (None, world.state.round) else None
    finder = moment.piece
    if finder is None or finder.controller is None:
        return None
    progress = ScenarioProgress.of(world.state)
    met = _met(world, progress, finder, moment, condition) if isinstance(moment, AfterMove) else [moment.other]
    target = next((piece for piece in met if piece and progress.calls(piece, condition.target)), None)
    if target is None:
        return None
    place = _place_of(target) or _place_of(finder)
    return TriggerCause(seat=finder.controller, finder=finder.ref, target=target.id, place=place)


def _met(
    world: World[Any], progress: ScenarioProgress, finder: Piece, move: AfterMove, condition: TriggerCondition
) -> list[Piece | None]:
    """What a figure came within reach of, anywhere along its way. No game can pick up a marker, so reaching it does."""
    if finder.position is None:
        return []
    # From the state itself, since the rules that are running pass over what the GM has hidden.
    standing = [
        piece for piece in world.state.pieces.values() if piece.position and finder.id not in (piece.id, piece.group)
    ]
    return [
        piece
        for piece in standing
        if (condition.on is On.CONTACT or piece.kind == MARKER)
        and progress.calls(piece, condition.target)
        and _passes(world, finder, move.path, piece)
    ]


def _passes(world: World[Any], mover: Piece, path: Path, target: Piece) -> bool:
    """Whether a path comes within reach of the target.

    Any figure of a unit counts. A follower is taken to have kept its place beside its leader all the way.
    """
    reach = target.stats.get(REACH, 0) if target.kind == MARKER else 0
    own, others = ([each.body for each in with_followers(world, p) if each.position] for p in (mover, target))
    leader = own[0].position

    def as_from_the_leader(other: Body, figure: Body) -> Body:
        place, offset = other.position, figure.position
        return other.moved_to(at(place.x + leader.x - offset.x, place.y + leader.y - offset.y, place.z, place.surface))

    return any(first_within(path, each, as_from_the_leader(other, each), reach) for each in own for other in others)


def _place_of(piece: Piece) -> str:
    return position_text(piece.position) if piece.position else ""

"""Triggering a mutation: who it reaches, what they roll to avoid it, and the steps taken on those who fail."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from pydantic import JsonValue, TypeAdapter

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.sight import sight_blocker
from rules.core.geometry.space import Body, gap, within
from rules.core.model.base import Frozen
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import CONTACT, FURTHEST_SIGHT, brawl, near, opponents
from rules.frostgrave.battle.repair import tidy_activations
from rules.frostgrave.battle.rolls import chance_roll, stat_roll
from rules.frostgrave.figures import figures, health
from rules.frostgrave.magic.conditions import failed_test
from rules.frostgrave.magic.line_of_fire import caught
from rules.frostgrave.moments import VOCABULARY, Invocation, Invoked, Slain
from rules.frostgrave.mutations.steps import STEPS, StepSubject
from rules.frostgrave.state import Play
from rules.frostgrave.topics import CHARM, agrees

_DUE = "due"


class Part(Frozen):
    """One part of what a triggered mutation does.

    `only` are conditions on each subject. One who passes the `save`, a stat and a Target Number, is spared.
    """

    who: Literal["bearer", "piece", "other", "combatants", "opponents", "everyone", "seen", "huddle", "blast"] = (
        "bearer"
    )
    radius: float | None = None
    count: int | None = None
    inclusive: bool = False
    only: tuple[str, ...] = ()
    save: tuple[str, int] | None = None
    steps: tuple[dict[str, JsonValue], ...]


class _Due(Frozen):
    piece: str | None
    parts: list[Part]
    faces: tuple[int, int] | None


_PARTS, _DUES = TypeAdapter(list[Part]), TypeAdapter(list[_Due])


@VOCABULARY.reaction
def unleash(
    play: Play,
    held: HeldEffect,
    moment: Moment,
    parts: list[Part],
    faces: tuple[int, int] | None = None,
    ask: bool = False,
    later: bool = False,
) -> bool:
    """Trigger a mutation.

    It needs a d20 among `faces`, or if it must `ask`, its player's word. `later` waits for the action to end.
    """
    if later:
        put_off = _Due(piece=moment.piece.id if moment.piece else None, parts=parts, faces=faces)
        held.effect.memory[_DUE] = _DUES.dump_python([*_due(held), put_off], mode="json")
        return True
    origin = held.piece.body if held.piece.position else moment.body if isinstance(moment, Slain) else None
    origin = origin or (moment.piece.body if moment.piece and moment.piece.position else None)
    if origin is None or (ask and not agrees(play, held.piece, CHARM, held.entry.name)):
        return False
    if faces and not faces[0] <= chance_roll(play, held.entry) <= faces[1]:
        return True
    subject = StepSubject(held, moment, held.piece, origin, _focus(moment) or origin)
    return _work(play, subject, _read(parts))


@VOCABULARY.reaction
def catch_up(play: Play, held: HeldEffect, moment: Moment) -> None:
    """Does what was put off, so that a figure is never moved or felled in the middle of its own roll."""
    due = _due(held)
    held.effect.memory.pop(_DUE, None)
    for each in due:
        if held.piece.position:
            unleash(play, held, Moment(piece=play.state.pieces.get(each.piece or "")), each.parts, each.faces)
    if due:
        tidy_activations(play)


def _due(held: HeldEffect) -> list[_Due]:
    return _DUES.validate_python(held.effect.memory.get(_DUE, []))


def _read(parts: list[Part]) -> list[Part]:
    """The parts as models, since content hands them over as plain data."""
    return _PARTS.validate_python(parts)


def _focus(moment: Moment) -> Body | None:
    if isinstance(moment, Slain):
        return moment.body
    if moment.other and moment.other.position:
        return moment.other.body
    return Body(moment.place, 0, 1) if isinstance(moment, Invocation) and moment.place else None


def _work(play: Play, subject: StepSubject, parts: list[Part]) -> bool:
    """Take each part's steps on its subjects. Returns whether that reached anybody."""
    reached = False
    for part in parts:
        for piece in _subjects(play, subject, part):
            if not reached and not isinstance(subject.moment, Invoked):
                play.report(subject.held)
            reached = True
            short = stat_roll(play, piece, *part.save, subject.name) if part.save and piece.position else 0
            for step in part.steps if short or not part.save else ():
                args = dict(step)
                STEPS[str(args.pop("do"))](play, replace(subject, piece=piece, shortfall=short), **args)
    return reached


def _subjects(play: Play, subject: StepSubject, part: Part) -> list[Piece]:
    """The figures that a part reaches.

    Only the bearer can be a subject from off the board, since some mutations work as it falls.
    """
    found = [piece for piece in _CANDIDATES[part.who](play, subject, part) if piece]
    found = [piece for piece in found if piece.position or part.who == "bearer"]
    fitting = [piece for piece in found if not failed_test(play, subject.held.entry, part.only, subject.bearer, piece)]
    return fitting[: part.count]


def _everyone(play: Play, subject: StepSubject, part: Part) -> list[Piece | None]:
    others = [piece for piece in figures(play) if part.inclusive or piece is not subject.bearer]
    others.sort(key=lambda piece: gap(subject.origin, piece.body))
    return [piece for piece in others if part.radius is None or within(gap(subject.origin, piece.body), part.radius)]


def _seen(play: Play, subject: StepSubject, part: Part) -> list[Piece | None]:
    close = _everyone(play, subject, part.model_copy(update={"radius": part.radius or FURTHEST_SIGHT}))
    return [piece for piece in close if piece and not sight_blocker(play.board, subject.origin, piece.body)]


def _combatants(play: Play, subject: StepSubject, part: Part) -> list[Piece | None]:
    return [piece for piece in brawl(play, subject.moment.piece or subject.bearer) if piece is not subject.bearer]


_CANDIDATES: dict[str, Callable[[Play, StepSubject, Part], list[Piece | None]]] = {
    "bearer": lambda play, subject, part: [subject.bearer],
    "piece": lambda play, subject, part: [subject.moment.piece],
    "other": lambda play, subject, part: [subject.moment.other],
    "combatants": _combatants,
    "opponents": lambda play, subject, part: [*sorted(opponents(play, subject.bearer), key=health)],
    "everyone": _everyone,
    "seen": _seen,
    "huddle": lambda play, subject, part: [*near(play, subject.focus, CONTACT)],
    "blast": lambda play, subject, part: [*caught(play, subject.focus, part.radius or 0)],
}

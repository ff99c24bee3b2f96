"""Steps that leave something on a figure or on the board, or take it away."""

from collections.abc import Sequence

from rules.core.content.entries import Content, Entry
from rules.core.effects.moments import AfterMove, Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.path_crossings import first_within
from rules.core.geometry.shapes import circle
from rules.core.geometry.space import Body, at, gap, offset
from rules.core.model.names import MAX_NAME
from rules.core.model.text_keys import text_key
from rules.core.state.effect import Control, Effect, Until
from rules.frostgrave.battle.damage import poison
from rules.frostgrave.battle.rolls import stat_roll
from rules.frostgrave.figures import WILD
from rules.frostgrave.moments import VOCABULARY
from rules.frostgrave.mutations.conditions import ACTIVE
from rules.frostgrave.mutations.steps import StepSubject, step
from rules.frostgrave.state import Play

_CLOUD_CLEARS = 5
_CLOUD_HEIGHT = 3


def passing_effect(content: Content, held: HeldEffect, **clauses: object) -> Effect:
    """An effect for this game only, named after the mutation that makes it."""
    entry = held.entry
    fields = {
        "id": entry.id + ACTIVE,
        "name": content.word("frostgrave.active-mutation", name=entry.name)[:MAX_NAME],
        "book": entry.book,
    }
    made = Entry.model_validate(fields | {"kind": "condition", "text": entry.text} | clauses)
    return Effect(definition=made.id, inline=made, source=held.piece.id)


@step
def gain(
    play: Play,
    subject: StepSubject,
    *,
    until: str = "",
    count: int = 1,
    timed_by_bearer: bool = False,
    stacks: bool = False,
    toggles: bool = False,
    wild: bool = False,
    **clauses: object,
) -> None:
    """Give the subject an effect.

    Unless it `stacks`, it takes the place of its like; if it `toggles`, it only removes its like.
    """
    piece, effect = subject.piece, passing_effect(play.content, subject.held, **clauses)
    likes = [] if stacks else [held for held in play.effects_on(piece) if held.effect.inline == effect.inline]
    for held in likes:
        play.end_effect(held, quiet=not toggles)
    if piece.out or (toggles and likes):
        return
    if until:
        whose = (subject.bearer if timed_by_bearer else piece).id if until.startswith("activation-") else None
        effect.until = Until(moment=until, piece=whose, count=count)
    effect.control = Control(seat=None, side=WILD) if wild else None
    effect.memory |= {"toggles": True} if toggles else {}
    play.add_effect(effect, piece)


@step
def cure(play: Play, subject: StepSubject) -> None:
    for held in play.effects_on(subject.piece):
        if held.entry.id == "poisoned":
            play.end_effect(held)


@step
def cleanse(play: Play, subject: StepSubject) -> None:
    for held in play.effects_on(subject.piece):
        if "key" in held.effect.memory and not held.effect.memory.get("made"):
            play.end_effect(held)


@step
def cloud(
    play: Play,
    subject: StepSubject,
    width: float,
    beside: bool = False,
    fumes: Sequence[str | int] = (),
    lingering: bool = False,
) -> None:
    """Raise a cloud. One put out `beside` the figure goes on the side away from its own board edge."""
    if not play.admits_terrain(text_key("frostgrave.cloud")):
        return
    centre, radius = subject.origin.position.point, width / 2
    floor = subject.origin.position.z
    if beside:
        ahead = play.state.edges.get(subject.bearer.controller or "", 180) + 180
        centre = play.board.clamp(offset(centre, ahead, radius + subject.origin.radius))
    react: list[object] = [{"on": "round-end", "do": "fade", "args": {"up_to": _CLOUD_CLEARS}}]
    if fumes:
        args = {"save": list(fumes), "centre": list(centre), "floor": floor, "radius": radius}
        react += [{"on": on, "do": "choke", "args": args} for on in ("after-move", "activation-start")[: 1 + lingering]]
    effect = passing_effect(play.content, subject.held, react=react)
    effect.terrain = [cloud_id := play.state.next_id("cloud")]
    outline, name = circle(centre, radius), cloud_id.replace("-", " ").capitalize()
    play.add_terrain(
        Terrain(
            id=cloud_id, name=name, look=Look.FOG, outline=outline, tags=(Tag.OPAQUE,), height=_CLOUD_HEIGHT, base=floor
        )
    )
    play.add_effect(effect)


@VOCABULARY.reaction
def choke(
    play: Play,
    held: HeldEffect,
    moment: Moment,
    save: tuple[str, int],
    centre: tuple[float, float],
    radius: float,
    floor: float = 0,
) -> None:
    piece, fumes = moment.piece, Body(at(*centre, floor), radius, _CLOUD_HEIGHT)
    if not (piece and piece.position) or piece.id == held.effect.source:
        return
    crossed = isinstance(moment, AfterMove) and first_within(moment.path, piece.body, fumes, 0)
    if (crossed or gap(piece.body, fumes) <= 0) and stat_roll(play, piece, *save, held.entry.name):
        poison(play, piece)
